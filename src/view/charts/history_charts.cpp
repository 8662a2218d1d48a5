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
    const auto first = std::ranges::find_if(troubles, &Trouble::is_failure);
    const double onset =
        first == troubles.end() ? 0 : first->frame * session.scene().lanes[lane]->dt;
    for (const Vec2 point : chart.series[lane].points)
      if (point.x <= onset || std::abs(point.y) <= 3 * calm) chart.also_show.include(point);
  }
}

/// If nothing has happened yet, the axis must not magnify rounding errors into a curve.
void flatten_rounding_errors(Chart& chart) {
  constexpr double rounding = 1e-11;
  for (const Series& series : chart.series)
    if (std::ranges::any_of(series.points,
                            [](Vec2 point) { return !(std::abs(point.y) < rounding); }))
      return;
  for (Series& series : chart.series)
    for (Vec2& point : series.points) point.y = 0;
  chart.also_show.include(Bounds{{infinity, 0}, {-infinity, 1}});
}

/// A lane whose error is mere rounding would stretch a log axis over empty decades.
void drop_rounding_errors(Chart& chart) {
  double largest = 0;
  for (const Series& series : chart.series)
    for (const Vec2 point : series.points) largest = std::max(largest, std::abs(point.y));
  constexpr double least_shown = 1e-6;
  for (Series& series : chart.series)
    for (Vec2& point : series.points)
      if (std::abs(point.y) < least_shown * std::min(1.0, largest)) point.y = 0;
}

/// A point for each frame that has one. Those after the cursor are still to come.
Series series_over_frames(const Session& session, int lane, Series series,
                          const std::function<std::optional<Vec2>(const Metrics&)>& point_of) {
  const int now = session.cursor().frame;
  series.reached = -1;
  for (const Metrics& frame : session.timeline().history(lane)) {
    const std::optional<Vec2> point = point_of(frame);
    if (!point || (session.playing() && frame.frame > now)) continue;
    series.points.push_back(*point);
    if (frame.frame <= now) series.reached = count(series.points) - 1;
  }
  return series;
}

Series series_of_lane(const Session& session, int lane, const Theme& theme) {
  return {session.scene().lanes[lane]->label, theme.lanes[lane], {}};
}

void remark_on_latest(Series& series, std::string_view unit) {
  if (series.reached < 0) return;
  const double latest = series.points[series.reached].y;
  series.remark = with_unit(std::abs(latest) < 1e-10 ? 0 : latest, unit, 3);
}

void remark_on_period(Series& series, double dt) {
  constexpr int most_frames = 3600;  // So that it follows a swing that changes.
  std::vector<double> values;
  for (int i = std::max(0, series.reached - most_frames); i <= series.reached; ++i)
    values.push_back(series.points[i].y);
  if (const std::optional<double> frames = period_of(values))
    series.remark +=
        fmt::format("{}period {} s", series.remark.empty() ? "" : ", ", rounded(*frames * dt, 4));
}

Chart chart_over_time(const Session& session, std::string_view title, std::string_view unit) {
  const double dt = session.scene().lanes[session.focus]->dt;
  Chart chart;
  chart.title = title;
  chart.x_label = "time, s";
  chart.y_label = unit;
  chart.if_empty = "Press Play to fill this plot.";
  chart.also_show.include(Bounds{{infinity, infinity}, {std::min(60 * dt, 2.0), -infinity}});
  if (!session.playing()) chart.cursor = session.cursor().frame * dt;
  return chart;
}

/// A long path would cover itself, so only its latest part is kept.
void keep_latest_of_path(Series& series) {
  constexpr int most_points = 2000;
  const int first = std::max(0, series.reached - most_points);
  series.points.resize(std::min(count(series.points), first + 2 * most_points));
  series.points.erase(series.points.begin(), series.points.begin() + first);
  series.reached -= first;
  series.stroke = Series::Stroke::path;
}

}  // namespace

