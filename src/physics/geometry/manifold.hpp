#pragma once

#include <array>
#include <span>

#include "physics/geometry/shape.hpp"

namespace sweeplab {

/// Where two convex things touch, or nearly do: at most two points that share a normal.
struct Manifold {
  struct Point {
    Vec2 position;    ///< On the reference face, or on a disc's rim.
    double gap = 0;   ///< Negative when they overlap.
    int feature = 0;  ///< The same from step to step while the same faces meet.
  };
  Vec2 normal;  ///< From the first thing to the second.
  std::array<Point, 2> points;
  int size = 0;
};

struct Circle {
  Vec2 centre;
  double radius = 0;
};

// Each reports the points whose gap is at most `margin`. All coordinates are the world's.
Manifold collide(std::span<const Corner> a, std::span<const Corner> b, double margin);
Manifold collide(std::span<const Corner> a, const Circle& b, double margin);
Manifold collide(const Circle& a, const Circle& b, double margin);

}  // namespace sweeplab
