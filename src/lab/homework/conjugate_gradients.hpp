#pragma once

#include "physics/solvers/solver.hpp"

// The model answer to an exercise, and its usual slip. They solve only A c = b, with no bounds, so
// no scene offers them as methods.
namespace sweeplab {

extern const RowSolver conjugate_gradients;
extern const RowSolver steepest_descent;

}  // namespace sweeplab
