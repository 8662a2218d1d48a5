#include "lab/homework/work.hpp"

#include <sstream>

#include "base/text.hpp"
#include "lab/homework/diagnosis.hpp"
#include "lab/homework/motion.hpp"
#include "lab/homework/motion_table.hpp"
#include "lab/homework/verify.hpp"
#include "lab/report/csv.hpp"
#include "lab/report/trace.hpp"
#include "lab/session/scene.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "physics/methods/simulation.hpp"
#include "platform/files.hpp"
#include "scene/scripts.hpp"

namespace sweeplab {
namespace {

bool is_scene_text(std::string_view text) {
  if (text.find('{') == std::string_view::npos) return false;
  try {
    const Value root = parse_json(text);
    return std::ranges::any_of(std::array{"matrix", "column", "objects"}, [&](const char* key) {
      const Value* part = root.child(key);
      return part != nullptr &&
             (part->is(Value::Kind::section) || key == std::string_view("objects"));
    });
  } catch (const PlacedError&) {
    return false;
  }
}

/// Code with its output pasted below ends in numbers, and is read as that output.
bool is_python_text(std::string_view text) {
  if (!text.starts_with("def ") && text.find("\ndef ") == std::string_view::npos) return false;
  const std::string_view last = lines_of(trimmed(text)).back();
  return last.starts_with("  ") || last.starts_with('\t') || last.starts_with("print(");
}

/// That of the first lane that runs one, as the window saves an exercise or a student's own lane.
Script script_in_scene(const Work& work) {
  const Document document(work.name, work.text);
  return document.explaining([&] {
    const Value root = check_structure(document);
    for (int lane = 0; lane < lanes_in(root); ++lane) {
      const Value own = lane_root(root, lane);
      const Section solver = Section(own, scene_format()).section("solver");
      if (solver.text("method") != "script") continue;
      if (solver.has("script_file"))
        solver.refuse("script_file", "the script is in another file; hand in that file");
      if (const auto script = read_script(solver, {})) return *script;
    }
    throw InputError(
        fmt::format("{}: this is a scene with no script of your own in it; hand in your code, or "
                    "what it printed",
                    work.name));
  });
}

Verdict judge_numbers(const HomeworkTask& task, const Work& work, Extent extent) {
  // Outside an assignment, whatever `simulate` gives can be checked too.
  if (task.hand_in != HandIn::trajectory && task.lane->world().moves() &&
      read_simulate_output(task, work.text, work.name)) {
    if (task.is_set)
      throw InputError(fmt::format(
          "{}: this is a trajectory, but the assignment asks for the {} of one step; print those",
          work.name, task.hand_in == HandIn::sweeps ? "sweeps" : "iterates"));
    HomeworkTask whole_run(*task.lane, task.lane->start);
    whole_run.hand_in = HandIn::trajectory;
    return verify_motion(whole_run, work.text, work.name, extent);
  }
  return task.hand_in == HandIn::sweeps ? verify_sweeps(task, work.text, work.name, extent)
                                        : verify_motion(task, work.text, work.name, extent);
}

}  // namespace

WorkKind kind_of(const Work& work) {
  // Notepad adds .txt to any name. But mine.py.txt may also be what mine.py printed.
  const auto how_many = [&](std::string_view characters) {
    return std::ranges::count_if(work.text,
                                 [&](char c) { return characters.find(c) != characters.npos; });
  };
  std::filesystem::path path = path_from_utf8(valid_utf8(work.name));
  if (extension_of(path) == ".txt" &&
      how_many("0123456789") < how_many("abcdefghijklmnopqrstuvwxyz"))
    path = path.stem();
  const std::string ending = extension_of(path);
  constexpr std::string_view other_languages =
      ".m .mlx .c .cc .cpp .h .hpp .cs .java .js .ts .jl .r .rs .go .f90 .hs .swift .kt";
  if (ending == ".lua") return WorkKind::lua;
  if (ending == ".ipynb") return WorkKind::notebook;
  if (ending == ".py" || is_python_text(work.text)) return WorkKind::python;
  if (is_one_of(ending, other_languages)) return WorkKind::other_program;
  return is_scene_text(work.text) ? WorkKind::scene : WorkKind::numbers;
}

Verdict judge(const HomeworkTask& task, const Work& work, const Marking& marking) {
  if (task.is_withheld())
    throw InputError(
        "this assignment's method is a script that your lecturer has kept, so only they can check "
        "your work");
  const WorkKind kind = kind_of(work);
  if (kind == WorkKind::numbers) return judge_numbers(task, work, marking.extent);
  if (kind == WorkKind::lua) return judge_script(task, script_from(work.text, work.name)).verdict;
  if (kind == WorkKind::scene) return judge_script(task, script_in_scene(work)).verdict;
  if (kind == WorkKind::other_program)
    return {
        Verdict::Kind::not_run,
        "Not run: this is a program, and only Lua and Python can be run. Hand in what it prints."};
  if (marking.python == nullptr)
    return {Verdict::Kind::not_run,
            "Not run: this is a Python program, which only a command with --run will run. What it "
            "prints can be checked anywhere."};
  return judge_python(task, *marking.python, {work.name, work.text, kind == WorkKind::notebook})
      .verdict;
}

std::string model_answer(const HomeworkTask& task) {
  if (task.hand_in != HandIn::sweeps) return model_positions(task);
  const ModelSolve model(task);
  if (task.solver != row_solver_of(*task.lane->method)) {
    std::vector<std::string> headings{"sweep"};
    for (int i = 0; i < model.problem.size(); ++i) headings.push_back(fmt::format("c{}", i));
    return numbered_csv(headings, model.iterates(model.sweeps()));
  }
  std::ostringstream text;
  if (write_trace(text, task.lane, task.state, {}).diverged)
    throw Diverged(*task.lane, task.frame());
  return text.str();
}

std::vector<std::string> undetected_slips(const HomeworkTask& task) {
  if (task.hand_in != HandIn::sweeps) return motion_slips_that_pass(task);
  const ModelSolve model(task);
  const StudentTrace right = exact_trace(model.iterates(model.sweeps()));
  return right.lines.empty() ? std::vector<std::string>{} : slips_that_pass(model, right);
}

}  // namespace sweeplab
