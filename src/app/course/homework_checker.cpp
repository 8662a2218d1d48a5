#include "app/course/homework_checker.hpp"

#include "base/text.hpp"
#include "lab/homework/verify.hpp"
#include "lab/homework/work.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "platform/files.hpp"
#include "scene/import.hpp"

namespace sweeplab {
namespace {

namespace fs = std::filesystem;

/// All that a worker needs to find out what is asked for.
struct OnShow {
  OnShow(const SceneEditor& editor, const Session& session)
      : given(editor.open().homework_as_given()) {
    const auto& lanes = session.scene().lanes;
    // A lane with a script is the student's own, and so is no model.
    const auto other =
        std::ranges::find_if_not(lanes, [](const auto& one) { return runs_script(*one->method); });
    const int index = runs_script(*lanes[session.focus]->method) && other != lanes.end()
                          ? static_cast<int>(other - lanes.begin())
                          : session.focus;
    lane = lanes[index];
    state = session.frame().lanes[index].state;
  }
  HomeworkTask task() const { return task_in_window(given, *lane, state); }

  std::optional<Document> given;
  std::shared_ptr<const Lane> lane;
  State state;
};

bool work_passes(const HomeworkTask& task, const Work& work) {
  try {
    return judge(task, work).passes();
  } catch (const InputError&) {
    return false;
  }
}

HomeworkChecker::Checked check_file(const OnShow& shown, const fs::path& path) {
  const std::string name = to_utf8(path.filename());
  const Work work{name, read_text_file(path)};
  HomeworkTask task = shown.task();
  // Outside an assignment or a lesson, having pressed Play must not spoil a trace of the start.
  if (!task.is_set && task.frame() > 0 && task.lane->scene()["lesson"].items.empty()) {
    if (const HomeworkTask at_start(*task.lane, task.lane->start); work_passes(at_start, work))
      task = at_start;
  }
  Verdict verdict = judge(task, work);
  // Here the frame is chosen by going to it.
  verdict.explanation = replaced(verdict.explanation, "with --frame", "at frame");
  const std::string basis = fmt::format(
      "It was compared with {}{}{}.", task.method,
      task.hand_in == HandIn::trajectory ? "" : fmt::format(" at frame {}", task.frame()),
      task.is_set ? ", as the assignment asks" : "");
  return {name, verdict, verdict.kind == Verdict::Kind::not_run ? "" : basis,
          errors_of(task, verdict.trace)};
}

}  // namespace

void HomeworkChecker::choose_file() {
  dialogs_.choose_file("Choose the file of your work",
                       [this](const fs::path& path) { check(path); });
}

void HomeworkChecker::check(const fs::path& path) {
  checked.reset();
  tasks_.replace(
      "Checking your work",
      [this, path, shown = OnShow(editor_, stage_.session())](const Progress&) -> Worker::Delivery {
        Checked result;
        try {
          result = check_file(shown, path);
        } catch (const InputError& error) {
          result = {to_utf8(path.filename()), {Verdict::Kind::wrong, error.what()}, {}, {}};
        }
        return [this, result] {
          checked = result;
          messages_.error.reset();
          if (!result.errors.empty()) stage_.plot = {};
          desk_.show(Side::inspector);
        };
      });
}

void HomeworkChecker::write_starter(Language language) {
  constexpr std::array endings{"-starter.py", "-starter.ipynb", "_starter.m"};
  exports_.write_file("A starter", endings[static_cast<int>(language)],
                      [language, shown = OnShow(editor_, stage_.session())](const fs::path&) {
                        return starter_for(shown.task(), language);
                      });
}

bool is_work_to_check(const fs::path& path) {
  const std::string ending = extension_of(path);
  if (is_one_of(ending, ".csv .tsv .jsonl .out .log .dat .py .ipynb .m")) return true;
  if (!is_one_of(ending, ".txt .json") && path.has_extension()) return false;
  try {
    const std::string text = read_text_file(path);
    if (has_directives(path, text)) return false;
    const bool may_be_scene =
        ending == ".json" || trimmed(text).starts_with('{') || trimmed(text).starts_with('/');
    if (!may_be_scene || trimmed(text).starts_with(R"({"frame")")) return true;
    const Value root = parse_json(text);
    return !root.items.empty() && std::ranges::none_of(root.items, [](const Value& member) {
      return member.is(Value::Kind::section) ? !member.key.empty()
                                             : scene_format().parts[0].field(member.key) != nullptr;
    });
  } catch (const std::runtime_error&) {
    return false;  // Opening it will say what is wrong, and where.
  }
}

}  // namespace sweeplab
