#pragma once

#include "physics/methods/rows/position_rows.hpp"

namespace sweeplab {

/// Newton's method on the equations of `PositionRows`. It starts at y, with the problem's forces,
/// and leaves the bodies and the forces at its last iterate.
Outcome solve_positions(const PositionRows& rows, State& state, Problem& problem,
                        int most_iterations, SparseSystem& workspace,
                        RowRecorder* recorder = nullptr, double budget = infinity);

/// Begins the record of a method that seeks the same answer in another way, with that answer as c*.
/// `state` and `problem` are at the method's own start. `by_forces` is as in `ReferenceProblem`.
void begin_with_exact_positions(RowRecorder& recorder, const PositionRows& rows, const State& state,
                                Problem& problem, bool by_forces = false);

}  // namespace sweeplab
