#pragma once

#include "physics/reference/reference.hpp"

namespace sweeplab {

/// The exact answer when a compliance also lies between some equality rows and the next:
/// `couplings[i]` is added to A at (i, i + 1) and (i + 1, i). It may be empty.
Reference exact_answer(Problem problem, std::span<const double> couplings);

/// A problem with such couplings.
struct CoupledProblem {
  Problem problem;
  std::vector<double> couplings;
};

/// What the couplings add to A_ij.
inline double coupling_at(std::span<const double> couplings, int i, int j) {
  return !couplings.empty() && std::abs(i - j) == 1 ? couplings[std::min(i, j)] : 0;
}

}  // namespace sweeplab
