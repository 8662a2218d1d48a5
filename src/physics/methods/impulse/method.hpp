#pragma once

#include "physics/methods/method.hpp"

namespace sweeplab {

/// The time step that solves its rows once, with this solver.
std::shared_ptr<const Method> impulse_method(const RowSolver& solver);

}  // namespace sweeplab
