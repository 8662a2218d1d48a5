#pragma once

#include "physics/geometry/polygon.hpp"

// The distance between two convex shapes by the method of Gilbert, Johnson and Keerthi, and the
// depth of their overlap by the expanding polytope algorithm. The engine uses separating axes, so
// these are here to be stepped beside them.
//
// Both work on the Minkowski difference: the set of all b − a, for a point a of the first shape and
// a point b of the second. It is convex, and holds the origin exactly when the shapes overlap.
// Neither method builds it. They only ask for its support point, which is its farthest point in a
// direction.
namespace sweeplab {

/// A corner of the Minkowski difference, and the corners of the shapes that make it.
struct SupportPoint {
  Vec2 on_first;
  Vec2 on_second;

  Vec2 point() const { return on_second - on_first; }
  bool operator==(const SupportPoint&) const = default;
};

/// One iteration of either method: it looks in a direction, and finds a support point.
struct SupportSearch {
  std::vector<SupportPoint> polygon;  ///< GJK's simplex, or EPA's polygon, before the search.
  SupportPoint nearest;  ///< Its outline's point nearest the origin, as a blend of its corners.
  Vec2 direction;        ///< A unit vector.
  SupportPoint found;
  double lower = 0;  ///< These two bound the distance or, under EPA, the depth.
  double upper = 0;
  bool is_last = false;  ///< What it found is no farther out than the polygon.
};

/// Each shape is a single point, or else a convex polygon.
struct GjkRecord {
  GjkRecord(std::span<const Vec2> first, std::span<const Vec2> second);

  SupportPoint start;
  std::vector<SupportSearch> gjk;
  std::vector<SupportSearch> epa;  ///< None unless a triangle of GJK's held the origin.
  double gap = 0;                  ///< The distance, or minus the depth.
  Vec2 normal;                     ///< From the first shape to the second.
  SupportPoint nearest;            ///< The two points that the gap is between.
};

/// All of it, anticlockwise, for drawing. The shapes must go anticlockwise too.
Polygon minkowski_difference(std::span<const Vec2> first, std::span<const Vec2> second);

}  // namespace sweeplab
