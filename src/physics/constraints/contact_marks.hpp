#pragma once

#include "physics/problem/problem.hpp"
#include "physics/world/contact.hpp"

namespace sweeplab {

/// A contact and its force, for drawing.
struct ContactMark {
  Vec2 point;
  Vec2 normal;
  double gap = 0;
  double normal_force = 0;  ///< In newtons.
  double friction = 0;      ///< Along the normal turned clockwise.
  double mu = 0;
  int row = -1;  ///< Of its normal force, if it has rows.
  bool sliding = false;
};

std::vector<ContactMark> contact_marks(const Problem& problem, std::span<const Contact> contacts,
                                       std::span<const double> c);

}  // namespace sweeplab
