#pragma once

#include "physics/world/state.hpp"

namespace sweeplab::ipc {

/// A straight stretch of the outline that the static shapes make together, with the solid on its
/// left.
struct Stretch {
  Vec2 from;
  Vec2 to;
  int body = 0;
  int next = -1;  ///< The one that starts where this ends, if any does.
};

/// Each corner adds to the barrier, so one in a flat floor would be a bump. This leaves out what is
/// buried, and joins what is in one line and has the same friction.
std::vector<Stretch> static_surface(const State& state);

}  // namespace sweeplab::ipc
