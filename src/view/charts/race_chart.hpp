#pragma once

#include "lab/report/race.hpp"
#include "view/charts/charts.hpp"

namespace sweeplab {

/// How a race's results are shown.
struct RaceView {
  XAxis x_axis = XAxis::work;
  RaceMeasure measure = RaceMeasure::error;
};

Chart race_chart(const Race& race, RaceView view, const Theme& theme);

/// One solver's line in the table of who gets there first.
struct Standing {
  const RaceEntry* entry = nullptr;
  /// For each goal, the iterations, work or milliseconds that it took.
  std::array<std::optional<double>, race_goals.size()> costs;

  std::string cell(int goal) const;
};

/// In the order in which they reach the first goal.
std::vector<Standing> standings(const Race& race, RaceView view);
/// What the table's numbers are, as a sentence.
std::string describe_standings(const Race& race, RaceView view);

}  // namespace sweeplab
