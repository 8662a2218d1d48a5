#include "lab/marking/class_index.hpp"

#include "base/math.hpp"
#include "base/text.hpp"

namespace sweeplab {
namespace {

std::set<int> in_both(const std::set<int>& a, const std::set<int>& b) {
  std::set<int> both;
  std::ranges::set_intersection(a, b, std::inserter(both, both.end()));
  return both;
}

Match match_among(const std::set<int>& found) {
  return found.size() == 1 ? Match{*found.begin()} : Match{{}, found, true};
}

Match doubt_between(std::set<int> some, const std::set<int>& others) {
  some.insert(others.begin(), others.end());
  return {{}, some};
}

/// Whether this is the kind of ID by which the site itself knows a student.
bool is_sites_own(const StudentId& id, Site site) {
  if (site == Site::canvas) return id.kind == StudentId::canvas;
  if (site == Site::moodle) return id.kind == StudentId::moodle;
  if (site == Site::blackboard) return id.kind == "username";
  return id.kind == "sid";
}

bool is_year(std::string_view word) {
  return word.size() == 4 && word >= "2020" && word < "2050" && is_number_text(word);
}

/// Marks the words that are part of a date, such as 2026-10-03 or 3.10.2026.
std::vector<bool> dates_among(std::span<const std::string_view> words) {
  const auto is_day = [&](int i) {
    return i >= 0 && i < count(words) && words[i].size() <= 2 && is_number_text(words[i]);
  };
  std::vector<bool> is_date(words.size());
  for (int i = 0; i < count(words); ++i)
    for (const int side : {-1, 1})
      if (words[i].size() == 4 && is_number_text(words[i]) && is_day(i + side) &&
          is_day(i + 2 * side))
        is_date[i] = is_date[i + side] = is_date[i + 2 * side] = true;
  return is_date;
}

/// Some words, side by side, that stand for these students.
struct StudentMention {
  int first = 0;
  int last = 0;
  std::set<int> students;
};

/// "Alfa Uno" is not mentioned by "Alfa Uno Dos", if that is a name too.
std::set<int> mentioned_by_longest(std::span<const StudentMention> mentions,
                                   std::span<const StudentMention> rivals) {
  std::set<int> students;
  for (const StudentMention& one : mentions)
    if (std::ranges::none_of(rivals, [&](const StudentMention& other) {
          return other.first <= one.first && one.last <= other.last &&
                 other.last - other.first > one.last - one.first;
        }))
      students.insert(one.students.begin(), one.students.end());
  return students;
}

}  // namespace

ClassIndex::ClassIndex(std::span<const Student> students) : students_(students) {
  for (int i = 0; i < count(students); ++i) {
    const Student& student = students[i];
    by_typed_id_[student.stem].insert(i);
    for (const StudentId& id : student.ids) {
      if (id.kind == StudentId::moodle) {
        by_participant_[id.value.substr(id.value.find_last_not_of("0123456789") + 1)].insert(i);
        continue;
      }
      by_id_[id_key(id.value)].insert(i);
      by_typed_id_[id_key(slug_of(id.value))].insert(i);
    }
    for (const std::string& key : name_keys(student.name)) by_name_[key].insert(i);
    const std::string slug = slug_of(student.name);
    for (const std::string_view word : split(slug, '-'))
      if (word.size() > 2) by_word_[std::string(word)].insert(i);
  }
}

std::set<int> ClassIndex::under(const Index& index, std::string_view key) {
  const auto found = index.find(key);
  return found == index.end() ? std::set<int>{} : found->second;
}

std::set<int> ClassIndex::sharing_a_word(std::string_view name) const {
  std::set<int> found;
  const std::string slug = slug_of(name);
  for (const std::string_view word : split(slug, '-')) found.merge(under(by_word_, word));
  return found;
}

std::set<int> ClassIndex::with_sites_id(const std::string& id, Site site) const {
  if (site == Site::moodle) return under(by_participant_, id);
  std::set<int> found = under(by_id_, id_key(id));
  // Another student's number of another kind may happen to be the same.
  std::set<int> own = found;
  std::erase_if(own, [&](int i) {
    return std::ranges::none_of(students_[i].ids, [&](const StudentId& one) {
      return is_sites_own(one, site) && id_key(one.value) == id_key(id);
    });
  });
  return own.empty() ? found : own;
}

bool ClassIndex::is_known_to(int student, Site site) const {
  return std::ranges::any_of(students_[student].ids,
                             [&](const StudentId& id) { return is_sites_own(id, site); });
}

Match ClassIndex::find(const SiteLabel::Person& person, Site site) const {
  std::set<int> by_id;
  for (const std::string& id : person.ids) by_id.merge(with_sites_id(id, site));
  const std::set<int> by_name = under(by_name_, glued(person.name));
  if (const std::set<int> both = in_both(by_id, by_name); !both.empty()) return match_among(both);
  // With the name alone, a student whom the site knows by another ID is a namesake.
  if (by_id.empty() && by_name.size() == 1 && !is_known_to(*by_name.begin(), site))
    return match_among(by_name);
  if (by_id.size() == 1 && by_name.empty()) {
    // A name may be spelt otherwise. But Moodle gives a group's number where a student's would be.
    const int student = *by_id.begin();
    const bool is_enough =
        site == Site::canvas ? is_known_to(student, site)
        : site == Site::moodle
            ? person.name.empty() || sharing_a_word(person.name).contains(student)
            : true;
    if (is_enough) return {student};
  }
  return doubt_between(by_id,
                       by_name.empty() && by_id.empty() ? sharing_a_word(person.name) : by_name);
}

Match ClassIndex::find_in(std::string_view typed) const {
  const std::string slug = slug_of(typed);
  const std::vector<std::string_view> words = split(slug, '-');
  const std::vector<bool> is_date = dates_among(words);
  std::vector<StudentMention> ids;
  std::vector<StudentMention> names;
  std::set<int> by_year;
  for (int first = 0; first < count(words); ++first) {
    std::string phrase;
    for (int last = first; last < count(words); ++last) {
      phrase += fmt::format("{}{}", last > first ? "-" : "", words[last]);
      const bool is_all = phrase == slug;
      // The 3 of "week-3" is nobody's ID.
      if (!is_all && (phrase.size() <= 2 || (first == last && is_date[first]))) continue;
      if (const std::set<int> found = under(by_typed_id_, id_key(phrase));
          is_year(phrase) && !is_all)
        by_year.insert(found.begin(), found.end());
      else if (!found.empty())
        ids.push_back({first, last, found});
      if (const std::set<int> found = under(by_name_, replaced(phrase, "-", "")); !found.empty())
        names.push_back({first, last, found});
    }
  }
  std::vector<StudentMention> all = ids;
  all.insert(all.end(), names.begin(), names.end());
  const std::set<int> by_id = mentioned_by_longest(ids, all);
  const std::set<int> by_name = mentioned_by_longest(names, all);
  const std::set<int> by_word = sharing_a_word(slug);

  if (by_id.empty() && by_name.empty()) {
    const std::set<int> both = in_both(by_year, by_word);
    if (both.size() == 1) return match_among(both);
    // A login is often an initial and a surname.
    for (const std::string_view word : words)
      by_year.merge(under(by_word_, word.substr(std::min<std::size_t>(1, word.size()))));
    return doubt_between(by_year, by_word);
  }
  if (by_id.empty())
    return match_among(in_both(by_year, by_name).empty() ? by_name : in_both(by_year, by_name));
  // An ID beside somebody else's name may be mistyped.
  const std::set<int>& named = by_name.empty() ? by_word : by_name;
  if (named.empty()) return match_among(by_id);
  const std::set<int> both = in_both(by_id, named);
  if (both.size() == 1) return match_among(both);
  return {{}, doubt_between(by_id, named).candidates, true};
}

}  // namespace sweeplab
