#pragma once

#include "view/plot/chart.hpp"

namespace sweeplab {

/// How the levels are chosen, so that the rings are evenly spread.
enum class Rings { of_a_quadratic, by_area };

/// Lines of equal height, over the whole of a chart.
void draw_contours(Canvas& canvas, const Axes& axes, const std::function<double(Vec2)>& height,
                   Rings spacing = Rings::of_a_quadratic);

}  // namespace sweeplab
