#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "physics/geometry/space/hull.hpp"

namespace sweeplab {

/// A convex part of a shape in space: a hull, or all that is within `rounding` of a point or of a
/// segment.
struct Part {
  std::shared_ptr<const Hull> hull;  ///< Null for a sphere or a capsule.
  std::vector<Vec3> core = {};       ///< A sphere's centre, or a capsule's two.
  double rounding = 0;

  std::span<const Vec3> points() const { return hull ? hull->corners : core; }
  /// The mean of those, which is inside it.
  Vec3 middle() const;
  /// Turned about the origin, and then moved.
  Part placed(const Vec3& position, const Quaternion& turn) const;
  /// Where a straight path first goes into it from outside, as a share of that path.
  std::optional<double> entered_by(const Vec3& from, const Vec3& to) const;
};

inline Part hull_part(Hull hull) { return {std::make_shared<const Hull>(std::move(hull))}; }
inline Part sphere_part(double radius) { return {nullptr, {Vec3()}, radius}; }
/// Along y.
inline Part capsule_part(double radius, double length) {
  return {nullptr, {{0, -length / 2, 0}, {0, length / 2, 0}}, radius};
}

/// A rigid shape in space, of even density, in its own frame. Its centroid is at the origin.
struct Shape3 {
  /// Moves the parts so that it is. Where they overlap, they count twice.
  explicit Shape3(std::vector<Part> its_parts);

  std::vector<Part> parts;
  Vec3 centroid;  ///< Where it was, among the parts as they were given.
  double volume = 0;
  Mat3 inertia_per_mass = {};
  Mat3 inverse_inertia = {};  ///< The inverse of that.
  Mat3 root_of_inverse = {};  ///< The symmetric matrix whose square is that.
  double radius = 0;          ///< Of the smallest sphere about the origin that holds it.
  /// 6 · volume / area: a cube's side or a sphere's diameter, but at most its least width along an
  /// axis.
  double thickness = 0;

  bool is_sphere() const { return count(parts) == 1 && count(parts[0].core) == 1; }
};

}  // namespace sweeplab
