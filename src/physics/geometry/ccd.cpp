#include "physics/geometry/ccd.hpp"

#include "base/cancel.hpp"
#include "physics/geometry/distance.hpp"

namespace sweeplab {
namespace {
constexpr double s = 0.1;  // The share of the gap that a step must leave.
}

// Moving all three points alike changes no distance, so take out the mean move. What is left can
// close the gap no faster than V = |δp| + max(|δa|, |δc|). Advancing by (1 − s) d / V is therefore
// safe from any distance d, and so is every t that the loop reaches, the one at its cap included.
SafeStep additive_ccd(const PointEdge& start, PointEdge move, double limit, int max_iterations) {
  const Vec2 mean = (move[0] + move[1] + move[2]) / 3;
  for (Vec2& m : move) m -= mean;
  const double speed = length(move[0]) + std::max(length(move[1]), length(move[2]));
  if (speed == 0) return {limit, 0};

  const auto distance_at = [&](double t) {
    return nearest_on_edge(start[0] + t * move[0], start[1] + t * move[1], start[2] + t * move[2])
        .distance();
  };
  const double first_distance = distance_at(0);
  if (!(first_distance > 0)) return {0, 0};
  double d = first_distance;
  double t = 0;
  for (int iteration = 1; iteration <= max_iterations; ++iteration) {
    const double advance = (1 - s) * d / speed;
    if (t + advance >= limit) return {limit, iteration};
    d = distance_at(t + advance);
    if (t > 0 && d < s * first_distance) return {t, iteration};
    t += advance;
  }
  return {t, max_iterations};
}

// The distance from the line is area(t) / |edge(t)|. The area is quadratic in t, and the edge is
// longest at one end of the move.
bool stays_clear_of_line(const PointEdge& start, const PointEdge& move, double limit) {
  const Vec2 edge = start[2] - start[1];
  const Vec2 arm = start[0] - start[1];
  const Vec2 edge_move = limit * (move[2] - move[1]);
  const Vec2 arm_move = limit * (move[0] - move[1]);
  const double side = cross(edge, arm) < 0 ? -1 : 1;
  const double first = side * cross(edge, arm);
  const double slope = side * (cross(edge, arm_move) + cross(edge_move, arm));
  const double bend = side * cross(edge_move, arm_move);
  const double t = bend > 0 ? std::clamp(-slope / (2 * bend), 0.0, 1.0) : 1;
  const double least = std::min(first, first + t * (slope + t * bend));
  const double rounding = 1e-14 * (length(edge) + length(edge_move)) *
                          (length(arm) + length(arm_move) + length(start[0]));
  return (least - rounding) * length(edge) >
         s * first * std::max(length(edge), length(edge + edge_move));
}

// A point that slides fast along an edge, very near it, makes the search crawl, since its advances
// go by the whole speed. The line's proof goes by the speed towards the edge alone. So where the
// search gives up, bisection finds how far that proof reaches.
double safe_fraction(const PointEdge& start, const PointEdge& move, double limit) {
  if (stays_clear_of_line(start, move, limit)) return limit;
  throw_if_cancelled();
  auto [safe, iterations] = additive_ccd(start, move, limit);
  for (int halving = 0; iterations == max_ccd_iterations && halving < 30; ++halving) {
    const double middle = (safe + limit) / 2;
    (stays_clear_of_line(start, move, middle) ? safe : limit) = middle;
  }
  return safe;
}

double half_plane_ccd(double height, double approach) {
  return approach > 0 ? std::min(1.0, (1 - s) * height / approach) : 1;
}

}  // namespace sweeplab
