#pragma once

#include "ipc/derivatives.hpp"

namespace sweeplab::ipc {

/// Σ ½ k (l − L)², in joules.
double spring_energy(const Mesh& mesh, std::span<const Vec2> x);
void add_springs(const Mesh& mesh, std::span<const Vec2> x, double scale, Derivatives& out);

}  // namespace sweeplab::ipc
