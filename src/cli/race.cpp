#include "lab/report/race.hpp"

#include <iostream>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "physics/methods/simulation.hpp"
#include "platform/files.hpp"
#include "view/charts/race_chart.hpp"
#include "view/figure/export.hpp"

namespace sweeplab::cli {
namespace {

void print_standings(const Race& result, RaceView view) {
  std::size_t width = 0;
  for (const RaceEntry& entry : result.entries) width = std::max(width, entry.label.size());
  std::cerr << describe_standings(result, view) << '\n';
  for (const Standing& line : standings(result, view))
    std::cerr << trimmed(fmt::format("{:<{}} {:>8} {:>8}  {}", line.entry->label, width,
                                     line.cell(0), line.cell(1), line.entry->shortfall))
              << '\n';
}

}  // namespace

ExitStatus race(const SceneArguments& scene, int frame, const RaceOptions& options) {
  if (!options.plot_file.empty()) check_figure_name(path_from_utf8(options.plot_file));
  scene.check_is_not_an_input("--plot", options.plot_file);
  // A matrix that the lane's own solver cannot take is still worth racing on.
  const Lane lane = scene.load(frame == 0 ? Purpose::show_system : Purpose::run);
  RacePlan plan{options.methods ? parse_racers(*options.methods, lane) : methods_that_race(lane)};
  // The scene's own K is for playing it, and is far too few to race with.
  if (std::ranges::any_of(scene.assignments,
                          [](const std::string& assignment) {
                            return folded(assignment).starts_with("solver.sweeps=");
                          }) &&
      lane.states_sweeps)
    plan.most_iterations = lane.settings.solver[setting::sweeps];

  const Race result =
      run_race(lane, lane.world().moves() ? state_at(lane, frame) : lane.start, plan);
  std::cout << race_csv(result);
  const RaceView view{x_axis_named(options.x_axis),
                      options.residual ? RaceMeasure::residual : RaceMeasure::error};
  print_standings(result, view);
  if (options.plot_file.empty()) return done;
  const Theme theme = theme_named("light");
  save_figure(draw_study_figure(race_chart(result, view, theme), theme),
              path_from_utf8(options.plot_file));
  return done;
}

}  // namespace sweeplab::cli
