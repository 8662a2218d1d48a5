#include "physics/world/gyroscopic.hpp"

#include <optional>

namespace sweeplab {

// With no torque, a body keeps its angular momentum L = R I Ω. But R turns, so the spin Ω must
// change to make up for it. That gives Euler's equation, I dΩ/dt + Ω × I Ω = 0. Over one step,
//
//     I (Ω′ − Ω) + h Ω̄ × I Ω̄ = 0
//
// The explicit rule takes Ω̄ = Ω, and always adds energy. The implicit one is the midpoint rule,
// Ω̄ = ½ (Ω + Ω′). Dotting the equation with Ω̄, and then with I Ω̄, shows that it keeps both the
// energy and the length of L.
//
// Ours: Box3D takes Ω̄ = Ω′ and one step of Newton's method, which loses energy. We iterate to the
// end, since one step of the midpoint rule can multiply the energy of a fast body.

namespace {

std::optional<Vec3> by_midpoint_rule(const Vec3& spin, const Mat3& inertia, double h) {
  Vec3 next = spin;
  for (int iteration = 0; iteration < 20; ++iteration) {
    const Vec3 mean = (spin + next) / 2;
    const Vec3 momentum = inertia * mean;
    const Mat3 jacobian =
        inertia + (h / 2) * (cross_matrix(mean) * inertia - cross_matrix(momentum));
    const Vec3 change =
        inverse_of(jacobian) * (inertia * (next - spin) + h * cross(mean, momentum));
    next -= change;
    if (dot(change, change) <= 1e-24 * dot(spin, spin)) return next;
  }
  return std::nullopt;
}

/// Where Newton's method fails, the step is taken in two halves.
Vec3 in_halves_if_need_be(const Vec3& spin, const Mat3& inertia, double h, int halvings_left) {
  if (const std::optional<Vec3> next = by_midpoint_rule(spin, inertia, h)) return *next;
  if (halvings_left == 0) return spin;
  const Vec3 halfway = in_halves_if_need_be(spin, inertia, h / 2, halvings_left - 1);
  return in_halves_if_need_be(halfway, inertia, h / 2, halvings_left - 1);
}

}  // namespace

Vec3 tumbled(const Vec3& spin, const Mat3& inertia, double h, Gyroscopic rule) {
  if (rule == Gyroscopic::off) return spin;
  if (rule == Gyroscopic::implicit) return in_halves_if_need_be(spin, inertia, h, 8);
  return spin - h * (inverse_of(inertia) * cross(spin, inertia * spin));
}

Twist3 free_velocity(const State& state, int body, const Vec3& gravity, double h, Gyroscopic rule) {
  const Body& own = state.world->bodies[body];
  if (own.fixed()) return own.drive;
  Twist3 velocity = state.velocity_of(body) + h * state.free_acceleration(body, gravity);
  if (own.form != Form::parts || own.inertia == 0) return velocity;
  const Quaternion turn = state.orientation_of(body);
  const Vec3 spin = inverse_of(turn) * velocity.angular;
  // Only the change is turned back, so a steady spin is not even rounded.
  velocity.angular += turn * (tumbled(spin, own.shape3->inertia_per_mass, h, rule) - spin);
  return velocity;
}

}  // namespace sweeplab
