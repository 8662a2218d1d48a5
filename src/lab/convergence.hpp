#pragma once

#include "lab/lane.hpp"
#include "solvers/reference.hpp"

namespace sweeplab {

/// The iterations that the lane's solver takes to bring max|c − c*| to `tolerance` · max|c*|,
/// whatever its K. Nothing if it takes over `cap`, if no part of c* is known, or under TGS, where
/// another K is another problem.
std::optional<int> sweeps_needed(const Lane& lane, Problem problem, const Reference& reference,
                                 double tolerance, int cap, std::uint64_t step = 0);

/// The factor by which a sweep shrinks the error once projection has stopped acting: the spectral
/// radius of its iteration matrix, on the rows that hold at c*. Only for small systems.
std::optional<double> spectral_radius(const Lane& lane, const Problem& problem,
                                      const Reference& reference);

/// The forces at the start and after each of up to `settings.sweeps` iterations.
std::vector<std::vector<double>> iterates_of(const RowSolver& solver, Problem problem,
                                             const Settings& settings, std::uint64_t step = 0);

}  // namespace sweeplab
