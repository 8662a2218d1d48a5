#pragma once

#include "lab/homework/model_solve.hpp"

// What a script or a program is tried on, besides the student's own scene. No scene shows these,
// and they are the same on every run.
namespace sweeplab {

/// The same method, on systems that have the same kinds of row. Among them are contacts that open,
/// and forces that rise and must be taken back to zero.
std::vector<ModelSolve> hidden_solves(const ModelSolve& own);

/// Chains to step for a trajectory, or springs to solve for iterates.
std::vector<HomeworkTask> hidden_tasks(HandIn hand_in);

}  // namespace sweeplab
