#pragma once

#include "physics/reference/reference.hpp"

namespace sweeplab {

/// A problem in which a compliance also lies between some equality rows and the next, as in a soft
/// pin. Row solvers do not take these.
struct CoupledProblem {
  Problem problem;
  std::vector<double> couplings =
      {};  ///< Added to A at (i, i + 1) and (i + 1, i). It may be empty.

  /// A_ij
  double entry(int i, int j) const {
    return problem.entry(i, j) +
           (!couplings.empty() && std::abs(i - j) == 1 ? couplings[std::min(i, j)] : 0);
  }
};

Reference exact_answer(const CoupledProblem& coupled);

}  // namespace sweeplab
