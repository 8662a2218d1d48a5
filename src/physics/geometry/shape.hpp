#pragma once

#include <vector>

#include "physics/geometry/polygon.hpp"

namespace sweeplab {

/// A vertex of a convex piece, with the edge that starts at it.
struct Corner {
  Vec2 point;
  Vec2 normal;        ///< Of the edge, outwards.
  bool seam = false;  ///< The edge is a cut between two pieces, not part of the surface.
  bool sharp = true;  ///< The whole shape is convex here, so the vertex can poke something.
};

using ConvexPiece = std::vector<Corner>;

/// A rigid shape in its own frame, with its centroid at the origin.
struct Shape {
  Polygon outline;  ///< Anticlockwise. For a disc, the fine polygon that stands in for it.
  std::vector<ConvexPiece> pieces;  ///< None for a disc.
  double radius = 0;                ///< Of the smallest circle about the origin that holds it.
  double area = 0;
  double inertia_per_mass = 0;
  std::vector<int> triangles =
      {};  ///< Indices into the outline, for drawing; none if it is convex.
  /// 4 · area / perimeter: a square's side or a disc's diameter, but at most the narrower of its
  /// width and height.
  double thickness = 0;
  Vec2 core = {};  ///< A point well inside it, which the centroid need not be.
  /// How far particles are kept from a line. They have no size, so any overlap would take them
  /// through it.
  double clearance = 0;

  bool is_line() const { return clearance > 0; }
};

/// `outline` must be simple, anticlockwise and centred on its centroid.
Shape polygon_shape(Polygon outline);
Shape disc_shape(double radius);
/// An open line, as a strip too thin to see. It must turn at each point, but never right round.
Shape line_shape(const Polygon& points);

}  // namespace sweeplab
