#pragma once

#include <span>

#include "physics/settings/tolerances.hpp"
#include "physics/world/look_ahead.hpp"
#include "physics/world/state.hpp"

namespace sweeplab {

/// In the plane or in space.
struct Contact {
  int a = 0;  ///< Always the lower index.
  int b = 0;
  Vec3 normal;  ///< From a to b.
  Vec3 point;
  double gap = 0;
  int manifold = 0;
  int feature = 0;   ///< Tells it from the other contacts of the same two bodies, step after step.
  Vec3 offset = {};  ///< From `point`, on a, to the point of b that is on its way there.
  int parts = 0;     ///< Which convex part of each body it is between.
  Outlook outlook = Outlook::plain;
  bool has_friction = true;  ///< In this step.

  Vec3 point_on(int body) const { return body == a ? point : point + offset; }
  /// To first order, after each body has made its move from `state`.
  double gap_after(const State& state, std::span<const Twist3> moves) const {
    const auto advance = [&](int body) {
      return dot(wrench(normal, point_on(body) - state.position_of(body)), moves[body]);
    };
    return gap + advance(b) - advance(a);
  }
};

inline double deepest_overlap(std::span<const Contact> contacts) {
  double deepest = 0;
  for (const Contact& contact : contacts) deepest = std::max(deepest, -contact.gap);
  return deepest;
}

double pair_friction(const auto& a, const auto& b) {
  return a.friction == b.friction ? a.friction : std::sqrt(a.friction * b.friction);
}
inline double pair_restitution(const Body& a, const Body& b) {
  return std::max(a.restitution, b.restitution);
}

/// A distance that is too small to see between two bodies. A point has no size, so it goes by what
/// it meets, or by its own links if it meets scenery that is larger.
inline double pair_skin(const Body& a, const Body& b) {
  const double smaller = std::min(a.radius(), b.radius());
  const double larger = std::max(a.radius(), b.radius());
  if (!a.is_point() && !b.is_point()) return tolerances::skin * (smaller > 0 ? smaller : larger);
  const double size =
      a.fixed() || b.fixed() ? std::min(larger, std::max(a.spacing, b.spacing)) : larger;
  return tolerances::skin * (tolerances::skin * size);
}

}  // namespace sweeplab
