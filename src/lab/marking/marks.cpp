#include "lab/marking/marks.hpp"

#include "base/text.hpp"
#include "lab/homework/motion.hpp"
#include "lab/report/csv.hpp"
#include "platform/files.hpp"
#include "platform/parallel.hpp"

namespace sweeplab {
namespace {

using MarkKind = FileMark::Kind;

std::string_view name_of_kind(MarkKind kind) {
  constexpr std::array names{"correct",    "unfinished", "wrong",     "script-error", "not-run",
                             "unreadable", "empty",      "too-large", "unmatched"};
  return names[static_cast<int>(kind)];
}

std::string on_one_line(const std::string& text) {
  return valid_utf8(replaced(replaced(text, "\n  ", " "), "\n", " "));
}

/// The lines that a student typed into a site's box.
std::string without_markup(std::string_view html) {
  const std::size_t body = html.find("<body");
  std::string text;
  for (const std::string_view piece : split(html.substr(body == html.npos ? 0 : body), '<')) {
    const bool breaks_line = piece.starts_with("br") || piece.starts_with("/p") ||
                             piece.starts_with("/div") || piece.starts_with("/tr");
    text += fmt::format("{}{}", breaks_line ? '\n' : ' ', piece.substr(piece.find('>') + 1));
  }
  return replaced(text, "&nbsp;", " ");
}

/// A file that has been marked, and all that decides whether it counts.
struct Entry {
  const HandedIn* file;
  const Ownership* ownership;
  FileMark mark = {};
  bool is_code = false;

