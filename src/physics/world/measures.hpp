#pragma once

#include "physics/settings/tolerances.hpp"
#include "physics/world/state.hpp"

namespace sweeplab {

/// The sum of the next three, in joules. The elastic energy of affine bodies and solids is for ipc
/// to add.
double mechanical_energy(const State& state, const Vec3& gravity);
double kinetic_energy(const State& state);
double gravitational_energy(const State& state, const Vec3& gravity);
double spring_energy(const State& state);
Vec3 linear_momentum(const State& state);
/// About the body's own centre of mass.
inline Vec3 angular_momentum(const State& state, int body) {
  return state.inertia_of(body) * state.velocity_of(body).angular;
}

/// Adds one body's kinetic and gravitational energy to a sum.
void add_energy_of_body(const State& state, int index, const Vec3& gravity, double& energy);

/// The length of the shortest link or spring, or the width of the smallest shape that moves.
double smallest_part(const World& world);

/// The distance between its ends.
double length_of(const State& state, const Link& link);
/// A link's length over its rest length, minus 1. It is 0 for a spring of no length.
double stretch_of(const State& state, const Link& link);
/// Total length over total rest length, minus 1: of the links, or if there are none the springs.
double total_stretch(const State& state);
/// How far the worst joint has come apart.
double widest_pin_gap(const State& state);

/// How far the movable body that was highest in `start` has dropped; 0 if it has been removed.
double sag_since(const State& start, const State& now);

bool has_diverged(const State& state);

}  // namespace sweeplab
