#pragma once

#include "physics/methods/rows/position_rows.hpp"

namespace sweeplab {

/// Newton's method on the equations of `PositionRows`. It starts at y, with the problem's forces,
/// and leaves the bodies and the forces at its last iterate.
Outcome solve_positions(const PositionRows& rows, State& state, Problem& problem,
                        int most_iterations, SparseSystem& workspace,
                        StepRecorder* recorder = nullptr, double budget = infinity);

/// Begins the record of a method that seeks the same answer in another way, with that answer as c*.
/// The step is at the method's own start. `by_forces` is as in `SolveStart`.
void begin_with_exact_positions(const Step& step, const PositionRows& rows, bool by_forces = false);

}  // namespace sweeplab
