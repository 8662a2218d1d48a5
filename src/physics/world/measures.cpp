#include "physics/world/measures.hpp"

namespace sweeplab {
namespace {

double span_of(const State& state, const Spring& spring) {
  return length(state.bodies[spring.a].position - state.bodies[spring.b].position);
}

/// A slack rope is not short.
double extra_length(const State& state, const Link& link) {
  if (link.length == 0) return length_of(state, link);
  const double extension = stretch_of(state, link) * link.length;
  return link.is_rope ? std::max(0.0, extension) : extension;
}

double gap_of(const State& state, const Joint& joint) {
  if (!joint.pin) return 0;
  const Vec3 apart =
      state.to_world(joint.b, joint.pin->anchor_b) - state.to_world(joint.a, joint.pin->anchor_a);
  return length(joint.pin->slot == Vec3() ? apart
                                          : cross(state.turned(joint.a, joint.pin->slot), apart));
}

/// Kinetic and gravitational.
double energy_of_bodies(const State& state, const Vec3& gravity) {
  double energy = 0;
  for (int i = 0; i < count(state.bodies); ++i) add_energy_of_body(state, i, gravity, energy);
  return energy;
}

double plus_springs(const State& state, double energy) {
  for (const Spring& spring : state.world->springs)
    energy += spring.stiffness * square(span_of(state, spring) - spring.length) / 2;
  for (const Link& link : state.world->links)
    if (link.elasticity)
      energy += link.elasticity->stiffness * square(extra_length(state, link)) / 2;
  return energy;
}

}  // namespace

void add_energy_of_body(const State& state, int index, const Vec3& gravity, double& energy) {
  const Body& body = state.world->bodies[index];
  const Twist3 velocity = state.velocity_of(index);
  energy += body.mass *
            (dot(velocity.linear, velocity.linear) / 2 - dot(gravity, state.position_of(index)));
  if (body.shape3) {
    energy += dot(velocity.angular, angular_momentum(state, index)) / 2;
  } else if (state.deformations.empty()) {
    energy += body.inertia * square(velocity.angular.z) / 2;
  } else if (body.shape) {
    const Moments moments = moments_of(body.shape->outline);
    const Mat2 rate = state.deformations[index].rate;
    const Mat2 product = rate * moments.second * transpose(rate);
    energy += body.mass / moments.area * (product.x.x + product.y.y) / 2;
    if (state.spins_within_outline(index))
      energy += body.mass / moments.area * (moments.second.x.x + moments.second.y.y) *
                square(velocity.angular.z) / 2;
  }
}

double mechanical_energy(const State& state, const Vec3& gravity) {
  return plus_springs(state, energy_of_bodies(state, gravity));
}

double kinetic_energy(const State& state) { return energy_of_bodies(state, {}); }
double spring_energy(const State& state) { return plus_springs(state, 0); }

double gravitational_energy(const State& state, const Vec3& gravity) {
  double energy = 0;
  for (int i = 0; i < count(state.bodies); ++i)
    energy -= state.world->bodies[i].mass * dot(gravity, state.position_of(i));
  return energy;
}

Vec3 linear_momentum(const State& state) {
  Vec3 momentum;
  for (int i = 0; i < count(state.bodies); ++i)
    momentum += state.world->bodies[i].mass * state.velocity_of(i).linear;
  return momentum;
}

double smallest_part(const World& world) {
  double size = infinity;
  for (const Link& link : world.links)
    if (link.length > 0) size = std::min(size, link.length);
  for (const Spring& spring : world.springs) size = std::min(size, spring.length);
  for (const Body& body : world.bodies)
    if (body.has_shape() && !body.fixed()) size = std::min(size, 2 * body.radius());
  return size;
}

double length_of(const State& state, const Link& link) {
  return length(state.to_world(link.b, link.anchor_b) - state.to_world(link.a, link.anchor_a));
}

double stretch_of(const State& state, const Link& link) {
  return link.length > 0 ? length_of(state, link) / link.length - 1 : 0;
}

double total_stretch(const State& state) {
  double extra = 0;
  double rest = 0;
  for (const Link& link : state.world->links) {
    if (link.length > 0) extra += extra_length(state, link);
    rest += link.length;
  }
  for (const Spring& spring : state.world->springs) {
    extra += span_of(state, spring) - spring.length;
    rest += spring.length;
  }
  for (const Joint& joint : state.world->joints) {
    if (joint.span > 0) extra += gap_of(state, joint);
    rest += joint.span;
  }
  return rest > 0 ? extra / rest : 0;
}

double widest_pin_gap(const State& state) {
  double widest = 0;
  for (const Joint& joint : state.world->joints) widest = worst(widest, gap_of(state, joint));
  return widest;
}

double sag_since(const State& start, const State& now) {
  int highest = -1;
  for (int i = 0; i < count(start.bodies); ++i)
    if (!start.world->bodies[i].fixed() &&
        (highest < 0 || start.bodies[i].position.y > start.bodies[highest].position.y))
      highest = i;
  if (highest < 0) return 0;
  const std::optional<int> same = now.world->index_of(start.world->bodies[highest].id);
  return same ? start.bodies[highest].position.y - now.bodies[*same].position.y : 0;
}

bool has_diverged(const State& state) {
  const auto is_lost = [](const OutOfPlane& b) {
    return beyond_reason(max_abs(std::array{b.z, b.vz, b.spin.x, b.spin.y, b.orientation.w}));
  };
  return std::ranges::any_of(state.out_of_plane, is_lost) ||
         std::ranges::any_of(state.bodies, [](const BodyState& b) {
           return beyond_reason(
               max_abs(std::array{b.position.x, b.position.y, b.angle, b.velocity.linear.x,
                                  b.velocity.linear.y, b.velocity.angular}));
         });
}

}  // namespace sweeplab
