#include "physics/world/grab.hpp"

namespace sweeplab {

void apply_grab(State& state, const Grab& grab, double h) {
  constexpr double frequency = 40;          // rad/s
  constexpr double max_acceleration = 400;  // m/s²
  const InverseMass inverse = state.world->bodies[grab.body].inverse_mass();
  if (inverse.linear == 0) return;
  Twist& velocity = state.bodies[grab.body].velocity;
  const Vec2 arm = state.frame_of(grab.body) * grab.anchor;
  const Vec2 stretch = grab.target - state.bodies[grab.body].position - arm;
  const Vec2 speed = velocity.linear + velocity.angular * perp(arm);
  // One implicit Euler step of a critically damped spring, which is stable for any h.
  Vec2 change = (h * square(frequency) * (stretch - h * speed) - 2 * h * frequency * speed) /
                square(1 + h * frequency);
  if (length(change) > h * max_acceleration) change = h * max_acceleration * unit(change);
  const Twist push = wrench(unit(change), arm);
  velocity += (length(change) / dot(push, inverse * push)) * (inverse * push);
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

}  // namespace sweeplab
