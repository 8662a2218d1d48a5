#include "physics/geometry/polygon.hpp"

#include <map>
#include <numeric>

#include "physics/geometry/distance.hpp"
#include "physics/settings/tolerances.hpp"

namespace sweeplab {
namespace {

/// The sine of the turn at b, on the way from a to c: positive to the left.
double turn(Vec2 a, Vec2 b, Vec2 c) { return cross(unit(b - a), unit(c - b)); }

constexpr double straight = tolerances::exact;

/// Whether the corner `k` of what is left can be cut off without cutting through a vertex.
bool is_ear(std::span<const Vec2> polygon, const std::vector<int>& left, int k) {
  const Vec2 a = polygon[left[previous_around(k, count(left))]];
  const Vec2 b = polygon[left[k]];
  const Vec2 c = polygon[left[next_around(k, count(left))]];
  if (turn(a, b, c) <= straight) return false;
  const double slack = -straight * dot(c - a, c - a);
  return std::ranges::none_of(left, [&](int i) {
    const Vec2 p = polygon[i];
    return p != a && p != b && p != c && cross(b - a, p - a) >= slack &&
           cross(c - b, p - b) >= slack && cross(a - c, p - c) >= slack;
  });
}

/// Ear clipping, shortest cut first, which avoids long slivers.
std::vector<std::vector<int>> triangulate(std::span<const Vec2> polygon) {
  std::vector<int> left(polygon.size());
  std::iota(left.begin(), left.end(), 0);
  std::vector<std::vector<int>> triangles;
  std::vector<std::pair<double, int>> cuts;
  while (left.size() >= 3) {
    const int n = count(left);
    cuts.clear();
    for (int k = 0; k < n; ++k)
      cuts.emplace_back(
          length(polygon[left[next_around(k, n)]] - polygon[left[previous_around(k, n)]]), k);
    std::ranges::sort(cuts);
    const auto ear = std::ranges::find_if(
        cuts, [&](const auto& cut) { return is_ear(polygon, left, cut.second); });
    if (ear == cuts.end()) break;  // Only a straight line is left.
    const int k = ear->second;
    triangles.push_back({left[previous_around(k, n)], left[k], left[next_around(k, n)]});
    left.erase(left.begin() + k);
  }
  return triangles;
}

/// The union of a piece with the edge from → to and a piece with the edge to → from, if convex.
std::optional<std::vector<int>> merged(std::span<const Vec2> polygon, std::vector<int> first,
                                       std::vector<int> second, int from, int to) {
  std::ranges::rotate(first, std::ranges::find(first, to));
  std::ranges::rotate(second, std::ranges::find(second, from));
  if (turn(polygon[first[first.size() - 2]], polygon[from], polygon[second[1]]) < -straight ||
      turn(polygon[second[second.size() - 2]], polygon[to], polygon[first[1]]) < -straight)
    return std::nullopt;
  first.insert(first.end(), second.begin() + 1, second.end() - 1);
  return first;
}

}  // namespace

Polygon rectangle(Vec2 size) {
  const Vec2 half = size / 2;
  return {{-half.x, -half.y}, {half.x, -half.y}, {half.x, half.y}, {-half.x, half.y}};
}

Polygon regular_polygon(double radius, int sides) {
  Polygon points;
  for (int i = 0; i < sides; ++i) points.push_back(radius * direction(2 * pi * i / sides));
  return points;
}

Bounds bounds_of(std::span<const Vec2> points) {
  Bounds bounds;
  for (const Vec2 p : points) bounds.include(p);
  return bounds;
}

// Each edge (P, Q) spans a signed triangle with the origin, whose integrals are known.
Moments moments_of(std::span<const Vec2> polygon) {
  Moments sum;
  for (int i = 0; i < count(polygon); ++i) {
    const Vec2 p = polygon[i];
    const Vec2 q = polygon[next_around(i, count(polygon))];
    const double twice_area = cross(p, q);
    sum.area += twice_area;
    sum.first += twice_area * (p + q);
    sum.second = sum.second + twice_area * (outer(p, p) + outer(q, q) + outer(p + q, p + q));
  }
  const double sign = sum.area < 0 ? -1 : 1;
  return {sign * sum.area / 2, sign * sum.first / 6, (sign / 24) * sum.second};
}

double signed_area(std::span<const Vec2> polygon) {
  double twice_area = 0;
  for (int i = 1; i + 1 < count(polygon); ++i)
    twice_area += cross(polygon[i] - polygon[0], polygon[i + 1] - polygon[0]);
  return twice_area / 2;
}

bool contains(std::span<const Vec2> polygon, Vec2 point) {
  bool inside = false;
  for (int i = 0; i < count(polygon); ++i)
    inside = inside != ray_crosses(point, polygon[i], polygon[next_around(i, count(polygon))]);
  return inside;
}

std::optional<std::pair<int, int>> self_crossing(std::span<const Vec2> polygon) {
  const int n = count(polygon);
  const double touching = tolerances::exact * length(bounds_of(polygon).size());
  for (int i = 0; i < n; ++i) {
    const std::array edge{polygon[i], polygon[i + 1 == n ? 0 : i + 1]};
    const Bounds reach = bounds_of(edge).grown(touching);
    for (int j = i + 2; j < (i == 0 ? n - 1 : n); ++j) {
      const std::array other{polygon[j], polygon[next_around(j, n)]};
      if (reach.overlaps(bounds_of(other)) &&
          segment_distance(edge[0], edge[1], other[0], other[1]) <= touching)
        return std::pair{i, j};
    }
  }
  return std::nullopt;
}

Polygon inset(std::span<const Vec2> polygon, double distance) {
  const int n = count(polygon);
  Polygon result;
  for (int i = 0; i < n; ++i) {
    const Vec2 before = perp(unit(polygon[i] - polygon[previous_around(i, n)]));
    const Vec2 after = perp(unit(polygon[next_around(i, n)] - polygon[i]));
    result.push_back(polygon[i] + (distance / (1 + dot(before, after))) * (before + after));
  }
  return result;
}

// Hertel and Mehlhorn's method: triangulate, then remove each cut that convexity does not need.
std::vector<std::vector<int>> convex_pieces(std::span<const Vec2> polygon) {
  std::vector<std::vector<int>> pieces = triangulate(polygon);
  std::map<std::pair<int, int>, int> piece_with_edge;
  const auto claim_edges = [&](int p) {
    for (int i = 0; i < count(pieces[p]); ++i)
      piece_with_edge[{pieces[p][i], pieces[p][next_around(i, count(pieces[p]))]}] = p;
  };
  std::vector<std::pair<int, int>> cuts;
  for (int p = 0; p < count(pieces); ++p) {
    claim_edges(p);
    cuts.emplace_back(pieces[p][2], pieces[p][0]);
  }
  // The last cuts are the longest, and the best to be rid of.
  std::ranges::reverse(cuts);
  for (const auto& [from, to] : cuts) {
    if (!piece_with_edge.contains({to, from})) continue;
    const int first = piece_with_edge[{from, to}];
    const int second = piece_with_edge[{to, from}];
    if (first == second) continue;
    if (auto both = merged(polygon, pieces[first], pieces[second], from, to)) {
      pieces[first] = std::move(*both);
      pieces[second].clear();
      piece_with_edge.erase({from, to});
      piece_with_edge.erase({to, from});
      claim_edges(first);
    }
  }
  std::erase_if(pieces, [](const auto& piece) { return piece.empty(); });
  return pieces;
}

}  // namespace sweeplab
