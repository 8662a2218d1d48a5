#include "lab/sandbox/snapping.hpp"

#include "lab/sandbox/picking.hpp"
#include "physics/world/alter.hpp"
#include "physics/world/collision.hpp"

namespace sweeplab {
namespace {

/// Keeps the nearest of the places that it is offered.
struct NearestPlace {
  Vec2 to;
  double distance;
  bool has_found = false;
  Vec2 found = {};

  void offer(Vec2 place, double apart) {
    if (apart <= distance) std::tie(has_found, found, distance) = std::tuple(true, place, apart);
  }
  void offer(Vec2 place) { offer(place, length(place - to)); }
};

/// Which bodies are too far from the moved objects to touch them.
std::vector<bool> far_from(const State& state, const std::vector<bool>& moved, double reach) {
  const std::vector<Body>& bodies = state.world->bodies;
  const auto box_of = [&](int i) {
    return Bounds{state.bodies[i].position, state.bodies[i].position}.grown(bodies[i].radius() +
                                                                            reach);
  };
  Bounds around;
  for (int i = 0; i < count(bodies); ++i)
    if (moved[bodies[i].object]) around.include(box_of(i));
  std::vector<bool> distant(bodies.size());
  for (int i = 0; i < count(bodies); ++i)
    distant[i] = bodies[i].form != Form::ground && !around.overlaps(box_of(i));
  return distant;
}

/// The further shift that closes the nearest gap, and then the nearest one across that.
Vec2 closing_shift(State state, const std::vector<bool>& moved, double reach) {
  // In a crowd this would be slow, and any place is near something.
  constexpr int most_near = 600;
  const std::vector<bool> distant = far_from(state, moved, reach);
  if (std::ranges::count(distant, false) > most_near) return {};
  remove_bodies(state, distant);
  // Collision detection passes over pairs that cannot move, and over those that are joined.
  auto world = std::make_shared<World>(*state.world);
  world->joints.clear();
  for (Body& body : world->bodies)
    if (body.form != Form::ground && body.form != Form::hook) body.mass = 1;
  state.world = world;

  Vec2 total;
  std::optional<Vec2> free_way;
  for (int round = 0; round < 2; ++round) {
    std::vector<Contact> contacts;
    CollisionDetector().detect(state, std::vector(state.bodies.size(), reach / 2), contacts);
    // A pair's gap is that of its deepest point.
    std::ranges::stable_sort(contacts, {},
                             [](const Contact& c) { return std::tuple(c.a, c.b, c.gap); });
    NearestPlace closing{{}, reach};
    Vec2 normal;
    for (int k = 0; k < count(contacts); ++k) {
      const Contact& contact = contacts[k];
      const bool a_moves = moved[world->bodies[contact.a].object];
      if (a_moves == moved[world->bodies[contact.b].object] ||
          (k > 0 && contacts[k - 1].a == contact.a && contacts[k - 1].b == contact.b))
        continue;
      const Vec2 way = free_way.value_or(in_plane(contact.normal));
      if (std::abs(dot(way, contact.normal)) < 0.3 || std::abs(contact.gap) > closing.distance)
        continue;
      closing.offer(((a_moves ? 1 : -1) * contact.gap / dot(way, contact.normal)) * way,
                    std::abs(contact.gap));
      normal = in_plane(contact.normal);
    }
    if (!closing.has_found) break;
    total += closing.found;
    free_way = perp(normal);
    for (int i = 0; i < count(state.bodies); ++i)
      if (moved[world->bodies[i].object]) state.bodies[i].position += closing.found;
  }
  return total;
}

}  // namespace

Vec2 Snapper::to_grid(Vec2 point) const {
  return grid() * Vec2{std::round(point.x / grid()), std::round(point.y / grid())};
}

Vec2 Snapper::to_surface(Vec2 point, const Selection& ignored) const {
  const Vec2 on_grid = to_grid(point);
  if (!is_on) return on_grid;
  const World& world = *state.world;
  const std::vector<bool> skipped = as_marks(ignored, count(world.objects));
  NearestPlace corner{point, reach};
  NearestPlace surface{point, reach};
  for (const int body : bodies_near(state, point, reach)) {
    if (world.bodies[body].form != Form::polygon || skipped[world.bodies[body].object]) continue;
    const Polygon outline = state.outline_of(body);
    for (int k = 0; k < count(outline); ++k) {
      const Vec2 next = outline[next_around(k, count(outline))];
      corner.offer(outline[k]);
      surface.offer(on_grid - nearest_on_edge(on_grid, outline[k], next).offset,
                    nearest_on_edge(point, outline[k], next).distance());
    }
  }
  for (int i = 0; i < count(world.bodies); ++i) {
    if (world.bodies[i].form != Form::ground || skipped[world.bodies[i].object]) continue;
    const HalfPlane plane = state.half_plane_of(i);
    surface.offer(on_grid - plane.height_of(on_grid) * plane.normal,
                  std::abs(plane.height_of(point)));
  }
  const Vec2 otherwise = surface.has_found ? surface.found : on_grid;
  return corner.has_found && corner.distance < length(otherwise - point) + reach / 3 ? corner.found
                                                                                     : otherwise;
}

Vec2 Snapper::to_feature(Vec2 point) const {
  NearestPlace feature{point, reach};
  for (const int body : is_on ? bodies_near(state, point, reach) : std::vector<int>()) {
    feature.offer(state.bodies[body].position);
    if (state.world->bodies[body].form != Form::polygon) continue;
    const Polygon outline = state.outline_of(body);
    for (int k = 0; k < count(outline); ++k)
      for (const double share : {0.0, 0.5})
        feature.offer(outline[k] + share * (outline[next_around(k, count(outline))] - outline[k]));
  }
  return feature.has_found ? feature.found : to_surface(point);
}

Vec2 Snapper::shift_to_touch(const Selection& moved, Vec2 shift) const {
  shift = to_grid(shift);
  if (!is_on) return shift;
  const std::vector<bool> marks = as_marks(moved, count(state.world->objects));
  State shifted = state;
  for (int i = 0; i < count(shifted.bodies); ++i)
    if (marks[state.world->bodies[i].object]) shifted.bodies[i].position += shift;
  return shift + closing_shift(std::move(shifted), marks, 1.5 * reach);
}

Vec2 Snapper::centre_to_touch(Form form, const Shape& shape, Vec2 centre) const {
  centre = to_grid(centre);
  if (!is_on) return centre;
  State added = state;
  add_body(added, form, shape, 1, centre);
  const int objects = count(added.world->objects);
  return centre + closing_shift(std::move(added), as_marks({objects - 1}, objects), 1.5 * reach);
}

}  // namespace sweeplab
