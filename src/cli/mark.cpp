#include <iostream>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "lab/homework/gradebook.hpp"
#include "lab/report/trace.hpp"
#include "physics/methods/simulation.hpp"
#include "platform/files.hpp"

namespace sweeplab::cli {
namespace {

std::shared_ptr<const SetWork> load_work(const SceneArguments& scene, int frame) {
  Lane lane = scene.load(Purpose::run);
  State state = state_at(lane, frame);
  if (problem_at(lane, state).size() == 0)
    throw InputError(
        fmt::format("{}: nothing touches in this frame, so there is no solve to mark; choose "
                    "another with --frame",
                    scene.scene));
  return std::make_shared<const SetWork>(SetWork{std::move(lane), std::move(state)});
}

}  // namespace

ExitStatus mark(const SceneArguments& scene, const std::string& submissions,
                std::optional<int> frame, bool partial) {
  std::filesystem::path folder = path_from_utf8(scene.scene);
  std::error_code ignored;
  const bool is_folder = std::filesystem::is_directory(folder, ignored);
  // Either of the assignment's own folders stands for it.
  if (is_folder && read_assignment(folder).empty()) folder /= "..";
  const std::vector<Assigned> roll = is_folder ? read_assignment(folder) : std::vector<Assigned>{};
  if (is_folder && roll.empty())
    throw InputError(fmt::format(
        "{}: there is no answers/class.csv here; name the folder that \"assign\" made, or a scene",
        scene.scene));

  const auto shared = is_folder ? nullptr : load_work(scene, frame.value_or(0));
  const auto work_of = [&](const Assigned& assigned) {
    return shared
               ? shared
               : load_work({to_utf8(scene_in_assignment(folder, assigned.student)),
                            scene.assignments, scene.lane > 0 ? scene.lane : assigned.solve.lane},
                           frame.value_or(assigned.solve.frame));
  };
  const std::vector<Grade> grades = mark_submissions(path_from_utf8(submissions), roll, work_of,
                                                     partial ? Extent::partial : Extent::whole);
  std::cout << gradebook_as_csv(grades);
  std::cerr << summarise(grades);
  return done;
}

}  // namespace sweeplab::cli
