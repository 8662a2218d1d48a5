#pragma once

#include <vector>

#include "physics/geometry/polygon.hpp"

namespace sweeplab {

/// A vertex of a convex piece, with the edge that starts at it.
struct Corner {
  Vec2 point;
  Vec2 normal;        ///< Of the edge, outwards.
  bool seam = false;  ///< The edge is a cut between two pieces, not part of the surface.
  /// How far the normal of the whole shape turns at this vertex, as the distance between the two
  /// unit vectors. It is 0 unless the shape is convex here.
  float turn = 2;

  /// Whether the vertex can poke something.
  bool is_sharp() const { return turn > 0; }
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
  Vec2 core = {};     ///< A point well inside it, which the centroid need not be.
  Polygon line = {};  ///< The points of an open line. Its outline is a strip round them.

  bool is_line() const { return !line.empty(); }
};

/// `outline` must be simple, anticlockwise and centred on its centroid.
Shape polygon_shape(Polygon outline);
Shape disc_shape(double radius);
/// An open line, as a strip too thin to see. It must turn at each point, but never right round.
Shape line_shape(const Polygon& points);

}  // namespace sweeplab
