#pragma once

#include "base/space.hpp"

namespace sweeplab {

/// A round cone's term of the convex cost, as MuJoCo's elliptic cone has it. Its three rows share
/// one R. With z = b − J a for how far they are compressed, normal first, its force is the nearest
/// point of the cone to z / R, and it adds ½ R |force|² to the cost.
struct EllipticCone {
  int normal = 0;  ///< Its first row in the problem.
  double mu = 0;
  double stiffness = 0;  ///< 1 / R
  Vec3 compression = {};

  Vec3 force_at(const Vec3& z) const {
    const double sideways = length(Vec2{z.y, z.z});
    if (sideways <= mu * z.x) return stiffness * z;
    const double push = stiffness * (z.x + mu * sideways) / (1 + mu * mu);
    if (push <= 0) return {};
    return {push, mu * push * z.y / sideways, mu * push * z.z / sideways};
  }

  double cost_at(const Vec3& z) const { return dot(force_at(z), force_at(z)) / (2 * stiffness); }

  /// The derivative of the force by z. On the cone's surface, it is stiff along the line through
  /// the tip, and gives more easily round the axis.
  Mat3 stiffness_at(const Vec3& z) const {
    const double sideways = length(Vec2{z.y, z.z});
    if (sideways <= mu * z.x) return stiffness * identity3;
    const double push = force_at(z).x;
    if (push == 0) return {};
    const Vec3 along{1, mu * z.y / sideways, mu * z.z / sideways};
    const Vec3 round{0, -z.z / sideways, z.y / sideways};
    return (stiffness / (1 + mu * mu)) * outer(along, along) +
           (mu * push / sideways) * outer(round, round);
  }
};

}  // namespace sweeplab
