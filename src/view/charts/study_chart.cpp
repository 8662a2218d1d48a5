#include "base/text.hpp"
#include "view/charts/charts.hpp"

namespace sweeplab {

std::string main_column(const Study& study) {
  if (!study.plan.frames) return "sweeps_needed";
  if (!study.probe_columns.empty()) {
    const bool swings = std::ranges::any_of(
        study.lines, [](const StudyLine& line) { return line.probed[1].has_value(); });
    return study.probe_columns[swings ? 1 : 0].name;
  }
  const bool stretches = std::ranges::any_of(
      study.lines, [](const StudyLine& line) { return line.worst.stretch.value_or(0) != 0; });
  return stretches ? "stretch" : "sag";
}

Chart study_chart(const Study& study, std::string_view column, const Theme& theme) {
  const auto& variations = study.plan.variations;
  const MetricInfo* metric = metric_named(column);
  // The first path whose values are all numbers runs along x, and the others tell the curves apart.
  const auto numeric = [](const Variation& variation) {
    return std::ranges::all_of(
        variation.values, [](const std::string& value) { return parse_number(value).has_value(); });
  };
  const int along =
      static_cast<int>(std::ranges::find_if(variations, numeric) - variations.begin());
  Chart chart;
  chart.title = metric != nullptr ? "Worst " + folded(column)
                                  : fmt::format("Sweeps needed to reach {}",
                                                with_unit(100 * study.plan.tolerance, "%"));
  chart.y_label = metric != nullptr ? metric->unit : "sweeps";
  const auto probed = std::ranges::find(study.probe_columns, column, &Study::ProbeColumn::name);
  const bool of_probe = probed != study.probe_columns.end();
  if (of_probe) std::tie(chart.title, chart.y_label) = std::pair(probed->title, probed->unit);
  const Method* method = study.only_method();
  if (method != nullptr) chart.title += fmt::format(" under {}", method->title);
  chart.if_empty = along == count(variations) ? "Vary a number to get a plot."
                   : of_probe ? "No run gave this a value, so there is nothing to plot."
                              : "No run has a count of sweeps, so there is nothing to plot.";
  if (along == count(variations)) return chart;
  chart.x_label = variations[along].path;
  chart.log_x = chart.log_y = true;

  for (const StudyLine& line : study.lines) {
    std::vector<std::string> others;
    for (int v = 0; v < count(variations); ++v)
      if (v != along)
        others.push_back(
            fmt::format("{} {}", split(variations[v].path, '.').back(), line.values[v]));
    const std::string label =
        others.empty() ? (of_probe ? probed->title : plot_title(column)) : joined(others, ", ");
    auto series = std::ranges::find(chart.series, label, &Series::label);
    if (series == chart.series.end())
      series = chart.series.insert(
          series, {label,
                   theme.lanes[chart.series.size() % theme.lanes.size()],
                   {},
                   chart.series.size() < theme.lanes.size() ? Series::Stroke::solid
                                                            : Series::Stroke::dashed});
    const std::optional<double> y = of_probe ? line.probed[probed - study.probe_columns.begin()]
                                    : metric != nullptr ? line.worst.*metric->value
                                                        : std::optional<double>(line.sweeps_needed);
    if (!y || !line.failure.empty()) continue;
    const Vec2 point{parse_number(line.values[along]).value_or(0),
                     *y * (chart.y_label == "%" ? 100 : 1)};
    series->points.push_back(point);
    chart.log_x = chart.log_x && point.x > 0;
    chart.log_y = chart.log_y && point.y > 0;
  }
  std::vector<std::string> left_out;
  for (const Series& series : chart.series)
    if (series.points.empty()) left_out.push_back(series.label);
  if (!left_out.empty())
    chart.x_label += fmt::format("   (no values for {})", joined(left_out, "; "));
  for (Series& series : chart.series) {
    std::ranges::sort(series.points, {}, &Vec2::x);
    if (const auto slope = fitted_slope(series.points); slope && chart.log_x && chart.log_y)
      series.remark = replaced(fmt::format("slope {:.2f}", *slope), "-", "−");
  }
  return chart;
}

}  // namespace sweeplab
