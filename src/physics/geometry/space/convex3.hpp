#pragma once

#include <span>
#include <vector>

#include "physics/geometry/basic_manifold.hpp"
#include "physics/geometry/space/hull.hpp"
#include "physics/geometry/space/nearest.hpp"

namespace sweeplab {

/// A convex part of a body in space, or a ground, in the world's coordinates.
struct Convex3 {
  const Hull* hull = nullptr;  ///< For its faces and edges. Null unless it is a hull.
  std::span<const Vec3>
      points;  ///< Its corners, the core of a sphere or a capsule, or a point of a ground.
  std::span<const Vec3> normals;  ///< Of its faces. A ground has one.
  double rounding = 0;
  Vec3 centre = {};        ///< Of its body.
  double radius = 0;       ///< How far its points are from that, at most.
  double size = infinity;  ///< Its body's radius.

  bool is_half_plane() const { return normals.size() == 1; }
  /// Whether it looks the same however its body turns.
  bool is_round() const { return normals.empty() && radius == 0; }
  /// Of a sphere or a capsule.
  Segment core() const { return {points.front(), points.back()}; }
  Segment edge(int k) const { return {points[hull->edges[k].from], points[hull->edges[k].to]}; }

  /// A point of that face.
  const Vec3& point_of(int face) const {
    return points[hull != nullptr ? hull->faces[face].corners[0] : 0];
  }
  double height_of(const Vec3& point, int face) const {
    return dot(normals[face], point - point_of(face));
  }
  /// The least of `axis` · x over all of it.
  double lowest_along(const Vec3& axis) const {
    double lowest = infinity;
    for (const Vec3& point : points) lowest = std::min(lowest, dot(axis, point));
    return lowest - rounding;
  }
  /// Which of its points has it.
  int lowest_corner(const Vec3& axis) const {
    int lowest = 0;
    double least = infinity;
    for (int k = 0; k < count(points); ++k) {
      const double height = dot(axis, points[k]);
      lowest = height < least ? k : lowest;
      least = std::min(least, height);
    }
    return lowest;
  }
  /// How far another is above the plane of one of its faces.
  double gap_from(int face, const Convex3& other) const {
    return other.lowest_along(normals[face]) - dot(normals[face], point_of(face));
  }

  /// Calls `visit(a corner, the side's outward normal)` for each side of a face. The normals are
  /// not of unit length.
  void for_each_side(int face, const auto& visit) const {
    if (hull == nullptr) return;
    const std::vector<int>& corners = hull->faces[face].corners;
    for (int k = 0; k < count(corners); ++k)
      visit(points[corners[k]],
            cross(points[corners[k + 1 < count(corners) ? k + 1 : 0]] - points[corners[k]],
                  normals[face]));
  }

  /// Where it would be after this move. The result lasts as long as `room` does.
  Convex3 moved(const Twist3& move, std::vector<Vec3>& room) const;
};

/// Four points are enough to hold a face steady.
using Manifold3 = BasicManifold<Vec3, 4>;

/// Each reports the points whose gap is at most `margin`. Only `a` may be a ground.
Manifold3 collide(const Convex3& a, const Convex3& b, double margin);
/// On one face of a hull or a ground. The normal is out of that face.
Manifold3 collide_on_face(const Convex3& own, int face, const Convex3& other, double margin);

/// The same manifold, with its two things in the other order.
Manifold3 turned_round(Manifold3 manifold);

/// The plane that parts them best. If they overlap, its gap is the least move that would part them.
Divide<Vec3> widest_divide(const Convex3& a, const Convex3& b);

/// The point of a face that is nearest to a point.
Vec3 nearest_on_face(const Convex3& own, int face, const Vec3& point);

}  // namespace sweeplab
