#pragma once

#include "physics/methods/recorded_solve.hpp"
#include "physics/methods/setup.hpp"
#include "physics/world/contact.hpp"

namespace sweeplab {

/// Nothing without gravity, or if an answer is not found.
std::optional<ForceShares> share_forces(const State& state, std::span<const Contact> contacts,
                                        const StepSettings& settings, const Reference& exact);

}  // namespace sweeplab
