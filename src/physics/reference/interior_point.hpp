#pragma once

#include "physics/solvers/linearised.hpp"

namespace sweeplab {

/// For the exact reference only. True if it leaves forces in `problem` that pass the
/// complementarity check. Where there are many answers it finds one in the midst of them.
bool solve_by_interior_point(Problem& problem, LinearisedRows& linear);

}  // namespace sweeplab
