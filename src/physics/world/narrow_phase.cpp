#include "physics/world/narrow_phase.hpp"

#include <algorithm>

#include "base/cancel.hpp"
#include "base/errors.hpp"
#include "physics/geometry/flush.hpp"
#include "physics/world/collision.hpp"
#include "physics/world/lines.hpp"

namespace sweeplab {
namespace {

double relative_travel(const World& world, int a, int b, std::span<const Twist3> moves) {
  const auto turning = [&](int body) {
    const Body& info = world.bodies[body];
    return info.has_corners() ? turning_of(moves[body]) * info.radius() : 0;
  };
  return length(moves[b].linear - moves[a].linear) + turning(a) + turning(b);
}

}  // namespace

CollisionDetector::Meeting CollisionDetector::meeting_of(const State& state, int a, int b) {
  const auto rank = [&](int body) {
    const Form form = state.world->bodies[body].form;
    return form == Form::ground ? 0 : form == Form::polygon ? 1 : 2;
  };
  return rank(b) < rank(a) ? Meeting{state, b, a} : Meeting{state, a, b};
}

void CollisionDetector::find_contacts(const State& state, std::span<const double> margins,
                                      std::vector<Contact>& contacts, Paths paths) {
  give_way(count(pairs_));
  contacts_.swap(contacts);  // Borrowed, to reuse its memory.
  contacts_.clear();
  in_doubt_.clear();
  manifolds_ = 0;
  const World& world = *state.world;
  if (world.is_column()) {
    // One contact under each box, however far apart they are.
    for (int box = 1; box < count(state.bodies); ++box) {
      const double top = box == 1 ? 0 : state.bodies[box - 1].position.y + 0.5;
      contacts_.push_back({box - 1,
                           box,
                           {0, 1, 0},
                           {0, top, 0},
                           state.bodies[box].position.y - 0.5 - top,
                           box - 1,
                           0});
    }
    if (const int top = count(state.bodies) - 1; world.shelf)
      contacts_.push_back({0,
                           top,
                           {0, 1, 0},
                           {0, *world.shelf, 0},
                           state.bodies[top].position.y - 0.5 - *world.shelf,
                           top,
                           1});
    pairs_.clear();
  }
  collide_pairs(state, margins, paths);
  contacts_.swap(contacts);
  give_way(count(contacts));
}

void CollisionDetector::collide_pairs(const State& state, std::span<const double> margins,
                                      Paths paths) {
  for (const auto& pair : pairs_) collide_pair(state, pair, margins, paths);
}

void CollisionDetector::collide_pair(const State& state, std::pair<int, int> pair,
                                     std::span<const double> margins, Paths paths) {
  const World& world = *state.world;
  const auto [a, b] = pair;
  Meeting meeting = meeting_of(state, a, b);
  meeting.margin = margins[a] + margins[b];
  if (!paths.moves.empty() &&
      relative_travel(world, a, b, paths.moves) > pair_skin(world.bodies[a], world.bodies[b]))
    meeting.paths = paths;
  if (state.is_in_space())
    collide_in_space(meeting);
  else if (world.bodies[meeting.first].form == Form::ground)
    collide_with_ground(meeting);
  else
    collide_parts(meeting);
}

void CollisionDetector::collide_parts(const Meeting& meeting) {
  const auto& [state, first, second, margin, paths] = meeting;
  if (const SunkPoint* sunk = state.sunk.empty() ? nullptr : find_sunk(state, second, first)) {
    for (const auto& [segment, manifold] : collide_sunk(state, *sunk, margin))
      add<PlaneGeometry>(meeting, most_parts * segment, {manifold});
    return;
  }

  const Body& a = state.world->bodies[first];
  const Body& b = state.world->bodies[second];
  for (int i = 0; i < parts_in(first); ++i) {
    const Bounds& box = parts_[first_part_[first] + i].box;
    if (!box.overlaps(boxes_[second])) continue;
    for (int j = 0; j < parts_in(second); ++j) {
      if (!box.overlaps(parts_[first_part_[second] + j].box)) continue;
      const int parts = most_parts * i + j;
      // The piece that holds a centre may be a sliver, whose own surface is far away.
      if (b.form != Form::polygon && parts_in(first) > 1 && !a.shape->is_line() &&
          holds(part_of(state, first, i), state.bodies[second].position, 0)) {
        add<PlaneGeometry>(meeting, parts,
                           {collide_from_inside(state.outline_of(first),
                                                {state.bodies[second].position, b.radius()})});
        continue;
      }
      Foresight<PlaneGeometry> found = foresee<PlaneGeometry>(
          meeting, parts, collide(part_of(state, first, i), part_of(state, second, j), margin));
      keep_to_surface(meeting, parts, found.manifold);
      add(meeting, parts, found);
    }
  }
}

void CollisionDetector::collide_with_ground(const Meeting& meeting) {
  const auto& [state, ground, body, margin, paths] = meeting;
  const Body& info = state.world->bodies[body];
  const HalfPlane plane = state.half_plane_of(ground);
  Foresight<PlaneGeometry> found;
  Manifold& manifold = found.manifold;
  manifold.normal = plane.normal;
  if (info.form != Form::polygon) {
    manifold.place = 1;
    const Vec2 lowest = state.bodies[body].position - info.radius() * plane.normal;
    if (plane.height_of(lowest) <= margin)
      manifold.points[manifold.size++] = {lowest, plane.height_of(lowest), 0};
    return add(meeting, 0, found);
  }

  // A corner goes round an arc, and may clear the ground although its tangent does not.
  std::optional<Flight<PlaneGeometry>> clearing;
  if (!paths.moves.empty()) {
    Flight<PlaneGeometry> flight = flight_of(PlaneGeometry(), meeting, 0, paths.moves);
    if (flight.first_touch(tolerances::touching * tolerances::skin * info.radius()))
      found.outlook = Outlook::foreseen;
    else
      clearing = std::move(flight);
  }
  // Only the corners of the outline can touch a half-plane. They make manifolds two at a time.
  const Polygon& outline = info.shape->outline;
  const Mat2 turn = rotation(state.bodies[body].angle);
  for (int i = 0, n = count(outline); i < n; ++i) {
    const Vec2 corner = state.bodies[body].position + turn * outline[i];
    const double gap = plane.height_of(corner);
    const Vec2 before = outline[i] - outline[previous_around(i, n)];
    if (gap <= margin && cross(before, outline[next_around(i, n)] - outline[i]) >
                             tolerances::exact * dot(before, before))
      manifold.points[manifold.size++] = {corner - gap * plane.normal, gap, i};
    if (manifold.size < 2 && i < n - 1) continue;
    if (clearing && clearing->least_gap_after(manifold) < 0)
      doubt(meeting);
    else
      add(meeting, 0, found);
    manifold.size = 0;
  }
}

Flight<PlaneGeometry> CollisionDetector::flight_of(PlaneGeometry /*tag*/, const Meeting& meeting,
                                                   int parts, std::span<const Twist3> moves) const {
  const Convex first = part_of(meeting.state, meeting.first, parts / most_parts);
  Convex second = part_of(meeting.state, meeting.second, parts % most_parts);
  if (first.is_half_plane() && !second.is_round()) {  // It meets all of a body's parts at once.
    const Convex last = part_of(meeting.state, meeting.second, parts_in(meeting.second) - 1);
    second.corners = {second.corners.data(), last.corners.data() + last.corners.size()};
  }
  return {first, in_plane(moves[meeting.first]), second, in_plane(moves[meeting.second])};
}

void CollisionDetector::keep_to_surface(const Meeting& meeting, int parts, Manifold& manifold) {
  const int of_first = surfaces_.of(*meeting.state.world, meeting.first);
  const int of_second = surfaces_.of(*meeting.state.world, meeting.second);
  if (of_first == of_second) return;
  if (of_first != Surfaces::none) keep_to_surface_of(meeting.first, meeting, parts, manifold);
  if (of_second != Surfaces::none) keep_to_surface_of(meeting.second, meeting, parts, manifold);
}

// Shapes that are flush make one surface, and nothing may trip on what lies between them.
void CollisionDetector::keep_to_surface_of(int own, const Meeting& meeting, int parts,
                                           Manifold& manifold) {
  if (manifold.size == 0) return;
  const World& world = *meeting.state.world;
  const std::vector<Body>& bodies = world.bodies;
  const bool first_is_own = own == meeting.first;
  const int mover = first_is_own ? meeting.second : meeting.first;
  double tolerance = 0;
  neighbours_.clear();
  for_each_flush_body(own, meeting, [&](int other, double step) {
    for (int part = 0; part < parts_in(other); ++part) {
      if (bodies[other].form != Form::ground &&
          !parts_[first_part_[other] + part].box.grown(step).overlaps(boxes_[own]))
        continue;
      neighbours_.push_back(part_of(meeting.state, other, part));
      tolerance = std::max(tolerance, step);
    }
  });
  if (neighbours_.empty()) return;

  const Convex first = part_of(meeting.state, meeting.first, parts / most_parts);
  const Convex second = part_of(meeting.state, meeting.second, parts % most_parts);
  const auto buried = [&](const Manifold::Point& point) {
    const double across = manifold.offset == Vec2{} ? point.gap : 0;
    const Vec2 on_first = point.position - manifold.place * across * manifold.normal;
    const Vec2 out = first_is_own ? manifold.normal : -manifold.normal;
    Vec2 at = first_is_own ? on_first : on_first + across * manifold.normal + manifold.offset;
    // A point that was carried back from a later time is only near both surfaces.
    if (manifold.offset != Vec2{}) at = onto_face(first_is_own ? first : second, at, out);
    // A particle has no size, and may have sunk into the floor by a step's travel.
    const Vec2 aside = meeting.margin * perp(manifold.normal);
    const Touch touch{at, out,
                      bodies[mover].is_point()
                          ? std::array{at - aside, at + aside}
                          : std::array{at, meeting.state.bodies[mover].position},
                      tolerance};
    return is_buried(touch, first_is_own ? first : second, neighbours_);
  };
  // A buried corner is part of a flat surface, which pushes along its own normal.
  if (!second.is_round() && manifold.offset == Vec2{} && manifold.place == (first_is_own ? 1 : 0) &&
      std::ranges::any_of(manifold.found(), buried))
    manifold = collide_on_face(first.corners, second.corners, !first_is_own, manifold.normal,
                               meeting.margin);
  if (std::ranges::all_of(manifold.found(), buried)) manifold.size = 0;
}

bool CollisionDetector::come_within(double reach, const State& state, const Contact& contact,
                                    std::span<const Twist3> moves) const {
  const Meeting meeting = meeting_of(state, contact.a, contact.b);
  return (state.is_in_space()
              ? flight_of(SpaceGeometry(), meeting, contact.parts, moves).first_touch(reach)
              : flight_of(PlaneGeometry(), meeting, contact.parts, moves).first_touch(reach))
      .has_value();
}

std::span<const Contact> CollisionDetector::find_swing(const State& state, const Contact& beside,
                                                       std::span<const Twist3> moves) {
  contacts_.clear();
  const Meeting meeting = meeting_of(state, beside.a, beside.b);
  if (state.is_in_space())
    add_swing<SpaceGeometry>(meeting, beside, moves);
  else
    add_swing<PlaneGeometry>(meeting, beside, moves);
  return contacts_;
}

void CollisionDetector::doubt(const Meeting& meeting) {
  for (const int body : {meeting.first, meeting.second})
    if (!meeting.state.world->bodies[body].fixed()) in_doubt_.push_back(body);
}

}  // namespace sweeplab
