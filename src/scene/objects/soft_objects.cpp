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
              std::vector<bool> pinned, std::span<const double> masses) {
  for (const Value& index : object["pinned"].items) pinned[node_index(index, count(places))] = true;
  const Value& velocity = object["velocity"];
  const bool one_each = velocity.items[0].is(Value::Kind::list);
  if (one_each && velocity.items.size() != places.size())
    refuse(velocity,
           fmt::format("there are {} velocities for {}; give one [x, y] for all, or one for each",
                       velocity.items.size(), counted(count(places), "node")));
  const int first = count(builder.states);
  for (int i = 0; i < count(places); ++i)
    builder.add_point(Form::node, pinned[i] ? 0 : masses[i], places[i],
                      to_point(one_each ? velocity.items[i] : velocity));
  return first;
}

/// Like `pattern`, but between these two nodes, and at rest there.
Spring& add_spring(Builder& builder, int a, int b, Spring pattern) {
  pattern.a = a;
  pattern.b = b;
  pattern.length = length(builder.states[a].position - builder.states[b].position);
  return builder.world.springs.emplace_back(pattern);
}

Spring spring_of(const Section& object) {
  return {.stiffness = object.number("stiffness"), .damping = object.number("damping")};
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
  const int first = add_nodes(builder, object, places, std::vector<bool>(places.size()),
                              std::vector(places.size(), object.number("mass")));
  const Spring pattern = spring_of(object);
  const int first_spring = count(builder.world.springs);
  for (const Value& ends : object["springs"].items) {
    const int i = node_index(ends.items[0], count(places));
    const int j = node_index(ends.items[1], count(places));
    if (add_spring(builder, first + i, first + j, pattern).length < 1e-12)
      refuse(ends,
             fmt::format(
                 "the spring from node {} to node {} has zero length; join two different places", i,
                 j));
  }
  mark_bracing(std::span(builder.world.springs).subspan(first_spring), builder.states);
}

/// The nodes of a lattice or a solid, row by row from the bottom left.
struct NodeGrid {
  explicit NodeGrid(const Section& object)
      : across(static_cast<int>(object.point("cells").x)),
        up(static_cast<int>(object.point("cells").y)) {
    const Vec2 size = object.point("size");
    const Mat2 turn = rotation(to_radians(object.number("angle")));
    const std::string& side = object.text("pinned");
    for (int j = 0; j <= up; ++j)
      for (int i = 0; i <= across; ++i) {
        places.push_back(
            object.point("position") +
            turn * Vec2{size.x * (i - across / 2.0) / across, size.y * (j - up / 2.0) / up});
        pinned.push_back((side == "left" && i == 0) || (side == "right" && i == across) ||
                         (side == "bottom" && j == 0) || (side == "top" && j == up));
      }
  }
  int node(int i, int j) const { return j * (across + 1) + i; }

  int across;
  int up;
  Polygon places;
  std::vector<bool> pinned;
};

void add_lattice(Builder& builder, const Section& object) {
  const NodeGrid grid(object);
  const int across = grid.across;
  const int up = grid.up;
  const int first = add_nodes(builder, object, grid.places, grid.pinned,
                              std::vector(grid.places.size(), object.number("mass")));
  const Spring pattern = spring_of(object);
  const auto join = [&](int i, int j, int k, int l, bool on_outline) {
    Spring& spring = add_spring(builder, first + grid.node(i, j), first + grid.node(k, l), pattern);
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

// The diagonals alternate, so that the mesh leans neither way.
std::vector<Triangle> triangles_of(const NodeGrid& grid) {
  std::vector<Triangle> triangles;
  for (int j = 0; j < grid.up; ++j)
    for (int i = 0; i < grid.across; ++i) {
      const std::array corners{grid.node(i, j), grid.node(i + 1, j), grid.node(i + 1, j + 1),
                               grid.node(i, j + 1)};
      const std::array outside{j == 0, i + 1 == grid.across, j + 1 == grid.up, i == 0};
      for (int k = (i + j) % 2; k < 4; k += 2)
        triangles.push_back({{corners[k], corners[(k + 1) % 4], corners[(k + 2) % 4]},
                             {outside[k], outside[(k + 1) % 4], false}});
    }
  return triangles;
}

void add_solid(Builder& builder, const Section& object) {
  const double young = object.number("young");
  const double poisson = object.number("poisson");
  const NodeGrid grid(object);
  std::vector<Triangle> triangles = triangles_of(grid);
  std::vector<double> masses(grid.places.size());
  for (Triangle& triangle : triangles) {
    const auto [a, b, c] = triangle.nodes;
    triangle.rest = {grid.places[b] - grid.places[a], grid.places[c] - grid.places[a]};
    triangle.mu = young / (2 * (1 + poisson));
    triangle.lambda = young * poisson / ((1 + poisson) * (1 - 2 * poisson));
    const double area = determinant(triangle.rest) / 2;
    if (area < 1e-24)
      object.refuse(
          "size",
          "its triangles would have no area; make it larger, or bring it nearer the origin");
    for (const int node : triangle.nodes) masses[node] += object.number("density") * area / 3;
  }
  const int first = add_nodes(builder, object, grid.places, grid.pinned, masses);
  for (Triangle& triangle : triangles) {
    for (int& node : triangle.nodes) node += first;
    builder.world.triangles.push_back(triangle);
  }
}

Demand demand_of_grid(const Section& object) {
  return {.particles = (object.point("cells").x + 1) * (object.point("cells").y + 1)};
}

// clang-format off
using namespace fields;

Field stiffness() {
  return field("stiffness", number(0, 1e15), "1000", "stiffness k", "N/m",
               "Of each spring.", {1, 1e7, true});
}
Field spring_damping() {
  return field("damping", number(0), "0", "damping η", "N s/m", "Of each spring.", {0, 50});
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
      stiffness(), spring_damping(),
      mass("Of each node."),
      field("pinned", indices(), "[]", "pinned", "", "Indices of nodes that never move."),
      node_velocity(), kept_state()};
}

Fields grid_fields(const Fields& material) {
  Fields own{
      field("cells", pair(whole(1, max_particles)), "[4, 4]", "cells", "",
            "Across and up.", {1, 30}),
      size("Of the whole block."),
      position("Of its centre."),
      angle()};
  own.insert(own.end(), material.begin(), material.end());
  own.insert(own.end(), {
      field("pinned", either(choice({"left", "right", "top", "bottom"}), indices()), "[]", "pinned",
            "", "A side, or indices counted row by row from the bottom left."),
      node_velocity(), kept_state()});
  return own;
}

Fields lattice_fields() { return grid_fields({stiffness(), spring_damping(), mass("Of each node.")}); }

Fields solid_fields() {
  return grid_fields({
      field("young", positive(1e15), "1e5", "Young's modulus", "Pa", "How stiff it is.", {100, 1e8, true}),
      field("poisson", number(0, 0.4999), "0.4", "Poisson's ratio ν", "",
            "How much it narrows as it stretches. At a half, it would keep its area.", {0, 0.49}),
      field("density", positive(), "1000", "density", "kg/m³", "It is 1 m thick.", {1, 1e4, true})});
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

const ObjectType objects::lattice{.name = "lattice",
                                  .fields = lattice_fields,
                                  .expand = add_lattice,
                                  .demand = demand_of_grid,
                                  .weave = Weave::grid};

const ObjectType objects::solid{.name = "solid",
                                .fields = solid_fields,
                                .expand = add_solid,
                                .demand = demand_of_grid,
                                .weave = Weave::grid};

}  // namespace sweeplab
