#pragma once

#include "physics/world/state.hpp"

namespace sweeplab {

// Adding bodies to a running scene, and taking them out.

/// Whether a disc there would be clear of everything.
bool has_room_for(const State& state, Vec2 centre, double radius);

/// Takes bodies out of a running scene, with the links and springs that end on them.
void remove_bodies(State& state, const std::vector<bool>& removed);

/// Takes out the objects whose `remove_at` has come.
void remove_expired(State& state, double time);

/// Puts a body at rest into a running scene.
void add_body(State& state, Form form, Shape shape, double mass, Vec2 position);

}  // namespace sweeplab
