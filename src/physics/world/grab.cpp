#include "physics/world/grab.hpp"

#include "physics/geometry/space/nearest.hpp"

namespace sweeplab {

void apply_grab(State& state, const Grab& grab, double h) {
  constexpr double frequency = 40;          // rad/s
  constexpr double max_acceleration = 400;  // m/s²
  const InverseMass3 inverse = state.inverse_mass_of(grab.body);
  if (inverse.linear == 0) return;

  const Twist3 velocity = state.velocity_of(grab.body);
  const Vec3 arm = state.turned(grab.body, grab.anchor);
  const Vec3 stretch = grab.target - state.position_of(grab.body) - arm;
  const Vec3 speed = velocity.linear + cross(velocity.angular, arm);
  // One implicit Euler step of a critically damped spring, which is stable for any h.
  Vec3 change = (h * square(frequency) * (stretch - h * speed) - 2 * h * frequency * speed) /
                square(1 + h * frequency);
  if (length(change) > h * max_acceleration) change = h * max_acceleration * unit(change);
  const Twist3 push = wrench(unit(change), arm);
  state.set_velocity(grab.body,
                     velocity + (length(change) / dot(push, inverse * push)) * (inverse * push));
}

std::optional<int> triangle_at(const State& state, Vec2 point) {
  const std::vector<Triangle>& triangles = state.world->triangles;
  for (int i = 0; i < count(triangles); ++i) {
    const Vec2 shares = inverse_of(state.edges_of(triangles[i])) *
                        (point - state.bodies[triangles[i].nodes[0]].position);
    if (shares.x >= 0 && shares.y >= 0 && shares.x + shares.y <= 1) return i;
  }
  return std::nullopt;
}

std::optional<int> body_at(const State& state, Vec2 point, double reach) {
  std::optional<int> found;
  double nearest = infinity;
  for (int i = 0; i < count(state.bodies); ++i) {
    const Body& body = state.world->bodies[i];
    double distance = length(point - state.bodies[i].position);
    if (body.shape)
      distance = distance <= 2 * body.radius() && contains(state.outline_of(i), point) ? reach / 2
                                                                                       : infinity;
    else if (!body.is_point())
      continue;
    if (distance <= reach && distance < nearest) {
      nearest = distance;
      found = i;
    }
  }
  const std::optional<int> triangle = found ? std::nullopt : triangle_at(state, point);
  if (!triangle) return found;
  return std::ranges::min(state.world->triangles[*triangle].nodes, {},
                          [&](int node) { return length(point - state.bodies[node].position); });
}

std::optional<Hit> first_hit(const State& state, const Vec3& from, const Vec3& to, double reach,
                             const std::function<bool(int body)>& counts) {
  std::optional<Hit> hit;
  double first = infinity;
  for (int i = 0; i < count(state.bodies); ++i) {
    const Body& body = state.world->bodies[i];
    const Vec3 centre = state.position_of(i);
    const Vec3 nearest = nearest_on_segment(centre, {from, to});
    if (length(nearest - centre) > (body.is_point() ? reach : body.radius()) || !counts(i))
      continue;
    if (const double t = length(nearest - from) / length(to - from); body.is_point() && t < first)
      std::tie(hit, first) = std::pair(Hit{i, centre}, t);
    if (!body.shape3) continue;
    for (const Part& part : body.shape3->parts)
      if (const auto t = part.entered_by(state.to_local(i, from), state.to_local(i, to));
          t && *t < first)
        std::tie(hit, first) = std::pair(Hit{i, Segment{from, to}.at(*t)}, *t);
  }
  return hit;
}

}  // namespace sweeplab
