#include "physics/geometry/stencil.hpp"

namespace sweeplab {

Stencil::Stencil(const Bounds& area, double cell)
    : corner_(area.low),
      cell_(cell),
      columns_(static_cast<int>(std::ceil(std::max(0.0, area.size().x) / cell))),
      rows_(static_cast<int>(std::ceil(std::max(0.0, area.size().y) / cell))),
      marked_(static_cast<std::size_t>(columns_) * rows_) {}

void Stencil::mark(Vec2 point) {
  const auto [x, y] = (point - corner_) / cell_;
  if (x >= 0 && x < columns_ && y >= 0 && y < rows_)
    marked_[static_cast<int>(y) * columns_ + static_cast<int>(x)] = true;
}

std::vector<Bounds> Stencil::strips() const {
  std::vector<Bounds> found;
  for (int y = 0; y < rows_; ++y)
    for (int x = 0; x < columns_; ++x) {
      if (!marked_[y * columns_ + x]) continue;
      const Vec2 low = corner_ + Vec2{x * cell_, y * cell_};
      if (x == 0 || !marked_[y * columns_ + x - 1]) found.push_back({low, {}});
      found.back().high = low + Vec2{cell_, cell_};
    }
  return found;
}

}  // namespace sweeplab
