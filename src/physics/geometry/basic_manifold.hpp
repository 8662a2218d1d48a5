#pragma once

#include <array>
#include <span>

#include "base/math.hpp"

namespace sweeplab {

/// Where two convex things touch, or nearly do: a few points that share a normal.
template <class Vector, int MostPoints>
struct BasicManifold {
  struct Point {
    Vector position;  ///< On the reference face, or on a round surface.
    double gap = 0;   ///< Negative when they overlap.
    int feature = 0;  ///< The same from step to step while the same faces meet.
  };

  Vector normal;  ///< From the first thing to the second.
  std::array<Point, MostPoints> points;
  int size = 0;
  double place = 0;    ///< Where the points are: 0 is on the first thing, and 1 on the second.
  Vector offset = {};  ///< To be added to a point, for the second thing's own arm.

  std::span<const Point> found() const { return std::span(points).first(size); }
};

/// A line or a plane with one thing on each side of it, if the gap is positive.
template <class Vector>
struct Divide {
  Vector normal;  ///< From the first thing to the second.
  double gap = -infinity;
};

}  // namespace sweeplab
