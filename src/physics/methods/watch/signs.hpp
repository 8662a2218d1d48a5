#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "physics/world/collision.hpp"
#include "physics/world/state.hpp"

namespace sweeplab {

// The troubles that show in where the bodies are.

struct Sign {
  int body = 0;  ///< One that moves.
  std::string what;
};

/// Which bodies to look at.
using Watched = std::function<bool(int body)>;

std::optional<Sign> find_sinking(const State& state, double slop, CollisionDetector& detector,
                                 const Watched& watched);
std::optional<Sign> find_falling_through(const State& before, const State& state,
                                         CollisionDetector& detector, const Watched& watched);
/// The two states must have the same bodies.
std::optional<Sign> find_toppling(const State& start, const State& state, const Watched& watched);
std::optional<Sign> find_open_joint(const State& state, const Watched& watched);
std::optional<Sign> find_passed_limit(const State& state, const Watched& watched);
std::optional<Sign> find_torn_link(const State& start, const State& state, const Watched& watched);

}  // namespace sweeplab
