#pragma once

#include <array>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "base/math.hpp"

namespace sweeplab {

using Polygon = std::vector<Vec2>;

/// The index after `i` around a polygon of `n` vertices.
constexpr int next_around(int i, int n) { return i + 1 == n ? 0 : i + 1; }
constexpr int previous_around(int i, int n) { return i == 0 ? n - 1 : i - 1; }

Polygon rectangle(Vec2 size);
Polygon regular_polygon(double radius, int sides);
Bounds bounds_of(std::span<const Vec2> points);

/// The integrals of 1, X and X Xᵀ over a simple polygon of either winding.
struct Moments {
  double area = 0;
  Vec2 first;
  Mat2 second;
};
Moments moments_of(std::span<const Vec2> polygon);

/// Positive if the winding is anticlockwise.
double signed_area(std::span<const Vec2> polygon);
bool contains(std::span<const Vec2> polygon, Vec2 point);

/// Two edges that cross or touch without being neighbours, if there are any.
std::optional<std::pair<int, int>> self_crossing(std::span<const Vec2> polygon);

/// An anticlockwise polygon with every edge moved inwards by `distance`.
Polygon inset(std::span<const Vec2> polygon, double distance);

/// Cuts a simple anticlockwise polygon into convex pieces, given as indices of its vertices.
std::vector<std::vector<int>> convex_pieces(std::span<const Vec2> polygon);

}  // namespace sweeplab
