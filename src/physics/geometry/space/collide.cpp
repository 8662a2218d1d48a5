#include "physics/geometry/space/clipping.hpp"
#include "physics/geometry/space/convex3.hpp"
#include "physics/geometry/space/separating_axes.hpp"

namespace sweeplab {

// The contacts of two convex parts in space. The choices follow Box3D, except where they are
// marked.

namespace {

/// A round shape's contacts are named by the ends of its core, or else by this.
constexpr int between_the_ends = 2;

Manifold3 one_point(const Vec3& normal, const Manifold3::Point& point, double margin,
                    double place = 0) {
  return {normal, {point}, point.gap <= margin ? 1 : 0, place};
}

/// The two ends of what is left of a core. `touch` gives the contact of one of its points.
Manifold3 at_both_ends(const Vec3& normal, const Segment& core, const Stretch& left, double margin,
                       const auto& touch) {
  Manifold3 manifold{normal, {}};
  if (left.empty()) return manifold;
  const bool is_point = core.at(left.first) == core.at(left.last);
  for (int end = 0; end < (is_point ? 1 : 2); ++end) {
    Manifold3::Point point = touch(core.at(end == 0 ? left.first : left.last));
    point.feature = end;
    if (point.gap <= margin) manifold.points[manifold.size++] = point;
  }
  return manifold;
}

// Capsules that lie side by side get two points, or they would rock about one.
Manifold3 collide_rounds(const Convex3& a, const Convex3& b, double margin) {
  constexpr double side_by_side = 0.0523;  // sin 3°
  const NearestPoints pair = nearest_points(a.core(), b.core());
  const double reach = a.rounding + b.rounding;
  if (pair.squared_distance() > square(std::max(0.0, reach + margin))) return {};

  const Vec3 along = a.core().span();
  const Vec3 skew = cross(along, b.core().span());
  const bool cores_meet = pair.squared_distance() <= square(1e-6 * tolerance_of(a, b));
  const Vec3 any_span = along != Vec3() ? along : b.core().span();
  const Vec3 normal = !cores_meet          ? unit(pair.on_second - pair.on_first)
                      : skew != Vec3()     ? unit(skew)
                      : any_span != Vec3() ? tangents_of(unit(any_span))[0]
                                           : world_axes[1];
  const auto touch = [&](const Vec3& on_b) {
    const Vec3 on_a = nearest_on_segment(on_b, a.core());
    return Manifold3::Point{on_a + a.rounding * normal, dot(normal, on_b - on_a) - reach,
                            between_the_ends};
  };
  if (dot(skew, skew) <
      square(side_by_side) * dot(along, along) * dot(b.core().span(), b.core().span())) {
    Stretch beside;
    beside.keep_behind(dot(along, a.core().from - b.core().from),
                       dot(along, a.core().from - b.core().to));
    beside.keep_behind(dot(along, b.core().from - a.core().to),
                       dot(along, b.core().to - a.core().to));
    if (!beside.empty()) return at_both_ends(normal, b.core(), beside, margin, touch);
  }
  return one_point(normal, touch(pair.on_second), margin);
}

Manifold3 round_on_face(const Convex3& own, int face, const Convex3& round, double margin) {
  const Segment core = round.core();
  Stretch over_face;
  own.for_each_side(face, [&](const Vec3& corner, const Vec3& outwards) {
    over_face.keep_behind(dot(outwards, core.from - corner), dot(outwards, core.to - corner));
  });
  return at_both_ends(own.normals[face], core, over_face, margin, [&](const Vec3& point) {
    const double height = own.height_of(point, face);
    return Manifold3::Point{point - height * own.normals[face], height - round.rounding};
  });
}

Manifold3 collide_hull_and_round(const Convex3& hull, const Convex3& round, double margin) {
  constexpr double on_a_face = 0.998;  // cos 3.6°
  const FaceAxis best = best_face_of(hull, round, margin);
  if (best.gap > margin) return {};

  const double eta = tolerance_of(hull, round);
  const std::optional<NearestPoints> pair = nearest_to_core(hull, round);
  if (pair && pair->squared_distance() > square(1e-3 * eta)) {
    const Vec3 normal = unit(pair->on_second - pair->on_first);
    const double gap = std::sqrt(pair->squared_distance()) - round.rounding;
    if (gap > margin) return {};
    const int face =
        static_cast<int>(std::ranges::max_element(
                             hull.normals, {}, [&](const Vec3& one) { return dot(one, normal); }) -
                         hull.normals.begin());
    if (dot(hull.normals[face], normal) > on_a_face)
      if (const Manifold3 flat = round_on_face(hull, face, round, margin);
          std::ranges::any_of(flat.found(), [&](const auto& point) {
            return point.gap <= gap + 0.01 * round.rounding;
          }))
        return flat;
    return one_point(normal, {pair->on_first, gap, between_the_ends}, margin);
  }

  // The core is inside, so there are no nearest points.
  if (const EdgeAxis edges = best_edges_of(hull, round); edges.gap > best.gap + eta)
    return one_point(
        edges.normal,
        {nearest_points(hull.edge(edges.of_a), round.core()).on_first, edges.gap, between_the_ends},
        margin);
  if (const Manifold3 flat = round_on_face(hull, best.face, round, margin); flat.size > 0)
    return flat;
  return one_point(
      hull.normals[best.face],
      {nearest_on_face(hull, best.face, round.core().at(0.5)), best.gap, between_the_ends}, margin);
}

/// Whether three of its points make a patch that is far wider than the gap is uneven or deep. An
/// axis that leans away from the normal then loses more across the patch than it can gain.
bool lies_flat(const Manifold3& manifold, double gap) {
  if (manifold.size < 3) return false;
  const auto& [p, q, r, spare] = manifold.points;
  const Vec3 one = q.position - p.position;
  const Vec3 other = r.position - p.position;
  const double least_width = length(cross(one, other)) / (length(one) + length(other));
  return std::max({p.gap, q.gap, r.gap}) - gap + std::abs(gap) < 0.04 * least_width;
}

// The axis with the greatest gap is the normal. If it belongs to a face, that is the reference
// face, and clipping gives up to four points. If it belongs to two edges, they meet at one.
//
// Ours: a's face wins a tie, and edges must beat both faces by η and point another way. So a box
// that rests on another keeps the same contacts from step to step.
Manifold3 collide_hulls(const Convex3& a, const Convex3& b, double margin) {
  constexpr double same_way = 0.99905;  // cos 2.5°
  const FaceAxis of_a = best_face_of(a, b, margin);
  if (of_a.gap > margin) return {};
  const FaceAxis of_b = best_face_of(b, a, margin);
  if (of_b.gap > margin) return {};

  const double eta = tolerance_of(a, b);
  const bool is_on_b = of_b.gap > of_a.gap + eta;
  const double face_gap = std::max(of_a.gap, of_b.gap);
  std::optional<Manifold3> clipped;
  const auto clip = [&]() -> const Manifold3& {
    if (!clipped)
      clipped = is_on_b ? turned_round(clip_to_face(b, of_b.face, a, margin))
                        : clip_to_face(a, of_a.face, b, margin);
    return *clipped;
  };
  // The edges take longest, and a body that rests on a face has no need of them.
  if (dot(a.normals[of_a.face], b.normals[of_b.face]) < -same_way && lies_flat(clip(), face_gap))
    return clip();

  EdgeAxis edges = best_edges_over(face_gap + eta, a, of_a.face, b, of_b.face);
  if (edges.gap > margin) return {};
  const Vec3 normal = is_on_b ? -b.normals[of_b.face] : a.normals[of_a.face];
  if (edges.gap <= face_gap + eta || dot(edges.normal, normal) >= same_way) {
    if (clip().size > 0) return clip();
    edges = best_edges_over(face_gap - eta, a, of_a.face, b, of_b.face);
    if (edges.gap < face_gap - eta) return {};
  }
  const NearestPoints pair = nearest_points(a.edge(edges.of_a), b.edge(edges.of_b));
  return one_point(
      edges.normal,
      {(pair.on_first + pair.on_second) / 2, edges.gap, feature_of(-1 - edges.of_a, edges.of_b)},
      margin, 0.5);
}

}  // namespace

Manifold3 turned_round(Manifold3 manifold) {
  manifold.normal = -manifold.normal;
  manifold.place = 1 - manifold.place;
  for (Manifold3::Point& point : manifold.points) {
    point.position += manifold.offset;
    point.feature ^= 1 << 19;
  }
  manifold.offset = -manifold.offset;
  return manifold;
}

Manifold3 collide_on_face(const Convex3& own, int face, const Convex3& other, double margin) {
  return other.hull != nullptr ? clip_to_face(own, face, other, margin)
                               : round_on_face(own, face, other, margin);
}

Manifold3 collide(const Convex3& a, const Convex3& b, double margin) {
  if (a.is_half_plane()) return collide_on_face(a, 0, b, margin);
  if (a.hull != nullptr)
    return b.hull != nullptr ? collide_hulls(a, b, margin) : collide_hull_and_round(a, b, margin);
  return b.hull != nullptr ? turned_round(collide_hull_and_round(b, a, margin))
                           : collide_rounds(a, b, margin);
}

}  // namespace sweeplab
