#pragma once

#include <functional>
#include <optional>

#include "view/plot/axis.hpp"
#include "view/plot/canvas.hpp"

namespace sweeplab {

struct Series {
  /// A solid line has its points marked, if there is room. A curve never has. A path may turn back
  /// on itself, and has a dot where it has got to.
  enum class Stroke { solid, curve, dashed, dots, path };
  std::string label;
  Colour colour;
  std::vector<Vec2> points;
  Stroke stroke = Stroke::solid;
  std::string remark = {};  ///< Follows the label in the legend.
  int reached =
      std::numeric_limits<int>::max();  ///< Points after this one are still to come, and pale.
  bool sets_range = true;
};

struct Axes {
  Axis x;
  Axis y;
  Bounds area;
  Vec2 pixel(Vec2 value) const { return {x.pixel(value.x), y.pixel(value.y)}; }
};

struct Chart {
  std::string title;
  std::string x_label;
  std::string y_label;  ///< The unit.
  bool log_x = false;
  bool log_y = false;
  double y_origin = 0;  ///< What has been taken from every y, to suit a log axis.
  bool whole_x = false;
  bool y_from_zero = true;
  std::vector<Series> series;
  std::optional<double> cursor;  ///< A vertical line.
  std::string if_empty;          ///< Shown when there is no point to draw.
  Bounds also_show;
  std::function<void(Canvas&, const Axes&)> underlay;

  bool has_points() const {
    return std::ranges::any_of(series, [](const Series& one) { return !one.points.empty(); });
  }
};

/// Draws the legend, axes and series, but not the title. With `pointer` inside, the legend gives
/// the values there.
Axes draw_chart(Canvas& canvas, const Bounds& area, const Chart& chart,
                std::optional<Vec2> pointer = {});

/// The whole canvas, with the title.
void draw_titled_chart(Canvas& canvas, const Chart& chart);

}  // namespace sweeplab
