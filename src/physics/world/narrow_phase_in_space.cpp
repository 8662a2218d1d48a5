#include "physics/geometry/space/seams.hpp"
#include "physics/world/narrow_phase.hpp"

namespace sweeplab {

void CollisionDetector::collide_in_space(const Meeting& meeting) {
  const auto& [state, first, second, margin, paths] = meeting;
  const bool is_ground = state.world->bodies[first].form == Form::ground;
  for (int i = 0; i < in_space_.parts_in(first); ++i) {
    const Bounds3& box = in_space_.box_of(first, i);
    if (!is_ground && !box.overlaps(in_space_.boxes()[second])) continue;
    for (int j = 0; j < in_space_.parts_in(second); ++j) {
      const Bounds3& other = in_space_.box_of(second, j);
      if (!(is_ground ? in_space_.reaches(other, first) : box.overlaps(other))) continue;
      const int parts = most_parts * i + j;
      const Convex3& part = in_space_.part_of(second, j);
      Foresight<SpaceGeometry> found{collide(in_space_.part_of(first, i), part, margin)};
      if (paths.moves.empty() || (is_ground && part.is_round())) {
        // There is nothing to foresee.
      } else if (!is_ground) {
        found = foresee<SpaceGeometry>(meeting, parts, found.manifold);
      } else if (Flight<SpaceGeometry> flight =
                     flight_of(SpaceGeometry(), meeting, parts, paths.moves);
                 flight.first_touch(tolerances::touching * tolerances::skin * part.size)) {
        found.outlook = Outlook::foreseen;
      } else if (flight.least_gap_after(found.manifold) < 0) {
        // A corner goes round an arc, and clears the ground although its tangent does not.
        doubt(meeting);
        continue;
      }
      if (!is_ground) keep_to_surface(meeting, parts, found.manifold);
      add(meeting, parts, found);
    }
  }
}

Flight<SpaceGeometry> CollisionDetector::flight_of(SpaceGeometry /*tag*/, const Meeting& meeting,
                                                   int parts, std::span<const Twist3> moves) const {
  return {in_space_.part_of(meeting.first, parts / most_parts), moves[meeting.first],
          in_space_.part_of(meeting.second, parts % most_parts), moves[meeting.second]};
}

// A part's neighbours are the rest of its own body, and any bodies of the same surface.
void CollisionDetector::keep_to_surface(const Meeting& meeting, int parts, Manifold3& manifold) {
  const World& world = *meeting.state.world;
  const std::array bodies{meeting.first, meeting.second};
  const std::array own_parts{parts / most_parts, parts % most_parts};
  for (int side = 0; side < 2 && manifold.size > 0; ++side) {
    const int own = bodies[side];
    const Convex3& part = in_space_.part_of(own, own_parts[side]);
    const int surface = surfaces_.of(world, own);
    const bool joins_others =
        surface != Surfaces::none && surface != surfaces_.of(world, bodies[1 - side]);
    // A round part has no edges to trip on.
    if (part.hull == nullptr || (!joins_others && in_space_.parts_in(own) == 1)) continue;

    const double skin = pair_skin(world.bodies[meeting.first], world.bodies[meeting.second]);
    double tolerance = 0;
    neighbours_in_space_.clear();
    const auto gather = [&](int body, double step) {
      const Bounds3 near = in_space_.box_of(own, own_parts[side]).grown(step);
      const Bounds3& touching = in_space_.box_of(bodies[1 - side], own_parts[1 - side]);
      for (int k = 0; k < in_space_.parts_in(body); ++k) {
        const Convex3& neighbour = in_space_.part_of(body, k);
        const Bounds3& box = in_space_.box_of(body, k);
        if (&neighbour == &part ||
            !(neighbour.is_half_plane() || (box.overlaps(near) && box.overlaps(touching))))
          continue;
        neighbours_in_space_.push_back(neighbour);
        tolerance = std::max(tolerance, step);
      }
    };
    gather(own, tolerances::flush * skin);
    if (joins_others) for_each_flush_body(own, meeting, gather);
    if (neighbours_in_space_.empty()) continue;

    const FlushSurface flush{part, neighbours_in_space_, tolerance};
    const Convex3& other = in_space_.part_of(bodies[1 - side], own_parts[1 - side]);
    const double nearly = tolerances::visible * skin;
    manifold =
        side == 0
            ? flush.keep_to_it(manifold, other, meeting.margin, nearly)
            : turned_round(flush.keep_to_it(turned_round(manifold), other, meeting.margin, nearly));
  }
}

}  // namespace sweeplab
