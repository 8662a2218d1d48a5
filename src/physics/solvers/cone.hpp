#pragma once

#include <string>

#include "physics/problem/problem.hpp"

namespace sweeplab {

// Friction, for the solvers that move all the forces at once.

/// c ← Π(c), the nearest forces that are allowed. Unlike a sweep's clamp, this may raise a
/// contact's normal force, to make room for its friction.
void project_on_cones(const Problem& problem, std::span<double> c);

/// Adds De Saxcé's sliding term S(w) to `sum`. It is μ |w_t| on the normal row of a contact with
/// friction, and zero on every other row.
void add_sliding_terms(const Problem& problem, std::span<const double> w, std::span<double> sum);

/// What Π does to these rows, for the window.
std::string describe_projection(const Problem& problem);

inline bool has_friction(const Problem& problem) { return count(problem.blocks) < problem.size(); }

}  // namespace sweeplab
