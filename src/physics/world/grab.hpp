#pragma once

#include <optional>

#include "physics/world/state.hpp"

namespace sweeplab {

/// The mouse, pulling on a point of a body.
struct Grab {
  int body = 0;
  Vec2 anchor;  ///< In the body's frame.
  Vec2 target;
};

/// Pulls like a stiff, damped spring with a limited force, for methods that work on velocities.
void apply_grab(State& state, const Grab& grab, double h);

/// The index of a solid's triangle that holds the point.
std::optional<int> triangle_at(const State& state, Vec2 point);
/// The shape under `point`, the nearest particle within `reach`, or a node of the solid there.
std::optional<int> body_at(const State& state, Vec2 point, double reach);

}  // namespace sweeplab
