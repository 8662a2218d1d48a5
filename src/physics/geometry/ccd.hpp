#pragma once

#include <array>

#include "base/math.hpp"

namespace sweeplab {

/// A point and the two ends of an edge, in that order.
using PointEdge = std::array<Vec2, 3>;

struct SafeStep {
  double fraction = 1;
  int iterations = 0;
};

inline constexpr int max_ccd_iterations = 1000;

/// Additive continuous collision detection: a fraction of `move`, at most `limit`, over which the
/// point is sure not to reach the edge.
SafeStep additive_ccd(const PointEdge& start, PointEdge move, double limit = 1,
                      int max_iterations = max_ccd_iterations);

/// A quick proof that no search is needed: true only if, for the whole of `limit` · `move`, the
/// point keeps at least a tenth of its distance from the line through the edge.
bool stays_clear_of_line(const PointEdge& start, const PointEdge& move, double limit);

/// The best that those two can prove between them.
double safe_fraction(const PointEdge& start, const PointEdge& move, double limit);

/// A safe fraction for a point at `height` over a half-plane, which the whole move lowers by
/// `approach`.
double half_plane_ccd(double height, double approach);

}  // namespace sweeplab
