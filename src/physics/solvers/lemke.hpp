#pragma once

#include <optional>
#include <vector>

namespace sweeplab {

using DenseMatrix = std::vector<std::vector<double>>;

/// Lemke's method for 0 ≤ z ⊥ M z + q ≥ 0. If M is positive semidefinite, no answer means that
/// there is none; for other matrices it means only that none was found.
std::optional<std::vector<double>> solve_lemke(const DenseMatrix& m, const std::vector<double>& q);

}  // namespace sweeplab
