#include "physics/geometry/space/seams.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "physics/settings/tolerances.hpp"

namespace sweeplab {
namespace {

bool holds_point(const Convex3& part, const Vec3& point, double tolerance) {
  if (part.normals.empty())
    return length(point - nearest_on_segment(point, part.core())) <= part.rounding + tolerance;
  for (int face = 0; face < count(part.normals); ++face)
    if (part.height_of(point, face) > tolerance) return false;
  return true;
}

/// Whether a part goes on from a point of it, in this direction.
bool goes_on_from(const Convex3& part, const Vec3& point, const Vec3& out, double tolerance) {
  if (part.is_half_plane())
    return length(part.normals[0] - out) > tolerances::coincident ||
           part.height_of(point, 0) < -tolerance;
  return -part.lowest_along(-out) > dot(out, point) + tolerance;
}

// A wall's foot is in the floor too, so a face is buried only if it is both where it is touched and
// beside the middle of what touches it.
bool is_face_buried(const FlushSurface& surface, int face, const Vec3& touch,
                    const Convex3& other) {
  const Convex3& own = surface.own;
  Vec3 middle;
  for (const int corner : own.hull->faces[face].corners)
    middle += own.points[corner] / count(own.hull->faces[face].corners);
  return std::ranges::all_of(std::array{touch, other.centre}, [&](const Vec3& near) {
    const Vec3 on_face = nearest_on_face(own, face, near);
    const double inset = std::min(4 * surface.tolerance, length(middle - on_face));
    const Vec3 outside =
        on_face + inset * unit(middle - on_face) + 2 * surface.tolerance * own.normals[face];
    return std::ranges::any_of(surface.neighbours, [&](const Convex3& one) {
      return holds_point(one, outside, surface.tolerance);
    });
  });
}

}  // namespace

Manifold3 FlushSurface::keep_to_it(const Manifold3& manifold, const Convex3& other, double margin,
                                   double nearly) const {
  if (own.is_half_plane()) return manifold;
  const Vec3& out = manifold.normal;
  const auto along_out = [&](const Vec3& normal) {
    return dot(normal - out, normal - out) < square(tolerances::coincident);
  };
  const int face =
      static_cast<int>(std::ranges::find_if(own.normals, along_out) - own.normals.begin());
  const bool is_on_face = face < count(own.normals);
  const auto touch_of = [&](const Manifold3::Point& point) {
    const Vec3 at =
        point.position - (manifold.offset == Vec3() ? manifold.place * point.gap : 0) * out;
    // A point that was carried back from a later time is only near the surface.
    return manifold.offset == Vec3() ? at : at - (dot(out, at) + own.lowest_along(-out)) * out;
  };
  const Vec3 first_touch = touch_of(manifold.points[0]);
  if (is_on_face && std::ranges::none_of(neighbours, [&](const Convex3& one) {
        return goes_on_from(one, first_touch, out, tolerance / 2);
      }))
    return manifold;

  // An edge or a corner can push only in directions in which it sticks out.
  const auto is_buried = [&](const Manifold3::Point& point) {
    const Vec3 touch = touch_of(point);
    if (is_on_face) return is_face_buried(*this, face, touch, other);
    return std::ranges::any_of(neighbours, [&](const Convex3& one) {
      return holds_point(one, touch, tolerance) && goes_on_from(one, touch, out, tolerance);
    });
  };
  const auto buried = std::ranges::count_if(manifold.found(), is_buried);
  if (buried == 0 || (is_on_face && buried < manifold.size)) return manifold;

  const Manifold3::Point deepest = std::ranges::min(manifold.found(), {}, &Manifold3::Point::gap);
  std::optional<int> open_face;
  double widest = std::min(0.0, deepest.gap) - nearly;
  for (int k = 0; k < count(own.normals); ++k)
    if (const double gap = own.gap_from(k, other);
        gap > widest && !is_face_buried(*this, k, touch_of(deepest), other)) {
      open_face = k;
      widest = gap;
    }
  if (open_face) return collide_on_face(own, *open_face, other, margin);
  return buried < manifold.size ? manifold : Manifold3{};
}

}  // namespace sweeplab
