#pragma once

#include <functional>
#include <optional>

#include "physics/world/state.hpp"

namespace sweeplab {

/// The mouse, pulling on a point of a body.
struct Grab {
  int body = 0;
  Vec3 anchor;  ///< In the body's frame.
  Vec3 target;
};

/// Pulls like a stiff, damped spring with a limited force, for methods that work on velocities.
void apply_grab(State& state, const Grab& grab, double h);

/// The index of a solid's triangle that holds the point.
std::optional<int> triangle_at(const State& state, Vec2 point);
/// The shape under `point`, the nearest particle within `reach`, or a node of the solid there.
std::optional<int> body_at(const State& state, Vec2 point, double reach);

/// A point of a body in space.
struct Hit {
  int body = 0;
  Vec3 point;
};

/// Where a straight path first meets a shape that `counts`, or passes within `reach` of a particle.
std::optional<Hit> first_hit(const State& state, const Vec3& from, const Vec3& to, double reach,
                             const std::function<bool(int body)>& counts);

}  // namespace sweeplab
