#pragma once

#include <span>
#include <vector>

#include "physics/geometry/manifold.hpp"
#include "physics/world/contact.hpp"
#include "physics/world/state.hpp"

namespace sweeplab {

// A polyline has no inside, and a point has no size. So the least overlap that a solve leaves puts
// the point on the other side, where it would fall. To prevent that, the state lists each point
// that has crossed a line. For that point the line is the surface of a solid, until it has come
// back.

/// For the start of a scene: a point that is exactly on a line belongs on its upper side.
void lay_points_on_lines(State& state);

/// Brings `now.sunk` up to date, after the bodies have moved from `start` with these contacts.
void follow_points_through_lines(std::span<const BodyState> start,
                                 std::span<const Contact> contacts, State& now);

/// Puts each sunk point back on its own side, and forgets that it sank.
void lift_sunk_points(State& state);

/// Null unless the body with the index `point` has sunk through that line.
const SunkPoint* find_sunk(const State& state, int point, int line);

/// How far the point is from the line.
double depth_of(const State& state, const SunkPoint& sunk);

struct SegmentManifold {
  int segment = 0;
  Manifold manifold;  ///< From the line to the point.
};

/// The contact that pushes it back, and those with any wall that it is about to slide into.
std::vector<SegmentManifold> collide_sunk(const State& state, const SunkPoint& sunk, double margin);

}  // namespace sweeplab
