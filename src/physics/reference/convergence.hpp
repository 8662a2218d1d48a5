#pragma once

#include "physics/reference/reference.hpp"
#include "physics/solvers/solver.hpp"

// How quickly a solver comes to the exact answer.
namespace sweeplab {

/// The iterations that a solver takes to bring the error to `tolerance` of what it is with no
/// forces. Nothing if it takes more than its K, or if the error is not known.
std::optional<int> sweeps_needed(const RowSolver& solver, Problem problem, const Settings& settings,
                                 const Reference& reference, double tolerance,
                                 std::uint64_t step = 0);

/// The factor by which a sweep shrinks the error once projection has stopped acting: the spectral
/// radius of its iteration matrix, on the rows that hold at c*. Only for small systems.
std::optional<double> spectral_radius(const RowSolver& solver, const Problem& problem,
                                      Settings settings, const Reference& reference);

/// The forces at the start and after each of up to K iterations.
std::vector<std::vector<double>> iterates_of(const RowSolver& solver, Problem problem,
                                             const Settings& settings, std::uint64_t step = 0);

}  // namespace sweeplab
