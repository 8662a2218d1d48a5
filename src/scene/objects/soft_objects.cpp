#include "base/text.hpp"
#include "physics/geometry/spatial_hash.hpp"
#include "scene/objects/object_fields.hpp"
#include "scene/objects/object_types.hpp"

namespace sweeplab {
namespace {

int node_index(const Value& value, int nodes) {
  if (value.number >= nodes)
    refuse(value, fmt::format("there is no node {}; use 0 to {}", value.number, nodes - 1));
  return static_cast<int>(value.number);
}

/// Returns the first node's body.
int add_nodes(Builder& builder, const Section& object, const Polygon& places,
              std::vector<bool> pinned) {
  for (const Value& index : object["pinned"].items) pinned[node_index(index, count(places))] = true;
  const Value& velocity = object["velocity"];
  const bool one_each = velocity.items[0].is(Value::Kind::list);
  if (one_each && velocity.items.size() != places.size())
    refuse(velocity,
           fmt::format("there are {} velocities for {}; give one [x, y] for all, or one for each",
                       velocity.items.size(), counted(count(places), "node")));
  const int first = count(builder.states);
  for (int i = 0; i < count(places); ++i)
    builder.add_point(Form::node, pinned[i] ? 0 : object.number("mass"), places[i],
                      to_point(one_each ? velocity.items[i] : velocity));
  return first;
}

Spring& add_spring(Builder& builder, int a, int b, double stiffness) {
  return builder.world.springs.emplace_back(
      Spring{a, b, length(builder.states[a].position - builder.states[b].position), stiffness});
}

/// Marks the springs that cross another, or run through a node, at rest.
void mark_bracing(std::span<Spring> springs, const std::vector<BodyState>& states) {
  std::vector<Bounds> boxes;
  for (const Spring& s : springs)
    boxes.push_back(
        bounds_of(std::array{states[s.a].position, states[s.b].position}).grown(1e-9 * s.length));
  SpatialHash hash;
  hash.build(boxes);
  std::vector<std::pair<int, int>> pairs;
  hash.find_pairs(pairs);
  const auto runs_through = [&](const Spring& s, int node) {
    const Nearest nearest =
        nearest_on_edge(states[node].position, states[s.a].position, states[s.b].position);
    return nearest.t > 0 && nearest.t < 1 && nearest.distance() < 1e-6 * s.length;
  };
  for (const auto& [i, j] : pairs) {
    Spring& s = springs[i];
    Spring& t = springs[j];
    const bool cross = segments_cross(states[s.a].position, states[s.b].position,
                                      states[t.a].position, states[t.b].position, 1e-9 * s.length);
    s.bracing = s.bracing || cross || runs_through(s, t.a) || runs_through(s, t.b);
    t.bracing = t.bracing || cross || runs_through(t, s.a) || runs_through(t, s.b);
  }
}

void add_springs(Builder& builder, const Section& object) {
  Polygon places;
  for (const Value& node : object["nodes"].items) places.push_back(to_point(node));
  const int first = add_nodes(builder, object, places, std::vector<bool>(places.size()));
  const int first_spring = count(builder.world.springs);
  for (const Value& ends : object["springs"].items) {
    const int i = node_index(ends.items[0], count(places));
    const int j = node_index(ends.items[1], count(places));
    if (add_spring(builder, first + i, first + j, object.number("stiffness")).length < 1e-12)
      refuse(ends,
             fmt::format(
                 "the spring from node {} to node {} has zero length; join two different places", i,
                 j));
  }
  mark_bracing(std::span(builder.world.springs).subspan(first_spring), builder.states);
}

void add_lattice(Builder& builder, const Section& object) {
  const int across = static_cast<int>(object.point("cells").x);
  const int up = static_cast<int>(object.point("cells").y);
  const Vec2 size = object.point("size");
  const Mat2 turn = rotation(to_radians(object.number("angle")));
  const std::string& side = object.text("pinned");
  Polygon places;
  std::vector<bool> pinned;
  for (int j = 0; j <= up; ++j)
    for (int i = 0; i <= across; ++i) {
      places.push_back(object.point("position") + turn * Vec2{size.x * (i - across / 2.0) / across,
                                                              size.y * (j - up / 2.0) / up});
      pinned.push_back((side == "left" && i == 0) || (side == "right" && i == across) ||
                       (side == "bottom" && j == 0) || (side == "top" && j == up));
    }

  const int first = add_nodes(builder, object, places, pinned);
  const double stiffness = object.number("stiffness");
  const auto join = [&](int i, int j, int k, int l, bool on_outline) {
    Spring& spring =
        add_spring(builder, first + j * (across + 1) + i, first + l * (across + 1) + k, stiffness);
    if (spring.length < 1e-12)
      object.refuse(
          "size",
          "its springs would have zero length; make it larger, or bring it nearer the origin");
    spring.solid = on_outline;
  };
  for (int j = 0; j <= up; ++j)
    for (int i = 0; i <= across; ++i) {
      if (i < across) join(i, j, i + 1, j, j == 0 || j == up);
      if (j < up) join(i, j, i, j + 1, i == 0 || i == across);
      if (i == across || j == up) continue;
      join(i, j, i + 1, j + 1, false);
      join(i + 1, j, i, j + 1, false);
    }
}

// clang-format off
using namespace fields;

Field stiffness() {
  return field("stiffness", number(0, 1e15), "1000", "stiffness k", "N/m",
               "Of each spring.", {1, 1e7, true});
}
Field node_velocity() {
  return field("velocity", either(pair(), list(pair(), 1, max_particles)), "[0, 0]", "velocity",
               "m/s", "One for all the nodes, or one for each.", {-10, 10});
}
Rule indices() { return list(whole(0, max_particles), 0, max_particles); }

Fields springs_fields() {
  return {
      field("nodes", list(pair(), 1, max_particles), required, "nodes", "m",
            "The nodes' positions, as [x, y] pairs."),
      field("springs", list(pair(whole(0, max_particles)), 0, max_list_items), "[]", "springs",
            "", "Pairs of node indices; each starts at its rest length."),
      stiffness(),
      mass("Of each node."),
      field("pinned", indices(), "[]", "pinned", "", "Indices of nodes that never move."),
      node_velocity()};
}

Fields lattice_fields() {
  return {
      field("cells", pair(whole(1, max_particles)), "[4, 4]", "cells", "",
            "Across and up.", {1, 30}),
      size("Of the whole block."),
      position("Of its centre."),
      angle(),
      stiffness(),
      mass("Of each node."),
      field("pinned", either(choice({"left", "right", "top", "bottom"}), indices()), "[]", "pinned",
            "", "A side, or indices counted row by row from the bottom left."),
      node_velocity()};
}
// clang-format on

}  // namespace

const ObjectType objects::springs{
    .name = "springs",
    .fields = springs_fields,
    .expand = add_springs,
    .demand =
        [](const Section& object) {
          return Demand{.particles = 1.0 * count(object["nodes"].items)};
        },
    .weave = Weave::web};

const ObjectType objects::lattice{
    .name = "lattice",
    .fields = lattice_fields,
    .expand = add_lattice,
    .demand =
        [](const Section& object) {
          return Demand{.particles = (object.point("cells").x + 1) * (object.point("cells").y + 1)};
        },
    .weave = Weave::grid};

}  // namespace sweeplab
