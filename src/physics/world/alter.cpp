#include "physics/world/alter.hpp"

#include "physics/world/grab.hpp"

namespace sweeplab {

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
  for (const Triangle& triangle : state.world->triangles)
    for (int k = 0; k < 3; ++k)
      if (!clear_of(state.bodies[triangle.nodes[k]].position,
                    state.bodies[triangle.nodes[next_around(k, 3)]].position))
        return false;
  return !triangle_at(state, centre) &&
         std::ranges::all_of(state.world->springs, [&](const Spring& s) {
           return clear_of(state.bodies[s.a].position, state.bodies[s.b].position);
         });
}

void remove_bodies(State& state, const std::vector<bool>& removed) {
  auto world = std::make_shared<World>(*state.world);
  std::vector<int> new_index(removed.size());
  if (!removed.empty()) world->ids_given = std::max(world->ids_given, world->bodies.back().id + 1);
  int kept = 0;
  for (int i = 0; i < count(removed); ++i) {
    if (removed[i]) continue;
    new_index[i] = kept;
    world->bodies[kept] = state.world->bodies[i];
    state.bodies[kept] = state.bodies[i];
    if (!state.deformations.empty()) state.deformations[kept] = state.deformations[i];
    if (state.is_in_space()) state.out_of_plane[kept] = state.out_of_plane[i];
    ++kept;
  }
  world->bodies.resize(kept);
  state.bodies.resize(kept);
  if (!state.deformations.empty()) state.deformations.resize(kept);
  if (state.is_in_space()) state.out_of_plane.resize(kept);
  const auto reconnect = [&](auto& connections) {
    std::erase_if(connections, [&](const auto& c) { return removed[c.a] || removed[c.b]; });
    for (auto& c : connections) {
      c.a = new_index[c.a];
      c.b = new_index[c.b];
    }
  };
  reconnect(world->links);
  reconnect(world->joints);
  reconnect(world->springs);
  std::erase_if(world->triangles, [&](const Triangle& triangle) {
    return std::ranges::any_of(triangle.nodes, [&](int node) { return removed[node]; });
  });
  for (Triangle& triangle : world->triangles)
    for (int& node : triangle.nodes) node = new_index[node];
  state.world = std::move(world);
}

void remove_expired(State& state, double time) {
  const auto expired = [&](const Object& object) { return object.remove_at <= time * (1 + 1e-9); };
  if (std::ranges::none_of(state.world->objects, expired)) return;
  auto world = std::make_shared<World>(*state.world);
  std::vector<bool> removed;
  for (const Body& body : world->bodies) removed.push_back(expired(world->objects[body.object]));
  const auto has_gone = [&](const auto& tie) { return expired(world->objects[tie.object]); };
  std::erase_if(world->links, has_gone);
  std::erase_if(world->joints, has_gone);
  for (Object& object : world->objects)
    if (expired(object)) object.remove_at = infinity;
  state.world = std::move(world);
  remove_bodies(state, removed);
}

void add_body(State& state, Form form, Shape shape, double mass, Vec2 position) {
  constexpr double usual_friction = 0.6;
  auto world = std::make_shared<World>(*state.world);
  const int id =
      std::max(world->ids_given, world->bodies.empty() ? 0 : world->bodies.back().id + 1);
  const double inertia = mass * shape.inertia_per_mass;
  world->bodies.push_back({form, id, count(world->objects), mass, inertia, usual_friction, 0,
                           std::make_shared<const Shape>(std::move(shape))});
  world->objects.emplace_back().type = form == Form::disc ? "disc" : "box";
  state.world = std::move(world);
  state.bodies.push_back({position, 0, {}});
  if (!state.deformations.empty()) state.deformations.emplace_back();
}

}  // namespace sweeplab
