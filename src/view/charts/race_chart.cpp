#include "view/charts/race_chart.hpp"

#include "base/text.hpp"

namespace sweeplab {
namespace {

double cost_after(const RaceEntry& entry, int iteration, XAxis axis) {
  const RaceEntry::Point& point = entry.points[iteration];
  return axis == XAxis::iterations ? iteration
         : axis == XAxis::work     ? point.work
                                   : 1e3 * point.seconds;
}

Series curve_in_race(const RaceEntry& entry, int index, RaceView view, const Theme& theme) {
  Series curve{entry.label,
               theme.group(index),
               {},
               index < count(theme.groups) ? Series::Stroke::curve : Series::Stroke::dashed};
  curve.sets_range = false;
  // The axis is logarithmic, so later points may be further apart.
  for (int k = 0, next = 0; k < count(entry.points); ++k) {
    const std::optional<double> y =
        view.measure == RaceMeasure::error ? entry.points[k].error : entry.points[k].residual;
    if (!y || (k < next && k + 1 < count(entry.points))) continue;
    // An iteration gives nothing until it is over, and a slope would say otherwise.
    const double x = cost_after(entry, k, view.x_axis);
    if (!curve.points.empty() && x > 1.15 * curve.points.back().x)
      curve.points.push_back({x, curve.points.back().y});
    curve.points.push_back({x, *y});
    next = k + 1 + k / 50;
  }
  return curve;
}

}  // namespace

Chart race_chart(const Race& race, RaceView view, const Theme& theme) {
  view.measure = race.measurable(view.measure);
  const bool of_error = view.measure == RaceMeasure::error;
  Chart chart;
  chart.title = fmt::format("{} on the same {}",
                            plot_title(!of_error                               ? "residual"
                                       : race.error_kind == ErrorKind::nearest ? "nearest"
                                                                               : "error"),
                            counted(race.rows, "row"));
  chart.x_label = view.x_axis == XAxis::iterations ? "iterations"
                  : view.x_axis == XAxis::work     ? "work, in sweeps"
                                                   : "measured time, ms";
  if (race.has_units) chart.y_label = of_error ? "N" : "m/s²";
  chart.log_x = chart.log_y = true;
  chart.if_empty = "None of these solvers can take this problem.";

  Bounds& range = chart.also_show;
  for (const RaceEntry& entry : race.entries) {
    chart.series.push_back(curve_in_race(entry, count(chart.series), view, theme));
    for (const Vec2 point : chart.series.back().points)
      if (point.x > 0) range.include(Bounds{{point.x / 2, infinity}, {point.x, -infinity}});
  }
  // Little happens long before the winner reaches the first goal.
  if (const std::vector<Standing> order = standings(race, view); !order.empty())
    range.low.x = std::max(range.low.x, order[0].costs[0].value_or(0) / 5);
  if (range.low.x == infinity) range = {{0.5, infinity}, {1, -infinity}};

  // A solver's wildest iterates, and its last few digits, would squeeze out all that matters.
  double whole = of_error ? race.error_of_no_forces.value_or(0) : race.residual_of_no_forces;
  if (!(whole > 0)) whole = 1;
  range.include(Bounds{{infinity, 1e-8 * whole}, {-infinity, 3 * whole}});
  for (Series& series : chart.series)
    for (Vec2& point : series.points)
      point = {std::max(point.x, 1e-3 * range.low.x), std::max(point.y, 1e-30 * whole)};
  chart.underlay = [whole](Canvas& canvas, const Axes& axes) {
    for (const auto& [goal, name] : {std::pair{race_goals[0], "1%"}, {race_goals[1], "10⁻⁶"}}) {
      const double y = axes.y.pixel(goal * whole);
      canvas.dashed(std::array{Vec2{axes.area.low.x, y}, Vec2{axes.area.high.x, y}},
                    canvas.theme().faint, canvas.look.stroke(1));
      canvas.text({axes.area.low.x + canvas.look.px(4), y + canvas.look.px(9)}, name, Type::script,
                  canvas.theme().faint);
    }
  };
  return chart;
}

std::string Standing::cell(int goal) const {
  const std::optional<double> cost = costs[goal];
  return cost ? rounded(*cost, 3) : "never";
}

std::vector<Standing> standings(const Race& race, RaceView view) {
  std::vector<Standing> lines;
  for (const RaceEntry& entry : race.entries) {
    Standing& line = lines.emplace_back(Standing{&entry, {}});
    for (int goal = 0; goal < count(race_goals); ++goal)
      if (const std::optional<int> k = entry.first_at(race.measurable(view.measure), goal))
        line.costs[goal] = cost_after(entry, *k, view.x_axis);
  }
  std::ranges::stable_sort(lines, {}, [](const Standing& line) {
    return std::pair(line.costs[0].value_or(infinity), line.costs[1].value_or(infinity));
  });
  return lines;
}

std::string describe_standings(const Race& race, RaceView view) {
  return fmt::format(
      "This is the {} each solver needs to bring the {} to 1% and to 10⁻⁶ of what it is with no "
      "forces.{}",
      view.x_axis == XAxis::iterations ? "number of iterations that"
      : view.x_axis == XAxis::work     ? "work, in sweeps, that"
                                       : "time, in ms, that",
      race.measurable(view.measure) == RaceMeasure::error ? "error" : "residual",
      race.error_of_no_forces ? "" : " The exact answer is not known here.");
}

}  // namespace sweeplab
