#pragma once

#include "physics/methods/rows/step_rows.hpp"

// Two ways to remove position error that, unlike Baumgarte's, leave no speed behind. Both follow a
// solve with β = 0.
namespace sweeplab {

/// Before the bodies have moved. Returns the further move that each is to make.
std::vector<Twist> find_pushes(const State& state, const StepRows& rows, const RowSolver& solver,
                               const StepSettings& settings, SparseSystem& workspace,
                               RowRecorder* recorder);

/// After they have moved from `start`.
void sweep_positions(State& state, const State& start, const StepRows& rows,
                     const StepSettings& settings, RowRecorder* recorder);

}  // namespace sweeplab
