#pragma once

#include "lab/sandbox/object_list.hpp"

namespace sweeplab {

// What is under the mouse.

/// All but grounds. Points come first, then the shapes that hold the point, from the top down, and
/// then those that only come within reach of it.
std::vector<int> bodies_near(const State& state, Vec2 point, double reach);
/// These two give null if none is within reach.
const Joint* joint_at(const State& state, Vec2 point, double reach);
const Link* link_at(const State& state, Vec2 point, double reach);
std::optional<int> object_at(const State& state, Vec2 point, double reach);
/// Those that lie wholly inside.
Selection objects_within(const State& state, const Bounds& bounds);

/// Lines that trace these objects. A ground's reaches `ground_reach` each way.
std::vector<Polygon> tracing_of(const State& state, const Selection& selection,
                                double ground_reach);

}  // namespace sweeplab
