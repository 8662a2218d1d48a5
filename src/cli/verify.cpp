#include <iostream>

#include "cli/commands.hpp"
#include "lab/homework/work.hpp"
#include "platform/files.hpp"

namespace sweeplab::cli {

std::unique_ptr<Python> JudgeOptions::start_python(
    std::vector<std::filesystem::path> secrets) const {
  return run ? std::make_unique<Python>(Python::Options{python, !unconfined, std::move(secrets)})
             : nullptr;
}

ExitStatus verify(const SceneArguments& scene, const std::string& file,
                  const JudgeOptions& options) {
  const HomeworkTask task(scene.for_homework().load(Purpose::run), options.frame);
  const Work work{file, read_text_file(path_from_utf8(file))};
  const auto folder_of = [](const std::string& name) {
    return std::filesystem::absolute(path_from_utf8(name)).parent_path();
  };
  // A student's scene is in an assignment, whose answers are beside its folder.
  const auto python = options.start_python(
      {folder_of(file), folder_of(scene.scene), folder_of(scene.scene) / ".." / "answers"});
  const Verdict verdict =
      judge(task, work, {options.partial ? Extent::partial : Extent::whole, python.get()});
  std::cout << verdict.explanation << '\n';
  if (verdict.kind == Verdict::Kind::unfinished && !options.partial &&
      judge(task, work, {Extent::partial, python.get()}).passes())
    std::cout << "With --partial, it passes.\n";
  if (verdict.kind == Verdict::Kind::wrong && verdict.slips.empty() && !verdict.trace.lines.empty())
    std::cout << "\"sweeplab trace --rows\" shows each of our updates.\n";
  return verdict.passes() ? done : failed;
}

}  // namespace sweeplab::cli
