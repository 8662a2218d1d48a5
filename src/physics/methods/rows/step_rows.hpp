#pragma once

#include "physics/constraints/rows.hpp"
#include "physics/methods/rows/step_contacts.hpp"
#include "physics/solvers/solver.hpp"

namespace sweeplab {

/// The last step's forces, for warm starting.
struct LastForces : RowMemories {};

/// The contacts and the rows of one step. Its memory is used again in the next.
class StepRows {
 public:
  /// Finds the contacts, and builds the rows with their starting forces.
  void build(const State& state, const StepSettings& settings);
  /// After a solve has taken the bodies from `start` to `end`: if their paths show that a contact
  /// was missing or false, mends that, builds the rows again and returns true.
  bool revise(const State& start, std::span<const BodyState> end, const StepSettings& settings);
  /// Builds the rows of the contacts in hand again, with their starting forces.
  void restart(const State& state, const StepSettings& settings);
  /// v = v* + h M⁻¹ Jᵀ c, and then x += h v.
  void move_bodies(State& state, double h) const;

  AcrossGap across_gap = AcrossGap::nothing;  ///< That of the solver.
  bool feeds_error_back = true;               ///< If not, b has β = 0.
  bool stiffens = false;                      ///< Whether the rows have geometric stiffness.
  bool contacts_only = false;  ///< Leaves the rows unbuilt, for a twin that needs none.
  std::vector<Contact> contacts;
  std::vector<Twist> rates;  ///< v* / h
  Problem problem;

 private:
  void withhold_open_contacts(const State& state);

  ContactFinder finder_;
};

}  // namespace sweeplab
