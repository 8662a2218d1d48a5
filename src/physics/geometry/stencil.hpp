#pragma once

#include <vector>

#include "base/math.hpp"

namespace sweeplab {

/// A grid of square cells over an area, each marked or not. It turns very many specks into a few
/// rectangles that are quick to draw.
class Stencil {
 public:
  Stencil(const Bounds& area, double cell);

  /// Points outside the area are ignored.
  void mark(Vec2 point);
  /// The marked cells, joined along x.
  std::vector<Bounds> strips() const;

 private:
  Vec2 corner_;
  double cell_;
  int columns_;
  int rows_;
  std::vector<bool> marked_;
};

}  // namespace sweeplab
