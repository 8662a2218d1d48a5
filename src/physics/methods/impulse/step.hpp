#pragma once

#include "physics/methods/rows/step.hpp"

namespace sweeplab {

Outcome impulse_step(Step& step);

/// v = v* + h M⁻¹ Jᵀ c, and then x += h v.
void move_bodies(State& state, std::span<const double> v_star_over_h, const Problem& problem,
                 double h);

}  // namespace sweeplab
