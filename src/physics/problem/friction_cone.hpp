#pragma once

#include "base/math.hpp"
#include "physics/settings/shared.hpp"

namespace sweeplab {

/// What limits a contact's two friction forces together, in space. Seen from above, a cone is a set
/// D of the forces c_t that are allowed. Its size is ℓ = μ c_n.
struct FrictionCone {
  ConeShape shape = ConeShape::box;
  char sides = 4;  ///< Of a polygon. It is even.

  /// The side of D that faces a point, when ℓ = 1. A disc has a side of no length in every
  /// direction.
  struct Side {
    Vec2 outward;
    double reach = 1;  ///< From the centre.
    double half_length = 0;
  };
  Side side_facing(Vec2 point) const;

  /// Π: the nearest point of D. On a polygon that is not along the radius.
  Vec2 nearest(Vec2 point, double size) const {
    if (shape != ConeShape::exact) return nearest_on_sides(point, size);
    const double squared = dot(point, point);
    return squared <= size * size ? point : (size / std::sqrt(squared)) * point;
  }

  /// How far a point is outside D, along the normal of its side. It is negative inside.
  double excess(Vec2 point, double size) const;
  /// The most of c_t · `slip` over D, when ℓ = 1: how hard friction can work against that slip.
  double grip(Vec2 slip) const;

  /// None for a disc.
  int corner_count() const {
    return shape == ConeShape::exact ? 0 : shape == ConeShape::box ? 4 : sides;
  }
  /// Anticlockwise, when ℓ = 1.
  Vec2 corner(int k) const;

 private:
  Vec2 nearest_on_sides(Vec2 point, double size) const;
};

}  // namespace sweeplab
