#include "physics/geometry/space/shape3.hpp"

#include <utility>

#include "physics/geometry/space/nearest.hpp"

namespace sweeplab {
namespace {

/// Of a part whose density is 1.
struct Bulk {
  double volume = 0;
  double area = 0;
  Vec3 centre = {};
  Mat3 inertia = {};  ///< About that centre.
};

/// The inertia of a unit mass at `arm`: |d|² 𝟙 − d dᵀ.
Mat3 inertia_of_point(const Vec3& arm) { return dot(arm, arm) * identity3 - outer(arm, arm); }

// Each triangle (a, b, c) of the surface makes a tetrahedron with a point inside. From that point,
// and with s = a + b + c, the tetrahedron has
//
//     V = a · (b × c) / 6,    ∫ x = V s / 4,    ∫ x xᵀ = V (a aᵀ + b bᵀ + c cᵀ + s sᵀ) / 20
//
// With K = ∫ x xᵀ about the centroid, I = tr K 𝟙 − K.
Bulk bulk_of_hull(const Hull& hull, const Vec3& inside) {
  Bulk bulk;
  Vec3 first_moment;
  Mat3 second_moment{};
  for (const Hull::Face& face : hull.faces)
    for (int k = 2; k < count(face.corners); ++k) {
      const Vec3 a = hull.corners[face.corners[0]] - inside;
      const Vec3 b = hull.corners[face.corners[k - 1]] - inside;
      const Vec3 c = hull.corners[face.corners[k]] - inside;
      const Vec3 s = a + b + c;
      const double volume = dot(a, cross(b, c)) / 6;
      bulk.volume += volume;
      bulk.area += length(cross(b - a, c - a)) / 2;
      first_moment += (volume / 4) * s;
      second_moment =
          second_moment + (volume / 20) * (outer(a, a) + outer(b, b) + outer(c, c) + outer(s, s));
    }
  // A symmetric shape is given no lean from rounding, which could grow into a wobble.
  const auto cleaned = [](const Vec3& v, double scale) {
    const auto part = [&](double x) { return std::abs(x) < 1e-14 * scale ? 0 : x; };
    return Vec3{part(v.x), part(v.y), part(v.z)};
  };
  const Vec3 offset = cleaned(first_moment / bulk.volume, std::sqrt(bulk.area));
  const Mat3 k = second_moment - bulk.volume * outer(offset, offset);
  bulk.centre = inside + offset;
  bulk.inertia = trace(k) * identity3 -
                 Mat3{cleaned(k.x, trace(k)), cleaned(k.y, trace(k)), cleaned(k.z, trace(k))};
  return bulk;
}

// A tube of length l, and two caps that together make a sphere. A sphere has l = 0.
Bulk bulk_of_round(const Part& part) {
  const Vec3 span = part.core.back() - part.core.front();
  const double l = length(span);
  const double r = part.rounding;
  const double tube = pi * r * r * l;
  const double caps = 4 * pi * r * r * r / 3;
  const double along = tube * r * r / 2 + 2 * caps * r * r / 5;
  const double crosswise =
      tube * (r * r / 4 + l * l / 12) + caps * (2 * r * r / 5 + l * l / 4 + 3 * l * r / 8);
  const Mat3 onto_axis = l > 0 ? outer(span / l, span / l) : Mat3{};
  return {tube + caps, 2 * pi * r * (l + 2 * r), part.middle(),
          crosswise * identity3 + (along - crosswise) * onto_axis};
}

}  // namespace

Vec3 Part::middle() const {
  Vec3 sum;
  for (const Vec3& point : points()) sum += point;
  return sum / count(points());
}

Part Part::placed(const Vec3& position, const Quaternion& turn) const {
  Part result = *this;
  for (Vec3& point : result.core) point = position + turn * point;
  if (!hull) return result;
  Hull moved = *hull;
  for (Vec3& corner : moved.corners) corner = position + turn * corner;
  for (Hull::Face& face : moved.faces) face.normal = turn * face.normal;
  return hull_part(std::move(moved));
}

std::optional<double> Part::entered_by(const Vec3& from, const Vec3& to) const {
  if (!hull) {
    // It goes ahead by the clearance, which can never carry it inside.
    double t = 0;
    for (int advance = 0; advance < 200 && t <= 1; ++advance) {
      const Vec3 at = from + t * (to - from);
      const double clearance =
          length(at - nearest_on_segment(at, {core.front(), core.back()})) - rounding;
      if (clearance < 1e-6 * rounding) return advance > 0 ? std::optional(t) : std::nullopt;
      t += clearance / length(to - from);
    }
    return std::nullopt;
  }
  Stretch inside;
  for (const Hull::Face& face : hull->faces)
    inside.keep_behind(dot(face.normal, from - hull->corners[face.corners[0]]),
                       dot(face.normal, to - hull->corners[face.corners[0]]));
  return !inside.empty() && inside.first > 0 ? std::optional(inside.first) : std::nullopt;
}

// The parallel-axis theorem gives each part's inertia about the centroid of them all.
Shape3::Shape3(std::vector<Part> its_parts) : parts(std::move(its_parts)) {
  std::vector<Bulk> bulks;
  double area = 0;
  for (const Part& part : parts) {
    const Bulk& bulk = bulks.emplace_back(part.hull ? bulk_of_hull(*part.hull, part.middle())
                                                    : bulk_of_round(part));
    volume += bulk.volume;
    area += bulk.area;
  }
  for (const Bulk& bulk : bulks) centroid += (bulk.volume / volume) * bulk.centre;
  for (const Bulk& bulk : bulks)
    inertia_per_mass =
        inertia_per_mass +
        (1 / volume) * (bulk.inertia + bulk.volume * inertia_of_point(bulk.centre - centroid));
  inverse_inertia = inverse_of(inertia_per_mass);
  const Mat3 axes = principal_axes(inertia_per_mass);
  for (int k = 0; k < 3; ++k)
    root_of_inverse = root_of_inverse + (1 / std::sqrt(dot(axes[k], inertia_per_mass * axes[k]))) *
                                            outer(axes[k], axes[k]);

  Bounds3 box;
  for (Part& part : parts) {
    if (centroid != Vec3()) part = part.placed(-centroid, {});
    for (const Vec3& point : part.points()) {
      radius = std::max(radius, length(point) + part.rounding);
      box.include(Bounds3{point, point}.grown(part.rounding));
    }
  }
  thickness = std::min({6 * volume / area, box.size().x, box.size().y, box.size().z});
}

}  // namespace sweeplab
