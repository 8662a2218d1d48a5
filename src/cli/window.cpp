#include "cli/commands.hpp"
#include "ui/launch.hpp"

namespace sweeplab::cli {

ExitStatus open_window(const SceneArguments& scene, const WindowArguments& arguments) {
  scene.check_is_not_an_input("--report", arguments.report_file);
  ui::run({scene.scene, scene.assignments, scene.lane, arguments.report_file, arguments.present});
  return done;
}

}  // namespace sweeplab::cli
