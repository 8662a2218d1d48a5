#include "base/errors.hpp"
#include "cli/commands.hpp"
#include "lab/built_in.hpp"
#if SWEEPLAB_GUI
#include "ui/launch.hpp"
#endif

namespace sweeplab::cli {

ExitStatus open_window([[maybe_unused]] const SceneArguments& scene,
                       [[maybe_unused]] const WindowArguments& arguments) {
#if SWEEPLAB_GUI
  ui::run({scene.scene.empty() ? std::string(opening_scene) : scene.scene, scene.assignments,
           scene.lane, arguments.report_file, arguments.present});
  return done;
#else
  throw InputError(
      "this SweepLab was built without its window; its commands all work, and \"sweeplab --help\" "
      "lists them");
#endif
}

}  // namespace sweeplab::cli
