#pragma once

#include <algorithm>

#include "base/cancel.hpp"
#include "base/errors.hpp"
#include "physics/world/collision.hpp"

namespace sweeplab {

// The parts of the narrow phase that the plane and space share.

/// So many would have rows that take over half a gigabyte. The largest pile allowed has far fewer.
inline void limit_contacts(std::size_t contacts) {
  if (contacts > 2'000'000)
    throw InputError(
        "bodies touch at more than 2 million points; move apart those that overlap, or lower dt");
}

/// Where in a gap its contact goes, from 0 on the first body to 1 on the second. It is near the
/// smaller one, or friction would turn that by a lever much longer than itself.
inline double place_between(const Body& first, const Body& second) {
  if (first.fixed() || second.fixed()) return first.fixed() ? 1 : 0;
  return first.radius() / (first.radius() + second.radius());
}

template <class Geometry>
Foresight<Geometry> CollisionDetector::foresee(const Meeting& meeting, int parts,
                                               const typename Geometry::Touches& now) {
  if (meeting.paths.moves.empty()) return {now};
  const Body& a = meeting.state.world->bodies[meeting.first];
  const Body& b = meeting.state.world->bodies[meeting.second];
  Flight<Geometry> flight = flight_of(Geometry(), meeting, parts, meeting.paths.moves);
  Flight<Geometry> coasting = flight_of(Geometry(), meeting, parts, meeting.paths.coasting);
  const Foresight<Geometry> found =
      look_ahead(now, flight, coasting, meeting.margin, pair_skin(a, b),
                 /*bounces=*/pair_restitution(a, b) > 0);
  give_way(10);
  if (found.outlook == Outlook::doubtful) doubt(meeting);
  return found;
}

// A row follows the tangent of a corner's arc, and knows nothing of the other corners.
template <class Geometry>
void CollisionDetector::add_swing(const Meeting& meeting, const Contact& beside,
                                  std::span<const Twist3> moves) {
  Flight<Geometry> flight = flight_of(Geometry(), meeting, beside.parts, moves);
  if (flight.turn() < tolerances::slight_turn) return;
  const Body& a = meeting.state.world->bodies[meeting.first];
  const Body& b = meeting.state.world->bodies[meeting.second];
  const double allowed = std::min(tolerances::swing * pair_skin(a, b),
                                  tolerances::thin_swing * std::min(a.thickness(), b.thickness()));
  const std::optional<double> t = flight.first_touch(std::min(0.0, beside.gap) - allowed, 400);
  if (!t) return;
  Foresight<Geometry> found{flight.manifold_from(*t, -allowed / 4)};
  if (a.form != Form::ground) keep_to_surface(meeting, beside.parts, found.manifold);
  add(meeting, beside.parts, found);
}

template <class Geometry>
void CollisionDetector::add(const Meeting& meeting, int parts, const Foresight<Geometry>& found) {
  const auto& manifold = found.manifold;
  if (manifold.size == 0) return;
  const bool in_order = meeting.first < meeting.second;
  const Body& first = meeting.state.world->bodies[meeting.first];
  const Body& second = meeting.state.world->bodies[meeting.second];
  const double shift = manifold.offset == typename Geometry::Vector()
                           ? place_between(first, second) - manifold.place
                           : 0;
  // A contact in space keeps twice as many numbers from step to step.
  const unsigned spacing = std::is_same_v<Geometry, SpaceGeometry> ? 2 : 1;
  for (auto point : manifold.found()) {
    point.position += shift * std::max(0.0, point.gap) * manifold.normal;
    const auto feature =
        static_cast<unsigned>(point.feature) + 2654435761U * static_cast<unsigned>(parts);
    contacts_.push_back({std::min(meeting.first, meeting.second),
                         std::max(meeting.first, meeting.second),
                         in_order ? manifold.normal : -manifold.normal,
                         in_order ? point.position : point.position + manifold.offset, point.gap,
                         manifolds_, static_cast<int>(spacing * feature % (1U << 22U)),
                         in_order ? manifold.offset : -manifold.offset, parts, found.outlook});
  }
  ++manifolds_;
  limit_contacts(contacts_.size());
}

void CollisionDetector::for_each_flush_body(int own, const Meeting& meeting,
                                            const auto& visit) const {
  const World& world = *meeting.state.world;
  const int mover = meeting.first + meeting.second - own;
  const double skin = pair_skin(world.bodies[own], world.bodies[mover]);
  for (const auto& [near, other] :
       std::ranges::equal_range(surfaces_near_, mover, {}, &std::pair<int, int>::first))
    if (other != own && surfaces_.of(world, other) == surfaces_.of(world, own))
      visit(other,
            tolerances::flush * skin + std::min(surfaces_.play_of(own) + surfaces_.play_of(other),
                                                tolerances::visible * skin));
}

}  // namespace sweeplab
