#pragma once

#include <span>
#include <vector>

#include "base/space.hpp"

namespace sweeplab {

/// A convex polyhedron. Triangles that lie in one plane make one face.
struct Hull {
  struct Face {
    Vec3 normal;               ///< Outwards.
    std::vector<int> corners;  ///< Anticlockwise, as seen from outside.
  };
  struct Edge {
    int from = 0;
    int to = 0;
    int left = 0;   ///< The face that goes round it in this direction,
    int right = 0;  ///< and the other.
  };

  static constexpr int most_corners = 512;

  /// The corners must lie in their faces' planes, and the faces must close.
  Hull(std::vector<Vec3> its_corners, std::vector<std::vector<int>> loops);

  std::vector<Vec3> corners;
  std::vector<Face> faces;
  std::vector<Edge> edges;
  std::vector<std::vector<int>> edges_at;  ///< Each corner.
};

/// With its centre at the origin.
Hull box_hull(const Vec3& size);

/// The convex hull of some points. Throws InputError if it is flat, or has too many corners.
Hull hull_of(std::span<const Vec3> points);

}  // namespace sweeplab