  // Code outranks what it printed, since it is tried on hidden systems too. But code that could not
  // be judged does not take the place of output that could.
  int rank() const {
    if (mark.verdict.has_not_begun()) return 1;
    if (mark.kind <= MarkKind::wrong) return is_code ? 5 : 4;
    return mark.kind == MarkKind::not_run ? 3 : mark.kind == MarkKind::script_error ? 2 : 0;
  }
  auto precedence() const {
    const std::string_view path = file->path;
    return std::tuple(rank() > 0, ownership->label.attempt, rank(), ownership->label.upload,
                      file->time, path.size(), path);
  }
};

void mark_entry(Entry& entry, const HomeworkTask& task, const Marking& marking) {
  const HandedIn& file = *entry.file;
  const auto give = [&](MarkKind kind, Verdict verdict) {
    verdict.explanation = on_one_line(verdict.explanation);
    verdict.trace = {};
    entry.mark = {file.path, kind, std::move(verdict)};
  };
  const auto refuse = [&](MarkKind kind, const std::string& why) {
    give(kind, {Verdict::Kind::wrong, why});
  };
  if (file.trouble != HandedIn::Trouble::none)
    return refuse(
        file.trouble == HandedIn::Trouble::too_large ? MarkKind::too_large : MarkKind::unreadable,
        file.why);

  Work work{std::string(file.name()), {}};
  const double lines = task.hand_in == HandIn::trajectory
                           ? rounds_of(task)
                           : task.lane->settings.solver[setting::sweeps];
  const double room =
      1e6 + 40.0 * square(count(task.state.bodies) + count(task.lane->world().system.b)) * lines;
  // A notebook may hold pictures.
  if (const auto size = static_cast<double>(file.size);
      file.size > max_file_bytes || (size > room && kind_of(work) != WorkKind::notebook))
    return refuse(
        MarkKind::too_large,
        fmt::format(
            "The file has {} MB. Hand in only your code, and the numbers that are asked for.",
            rounded(size / 1e6, 3)));
  try {
    work.text = decode_text(file.bytes(), work.name);
    if (entry.ownership->label.is_typed_in) work.text = without_markup(work.text);
    if (trimmed(work.text).empty()) return refuse(MarkKind::empty, "The file is empty.");
    entry.is_code = kind_of(work) != WorkKind::numbers;
    Verdict verdict = judge(task, work, marking);
    const auto kind = static_cast<MarkKind>(verdict.kind);
    give(kind, std::move(verdict));
  } catch (const InputError& fault) {
    refuse(MarkKind::unreadable, fault.what());
  } catch (const std::bad_alloc&) {
    refuse(MarkKind::too_large,
           "Marking it needs too much memory. Print only the numbers that are asked for.");
  }
}

std::string with_id(const Student& student) {
  return student.ids.empty() || student.id() == student.name
             ? student.name
             : fmt::format("{} ({})", student.name, student.id());
}

FileMark unmatched_mark(const HandedIn& file, const Ownership& ownership,
                        std::span<const Student> students) {
  constexpr std::size_t most_named = 6;
  std::vector<std::string> names;
  for (const int candidate : ownership.candidates)
    if (names.size() <= most_named)
      names.push_back(names.size() < most_named ? with_id(students[candidate]) : "another");
  const std::string_view cure = ownership.label.site == Site::other
                                    ? "Name it after the student's scene."
                                    : "Give the site's own list of the class with --roster, or "
                                      "name the file after the student's scene.";
  return {file.path,
          MarkKind::unmatched,
          {Verdict::Kind::wrong,
           names.empty() ? fmt::format("Its name fits no student. {}", cure)
                         : fmt::format("It may belong to {}. {}", joined(names, " or "), cure)}};
}

/// A line for each, the commonest first.
std::vector<std::string> tally(const std::map<std::string, int>& counts) {
  std::vector<std::pair<std::string, int>> sorted(counts.begin(), counts.end());
  std::ranges::stable_sort(sorted, std::greater{}, &std::pair<std::string, int>::second);
  std::vector<std::string> lines;
  lines.reserve(sorted.size());
  for (const auto& [name, times] : sorted) lines.push_back(fmt::format("  {}: {}\n", name, times));
  return lines;
}

}  // namespace

std::optional<double> StudentMarks::share() const {
  if (!files.empty() && files[0].kind == MarkKind::correct) return 1;
  if (files.empty() ? may_own_unmatched_file : files[0].kind == MarkKind::not_run)
    return std::nullopt;
  return 0;
}

std::string StudentMarks::feedback() const {
  if (files.empty())
    return may_own_unmatched_file
               ? "Not marked yet: a file may be yours, but its name does not settle that."
               : "Nothing was handed in.";
  if (files.size() == 1) return files[0].verdict.explanation;
  return fmt::format("Of {} files, {} counted. {}", files.size(),
                     files[0].path.substr(files[0].path.rfind('/') + 1),
                     files[0].verdict.explanation);
}

ClassMarks mark_class(std::span<const HandedIn> files, std::vector<Student> students,
                      const TaskOf& task_of, const Marking& marking) {
  std::vector<Ownership> ownerships = find_owners(files, students);
  if (students.empty()) students = students_named_by(files, ownerships);
  ClassMarks marked{students, std::vector<StudentMarks>(students.size()), {}};
  std::vector<std::vector<Entry>> entries(students.size());
  for (int i = 0; i < count(files); ++i) {
    const Ownership& ownership = ownerships[i];
    if (ownership.label.is_record) continue;
    for (const int owner : ownership.owners) entries[owner].push_back({&files[i], &ownership});
    for (const int candidate : ownership.candidates)
      marked.marks[candidate].may_own_unmatched_file = true;
    if (ownership.owners.empty())
      marked.unmatched.push_back(unmatched_mark(files[i], ownership, students));
  }

  for_each_in_parallel(count(students), [&](int student) {
    if (entries[student].empty()) return;
    const std::shared_ptr<const HomeworkTask> task = task_of(student);
    for (Entry& entry : entries[student]) mark_entry(entry, *task, marking);
    std::ranges::sort(entries[student], std::greater{}, &Entry::precedence);
    for (Entry& entry : entries[student]) {
      if (entry.ownership->also_named)
        entry.mark.verdict.explanation += " The file bears another student's name.";
      marked.marks[student].files.push_back(std::move(entry.mark));
    }
  });
  return marked;
}

std::string marks_as_csv(const ClassMarks& marked) {
  std::string text = "student,file,verdict,first_wrong_sweep,diagnosis\n";
  const auto add = [&](const std::string& student, const FileMark& mark,
                       const std::string& diagnosis) {
    text += fmt::format("{},{},{},{},{}\n", csv_text(student), csv_text(mark.path),
                        name_of_kind(mark.kind), csv_number(mark.verdict.first_wrong_sweep),
                        csv_text(diagnosis));
  };
  std::map<std::string, int> namesakes;
  for (const Student& student : marked.students) ++namesakes[student.name];
  for (int i = 0; i < count(marked.students); ++i) {
    const Student& student = marked.students[i];
    const StudentMarks& marks = marked.marks[i];
    const std::string name = namesakes[student.name] > 1 ? with_id(student) : student.name;
    if (marks.files.empty())
      text += fmt::format("{},,missing,,{}\n", csv_text(name), csv_text(marks.feedback()));
    for (const FileMark& mark : marks.files)
      add(name, mark,
          &mark == marks.files.data() ? marks.feedback()
                                      : "Not counted. " + mark.verdict.explanation);
  }
  for (const FileMark& mark : marked.unmatched) add("", mark, mark.verdict.explanation);
  return text;
}

std::string summarise(const ClassMarks& marked) {
  std::map<std::string, int> verdicts;
  std::map<std::string, int> slips;
  for (const StudentMarks& marks : marked.marks) {
    ++verdicts[std::string(marks.files.empty() ? "missing" : name_of_kind(marks.files[0].kind))];
    if (marks.files.empty()) continue;
    for (const std::string& slip : marks.files[0].verdict.slips) ++slips[slip];
  }
  if (!marked.unmatched.empty()) verdicts["unmatched"] = count(marked.unmatched);
  return "Verdicts:\n" + joined(tally(verdicts), "") +
         (slips.empty() ? "" : "Slips:\n" + joined(tally(slips), ""));
}

}  // namespace sweeplab
