#include "lab/sandbox/picking.hpp"

#include "physics/constraints/constraint.hpp"
#include "physics/world/grab.hpp"

namespace sweeplab {
namespace {

double distance_to_outline(const Polygon& outline, Vec2 point) {
  double least = infinity;
  for (int k = 0; k < count(outline); ++k)
    least = std::min(
        least,
        nearest_on_edge(point, outline[k], outline[next_around(k, count(outline))]).distance());
  return least;
}

Vec2 pin_of(const State& state, const Joint& joint) {
  return joint.constraint->place({state, joint.a, joint.b});
}

Polygon line_of(const State& state, const Link& link) {
  return {state.to_world(link.a, in_plane(link.anchor_a)),
          state.to_world(link.b, in_plane(link.anchor_b))};
}

/// Null if none is within reach.
template <class Item>
const Item* nearest_of(const std::vector<Item>& items, double reach, const auto& distance_of) {
  const auto nearest = std::ranges::min_element(items, {}, distance_of);
  return nearest != items.end() && distance_of(*nearest) <= reach ? &*nearest : nullptr;
}

}  // namespace

const Joint* joint_at(const State& state, Vec2 point, double reach) {
  return nearest_of(state.world->joints, reach,
                    [&](const Joint& joint) { return length(pin_of(state, joint) - point); });
}

const Link* link_at(const State& state, Vec2 point, double reach) {
  return nearest_of(state.world->links, reach, [&](const Link& link) {
    return distance_to_outline(line_of(state, link), point);
  });
}

std::vector<int> bodies_near(const State& state, Vec2 point, double reach) {
  std::vector<std::pair<double, int>> found;  // Each with its rank.
  for (int i = count(state.bodies) - 1; i >= 0; --i) {
    const Body& body = state.world->bodies[i];
    const double distance = length(point - state.bodies[i].position);
    if (body.form == Form::ground || distance > 2 * body.radius() + reach) continue;
    if (!body.shape) {
      found.emplace_back(distance - 2 * reach, i);
      continue;
    }
    const Polygon outline = state.outline_of(i);
    const double outside = contains(outline, point) ? 0 : distance_to_outline(outline, point);
    if (outside <= reach) found.emplace_back(outside, i);
  }
  std::ranges::stable_sort(found, {}, &std::pair<double, int>::first);
  std::vector<int> bodies;
  std::ranges::transform(found, std::back_inserter(bodies), &std::pair<double, int>::second);
  return bodies;
}

std::optional<int> object_at(const State& state, Vec2 point, double reach) {
  const World& world = *state.world;
  if (const Joint* joint = joint_at(state, point, reach)) return joint->object;
  if (const std::vector<int> bodies = bodies_near(state, point, 0); !bodies.empty())
    return world.bodies[bodies[0]].object;
  if (const Link* link = link_at(state, point, reach)) return link->object;
  if (const std::vector<int> bodies = bodies_near(state, point, reach); !bodies.empty())
    return world.bodies[bodies[0]].object;
  if (const std::optional<int> node = body_at(state, point, reach))
    return world.bodies[*node].object;
  // A lattice is picked anywhere in a cell, since its braces come within a quarter of a side.
  for (const Spring& spring : world.springs)
    if (distance_to_outline(line_of(state, spring.as_link()), point) <=
        (spring.solid ? reach : std::max(reach, spring.length / 6)))
      return world.bodies[spring.a].object;
  for (int i = 0; i < count(world.bodies); ++i)
    if (world.bodies[i].form == Form::ground &&
        std::abs(state.half_plane_of(i).height_of(point) + reach / 2) <= 1.5 * reach)
      return world.bodies[i].object;
  return std::nullopt;
}

Selection objects_within(const State& state, const Bounds& bounds) {
  const World& world = *state.world;
  std::vector<Bounds> extents(world.objects.size());
  for (int i = 0; i < count(world.bodies); ++i)
    if (world.bodies[i].form != Form::ground)
      extents[world.bodies[i].object].include(bounds_of(
          world.bodies[i].shape ? state.outline_of(i) : Polygon{state.bodies[i].position}));
  for (const Link& link : world.links)
    extents[link.object].include(bounds_of(line_of(state, link)));
  for (const Joint& joint : world.joints) extents[joint.object].include(pin_of(state, joint));
  Selection inside;
  for (int i = 0; i < count(extents); ++i)
    if (!extents[i].empty() && bounds.contains(extents[i].low) && bounds.contains(extents[i].high))
      inside.push_back(i);
  return inside;
}

std::vector<Polygon> tracing_of(const State& state, const Selection& selection,
                                double ground_reach) {
  const World& world = *state.world;
  const std::vector<bool> chosen = as_marks(selection, count(world.objects));
  std::vector<Polygon> lines;
  for (int i = 0; i < count(world.bodies); ++i) {
    const Body& body = world.bodies[i];
    const Vec2 at = state.bodies[i].position;
    if (!chosen[body.object]) continue;
    if (body.shape) {
      Polygon& outline = lines.emplace_back(state.outline_of(i));
      outline.push_back(outline.front());
    } else if (body.form == Form::ground) {
      const Vec2 along = ground_reach * direction(state.bodies[i].angle);
      lines.push_back({at - along, at + along});
    } else {
      lines.push_back({at});
    }
  }
  for (const Link& link : world.links)
    if (chosen[link.object]) lines.push_back(line_of(state, link));
  for (const Joint& joint : world.joints)
    if (chosen[joint.object]) lines.push_back({pin_of(state, joint)});
  for (const Spring& spring : world.springs)
    if (spring.solid && chosen[world.bodies[spring.a].object])
      lines.push_back(line_of(state, spring.as_link()));
  for (const Triangle& triangle : world.triangles)
    for (int k = 0; k < 3; ++k)
      if (triangle.on_outline[k] && chosen[world.bodies[triangle.nodes[k]].object])
        lines.push_back({state.bodies[triangle.nodes[k]].position,
                         state.bodies[triangle.nodes[next_around(k, 3)]].position});
  return lines;
}

}  // namespace sweeplab
