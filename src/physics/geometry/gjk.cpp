#include "physics/geometry/gjk.hpp"

#include <ranges>

#include "physics/geometry/distance.hpp"
#include "physics/settings/tolerances.hpp"

namespace sweeplab {
namespace {

using Simplex = std::vector<SupportPoint>;

struct ShapePair {
  std::span<const Vec2> first;
  std::span<const Vec2> second;

  /// b − a goes farthest along d when b goes farthest along d, and a farthest along −d.
  SupportPoint support(Vec2 d) const {
    const auto along = [d](Vec2 p) { return dot(d, p); };
    return {std::ranges::min(first, {}, along), std::ranges::max(second, {}, along)};
  }
  /// No method needs more iterations than the difference has corners.
  int most_searches() const { return count(first) + count(second) + 3; }
  double rounding() const {
    return tolerances::exact * (length(bounds_of(first).size()) + length(bounds_of(second).size()));
  }
};

Vec2 mean_of(std::span<const Vec2> points) {
  Vec2 sum;
  for (const Vec2 point : points) sum += point;
  return sum / count(points);
}

/// The share of the way along an edge at which it comes nearest the origin.
double share_along(const SupportPoint& from, const SupportPoint& to) {
  return from.point() == to.point() ? 0 : nearest_on_edge({}, from.point(), to.point()).t;
}

SupportPoint nearest_between(const SupportPoint& from, const SupportPoint& to) {
  const double t = share_along(from, to);
  return {from.on_first + t * (to.on_first - from.on_first),
          from.on_second + t * (to.on_second - from.on_second)};
}

/// Keeps only the corners that hold the simplex's nearest point, and returns that point.
SupportPoint shrink(Simplex& simplex) {
  Simplex best{simplex.front(), simplex.back()};
  const auto distance_of = [](const Simplex& edge) {
    return length(nearest_between(edge[0], edge[1]).point());
  };
  if (simplex.size() ==
      3)  // The edge without the new corner was the nearest before, and no longer is.
    if (const Simplex other{simplex[1], simplex[2]}; distance_of(other) < distance_of(best))
      best = other;
  const double t = share_along(best[0], best[1]);
  simplex = t == 0 ? Simplex{best[0]} : t == 1 ? Simplex{best[1]} : best;
  return nearest_between(best[0], best[1]);
}

/// Makes it go anticlockwise, if it is a triangle round the origin.
bool encloses_origin(Simplex& simplex, double rounding) {
  if (simplex.size() < 3) return false;
  Simplex triangle = simplex;
  if (cross(triangle[1].point() - triangle[0].point(), triangle[2].point() - triangle[0].point()) <
      0)
    std::swap(triangle[0], triangle[1]);
  for (int i = 0; i < 3; ++i) {
    const Vec2 from = triangle[i].point();
    if (cross(from, unit(triangle[next_around(i, 3)].point() - from)) < -rounding) return false;
  }
  simplex = triangle;
  return true;
}

// GJK keeps a simplex of support points: a point, an edge or a triangle. Its nearest point to the
// origin is in the difference, so the distance is no more than that point's. The support point
// towards the origin is as near as the difference comes along that line, so the distance is no less
// than that. Until the two bounds meet, the support point joins the simplex.
//
// Returns a triangle round the origin, or else nothing.
Simplex find_distance(const ShapePair& shapes, GjkRecord& record) {
  const double rounding = shapes.rounding();
  // Ours: Box2D starts from any two corners. They may make a point inside the difference, which
  // would leave EPA's polygon with a dent.
  Vec2 direction = unit(mean_of(shapes.first) - mean_of(shapes.second));
  record.start = shapes.support(direction);
  Simplex simplex{record.start};
  for (int search = 0; search < shapes.most_searches(); ++search) {
    record.nearest = shrink(simplex);
    const double upper = length(record.nearest.point());
    if (upper > rounding)
      direction = -record.nearest.point() / upper;
    else if (simplex.size() == 2)  // The origin is on the edge, so look square to that.
      direction = unit(perp(simplex[1].point() - simplex[0].point()));
    const SupportPoint found = shapes.support(direction);
    const double lower = -dot(direction, found.point());
    const bool is_last = upper - lower <= rounding || std::ranges::count(simplex, found) > 0;
    record.gjk.push_back({simplex, record.nearest, direction, found, lower, upper, is_last});
    std::tie(record.gap, record.normal) = std::pair(upper, -direction);
    if (is_last) break;
    simplex.push_back(found);
    if (lower <= 0 && encloses_origin(simplex, rounding)) return simplex;
  }
  return {};
}

// The depth is the distance from the origin to the difference's outline. EPA's polygon is inside
// the difference, so the depth is no less than the distance to its nearest edge. It is no more than
// the distance to the support point beyond that edge. Until the bounds meet, that point is put in.
void find_depth(const ShapePair& shapes, Simplex polygon, GjkRecord& record) {
  for (int search = 0; search < shapes.most_searches(); ++search) {
    const auto end_of = [&](int edge) { return polygon[next_around(edge, count(polygon))]; };
    const auto normal_of = [&](int edge) {
      return -perp(unit(end_of(edge).point() - polygon[edge].point()));
    };
    const auto distance_of = [&](int edge) { return dot(normal_of(edge), polygon[edge].point()); };
    // Of edges that lie along one line, the one that the origin is square to is the nearest.
    const int edge = std::ranges::min(std::views::iota(0, count(polygon)), {}, [&](int one) {
      return length(nearest_between(polygon[one], end_of(one)).point());
    });

    const Vec2 direction = normal_of(edge);
    const SupportPoint found = shapes.support(direction);
    const double lower = distance_of(edge);
    const double upper = dot(direction, found.point());
    const bool is_last = upper - lower <= shapes.rounding();
    record.nearest = nearest_between(polygon[edge], end_of(edge));
    record.epa.push_back({polygon, record.nearest, direction, found, lower, upper, is_last});
    std::tie(record.gap, record.normal) = std::pair(-lower, -direction);
    if (is_last) break;
    polygon.insert(polygon.begin() + edge + 1, found);
  }
}

}  // namespace

GjkRecord::GjkRecord(std::span<const Vec2> first, std::span<const Vec2> second) {
  const ShapePair shapes{first, second};
  if (const Simplex triangle = find_distance(shapes, *this); !triangle.empty())
    find_depth(shapes, triangle, *this);
}

// Its edges are the second shape's and the first's turned round, in the order of their directions.
Polygon minkowski_difference(std::span<const Vec2> first, std::span<const Vec2> second) {
  std::vector<Vec2> edges;
  edges.reserve(first.size() + second.size());
  for (int i = 0; i < count(first); ++i)
    edges.push_back(first[i] - first[next_around(i, count(first))]);
  for (int i = 0; i < count(second); ++i)
    edges.push_back(second[next_around(i, count(second))] - second[i]);
  std::ranges::stable_sort(edges, {}, [](Vec2 edge) { return elementary::atan2(edge.y, edge.x); });

  Polygon outline{{}};
  for (const Vec2 edge : std::span(edges).first(edges.size() - 1))
    outline.push_back(outline.back() + edge);
  const Vec2 shift = bounds_of(second).low - bounds_of(first).high - bounds_of(outline).low;
  for (Vec2& point : outline) point += shift;
  return outline;
}

}  // namespace sweeplab
