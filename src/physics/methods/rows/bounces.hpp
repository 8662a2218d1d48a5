#pragma once

#include "physics/methods/rows/step.hpp"

namespace sweeplab {

/// A speculative contact soaks up the approach speed before the bodies touch, which would leave
/// nothing to bounce. So after the bodies have moved, the contacts that arrived are solved again,
/// for the speeds that they came in with.
void apply_bounces(Step& step, const RowSolver& solver, const Settings& settings);

}  // namespace sweeplab
