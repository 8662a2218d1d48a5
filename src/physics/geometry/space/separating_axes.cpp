#include "physics/geometry/space/separating_axes.hpp"

#include <array>

namespace sweeplab {
namespace {

/// Edges that are nearer to parallel than this, in radians, give no axis of their own.
constexpr double parallel_edges = 1e-4;

void try_edges(const Convex3& a, int of_a, const Segment& on_b, int of_b, double rounding,
               EdgeAxis& best) {
  const Segment on_a = a.edge(of_a);
  const Vec3 axis = cross(on_a.span(), on_b.span());
  const double squared = dot(axis, axis);
  if (!(squared >
        square(parallel_edges) * dot(on_a.span(), on_a.span()) * dot(on_b.span(), on_b.span())))
    return;
  const Hull::Edge& edge = a.hull->edges[of_a];
  const Vec3 normal = std::copysign(1 / std::sqrt(squared),
                                    dot(axis, a.normals[edge.left] + a.normals[edge.right])) *
                      axis;
  const double gap = dot(normal, on_b.from - on_a.from) - rounding;
  if (gap > best.gap) best = {of_a, of_b, normal, gap};
}

// Most pairs of edges cannot be where two hulls meet. An edge is outermost along those directions
// that lie between the normals of its two faces: an arc on the unit sphere, which is called the
// Gauss map. A pair counts only if a's arc crosses the opposite of b's. Then no other corner sticks
// out farther, and the two edges alone give the gap.
EdgeAxis best_pair(const Convex3& a, std::span<const int> of_a, const Convex3& b,
                   std::span<const int> of_b) {
  EdgeAxis best;
  for (const int i : of_a) {
    const Hull::Edge& own = a.hull->edges[i];
    const Vec3 along = a.edge(i).span();
    for (const int j : of_b) {
      const Hull::Edge& other = b.hull->edges[j];
      const Vec3 span = b.edge(j).span();
      const double lean = dot(along, b.normals[other.left]);
      const double of_right = dot(a.normals[own.right], span);
      if (std::max({lean * dot(along, b.normals[other.right]),
                    dot(a.normals[own.left], span) * of_right, lean * of_right}) < 0)
        try_edges(a, i, b.edge(j), j, 0, best);
    }
  }
  return best;
}

// Any point of the other hull puts a bound on the gap along every axis. If it lies deep behind both
// faces of an edge, then no axis of that edge can have a gap of `wanted`. The other's deepest
// corner rules out most edges.
void list_hopeful_edges(const Convex3& own, int best_face, const Convex3& other, double wanted,
                        std::vector<int>& edges) {
  const Vec3 corner = other.points[other.lowest_corner(own.normals[best_face])];
  std::array<bool, 2 * std::size_t{Hull::most_corners}>
      is_deep;  // NOLINT(*-member-init): filled below.
  for (int face = 0; face < count(own.normals); ++face)
    is_deep[face] = own.height_of(corner, face) <= std::min(0.0, wanted);
  edges.resize(own.hull->edges.size());
  int listed = 0;
  for (int k = 0; const Hull::Edge& edge : own.hull->edges) {
    edges[listed] = k++;
    listed += 1 - int{is_deep[edge.left]} * int{is_deep[edge.right]};
  }
  edges.resize(listed);
}

bool is_over_face(const Convex3& own, int face, const Vec3& point) {
  bool is_inside = true;
  own.for_each_side(face, [&](const Vec3& corner, const Vec3& outwards) {
    is_inside = is_inside && dot(outwards, point - corner) <= 0;
  });
  return is_inside;
}

}  // namespace

FaceAxis best_face_of(const Convex3& own, const Convex3& other, double enough) {
  FaceAxis best;
  for (int face = 0; face < count(own.normals) && best.gap <= enough; ++face)
    if (const double gap = own.gap_from(face, other); gap > best.gap) best = {face, gap};
  return best;
}

EdgeAxis best_edges_of(const Convex3& a, const Convex3& b) {
  if (b.hull != nullptr) return best_edges_over(-infinity, a, 0, b, 0);
  EdgeAxis best;
  const Vec3 core = b.core().span();
  for (int i = 0; i < count(a.hull->edges); ++i)  // A segment's arc is a whole circle.
    if (dot(a.normals[a.hull->edges[i].left], core) * dot(a.normals[a.hull->edges[i].right], core) <
        0)
      try_edges(a, i, b.core(), 0, b.rounding, best);
  return best;
}

EdgeAxis best_edges_over(double wanted, const Convex3& a, int face_of_a, const Convex3& b,
                         int face_of_b) {
  thread_local std::array<std::vector<int>, 2> edges;
  list_hopeful_edges(a, face_of_a, b, wanted, edges[0]);
  if (edges[0].empty()) return {};
  list_hopeful_edges(b, face_of_b, a, wanted, edges[1]);
  return best_pair(a, edges[0], b, edges[1]);
}

// The nearest point of the hull is on a face, under one of the core's ends, or else on an edge.
std::optional<NearestPoints> nearest_to_core(const Convex3& hull, const Convex3& round) {
  const Segment core = round.core();
  Stretch inside;
  std::optional<NearestPoints> best;
  const auto consider = [&](const NearestPoints& pair) {
    if (!best || pair.squared_distance() < best->squared_distance()) best = pair;
  };
  const auto faces_core = [&](int face) {
    return hull.height_of(core.from, face) > 0 || hull.height_of(core.to, face) > 0;
  };
  for (int face = 0; face < count(hull.normals); ++face) {
    inside.keep_behind(hull.height_of(core.from, face), hull.height_of(core.to, face));
    for (const Vec3& end : round.points)
      if (const double height = hull.height_of(end, face);
          height > 0 && is_over_face(hull, face, end))
        consider({end - height * hull.normals[face], end});
  }
  if (!inside.empty()) return std::nullopt;
  for (int k = 0; k < count(hull.hull->edges); ++k)
    if (faces_core(hull.hull->edges[k].left) || faces_core(hull.hull->edges[k].right))
      consider(nearest_points(hull.edge(k), core));
  return best;
}

Vec3 nearest_on_face(const Convex3& own, int face, const Vec3& point) {
  if (is_over_face(own, face, point)) return point - own.height_of(point, face) * own.normals[face];
  const std::vector<int>& corners = own.hull->faces[face].corners;
  NearestPoints best{own.point_of(face), point};
  for (int k = 0; k < count(corners); ++k) {
    const Segment side{own.points[corners[k]], own.points[corners[(k + 1) % count(corners)]]};
    if (const NearestPoints pair{nearest_on_segment(point, side), point};
        pair.squared_distance() < best.squared_distance())
      best = pair;
  }
  return best.on_first;
}

Divide<Vec3> widest_divide(const Convex3& a, const Convex3& b) {
  if (a.normals.empty() && !b.normals.empty()) {
    const Divide<Vec3> swapped = widest_divide(b, a);
    return {-swapped.normal, swapped.gap};
  }
  if (b.hull == nullptr && !a.is_half_plane())
    if (const auto pair =
            a.hull != nullptr ? nearest_to_core(a, b) : nearest_points(a.core(), b.core()))
      return {unit(pair->on_second - pair->on_first),
              std::sqrt(pair->squared_distance()) - a.rounding - b.rounding};

  const FaceAxis of_a = best_face_of(a, b);
  Divide<Vec3> best{a.normals[of_a.face], of_a.gap};
  if (a.is_half_plane()) return best;
  if (const FaceAxis of_b = best_face_of(b, a); of_b.gap > best.gap)
    best = {-b.normals[of_b.face], of_b.gap};
  if (const EdgeAxis edges = best_edges_of(a, b); edges.gap > best.gap)
    best = {edges.normal, edges.gap};
  return best;
}

Convex3 Convex3::moved(const Twist3& move, std::vector<Vec3>& room) const {
  const Mat3 turn = matrix_of(turn_by(move.angular));
  Convex3 result = *this;
  result.centre = centre + move.linear;
  room.clear();
  for (const Vec3& point : points) room.push_back(result.centre + turn * (point - centre));
  for (const Vec3& normal : normals) room.push_back(turn * normal);
  result.points = std::span(room).first(points.size());
  result.normals = std::span(room).last(normals.size());
  return result;
}

}  // namespace sweeplab
