#pragma once

#include "base/math.hpp"

namespace sweeplab {

// A motion is a `Twist`: the velocity of one point of a body, and the body's spin. A force is one
// too: the force itself, and its torque about one point. These say how each changes with the point.

/// The same motion, at a point that is `arm` farther on.
constexpr Twist motion_at(const Twist& motion, Vec2 arm) {
  return {motion.linear + motion.angular * perp(arm), motion.angular};
}

/// The same force, about a point that is `arm` farther back.
constexpr Twist force_before(const Twist& force, Vec2 arm) {
  return {force.linear, force.angular + cross(arm, force.linear)};
}

/// The symmetric 3×3 matrix that gives the force which an acceleration needs, both at one point.
struct SpatialInertia {
  Mat2 mass;  ///< A rigid body's is m times the identity. A jointed body's depends on direction.
  Vec2 coupling;  ///< The force that turning needs, if the point is not the centre of mass.
  double moment = 0;

  constexpr Twist operator*(const Twist& a) const {
    return {mass * a.linear + a.angular * coupling, dot(coupling, a.linear) + moment * a.angular};
  }
  constexpr void operator+=(const SpatialInertia& other) {
    *this = {mass + other.mass, coupling + other.coupling, moment + other.moment};
  }
  /// The same inertia, about a point that is `arm` farther back. This is the parallel-axis theorem.
  constexpr SpatialInertia before(Vec2 arm) const {
    const Vec2 swing = perp(arm);
    return {mass, coupling + mass * swing, moment + dot(swing, 2 * coupling + mass * swing)};
  }
  /// Less f fᵀ / divisor.
  constexpr SpatialInertia less(const Twist& f, double divisor) const {
    return {mass - outer(f.linear, f.linear / divisor), coupling - (f.angular / divisor) * f.linear,
            moment - square(f.angular) / divisor};
  }
};

}  // namespace sweeplab
