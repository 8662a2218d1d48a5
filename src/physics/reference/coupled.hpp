#pragma once

#include "physics/reference/reference.hpp"

namespace sweeplab {

/// The exact answer when a compliance also lies between some equality rows and the next:
/// `couplings[i]` is added to A at (i, i + 1) and (i + 1, i). It may be empty.
Reference exact_answer(Problem problem, std::span<const double> couplings);

}  // namespace sweeplab
