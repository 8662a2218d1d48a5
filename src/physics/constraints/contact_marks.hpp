#pragma once

#include "physics/problem/problem.hpp"
#include "physics/world/contact.hpp"

namespace sweeplab {

/// A contact and its force, for drawing.
struct ContactMark {
  Vec3 point;
  Vec3 normal;
  double gap = 0;
  double normal_force = 0;  ///< In newtons.
  Vec2 friction = {};       ///< Along t₁ and t₂. In the plane, t₁ is the normal turned clockwise.
  double mu = 0;
  int row = -1;  ///< Of its normal force, if it has rows.
  bool sliding = false;
  FrictionCone cone = {};

  Vec3 friction_force() const {
    const auto [first, second] = tangents_of(normal);
    return friction.x * first + friction.y * second;
  }
};

std::vector<ContactMark> contact_marks(const Problem& problem, std::span<const Contact> contacts,
                                       std::span<const double> c);

}  // namespace sweeplab
