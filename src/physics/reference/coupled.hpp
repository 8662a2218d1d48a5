#pragma once

#include <array>

#include "physics/reference/reference.hpp"

namespace sweeplab {

/// A compliance that also lies between the equality rows of one whole, such as a soft pin.
struct Couplings {
  /// For each row, what is added to A between it and the next, and between it and the one after. It
  /// may be empty.
  std::vector<std::array<double, 2>> ahead = {};

  bool has_any() const {
    return std::ranges::any_of(ahead, [](const auto& two) { return max_abs(two) > 0; });
  }
  double between(int i, int j) const {
    const int apart = std::abs(i - j);
    return !ahead.empty() && (apart == 1 || apart == 2) ? ahead[std::min(i, j)][apart - 1] : 0;
  }
  /// What they add to w_i.
  double times(int i, std::span<const double> c) const {
    double sum = 0;
    for (int j = std::max(0, i - 2); j < std::min(count(ahead), i + 3); ++j)
      sum += between(i, j) * c[j];
    return sum;
  }
};

/// Row solvers do not take these.
struct CoupledProblem {
  Problem problem;
  Couplings couplings = {};

  /// A_ij
  double entry(int i, int j) const { return problem.entry(i, j) + couplings.between(i, j); }
};

Reference exact_answer(const CoupledProblem& coupled);

}  // namespace sweeplab
