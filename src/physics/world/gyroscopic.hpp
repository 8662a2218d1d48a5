#pragma once

#include "physics/settings/shared.hpp"
#include "physics/world/state.hpp"

namespace sweeplab {

/// A free body's spin after a step of length h. Both spins are in its own frame, as its inertia is.
Vec3 tumbled(const Vec3& spin, const Mat3& inertia, double h, Gyroscopic rule);

/// v*: the velocity that a body in space would have after a step with no constraints.
Twist3 free_velocity(const State& state, int body, const Vec3& gravity, double h, Gyroscopic rule);

}  // namespace sweeplab
