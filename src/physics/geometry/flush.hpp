#pragma once

#include "physics/geometry/manifold.hpp"

namespace sweeplab {

/// A place on a static shape at which it would push something.
struct Touch {
  Vec2 point;
  Vec2 normal;               ///< Outwards.
  std::array<Vec2, 2> span;  ///< The thing faces the surface at least from one to the other.
  double tolerance = 0;      ///< Steps lower than this count as flush.
};

/// Whether the point is in the shape, or no farther out than `tolerance`.
bool holds(const Convex& shape, Vec2 point, double tolerance);

/// The point, moved onto the face that looks most nearly along `normal`. A disc leaves it alone.
Vec2 onto_face(const Convex& shape, Vec2 point, Vec2 normal);

/// Whether that place is no part of the surface that `own` and `others` make together, like the
/// side or the corner of a floor tile.
bool is_buried(const Touch& touch, const Convex& own, std::span<const Convex> others);

}  // namespace sweeplab