Chart history_chart(const Session& session, const PlotChoice& choice, const Theme& theme) {
  const MetricInfo& metric = *metric_named(choice.name);
  Chart chart = chart_over_time(session, metric.title, metric.unit);
  chart.log_y = choice.log.value_or(false);
  chart.y_from_zero = choice.name != "energy";
  const double scale = metric.unit == "%" ? 100 : 1;
  for (int lane = 0; lane < count(session.scene().lanes); ++lane) {
    chart.series.push_back(series_over_frames(
        session, lane, series_of_lane(session, lane, theme), [&](const Metrics& frame) {
          const std::optional<double> value = frame.*metric.value;
          return value ? std::optional(Vec2{frame.time, scale * *value}) : std::nullopt;
        }));
    remark_on_latest(chart.series.back(), metric.unit);
  }
  if (!chart.log_y) flatten_rounding_errors(chart);
  if (!chart.log_y) let_explosions_overflow(chart, session);
  if (chart.log_y && is_one_of(choice.name, "stretch overlap pin_gap")) drop_rounding_errors(chart);
  if (chart.log_y && choice.name == "energy") count_from_lowest(chart);
  return chart;
}

Chart energies_chart(const Session& session, const Theme& theme) {
  Chart chart = chart_over_time(session, plot_title("energies"), "J");
  if (session.scene().lanes.size() > 1)
    chart.x_label += fmt::format("   ({})", session.scene().lanes[session.focus]->label);
  const auto add = [&](const char* label, Colour colour, const auto& value_of) {
    Series series = series_over_frames(
        session, session.focus, {label, colour, {}},
        [&](const Metrics& frame) { return Vec2{frame.time, std::invoke(value_of, frame)}; });
    remark_on_latest(series, "J");
    if (std::ranges::any_of(series.points, [](Vec2 point) { return point.y != 0; }))
      chart.series.push_back(std::move(series));
  };
  add("kinetic", theme.lanes[0], &Metrics::kinetic);
  add("gravitational", theme.lanes[1], &Metrics::gravitational);
  add("elastic", theme.lanes[2], &Metrics::elastic);
  add("total", theme.ink, [](const Metrics& frame) { return frame.energy.value_or(0); });
  return chart;
}

Chart probe_chart(const Session& session, const PlotChoice& choice, const Theme& theme) {
  const std::vector<Probe>& probes = session.scene().lanes[0]->probes;
  const auto index_of = [&](const std::string& name) {
    return static_cast<int>(std::ranges::find(probes, name, &Probe::name) - probes.begin());
  };
  const int up = choice.probe.empty() ? 0 : index_of(choice.probe);
  const int along = index_of(choice.against);
  if (up >= count(probes)) {
    Chart chart;
    chart.if_empty = "The scene has no such probe. Add one with the Probe tool.";
    return chart;
  }
  const bool over_time = along == count(probes);
  const auto title_of = [](const Probe& probe) {
    return probe.kind->subject == Probed::world
               ? std::string(probe.kind->title)
               : fmt::format("{} ({})", probe.kind->title, probe.name);
  };
  Chart chart = chart_over_time(session, over_time ? title_of(probes[up]) : probes[up].name,
                                probes[up].kind->unit);
  chart.log_y = choice.log.value_or(false);
  chart.y_from_zero = probes[up].kind->is_force;
  for (int lane = 0; lane < count(session.scene().lanes); ++lane) {
    Series& series = chart.series.emplace_back(series_over_frames(
        session, lane, series_of_lane(session, lane, theme),
        [&](const Metrics& frame) -> std::optional<Vec2> {
          if (frame.probes.size() != probes.size()) return std::nullopt;
          const std::optional<double> x = over_time ? frame.time : frame.probes[along];
          const std::optional<double> y = frame.probes[up];
          return x && y ? std::optional(Vec2{*x, *y}) : std::nullopt;
        }));
    if (over_time) remark_on_latest(series, chart.y_label);
    remark_on_period(series, session.scene().lanes[lane]->dt);
    if (!over_time) keep_latest_of_path(series);
  }
  if (over_time) {
    if (!chart.log_y) let_explosions_overflow(chart, session);
    return chart;
  }
  chart.title += " against " + probes[along].name;
  chart.x_label = fmt::format("{}, {}", probes[along].name, probes[along].kind->unit);
  chart.cursor.reset();
  chart.also_show = {};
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
