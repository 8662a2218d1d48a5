#include "view/records/rows/worksheet_plots.hpp"

#include "base/text.hpp"
#include "view/plot/contours.hpp"

namespace sweeplab {
namespace {

// c + y − √(c² + y² + 2σ²) = F is the hyperbola (c − F)(y − F) = F²/2 + σ². With F = σ = 0 it
// closes up into the two half-axes.
std::vector<Vec2> contour_of_fischer_burmeister(double level, double sigma, double reach) {
  constexpr int points = 60;
  const double product = square(level) / 2 + square(sigma);
  if (product < square(1e-3 * reach)) return {{0, 4 * reach}, {0, 0}, {4 * reach, 0}};
  const double widest = std::log(4 * reach / std::sqrt(product));
  std::vector<Vec2> contour;
  for (int k = -points; k <= points; ++k) {
    const double across = std::sqrt(product) * std::exp(widest * k / points);
    contour.push_back({level + across, level + product / across});
  }
  return contour;
}

void draw_fischer_burmeister(Canvas& canvas, const Axes& axes, double sigma) {
  const Look& look = canvas.look;
  const double reach = std::max({axes.x.high, axes.y.high, -axes.x.low, -axes.y.low});
  const double spacing =
      axes.y.ticks.size() > 1 ? axes.y.ticks[1].value - axes.y.ticks[0].value : reach;
  for (int k = -4; k <= 4; ++k) {
    std::vector<Vec2> pixels = contour_of_fischer_burmeister(k * spacing, sigma, reach);
    for (Vec2& point : pixels) point = axes.pixel(point);
    canvas.polyline(pixels, k == 0 ? look.theme.good : look.theme.ground,
                    look.stroke(k == 0 ? 3 : 1.2));
    // Each is named on its arm that runs to the right, if that is in view.
    const double x = axes.x.value(axes.area.high.x - look.px(22));
    const double level = k * spacing;
    const Vec2 at = axes.pixel({x, level + (square(level) / 2 + square(sigma)) / (x - level)});
    if (x <= level || !axes.area.grown(-look.px(6)).contains(at)) continue;
    const std::string name = k == 0 ? "F = 0" : rounded(level);
    const Vec2 half{look.width(name, Type::script) / 2 + look.px(2), look.height(Type::script) / 2};
    canvas.fill(Bounds{at - half, at + half}, look.theme.paper);
    canvas.text(at, name, Type::script, k == 0 ? look.theme.good : look.theme.faint, Align::centre);
  }
}

/// Rows that are at the same place share one label.
void name_dots(Canvas& canvas, const Axes& axes, const ComplementarityPlot& plot) {
  const Look& look = canvas.look;
  std::vector<std::pair<Vec2, std::vector<std::string>>> labels;
  for (const auto& dot : plot.dots) {
    const Vec2 at = axes.pixel(dot.to);
    if (length(axes.pixel(dot.from) - at) > look.px(10))
      canvas.arrow(axes.pixel(dot.from), at, look.theme.lanes[0].faded(0.5), look.stroke(1.4));
    const auto near = std::ranges::find_if(
        labels, [&](const auto& label) { return length(label.first - at) < look.px(16); });
    (near != labels.end() ? *near : labels.emplace_back(at, std::vector<std::string>()))
        .second.push_back(std::to_string(dot.row));
  }
  for (auto& [at, rows] : labels) {
    if (rows.size() > 3) rows = {rows[0], rows[1], "…"};
    if (count(plot.dots) <= WorkedTable::most_lines)
      canvas.text(at + look.px(1) * Vec2{6, -11}, joined(rows, ", "), Type::small,
                  look.theme.lanes[0]);
  }
}

}  // namespace

Chart search_chart(const SearchPlot& plot, const Theme& theme) {
  Chart chart;
  chart.x_label = "step length α";
  chart.series = {{plot.ceiling.empty() ? "the lowest point" : "trials", theme.ink, plot.trials,
                   Series::Stroke::dots},
                  {std::string(plot.objective), theme.lanes[0], plot.curve, Series::Stroke::curve},
                  {"most allowed", theme.good, plot.ceiling, Series::Stroke::dashed}};
  // A trial that overshoots wildly would flatten all that matters.
  const double start = plot.curve[0].y;
  chart.log_y = !plot.ceiling.empty() && start > 0 &&
                std::ranges::any_of(plot.curve, [&](Vec2 point) { return point.y > 30 * start; });
  // A search that has stalled changes the merit by a hair.
  chart.y_from_zero = std::ranges::any_of(
      plot.curve, [&](Vec2 point) { return std::abs(point.y - start) > 0.1 * start; });
  return chart;
}

Chart complementarity_chart(const ComplementarityPlot& plot, const Theme& theme) {
  Chart chart;
  chart.x_label = "c";
  chart.y_label = "y";
  Series rows{"", theme.lanes[0], {}, Series::Stroke::dots};
  double reach = std::max(plot.sigma, 1e-12);
  for (const auto& dot : plot.dots) {
    rows.points.push_back(dot.to);
    chart.also_show.include(dot.from);
    chart.also_show.include(dot.to);
    reach = std::max({reach, length(dot.from), length(dot.to)});
  }
  chart.also_show.include(Bounds{{0, 0}, {reach / 2, reach / 2}});
  chart.also_show = chart.also_show.grown(0.18 * reach);
  chart.also_show.high.x += 0.2 * reach;  // For the contours' names.
  chart.series = {rows};
  chart.underlay = [plot](Canvas& canvas, const Axes& axes) {
    draw_fischer_burmeister(canvas, axes, plot.sigma);
    name_dots(canvas, axes, plot);
  };
  return chart;
}

Chart cost_contours_chart(std::span<const CostPlot* const> steps, int made,
                          const std::array<std::string, 2>& names, const Theme& theme) {
  Chart chart;
  chart.x_label = fmt::format("a of {}, m/s²", names[0]);
  chart.y_label = names[1];
  Series path{"", theme.lanes[0], {steps[0]->from}, Series::Stroke::solid, "", made};
  for (const CostPlot* step : steps) path.points.push_back(step->to);
  for (const Vec2 point : path.points) chart.also_show.include(point);
  chart.also_show = chart.also_show.grown(0.3 * std::max(length(chart.also_show.size()), 1e-9));
  chart.series = {{"start", theme.ink, {steps[0]->from}, Series::Stroke::dots}, path};
  chart.underlay = [cost = steps[0]->cost](Canvas& canvas, const Axes& axes) {
    draw_contours(canvas, axes, cost, Rings::by_area);
  };
  return chart;
}

}  // namespace sweeplab
