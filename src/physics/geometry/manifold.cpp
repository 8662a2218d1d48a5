#include "physics/geometry/manifold.hpp"

#include <algorithm>
#include <optional>

#include "physics/geometry/distance.hpp"
#include "physics/settings/tolerances.hpp"

namespace sweeplab {
namespace {

using Piece = std::span<const Corner>;

struct Face {
  int index = -1;
  double gap = -infinity;
};

/// The face of `a` that `b` is farthest outside. If they are too far apart, or only a seam parts
/// them (the piece across the seam will answer), there is none.
template <class Corners>
Face best_face(Corners a, Corners b, double margin, const auto& note) {
  Face best;
  for (int i = 0; i < count(a); ++i) {
    double lowest = infinity;
    for (const Corner& corner : b) lowest = std::min(lowest, dot(a[i].normal, corner.point));
    const double gap = lowest - dot(a[i].normal, a[i].point);
    note(i, gap);
    if (gap > (a[i].seam ? 0 : margin)) return {-1, infinity};
    if (!a[i].seam && gap > best.gap) best = {i, gap};
  }
  return best;
}

int most_opposed_face(Piece piece, Vec2 normal) {
  int best = 0;
  for (int i = 1; i < count(piece); ++i)
    if (dot(piece[i].normal, normal) < dot(piece[best].normal, normal)) best = i;
  return best;
}

/// Clips the incident edge of `other` to the width of the reference face.
Manifold clip(Piece owner, int face, Piece other, bool owner_is_second, double margin,
              CollisionNotes* notes = nullptr) {
  const Vec2 normal = owner[face].normal;
  const Vec2 tangent = perp(normal);
  const Vec2 origin = owner[face].point;
  const double width = dot(owner[next_around(face, count(owner))].point - origin, tangent);
  const int incident = most_opposed_face(other, normal);
  // The incident edge runs against the reference face, so its end comes first along the tangent.
  const Vec2 p = other[next_around(incident, count(other))].point - origin;
  const Vec2 q = other[incident].point - origin;
  const double from = dot(p, tangent);
  const double to = dot(q, tangent);
  const std::array ends{std::max(from, 0.0), std::min(to, width)};

  if (notes != nullptr) notes->clip = {owner_is_second, face, incident};
  if (ends[1] - ends[0] <= tolerances::coincident * std::min(width, to - from))
    return {};  // Corner to corner.

  const double slope = dot(q - p, normal) / (to - from);
  // Points are named by the two faces and their side, so it does not matter which is the reference.
  const int faces = owner_is_second ? incident * 1024 + face : face * 1024 + incident;
  const auto point_at = [&](int side) {
    const double along = owner_is_second == (side == 0) ? ends[1] : ends[0];
    return Manifold::Point{origin + along * tangent, dot(p, normal) + slope * (along - from),
                           2 * faces + side};
  };
  if (notes != nullptr && notes->clip)
    for (const int side : {0, 1}) {
      const Manifold::Point end = point_at(owner_is_second ? 1 - side : side);
      notes->clip->ends.push_back({end.position + end.gap * normal, end.gap});
    }
  const int has_first = point_at(0).gap <= margin ? 1 : 0;
  return {owner_is_second ? -normal : normal,
          {point_at(1 - has_first), point_at(1)},
          has_first + (point_at(1).gap <= margin ? 1 : 0),
          owner_is_second ? 1.0 : 0.0};
}

/// About the length of the piece's first edge, for tolerances to go by.
double size_of(Piece piece) {
  const Vec2 edge = piece[1].point - piece[0].point;
  return std::abs(edge.x) + std::abs(edge.y);
}

/// The corner of a piece that goes farthest along `out`. A line's seam has next to no length, and
/// of its two ends the one that counts is on the side where the other piece is.
int poking_corner(Piece piece, Vec2 out, Piece other) {
  const int n = count(piece);
  int corner = 0;
  for (int i = 1; i < n; ++i)
    if (dot(out, piece[i].point - piece[corner].point) > 0) corner = i;

  const int seam = piece[corner].seam ? corner : previous_around(corner, n);
  const int end = next_around(seam, n);
  if (!piece[seam].seam || length(piece[end].point - piece[seam].point) > 3e-3 * size_of(piece))
    return corner;
  Vec2 middle;
  for (const Corner& point : other) middle += (point.point - piece[seam].point) / count(other);
  // The seam bisects the turn, so it mirrors this face's normal into that of the next segment.
  const bool end_is_outside = piece[end].is_sharp();
  const Vec2 own = end_is_outside ? piece[end].normal : piece[previous_around(seam, n)].normal;
  const Vec2 next = own - 2 * dot(own, piece[seam].normal) * piece[seam].normal;
  const bool is_in_hollow = dot(own, middle) < 0 && dot(next, middle) < 0;
  return is_in_hollow == end_is_outside ? seam : end;
}

/// A seam leaves corners in a piece that the whole shape lacks. A body that has sunk in a little
/// would trip on them as it slid over the seam, which is called a ghost collision.
struct Ghost {
  /// The face that must push instead, where the shape is flat or hollow. There is none if a piece
  /// across a seam will answer.
  std::optional<int> face;
};

/// Nothing if the whole shape can push along `out` from that corner.
std::optional<Ghost> ghost_at(Piece piece, int corner, Vec2 out) {
  const int before = previous_around(corner, count(piece));
  if (!piece[before].seam && !piece[corner].seam) return std::nullopt;
  if (piece[before].seam && piece[corner].seam) return Ghost{};
  const int face = piece[before].seam ? corner : before;
  if (length(out - piece[face].normal) <= piece[corner].turn + tolerances::indistinct)
    return std::nullopt;
  return piece[corner].is_sharp() ? Ghost{} : Ghost{face};
}

Manifold one_point(Vec2 normal, Vec2 position, double place, double gap, double margin) {
  Manifold manifold;
  manifold.place = place;
  manifold.normal = normal;
  if (gap <= margin) manifold.points[manifold.size++] = {position, gap, 0};
  return manifold;
}

}  // namespace

// The separating-axis test, then clipping.
//
// Play may run a tuned twin of this file. Before changing it, turn that off in fast/twins.hpp.
Manifold collide(Piece a, Piece b, double margin, CollisionNotes* notes) {
  const auto face_of = [margin, notes](Piece own, Piece other, bool is_second) {
    if (notes != nullptr)
      return best_face(own, other, margin, [&](int face, double gap) {
        notes->axes.push_back({is_second, face, gap});
      });
    // Told that there are four corners, the compiler unrolls the test for boxes.
    const auto unnoted = [](int, double) {};
    return own.size() == 4 && other.size() == 4
               ? best_face(own.first<4>(), other.first<4>(), margin, unnoted)
               : best_face(own, other, margin, unnoted);
  };
  const Face of_a = face_of(a, b, false);
  if (of_a.gap > margin) return {};
  const Face of_b = face_of(b, a, true);
  if (of_b.gap > margin || (of_a.index < 0 && of_b.index < 0)) return {};

  bool use_b = of_b.gap > of_a.gap;
  if (std::abs(of_b.gap - of_a.gap) < tolerances::coincident * std::min(size_of(a), size_of(b))) {
    // A tie goes to the face that looks up, so that the order of the bodies does not matter.
    use_b = dot(b[of_b.index].normal, nearly_up) > dot(a[of_a.index].normal, nearly_up);
  }

  const Piece owner = use_b ? b : a;
  const Piece poking = use_b ? a : b;
  const auto [face, gap] = use_b ? of_b : of_a;
  std::optional<Ghost> ghost;
  if (std::ranges::any_of(poking, &Corner::seam))
    ghost =
        ghost_at(poking, poking_corner(poking, -owner[face].normal, owner), -owner[face].normal);
  if (!ghost) return clip(owner, face, poking, use_b, margin, notes);
  if (!ghost->face) return {};

  // Pieces that are apart must not seem to overlap.
  const Manifold instead = clip(poking, *ghost->face, owner, !use_b, margin, notes);
  const auto overlaps = [](const Manifold::Point& point) { return point.gap < 0; };
  return gap > 0 && std::ranges::any_of(instead.found(), overlaps) ? Manifold{} : instead;
}

Manifold collide_on_face(Piece a, Piece b, bool face_is_of_b, Vec2 normal, double margin) {
  return face_is_of_b ? clip(b, most_opposed_face(b, normal), a, true, margin)
                      : clip(a, most_opposed_face(a, -normal), b, false, margin);
}

Manifold collide_with_half_plane(const Corner& plane, Piece b, double margin) {
  const auto height = [&](const Corner& corner) {
    return dot(plane.normal, corner.point - plane.point);
  };
  const Corner& deepest = *std::ranges::min_element(b, {}, height);
  return one_point(plane.normal, deepest.point, 1, height(deepest), margin);
}

Manifold collide(Piece a, const Circle& b, double margin, CollisionNotes* notes) {
  Face outermost;
  Face surface;
  for (int i = 0; i < count(a); ++i) {
    const double gap = dot(a[i].normal, b.centre - a[i].point);
    if (notes != nullptr) notes->axes.push_back({false, i, gap - b.radius});
    if (gap > outermost.gap) outermost = {i, gap};
    if (!a[i].seam && gap > surface.gap) surface = {i, gap};
  }
  if (surface.index < 0 || outermost.gap - b.radius > margin) return {};
  const auto touching = [&](Vec2 normal, double distance) {
    return one_point(normal, b.centre - b.radius * normal, 1, distance - b.radius, margin);
  };
  const double rounding = tolerances::exact * size_of(a);
  // A centre that has come in through a seam is inside the whole shape, and has left this face
  // behind.
  const bool is_nearest_a_seam = surface.gap < outermost.gap - tolerances::indistinct * size_of(a);
  if (outermost.gap <= rounding)
    return is_nearest_a_seam ? Manifold{} : touching(a[surface.index].normal, surface.gap);

  const Corner& start = a[outermost.index];
  const Corner& end = a[next_around(outermost.index, count(a))];
  const Nearest nearest = nearest_on_edge(b.centre, start.point, end.point);
  const bool on_face = nearest.t > 0 && nearest.t < 1;
  // A rolling disc must not trip over seams, or the vertices that they leave in a flat surface.
  const bool square_on = std::abs(cross(nearest.offset, start.normal)) <= rounding;
  if (on_face || square_on) return start.seam ? Manifold{} : touching(start.normal, outermost.gap);
  const int vertex = nearest.t == 0 ? outermost.index : next_around(outermost.index, count(a));
  if (notes != nullptr) notes->corner = a[vertex].point;
  if (!a[vertex].is_sharp()) return {};
  // From across a seam, the vertex is hidden behind the next piece's face.
  for (const Corner& edge : {a[previous_around(vertex, count(a))], a[vertex]})
    if (edge.seam && dot(edge.normal, unit(nearest.offset)) > tolerances::indistinct) return {};
  if (ghost_at(a, vertex, unit(nearest.offset))) return {};
  return touching(unit(nearest.offset), nearest.distance());
}

Manifold collide_from_inside(std::span<const Vec2> outline, const Circle& b) {
  Nearest nearest{0, {infinity, 0}};
  Vec2 normal;
  for (int i = 0; i < count(outline); ++i) {
    const Vec2 end = outline[next_around(i, count(outline))];
    const Nearest on_edge = nearest_on_edge(b.centre, outline[i], end);
    if (on_edge.distance() >= nearest.distance()) continue;
    nearest = on_edge;
    const bool is_at_vertex = (nearest.t == 0 || nearest.t == 1) && nearest.distance() > 0;
    normal = is_at_vertex ? -unit(nearest.offset) : -perp(unit(end - outline[i]));
  }
  return one_point(normal, b.centre - b.radius * normal, 1, -nearest.distance() - b.radius, 0);
}

Manifold collide(const Circle& a, const Circle& b, double margin) {
  const Vec2 normal = unit(b.centre - a.centre);
  const double gap = length(b.centre - a.centre) - a.radius - b.radius;
  return one_point(normal, a.centre + (a.radius + gap / 2) * normal, 0.5, gap, margin);
}

}  // namespace sweeplab
