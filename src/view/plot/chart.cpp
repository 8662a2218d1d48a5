#include "view/plot/chart.hpp"

#include "base/text.hpp"

namespace sweeplab {
namespace {

bool drawable(Vec2 p) { return std::abs(p.x) < 1e100 && std::abs(p.y) < 1e100; }

bool has_zero_on_log_axis(const Chart& chart) {
  const auto has_zero = [](const Series& series) {
    return std::ranges::any_of(series.points, [](Vec2 p) { return p.y <= 0; });
  };
  return chart.log_y && std::ranges::any_of(chart.series, has_zero);
}

Bounds range_of(const Chart& chart) {
  Bounds range = chart.also_show;
  for (const Series& series : chart.series)
    for (const Vec2 p : series.points) {
      if (!series.sets_range || !drawable(p) || (chart.log_x && p.x <= 0)) continue;
      const bool off_scale = chart.log_y && p.y <= 0;

      range.include(Bounds{{p.x, off_scale ? infinity : p.y}, {p.x, off_scale ? -infinity : p.y}});
    }
  if (has_zero_on_log_axis(chart)) range.low.y /= 10;  // Leaves zero a floor of its own.
  if (chart.y_from_zero && !chart.log_y) range.include(Bounds{{infinity, 0}, {-infinity, 0}});
  return range;
}

struct LegendEntry {
  const Series* series;
  std::string text;
  Vec2 at;
};

/// Lays the legend out in lines from the top of the area, and moves the top down past it.
std::vector<LegendEntry> lay_out_legend(const Look& look, Bounds& area, const Chart& chart) {
  const double line = look.height(Type::small) * 1.25;
  const double key = look.px(30);
  std::vector<LegendEntry> entries;
  Vec2 at{area.low.x, area.low.y + line / 2};
  for (const Series& series : chart.series) {
    if (series.label.empty() || series.points.empty()) continue;
    const std::string text =
        look.fitted(series.remark.empty() ? series.label : series.label + ": " + series.remark,
                    Type::small, area.size().x - key);
    const double width = key + look.width(text, Type::small);
    if (at.x > area.low.x && at.x + width > area.high.x) at = {area.low.x, at.y + line};
    if (at.y > area.low.y + 0.45 * area.size().y) break;
    entries.push_back({&series, text, at});
    at.x += width + look.px(20);
  }
  if (!entries.empty()) area.low.y = entries.back().at.y + line / 2;
  return entries;
}

void draw_stroke(Canvas& canvas, std::span<const Vec2> pixels, const Series& series, Colour colour,
                 bool with_dots) {
  const Look& look = canvas.look;
  if (series.stroke == Series::Stroke::solid || series.stroke == Series::Stroke::curve)
    canvas.polyline(pixels, colour, look.stroke(2.6));
  if (series.stroke == Series::Stroke::path) canvas.polyline(pixels, colour, look.stroke(1.8));
  if (series.stroke == Series::Stroke::dashed) canvas.dashed(pixels, colour, look.stroke(1.6));
  if (series.stroke == Series::Stroke::dots ||
      (with_dots && series.stroke == Series::Stroke::solid))
    for (const Vec2 p : pixels) canvas.dot(p, look.stroke(with_dots ? 4.5 : 2.2), colour);
}

/// If it `thins` them, keeps the highest and the lowest of each run that is about a pixel wide.
std::vector<Vec2> to_pixels(std::span<const Vec2> points, const Axes& axes, bool thins) {
  points = {points.begin(), std::ranges::find_if_not(points, drawable)};
  const int run = thins ? 1 + count(points) / static_cast<int>(1 + axes.area.size().x) : 1;
  std::vector<Vec2> pixels;
  for (int first = 0; first < count(points); first += run) {
    const auto part = points.subspan(first, std::min(run, count(points) - first));
    const auto [lowest, highest] = std::ranges::minmax_element(part, {}, &Vec2::y);
    pixels.push_back(axes.pixel(*std::min(lowest, highest)));
    if (lowest != highest) pixels.push_back(axes.pixel(*std::max(lowest, highest)));
  }
  return pixels;
}

void draw_series(Canvas& canvas, const Series& series, const Axes& axes) {
  if (series.points.empty()) return;
  const std::span<const Vec2> points = series.points;
  const int reached = std::clamp(series.reached, 0, count(points) - 1);
  const double spread = std::abs(axes.x.pixel(points.back().x) - axes.x.pixel(points.front().x));
  const bool with_dots = count(points) <= 3 || (series.stroke == Series::Stroke::dots
                                                    ? count(points) < 60
                                                    : spread / count(points) > canvas.look.px(16));
  const bool is_path = series.stroke == Series::Stroke::path;
  if (reached + 1 < count(points))
    draw_stroke(canvas, to_pixels(points.subspan(reached), axes, !is_path), series,
                series.colour.towards(canvas.theme().paper, 0.58), with_dots);
  draw_stroke(canvas, to_pixels(points.first(reached + 1), axes, !is_path), series, series.colour,
              with_dots);
  if (is_path) canvas.dot(axes.pixel(points[reached]), canvas.look.stroke(5), series.colour);
}

Axes draw_axes(Canvas& canvas, const Bounds& area, const Chart& chart) {
  const Look& look = canvas.look;
  const Theme& theme = look.theme;
  const double line = look.height(Type::small);
  const Bounds range = range_of(chart);
  Axes axes;
  axes.area = {{0, area.low.y + line * 0.8}, {area.high.x - look.px(14), area.high.y - line * 2.5}};
  axes.y = make_axis(range.low.y, range.high.y,
                     {chart.log_y, false, true,
                      std::clamp(static_cast<int>(axes.area.size().y / (2.2 * line)), 2, 8)});
  if (has_zero_on_log_axis(chart)) {
    const double clear = axes.y.low * std::pow(axes.y.high / axes.y.low, line / axes.area.size().y);
    std::erase_if(axes.y.ticks, [&](const Axis::Tick& tick) { return tick.value < clear; });
    const bool negative = std::ranges::any_of(chart.series, [](const Series& series) {
      return std::ranges::any_of(series.points, [](Vec2 p) { return p.y < 0; });
    });
    axes.y.ticks.push_back({0, negative ? "≤ 0" : "0"});
  }
  double widest = 0;
  for (const Axis::Tick& tick : axes.y.ticks)
    widest = std::max(widest, look.width(tick.label, Type::small));
  const double unit_width =
      canvas.text({area.low.x, axes.area.centre().y}, chart.y_label, Type::small, theme.faint);
  axes.area.low.x = area.low.x + unit_width + widest + look.px(18);
  axes.x = make_axis(range.low.x, range.high.x,
                     {chart.log_x, chart.whole_x, false,
                      std::clamp(static_cast<int>(axes.area.size().x / (4.5 * line)), 2, 10)});
  std::tie(axes.x.from_pixel, axes.x.to_pixel) = std::pair(axes.area.low.x, axes.area.high.x);
  std::tie(axes.y.from_pixel, axes.y.to_pixel) = std::pair(axes.area.high.y, axes.area.low.y);

  for (const Axis::Tick& tick : axes.y.ticks) {
    const double y = std::floor(axes.y.pixel(tick.value)) + 0.5;
    canvas.line({axes.area.low.x, y}, {axes.area.high.x, y},
                tick.value == 0 ? theme.rule : theme.grid, look.stroke(1));
    canvas.text({axes.area.low.x - look.px(10), y}, tick.label, Type::small, theme.faint,
                Align::right);
  }
  for (const Axis::Tick& tick : axes.x.ticks) {
    const double x = axes.x.pixel(tick.value);
    canvas.line({x, axes.area.high.y}, {x, axes.area.high.y + look.px(4)}, theme.rule,
                look.stroke(1));
    canvas.text({std::min(x, area.high.x - look.width(tick.label, Type::small) / 2),
                 axes.area.high.y + line * 0.9},
                tick.label, Type::small, theme.faint, Align::centre);
  }
  canvas.text({axes.area.centre().x, area.high.y - line * 0.5},
              look.fitted(chart.x_label, Type::small, axes.area.size().x), Type::small, theme.faint,
              Align::centre);
  return axes;
}

/// Marks the point of a series nearest to the pointer's x, and describes it.
std::string point_out(Canvas& canvas, const Series& series, const Axes& axes, const Chart& chart,
                      Vec2 pointer) {
  const double x = axes.x.value(pointer.x);
  const Vec2 nearest = std::ranges::min(series.points, {}, [&](Vec2 p) {
    if (drawable(p) && series.stroke == Series::Stroke::path)
      return length(axes.pixel(p) - pointer);
    return drawable(p) ? std::abs(p.x - x) / (axes.x.log ? p.x + x : 1) : infinity;
  });
  if (axes.area.grown(1).contains(axes.pixel(nearest))) {
    canvas.dot(axes.pixel(nearest), canvas.look.stroke(6.5), series.colour);
    canvas.dot(axes.pixel(nearest), canvas.look.stroke(3.5), canvas.theme().paper);
  }
  return fmt::format("{} at {}", with_unit(nearest.y, chart.y_label, 5), rounded(nearest.x));
}

}  // namespace

Axes draw_chart(Canvas& canvas, const Bounds& area, const Chart& chart,
                std::optional<Vec2> pointer) {
  const Look& look = canvas.look;
  canvas.clip_to(area.grown(look.px(4)));
  if (!chart.has_points()) {
    canvas.message(area, chart.if_empty, look.theme.faint);
    return {};
  }
  Bounds below = area;
  std::vector<LegendEntry> legend = lay_out_legend(look, below, chart);
  if (below.size().y < 4 * look.height(Type::small) || below.size().x < look.px(130)) return {};
  const Axes axes = draw_axes(canvas, below, chart);

  canvas.clip_to(axes.area);
  if (chart.underlay) chart.underlay(canvas, axes);
  canvas.clip_to(axes.area.grown(look.stroke(7)));
  if (chart.cursor)
    canvas.line({axes.x.pixel(*chart.cursor), axes.area.low.y},
                {axes.x.pixel(*chart.cursor), axes.area.high.y}, look.theme.cursor, look.stroke(2));
  for (int i = count(chart.series) - 1; i >= 0; --i) draw_series(canvas, chart.series[i], axes);

  canvas.clip_to(area.grown(look.px(4)));
  const bool pointing = pointer && axes.area.grown(look.px(8)).contains(*pointer);
  for (int i = 0; i < count(legend); ++i) {
    auto& [series, text, at] = legend[i];
    const double room =
        (i + 1 < count(legend) && legend[i + 1].at.y == at.y ? legend[i + 1].at.x - look.px(4)
                                                             : area.high.x) -
        at.x - look.px(30);
    if (pointing)
      text = look.fitted(point_out(canvas, *series, axes, chart, *pointer), Type::small, room);
    const bool dotted = series->stroke == Series::Stroke::dots;
    const std::array key{at + Vec2{look.px(dotted ? 12 : 2), 0}, at + Vec2{look.px(22), 0}};
    draw_stroke(canvas, std::span(key).first(dotted ? 1 : 2), *series, series->colour, dotted);
    canvas.text(at + Vec2{look.px(30), 0}, text, Type::small, series->colour);
  }
  return axes;
}

void draw_titled_chart(Canvas& canvas, const Chart& chart) {
  Bounds area = canvas.area().grown(-canvas.look.px(18));
  canvas.text(area.low + Vec2{0, canvas.look.px(10)},
              canvas.look.fitted(chart.title, Type::bold, area.size().x), Type::bold,
              canvas.theme().ink);
  area.low.y += canvas.look.px(30);
  draw_chart(canvas, area, chart);
}

}  // namespace sweeplab
