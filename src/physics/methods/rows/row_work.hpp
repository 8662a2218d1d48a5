#pragma once

#include <span>

#include "physics/methods/method.hpp"
#include "physics/problem/problem.hpp"

namespace sweeplab {

/// Adds what the motors, limits, ropes and kinematic bodies did in a step to each body's exchange.
/// `forces` has the mean force of each row.
void account_for_rows(const Problem& problem, std::span<const double> forces, const State& start,
                      const State& after, double h, std::span<Exchange> exchanges);

}  // namespace sweeplab
