#pragma once

#include "physics/methods/rows/step_rows.hpp"
#include "physics/reference/reference.hpp"

namespace sweeplab {

/// What the exact forces are for. Each of the three numbers is a part of the upward force on all
/// the bodies together, in newtons.
struct ForceShares {
  double weight = 0;      ///< All that it would be with the bodies at rest and β = 0.
  double motion = 0;      ///< What stopping their motion adds.
  double correction = 0;  ///< What undoing β of the position error adds.
  Reference at_rest;      ///< The forces that give the first.

  double total() const { return weight + motion + correction; }
};

/// Nothing without gravity, or if an answer is not found.
std::optional<ForceShares> share_forces(const State& state, std::span<const Contact> contacts,
                                        const StepSettings& settings, const Reference& exact);

}  // namespace sweeplab
