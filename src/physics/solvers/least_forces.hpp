#pragma once

#include "physics/problem/problem.hpp"

namespace sweeplab {

/// For after an exact solve. Where redundant rows contradict each other, even by a hair, the exact
/// forces are enormous or there are none. This replaces them with the least forces that come
/// nearest to meeting the rows, and says whether it did. `gave_up` means that the solver has tried
/// all that it can, and has not converged.
bool prefer_least_forces(Problem& problem, bool gave_up);

/// For a problem that has its least forces: whether they leave too little unmet to speak of.
bool is_met_but_for_drift(const Problem& problem);

}  // namespace sweeplab
