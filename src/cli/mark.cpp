#include <iostream>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "lab/document/assignments.hpp"
#include "lab/homework/model_solve.hpp"
#include "lab/marking/gradebook.hpp"
#include "platform/files.hpp"

namespace sweeplab::cli {
namespace {

namespace fs = std::filesystem;

/// With no folder if `name` is a scene.
Assignment assignment_named(const std::string& name) {
  const fs::path folder = path_from_utf8(name);
  if (std::error_code ignored; !fs::is_directory(folder, ignored)) return Assignment();
  // Any of the assignment's own folders stands for it.
  for (const fs::path& top : {folder, folder / ".."})
    if (Assignment assignment(top); !assignment.students.empty()) return assignment;
  throw InputError(fmt::format(
      "{}: there is no answers/class.csv here; name the folder that \"assign\" made, or a scene",
      name));
}

/// A task with nothing to compare is the lecturer's to mend, and must fail no student.
std::shared_ptr<const HomeworkTask> markable(HomeworkTask task, const std::string& name) {
  if (task.is_withheld())
    throw InputError(fmt::format(
        "{}: this is a student's copy, without its script; name the folder that \"assign\" made",
        name));
  try {
    if (task.hand_in == HandIn::sweeps) ModelSolve{task};
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
  return std::make_shared<const HomeworkTask>(std::move(task));
}

void check_gradebook_is_no_input(const SceneArguments& scene, const MarkOptions& options,
                                 const Assignment& assignment) {
  const fs::path output = path_from_utf8(options.gradebook);
  if (assignment.folder.empty()) scene.check_is_not_an_input("--gradebook", options.gradebook);
  std::error_code ignored;
  if (!fs::exists(output, ignored)) return;
  const fs::path real = fs::canonical(output, ignored);
  for (const fs::path& input : {path_from_utf8(options.submissions), path_from_utf8(options.roster),
                                assignment.folder / "answers", assignment.folder / "students"})
    if (const fs::path top = fs::canonical(input, ignored); !top.empty() && is_within(real, top))
      throw InputError(fmt::format("--gradebook {}: marking reads that file; choose another",
                                   options.gradebook));
}

}  // namespace

ExitStatus mark(const SceneArguments& scene, const MarkOptions& options,
                const JudgeOptions& judging) {
  Assignment assignment = assignment_named(scene.scene);
  const bool is_one_scene = assignment.folder.empty();
  if (!options.gradebook.empty()) check_gradebook_is_no_input(scene, options, assignment);
  if (!options.roster.empty()) {
    Roster roster = read_roster(read_text_file(path_from_utf8(options.roster)), options.roster);
    if (is_one_scene)
      assignment.enrol(std::move(roster));
    else
      assignment.learn_from(std::move(roster));
  }

  auto shared =
      is_one_scene ? markable({scene.for_homework().load(Purpose::run), judging.frame}, scene.scene)
                   : nullptr;
  const auto task_of = [&](int student) {
    if (shared) return shared;
    const SetSolve set = assignment.assigned[student].solve;
    const SetSolve solve{scene.names_lane ? scene.lane : set.lane,
                         judging.frame.value_or(set.frame)};
    const Document document =
        with_assignments(assignment.marking_scene(student), solve.lane, scene.assignments);
    return markable(assigned_task(document, solve), document.name());
  };
  const fs::path submissions = path_from_utf8(options.submissions);
  const auto python = judging.start_python(
      {is_one_scene ? path_from_utf8(scene.scene) : assignment.folder, submissions});
  const ClassMarks marked =
      mark_class(read_download(submissions), assignment.students, task_of,
                 {judging.partial ? Extent::partial : Extent::whole, python.get()});
  std::cout << marks_as_csv(marked);
  std::cerr << summarise(marked);
  if (options.gradebook.empty()) return done;

  const std::string title = is_one_scene ? to_utf8(path_from_utf8(scene.document().name()).stem())
                                         : to_utf8(fs::canonical(assignment.folder).filename());
  const Gradebook gradebook =
      gradebook_of(marked, assignment.listings, {title, options.column, options.points});
  write_file_atomically(path_from_utf8(options.gradebook), gradebook.text);
  for (const std::string& note : gradebook.notes) std::cerr << note << '\n';
  return done;
}

}  // namespace sweeplab::cli
