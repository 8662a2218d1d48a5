#include "physics/methods/rows/detection.hpp"
#include "view/charts/charts.hpp"
#include "view/records/preludes/prelude_view.hpp"

namespace sweeplab {

Chart tests_chart(const Session& session, const PlotChoice& choice, const Theme& theme) {
  constexpr int most_boxes = 1000;
  const Lane& lane = *session.scene().lanes[session.focus];
  const State& state = session.frame().lanes[session.focus].state;
  const bool is_log = choice.log.value_or(true);
  Chart chart{.title = "Tests that each broad phase makes",
              .x_label = "bodies, with this scene copied side by side",
              .y_label = "tests",
              .log_x = is_log,
              .log_y = is_log,
              .whole_x = true,
              .series = {},
              .cursor = {},
              .if_empty = why_no_prelude(Prelude::broad_phase, lane, state),
              .also_show = {},
              .underlay = {}};
  if (!chart.if_empty.empty()) return chart;

  const Detection detection(state, lane);
  // Each size has four times the last, so that the copies always make a whole square.
  const auto own = static_cast<int>(std::ranges::count_if(detection.boxes(), is_usable));
  const std::vector<Bounds> boxes = tiled(detection.boxes(), std::max(own, most_boxes));
  std::vector<int> sizes;
  for (int n = own / 4; n >= 10; n /= 4) sizes.insert(sizes.begin(), n);
  for (int n = own; n > 0 && n <= count(boxes); n *= 4) sizes.push_back(n);
  const std::optional<double> cell_size =
      prelude_of(lane.scene().section("view"), lane.world()).cell_size;
  using enum BroadPhase;
  for (const auto& [way, colour] : {std::pair{all_pairs, theme.lanes[1]},
                                    {sweep_and_prune, theme.lanes[3]},
                                    {grid, theme.ink},
                                    {tree, theme.lanes[2]},
                                    {uniform_grid, theme.lanes[0]}}) {
    Series& series = chart.series.emplace_back(Series{std::string(title_of(way)), colour, {}});
    for (const int n : sizes)
      if (const auto tests =
              run_broad_phase(way, std::span(boxes).first(n), {.cell_size = cell_size}).tests;
          tests > 0 || !is_log)
        series.points.push_back({1.0 * n, static_cast<double>(tests)});
  }
  return chart;
}

}  // namespace sweeplab
