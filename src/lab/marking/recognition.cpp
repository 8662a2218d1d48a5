#include "lab/marking/recognition.hpp"

#include <map>

#include "base/errors.hpp"
#include "base/math.hpp"
#include "base/text.hpp"

namespace sweeplab {
namespace {

/// The same whichever part of the name comes first.
std::string unordered_name(const Student& student) {
  const std::vector<std::string> keys = name_keys(student.name);
  return keys.empty() ? student.name : std::ranges::min(keys);
}

bool share_a_word(const std::string& a, const std::string& b) {
  const std::string words_of_a = replaced(slug_of(a), "-", " ");
  const std::string slug_of_b = slug_of(b);
  return std::ranges::any_of(split(slug_of_b, '-'),
                             [&](std::string_view word) { return is_one_of(word, words_of_a); });
}

bool may_be_one_kind(const StudentId& a, const StudentId& b) {
  if (!a.kind.empty() && !b.kind.empty()) return a.kind == b.kind;
  return (a.value.find('@') == a.value.npos) == (b.value.find('@') == b.value.npos);
}

/// Moodle numbers its participants afresh for each assignment, so those numbers tell nothing here.
template <class Test>
bool any_two_ids(const Student& a, const Student& b, Test test) {
  for (const StudentId& one : a.ids)
    for (const StudentId& other : b.ids)
      if (one.kind != StudentId::moodle && other.kind != StudentId::moodle && test(one, other))
        return true;
  return false;
}

class Recogniser {
 public:
  Recogniser(const Roster& roster, std::span<const Student> known)
      : roster_(roster), known_(known), found_(roster.students.size()), is_taken_(known.size()) {
    for (int i = 0; i < count(known); ++i) {
      known_by_name_.emplace(unordered_name(known[i]), i);
      for (const StudentId& id : known[i].ids) known_by_id_.emplace(id_key(id.value), i);
    }
  }

  std::vector<std::optional<int>> recognise_all() {
    for_each_left(&Recogniser::match_name_and_id);
    for_each_left(&Recogniser::note_namesake);
    for_each_left(&Recogniser::match_id);
    for_each_left(&Recogniser::match_name);
    return found_;
  }

 private:
  void for_each_left(void (Recogniser::*step)(int, const Student&)) {
    for (int row = 0; row < count(found_); ++row)
      if (!found_[row]) (this->*step)(row, roster_.students[row]);
  }

  void take(int row, int known) {
    found_[row] = known;
    is_taken_[known] = true;
  }

  std::vector<int> left_under(const std::multimap<std::string, int>& index,
                              const std::string& key) const {
    std::vector<int> left;
    for (auto [entry, end] = index.equal_range(key); entry != end; ++entry)
      if (!is_taken_[entry->second]) left.push_back(entry->second);
    return left;
  }

  void match_name_and_id(int row, const Student& student) {
    for (const int known : left_under(known_by_name_, unordered_name(student)))
      if (any_two_ids(student, known_[known], [](const StudentId& a, const StudentId& b) {
            return id_key(a.value) == id_key(b.value);
          }))
        return take(row, known);
  }

  void note_namesake(int /*row*/, const Student& student) {
    if (!left_under(known_by_name_, unordered_name(student)).empty())
      ++rows_by_name_[unordered_name(student)];
  }

  /// For a student whose name has changed. A name that is in both lists has not.
  void match_id(int row, const Student& student) {
    if (rows_by_name_.contains(unordered_name(student))) return;
    for (const StudentId& id : student.ids)
      for (const int known : left_under(known_by_id_, id_key(id.value))) {
        const bool has_no_name =
            student.name == student.id() || known_[known].name == known_[known].id();
        if (!rows_by_name_.contains(unordered_name(known_[known])) &&
            (has_no_name || share_a_word(student.name, known_[known].name) ||
             any_two_ids(student, known_[known], [](const StudentId& a, const StudentId& b) {
               return may_be_one_kind(a, b) && id_key(a.value) == id_key(b.value);
             })))
          return take(row, known);
      }
  }

  /// Whether a student with a known name, but another ID of the same kind, is someone else.
  bool is_namesake(int row, const Student& known) const {
    const Student& student = roster_.students[row];
    if (!any_two_ids(student, known, may_be_one_kind)) return false;
    if (rows_by_name_.size() == 1) return true;
    // With several, it may be the IDs that have changed. So it is, if nobody said what they were.
    if (std::ranges::all_of(known.ids, &std::string::empty, &StudentId::kind)) return false;
    throw error_at_line(roster_.name, roster_.lines[row].number,
                        fmt::format("{} and others have names that are already in the class, but "
                                    "other IDs; if they are the "
                                    "same people, head the column of IDs differently, and if they "
                                    "are new, add them one at a time",
                                    in_quotes(student.name)));
  }

  void match_name(int row, const Student& student) {
    std::vector<int> left = left_under(known_by_name_, unordered_name(student));
    std::erase_if(left, [&](int known) { return is_namesake(row, known_[known]); });
    if (left.size() > 1 || (!left.empty() && rows_by_name_.at(unordered_name(student)) > 1)) {
      std::erase_if(left,
                    [&](int known) { return glued(known_[known].name) != glued(student.name); });
      const auto is_called_the_same = [&](const Student& other) {
        return glued(other.name) == glued(student.name);
      };
      if (!left.empty() &&
          left.size() + std::ranges::count_if(roster_.students, is_called_the_same) > 2)
        throw error_at_line(
            roster_.name, roster_.lines[row].number,
            fmt::format("more than one student is called {}, and this roster shares no ID with the "
                        "earlier one; add a column with the IDs in answers/class.csv",
                        in_quotes(student.name)));
    }
    if (!left.empty()) take(row, left[0]);
  }

  const Roster& roster_;
  std::span<const Student> known_;
  std::vector<std::optional<int>> found_;
  std::vector<bool> is_taken_;
  std::multimap<std::string, int> known_by_name_;
  std::multimap<std::string, int> known_by_id_;
  // The rows that no ID matched, but that have a known name.
  std::map<std::string, int> rows_by_name_;
};

}  // namespace

std::vector<std::optional<int>> recognise(const Roster& roster, std::span<const Student> known) {
  return Recogniser(roster, known).recognise_all();
}

void update_student(Student& student, const Student& later) {
  // 12.345.678 and 12345678 are one ID, but are different words in a file's name.
  const auto spelling_of = [](const StudentId& id) {
    return std::pair(id_key(id.value), id_key(slug_of(id.value)));
  };
  if (later.name != later.id()) student.name = later.name;
  for (const StudentId& id : later.ids) {
    if (id.kind == StudentId::moodle)
      std::erase_if(student.ids,
                    [](const StudentId& old) { return old.kind == StudentId::moodle; });
    const auto same = std::ranges::find(student.ids, spelling_of(id), spelling_of);
    if (same == student.ids.end())
      student.ids.push_back(id);
    else if (same->kind.empty() || id.kind == StudentId::canvas)
      same->kind = id.kind;
  }
}

}  // namespace sweeplab
