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

/// Among the files of one attempt, a later one here counts before an earlier. Code comes last since
/// it is tried on hidden systems too.
enum class Standing {
  no_work,
  untouched,
  faulty_code,
  other_language,
  output,
  waits_for_run,
  right_output,  ///< Beside code that waits, which therefore holds up no score.
  judged_code,
};

/// A file that has been marked, and all that decides whether it counts.
struct Entry {
  const HandedIn* file;
  const Ownership* ownership;
  FileMark mark = {};
  WorkKind work = WorkKind::numbers;
  bool has_unrun_rival = false;

  Standing standing() const {
    if (mark.verdict.has_not_begun()) return Standing::untouched;
    if (mark.kind == MarkKind::script_error) return Standing::faulty_code;
    if (mark.kind == MarkKind::not_run)
      return work == WorkKind::other_program ? Standing::other_language : Standing::waits_for_run;
    if (mark.kind != MarkKind::correct && mark.kind != MarkKind::unfinished &&
        mark.kind != MarkKind::wrong)
      return Standing::no_work;
    if (work != WorkKind::numbers) return Standing::judged_code;
    return mark.kind == MarkKind::correct && has_unrun_rival ? Standing::right_output
                                                             : Standing::output;
  }
  auto precedence() const {
    return std::tuple(standing() > Standing::no_work, ownership->label.attempt, standing(),
                      ownership->label.upload, file->time, mark.kind == MarkKind::correct,
                      std::string_view(file->path));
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
      1e6 + 40.0 *
                square(count(task.state.bodies) +
                       (task.lane->world().moves() ? 0 : task.lane->world().problem->size())) *
                lines;
  // A notebook may hold pictures.
  if (const auto size = static_cast<double>(file.size);
      !file.bytes || (size > room && kind_of(work) != WorkKind::notebook))
    return refuse(
        MarkKind::too_large,
        fmt::format(
            "The file has {} MB. Hand in only your code, and the numbers that are asked for.",
            rounded(size / 1e6, 3)));
  try {
    work.text = decode_text(file.bytes(), work.name);
    if (entry.ownership->label.is_typed_in) work.text = typed_into_site(work.text);
    if (trimmed(work.text).empty()) return refuse(MarkKind::empty, "The file is empty.");
    entry.work = kind_of(work);
    Verdict verdict = judge(task, work, marking);
    constexpr std::array kinds{MarkKind::correct, MarkKind::unfinished, MarkKind::wrong,
                               MarkKind::script_error, MarkKind::not_run};
    const MarkKind kind = kinds.at(static_cast<int>(verdict.kind));
    give(kind, std::move(verdict));
  } catch (const InputError& fault) {
    refuse(MarkKind::unreadable, fault.what());
  } catch (const std::logic_error& error) {
    refuse(MarkKind::not_run,
           fmt::format("Not marked: SweepLab failed on this file ({}).", error.what()));
  } catch (const std::bad_alloc&) {
    refuse(MarkKind::too_large,
           "Marking it needs too much memory. Print only the numbers that are asked for.");
  }
}

/// Leaves the one that counts first.
void mark_entries(std::vector<Entry>& entries, const HomeworkTask& task, const Marking& marking) {
  constexpr int most_marked = 20;
  std::ranges::stable_sort(entries, std::greater{}, [](const Entry& entry) {
    return std::pair(entry.ownership->label.attempt, -std::ranges::count(entry.file->path, '/'));
  });
  int marked = 0;
  for (Entry& entry : entries) {
    if (marked < most_marked)
      mark_entry(entry, task, marking);
    else
      entry.mark = {entry.file->path,
                    MarkKind::too_large,
                    {Verdict::Kind::wrong,
                     fmt::format("Only {} of a student's files are marked.", most_marked)}};
    marked += entry.standing() > Standing::no_work ? 1 : 0;
  }
  const bool any_unrun = std::ranges::any_of(
      entries, [](const Entry& entry) { return entry.standing() == Standing::waits_for_run; });
  for (Entry& entry : entries) entry.has_unrun_rival = any_unrun;
  std::ranges::sort(entries, std::greater{}, &Entry::precedence);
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
    mark_entries(entries[student], *task, marking);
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
