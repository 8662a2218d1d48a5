#include "view/plot/contours.hpp"

#include <algorithm>

namespace sweeplab {

// By marching squares.
void draw_contours(Canvas& canvas, const Axes& axes, const std::function<double(Vec2)>& height,
                   Rings spacing) {
  constexpr int cells = 70;
  constexpr int rings = 12;
  const auto pixel = [&](int i, int j) {
    return axes.area.low + Vec2{axes.area.size().x * i / cells, axes.area.size().y * j / cells};
  };
  std::vector<double> heights;
  for (int j = 0; j <= cells; ++j)
    for (int i = 0; i <= cells; ++i) {
      const Vec2 c{axes.x.value(pixel(i, j).x), axes.y.value(pixel(i, j).y)};
      heights.push_back(height(c));
    }
  if (std::ranges::any_of(heights, [](double value) { return !std::isfinite(value); })) return;
  std::vector<double> sorted = heights;
  std::ranges::sort(sorted);
  for (int ring = 1; ring < rings; ++ring) {
    const double share = square(static_cast<double>(ring) / rings);
    const double level = spacing == Rings::of_a_quadratic
                             ? sorted.front() + (sorted.back() - sorted.front()) * share
                             : sorted[static_cast<std::size_t>(share * count(sorted))];
    for (int cell = 0; cell < cells * cells; ++cell) {
      const int i = cell % cells;
      const int j = cell / cells;
      const std::array<std::array<int, 2>, 5> corners{
          {{i, j}, {i + 1, j}, {i + 1, j + 1}, {i, j + 1}, {i, j}}};
      std::array<Vec2, 4> crossings;
      int found = 0;
      for (int side = 0; side < 4; ++side) {
        const auto [i0, j0] = corners[side];
        const auto [i1, j1] = corners[side + 1];
        const double from = heights[j0 * (cells + 1) + i0] - level;
        const double to = heights[j1 * (cells + 1) + i1] - level;
        if ((from < 0) != (to < 0))
          crossings[found++] =
              pixel(i0, j0) + (from / (from - to)) * (pixel(i1, j1) - pixel(i0, j0));
      }
      for (int k = 0; k + 1 < found; k += 2)
        canvas.line(crossings[k], crossings[k + 1], canvas.theme().ground, canvas.look.stroke(1.2));
    }
  }
}

}  // namespace sweeplab
