#include "lab/marking/student_copy.hpp"

#include "base/text.hpp"
#include "lab/homework/work.hpp"
#include "lab/marking/post_page.hpp"
#include "lab/session/scene.hpp"
#include "scene/scripts.hpp"

namespace sweeplab {
namespace {

/// A tree has no comments, so nor does this.
std::string laid_out(const Value& value, const std::string& indent = "") {
  constexpr std::size_t width = 100;
  std::string line = to_json(value);
  if (!indent.empty() &&
      (value.items.empty() || line.size() < width || value.items[0].is(Value::Kind::number)))
    return line;
  const bool is_list = value.is(Value::Kind::list);
  std::vector<std::string> lines;
  lines.reserve(value.items.size());
  for (const Value& item : value.items)
    lines.push_back(indent + "  " + (is_list ? "" : json_string(item.key) + ": ") +
                    laid_out(item, indent + "  "));
  return fmt::format("{}\n{}\n{}{}", is_list ? '[' : '{', joined(lines, ",\n"), indent,
                     is_list ? ']' : '}');
}

/// The key is "script" in a solver's section, and a path that ends so in a "set".
void blank_scripts(Value& section, const Value* kept) {
  for (Value& item : section.items) {
    if (&item == kept) continue;
    if (!folded(item.key).ends_with("script")) {
      blank_scripts(item, kept);
      continue;
    }
    const std::string key = item.key;
    item = parse_json(script_as_json(blank_script));
    item.key = key;
  }
}

/// An exercise's script is its starter, unless it is the solution.
bool keeps_starter(const Document& scene, const HomeworkTask& task) {
  if (!task.is_exercise()) return false;
  const auto script = load_lane(scene, 0).settings.solver.script;
  return script && !judge_script(task, *script).verdict.passes();
}

}  // namespace

StudentCopy copy_for_student(const Document& drawn, SetSolve solve) {
  Value root = drawn.root();
  const auto set = [&](const Path& path, const std::string& json) {
    set_path(root, scene_format(), path, parse_json(json));
  };
  for (const char* key : {"vary", "$schema"}) set({key}, "null");
  set({"homework", "lane"}, std::to_string(solve.lane));
  set({"homework", "frame"}, std::to_string(solve.frame));
  const Document own(drawn.name(), laid_out(root));
  const HomeworkTask task = assigned_task(own, solve);
  if (task.is_withheld())
    throw InputError(
        "this is a student's copy, whose script was taken out; assign the scene that has it");

  StudentCopy copy;
  copy.answer = model_answer(task);
  copy.undetected_slips = undetected_slips(task);
  if (task.has_model_script) {
    set({"homework", "model"}, R"("script")");
    copy.scene_with_model = laid_out(root) + "\n";
    set({"homework", "model"}, R"("withheld")");
  }
  const Value* solver = root.child("solver");
  blank_scripts(root,
                solver != nullptr && keeps_starter(own, task) ? solver->child("script") : nullptr);
  copy.scene = laid_out(root) + "\n";
  const Document posted("homework.json", copy.scene);
  load_scene(posted);
  copy.posted = entry_for_page(posted, task);
  return copy;
}

}  // namespace sweeplab
