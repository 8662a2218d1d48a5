#include "world/state.hpp"

#include "base/text.hpp"

namespace sweeplab {

std::string World::describe(int object) const {
  const Object& entry = objects[object];
  return fmt::format("objects.{} ({}{})", object, entry.type,
                     entry.name.empty() ? "" : fmt::format(" {}", in_quotes(entry.name)));
}

Polygon State::outline_of(int body) const {
  Polygon outline = world->bodies[body].shape->outline;
  const Mat2 frame = frame_of(body);
  for (Vec2& p : outline) p = bodies[body].position + frame * p;
  return outline;
}

Bounds State::bounds() const {
  Bounds all;
  for (int i = 0; i < count(bodies); ++i) {
    if (world->bodies[i].shape)
      all.include(bounds_of(outline_of(i)));
    else if (world->bodies[i].form != Form::ground)
      all.include(bodies[i].position);
  }
  return all;
}

void apply_grab(State& state, const Grab& grab, double h) {
  constexpr double frequency = 40;          // rad/s
  constexpr double max_acceleration = 400;  // m/s²
  const InverseMass inverse = state.world->bodies[grab.body].inverse_mass();
  if (inverse.linear == 0) return;
  Twist& velocity = state.bodies[grab.body].velocity;
  const Vec2 arm = state.frame_of(grab.body) * grab.anchor;
  const Vec2 stretch = grab.target - state.bodies[grab.body].position - arm;
  const Vec2 speed = velocity.linear + velocity.angular * perp(arm);
  // One implicit Euler step of a critically damped spring, which is stable for any h.
  Vec2 change = (h * square(frequency) * (stretch - h * speed) - 2 * h * frequency * speed) /
                square(1 + h * frequency);
  if (length(change) > h * max_acceleration) change = h * max_acceleration * unit(change);
  const Twist push = wrench(unit(change), arm);
  velocity += (length(change) / dot(push, inverse * push)) * (inverse * push);
}

std::optional<int> body_at(const State& state, Vec2 point, double reach) {
  std::optional<int> found;
  double nearest = infinity;
  for (int i = 0; i < count(state.bodies); ++i) {
    const Body& body = state.world->bodies[i];
    double distance = length(point - state.bodies[i].position);
    if (body.shape)
      distance = distance <= 2 * body.radius() && contains(state.outline_of(i), point) ? reach / 2
                                                                                       : infinity;
    else if (!body.is_point())
      continue;
    if (distance <= reach && distance < nearest) {
      nearest = distance;
      found = i;
    }
  }
  return found;
}

bool has_room_for(const State& state, Vec2 centre, double radius) {
  const auto clear_of = [&](Vec2 a, Vec2 b) {
    return nearest_on_edge(centre, a, b).distance() > radius;
  };
  for (int i = 0; i < count(state.bodies); ++i) {
    const Body& body = state.world->bodies[i];
    if (body.form == Form::ground ? state.half_plane_of(i).height_of(centre) <= radius
                                  : length(centre - state.bodies[i].position) <= radius)
      return false;
    const Polygon outline = body.shape ? state.outline_of(i) : Polygon{};
    for (int k = 0; k < count(outline); ++k)
      if (!clear_of(outline[k], outline[next_around(k, count(outline))])) return false;
    if (contains(outline, centre)) return false;
  }
  return std::ranges::all_of(state.world->springs, [&](const Spring& s) {
    return clear_of(state.bodies[s.a].position, state.bodies[s.b].position);
  });
}

void remove_bodies(State& state, const std::vector<bool>& removed) {
  auto world = std::make_shared<World>(*state.world);
  std::vector<int> new_index(removed.size());
  int kept = 0;
  for (int i = 0; i < count(removed); ++i) {
    if (removed[i]) continue;
    new_index[i] = kept;
    world->bodies[kept] = state.world->bodies[i];
    state.bodies[kept] = state.bodies[i];
    if (!state.deformations.empty()) state.deformations[kept] = state.deformations[i];
    ++kept;
  }
  world->bodies.resize(kept);
  state.bodies.resize(kept);
  if (!state.deformations.empty()) state.deformations.resize(kept);
  const auto reconnect = [&](auto& connections) {
    std::erase_if(connections, [&](const auto& c) { return removed[c.a] || removed[c.b]; });
    for (auto& c : connections) {
      c.a = new_index[c.a];
      c.b = new_index[c.b];
    }
  };
  reconnect(world->links);
  reconnect(world->springs);
  state.world = std::move(world);
}

void remove_expired(State& state, double time) {
  const auto expired = [&](const Object& object) { return object.remove_at <= time * (1 + 1e-9); };
  if (std::ranges::none_of(state.world->objects, expired)) return;
  auto world = std::make_shared<World>(*state.world);
  std::vector<bool> removed;
  for (const Body& body : world->bodies) removed.push_back(expired(world->objects[body.object]));
  std::erase_if(world->links,
                [&](const Link& link) { return expired(world->objects[link.object]); });
  for (Object& object : world->objects)
    if (expired(object)) object.remove_at = infinity;
  state.world = std::move(world);
  remove_bodies(state, removed);
}

void add_body(State& state, Form form, Shape shape, double mass, Vec2 position) {
  constexpr double usual_friction = 0.6;
  auto world = std::make_shared<World>(*state.world);
  const int id = world->bodies.empty() ? 0 : world->bodies.back().id + 1;
  const double inertia = mass * shape.inertia_per_mass;
  world->bodies.push_back({form, id, count(world->objects), mass, inertia, usual_friction, 0,
                           std::make_shared<const Shape>(std::move(shape))});
  world->objects.emplace_back().type = form == Form::disc ? "disc" : "box";
  state.world = std::move(world);
  state.bodies.push_back({position, 0, {}});
  if (!state.deformations.empty()) state.deformations.emplace_back();
}

}  // namespace sweeplab
