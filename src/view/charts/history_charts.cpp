#include "base/text.hpp"
#include "view/charts/charts.hpp"

namespace sweeplab {

namespace {

/// Energy has no natural zero, so a log axis can count it from wherever it is lowest.
void count_from_lowest(Chart& chart) {
  double lowest = 0;
  for (const Series& series : chart.series)
    for (const Vec2 point : series.points) lowest = std::min(lowest, point.y);
  if (lowest == 0) return;
  for (Series& series : chart.series)
    for (Vec2& point : series.points) point.y -= lowest;
  chart.y_origin = lowest;
  chart.x_label += fmt::format("   (energy above its lowest, {})", with_unit(lowest, "J", 3));
}

/// A lane that blows up leaves the plot, instead of flattening the curves of those that do not.
void let_explosions_overflow(Chart& chart, const Session& session) {
  std::vector<int> exploded;
  for (int lane = 0; lane < count(chart.series); ++lane) {
    const LaneFrame& now = session.frame().lanes[lane];
    if (!now.failure.empty() ||
        std::ranges::count(now.watchdog.troubles(), TroubleKind::gains_energy, &Trouble::kind) > 0)
      exploded.push_back(lane);
  }
  if (exploded.size() == chart.series.size()) return;
  for (const int lane : exploded) chart.series[lane].sets_range = false;
  double calm = 0;
  for (const Series& series : chart.series)
    for (const Vec2 point : series.points)
      if (series.sets_range) calm = std::max(calm, std::abs(point.y));
  for (const int lane : exploded) {
    const auto troubles = session.frame().lanes[lane].watchdog.troubles();
    const double onset = troubles.empty() ? 0 : troubles[0].frame * session.scene().lanes[lane]->dt;
    for (const Vec2 point : chart.series[lane].points)
      if (point.x <= onset || std::abs(point.y) <= 3 * calm) chart.also_show.include(point);
  }
}

}  // namespace

Chart history_chart(const Session& session, const PlotChoice& choice, const Theme& theme) {
  const MetricInfo& metric = *metric_named(choice.name);
  const int now = session.cursor().frame;
  Chart chart;
  chart.title = metric.title;
  chart.x_label = "time, s";
  chart.y_label = metric.unit;
  chart.log_y = choice.log.value_or(false);
  chart.y_from_zero = choice.name != "energy";
  chart.if_empty = "Press Play to fill this plot.";
  const double scale = metric.unit == "%" ? 100 : 1;
  for (int lane = 0; lane < count(session.scene().lanes); ++lane) {
    Series series{session.scene().lanes[lane]->label, theme.lanes[lane], {}};
    std::optional<double> latest;
    for (const Metrics& frame : session.timeline().history(lane)) {
      const std::optional<double> measured = frame.*metric.value;
      if (!measured || (session.playing() && frame.frame > now)) continue;
      const double value = scale * *measured;
      series.points.push_back({frame.time, value});
      if (frame.frame > now) continue;
      series.reached = count(series.points) - 1;
      latest = value;
    }
    if (latest) series.remark = with_unit(std::abs(*latest) < 1e-10 ? 0 : *latest, metric.unit, 3);
    chart.series.push_back(std::move(series));
  }
  if (!chart.log_y) let_explosions_overflow(chart, session);
  if (chart.log_y && choice.name == "energy") count_from_lowest(chart);
  const double dt = session.scene().lanes[session.focus]->dt;
  chart.also_show.include(Bounds{{infinity, infinity}, {60 * dt, -infinity}});
  if (!session.playing()) chart.cursor = now * dt;
  return chart;
}

Chart cost_chart(const Session& session, const PlotChoice& choice, const Theme& theme) {
  Chart chart;
  chart.title = plot_title(choice.name);
  chart.x_label = "contacts";
  chart.y_label = "ms";
  chart.log_y = choice.log.value_or(false);
  chart.if_empty = "Press Play to fill this plot.";
  for (int lane = 0; lane < count(session.scene().lanes); ++lane) {
    const auto& history = session.timeline().history(lane);
    std::vector<Vec2> points;
    for (int i = 0; i < count(history); i += 1 + count(history) / 1000)
      if (history[i].frame > 0)
        points.push_back({history[i].contacts, 1e3 * history[i].seconds_per_step});
    // A few steps that the system interrupted should not flatten the rest.
    if (points.size() > 40) {
      std::ranges::sort(points, {}, &Vec2::y);
      std::erase_if(points, [limit = 2 * points[points.size() * 9 / 10].y](Vec2 point) {
        return point.y > limit;
      });
    }
    chart.series.push_back(
        {session.scene().lanes[lane]->label, theme.lanes[lane], points, Series::Stroke::dots});
  }
  return chart;
}

}  // namespace sweeplab
