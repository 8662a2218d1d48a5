#pragma once

#include "physics/constraints/rows.hpp"

namespace sweeplab {

/// The last step's forces, for warm starting.
struct LastForces : RowMemories {};

/// The contacts and the rows of one step. Its memory is used again in the next.
class StepRows {
 public:
  /// Finds the contacts, and builds the rows with their starting forces.
  void build(const State& state, const StepSettings& settings);
  /// v = v* + h M⁻¹ Jᵀ c, and then x += h v.
  void move_bodies(State& state, double h) const;

  std::vector<Contact> contacts;
  std::vector<Twist> rates;  ///< v* / h
  Problem problem;

 private:
  CollisionDetector detector_;
  std::vector<double> margins_;
};

}  // namespace sweeplab
