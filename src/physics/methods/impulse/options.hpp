#pragma once

#include "physics/methods/rows/step.hpp"

// The parts of the impulse step that are off by default.
namespace sweeplab {

/// Adds geometric stiffness to the rows, from the last step's forces. That changes v* too.
void stiffen_ties(Step& step, std::span<double> v_star_over_h);

/// The second solve of `split`. Returns M⁻¹ Jᵀ p, which is to move the bodies by h² times itself.
std::vector<double> solve_split(Step& step, std::span<const double> v_star_over_h);

/// Removes position error by `split` or `ngs`, after the bodies have moved. Unlike Baumgarte's
/// rule, these leave no speed behind.
void correct_positions(Step& step, std::span<const double> v_star_over_h);

}  // namespace sweeplab
