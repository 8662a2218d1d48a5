#include "scene/objects/build.hpp"

#include <map>

#include "base/cancel.hpp"
#include "base/text.hpp"
#include "physics/problem/problem.hpp"
#include "physics/world/lines.hpp"
#include "scene/fields.hpp"
#include "scene/objects/kept_state.hpp"
#include "scene/objects/object_types.hpp"

namespace sweeplab {
namespace {

ExplicitSystem read_matrix(const Section& matrix) {
  const int n = count(matrix["A"].items);
  ExplicitSystem system;
  for (const Value& row : matrix["A"].items) {
    if (count(row.items) != n)
      refuse(row, fmt::format("A has {}, but this one has {}; make A square", counted(n, "row"),
                              counted(count(row.items), "number")));
    auto& entries = system.rows.emplace_back();
    for (int j = 0; j < n; ++j)
      if (row.items[j].number != 0) entries.push_back({j, row.items[j].number});
    give_way(n);
  }
  for (const Value& value : matrix["b"].items) system.b.push_back(value.number);
  if (count(system.b) != n)
    matrix.refuse("b", fmt::format("A has {}, but b has {}; give one for each row",
                                   counted(n, "row"), counted(count(system.b), "number")));
  system.equality.resize(n);
  for (const Value& index : matrix["equality"].items) {
    if (index.number >= n)
      refuse(index, fmt::format("there is no row {}; use 0 to {}", index.number, n - 1));
    system.equality[static_cast<int>(index.number)] = true;
  }
  return system;
}

std::vector<double> column_masses(const Section& column) {
  std::vector<double> masses;
  if (!column.has("masses")) {
    masses.assign(column.integer("boxes"), column.number("mass"));
    if (column.has("top_mass")) masses.back() = column.number("top_mass");
    return masses;
  }
  for (const Value& mass : column["masses"].items) masses.push_back(mass.number);
  const bool other_count = column.has("boxes") && column.integer("boxes") != count(masses);
  for (const char* key : {"boxes", "mass", "top_mass"})
    if (key == std::string_view("boxes") ? other_count : column.has(key))
      column.refuse(key, "\"masses\" already settles this; keep only one of them");
  return masses;
}

void build_column(Builder& builder, const Section& scene) {
  const Section column = scene.section("column");
  const Vec3 gravity = gravity_of(scene);
  if (gravity.x != 0)
    scene.refuse(
        "gravity",
        "a column moves only up and down; make gravity vertical, or use a \"stack\" object");
  const std::vector<double> masses = column_masses(column);
  World& world = builder.world;
  world.content = column.text("model") == "load" ? Content::load_column : Content::delassus_column;
  world.objects.emplace_back().type = "column";
  if (column.has("shelf") && world.moves())
    world.shelf = count(masses) - 1 + column.number("shelf");
  builder.add_point(Form::ground, 0, {});
  const auto box = std::make_shared<const Shape>(polygon_shape(rectangle({1, 1})));
  ExplicitSystem loads;
  for (int j = 0; j < count(masses); ++j) {
    const int body = builder.add_shape(box, masses[j], {{0, j + 0.5}, 0, {}});
    world.bodies[body].inertia = 0;

    // Contact j carries the contact above it and one box: c_j − c_{j+1} = m_j g.
    loads.rows.push_back({{j, 1}});
    if (j + 1 < count(masses)) loads.rows.back().push_back({j + 1, -1});
    loads.b.push_back(masses[j] * -gravity.y);
    loads.equality.push_back(false);
  }
  if (!world.moves()) world.problem = std::make_shared<const Problem>(loads);
}

/// Counts what the objects would expand into, before any of it is allocated.
void check_totals(const std::vector<Section>& objects) {
  Demand total;
  for (const Section& object : objects) {
    const Demand demand = type_of(object).demand(object);
    total = {total.shapes + demand.shapes, total.particles + demand.particles,
             total.polygon_work + demand.polygon_work, total.grounds + demand.grounds};
    if (total.grounds > max_shapes)
      refuse(object.value(),
             fmt::format("a scene may have at most {} grounds; use fewer", max_shapes));
    if (total.shapes > max_shapes || total.particles > max_particles)
      refuse(
          object.value(),
          fmt::format(
              "this takes the scene past the limits of {} shapes and {} links or nodes; use fewer",
              max_shapes, max_particles));
    if (total.polygon_work > 20 * square(max_polygon_points))
      refuse(object.value(), "the scene has too many shapes this detailed; use fewer points");
  }
}

void list_objects(Builder& builder, const std::vector<Section>& objects) {
  World& world = builder.world;
  std::map<std::string, int> groups;
  for (const Section& object : objects) {
    const std::string& name = object.text("name");
    if (!name.empty() && !builder.names.add(name, count(world.objects)))
      object.refuse("name", "another object has this name; choose a new one");
    world.objects.push_back(
        {object.text("type"), name, type_of(object).weave, parse_colour(object.text("color")),
         object.has("affine_stiffness") ? std::optional(object.number("affine_stiffness"))
                                        : std::nullopt,
         object.has("remove_at") ? object.number("remove_at") : infinity});
    if (const std::string group = folded(object.text("group")); !group.empty())
      world.objects.back().group = groups.try_emplace(group, count(groups)).first->second;
  }
}

void give_points_their_spacing(World& world) {
  constexpr double of_lone_point = 1;
  std::vector<double> shortest(world.bodies.size(), infinity);
  const auto measure = [&](const auto& tie) {
    for (const int end : {tie.a, tie.b})
      if (tie.length > 0) shortest[end] = std::min(shortest[end], tie.length);
  };
  std::ranges::for_each(world.links, measure);
  std::ranges::for_each(world.springs, measure);
  for (int i = 0; i < count(shortest); ++i)
    if (world.bodies[i].is_point())
      world.bodies[i].spacing = std::isfinite(shortest[i]) ? shortest[i] : of_lone_point;
}

void build_objects(Builder& builder, const std::vector<Section>& objects) {
  check_totals(objects);
  list_objects(builder, objects);
  // An object may name one that is listed after it.
  for (const bool naming : {false, true})
    for (int i = 0; i < count(objects); ++i) {
      const ObjectType& type = type_of(objects[i]);
      if (type.names_others != naming) continue;
      builder.begin_object(objects[i], i);
      const int first = count(builder.states);
      type.expand(builder, objects[i]);
      apply_kept_state(builder, objects[i], first);
    }
  const auto put_in_order = [](auto& ties) {
    std::ranges::stable_sort(ties, {}, [](const auto& tie) { return tie.object; });
    for (int i = 0; i < count(ties); ++i) ties[i].id = i;
  };
  put_in_order(builder.world.links);
  put_in_order(builder.world.joints);
  give_points_their_spacing(builder.world);
}

}  // namespace

Vec3 gravity_of(const Section& scene) {
  return scene["gravity"].is(Value::Kind::list) ? scene.vector("gravity")
                                                : Vec3{0, -scene.number("gravity"), 0};
}

State build_world(const Section& scene, const Document::Folder& folder) {
  std::vector<std::string> given;
  for (const Value& member : scene.value().items)
    if (member.key == "matrix" || member.key == "column" || member.key == "objects")
      given.push_back(member.key);
  if (given.empty())
    refuse(scene.value(), R"(there is nothing to simulate; add "matrix", "column" or "objects")");
  if (given.size() > 1)
    scene.refuse(
        given[1],
        fmt::format(
            R"(the scene has "{}" too; keep exactly one of "matrix", "column" and "objects")",
            given[0]));

  Builder builder;
  builder.folder = folder;
  builder.world.dimensions = scene.integer("dimensions");
  if (builder.world.is_in_space() && !scene.has("objects"))
    scene.refuse(
        "dimensions",
        fmt::format(R"(a {} has no third dimension; remove this, or use "objects")", given[0]));
  if (scene.has("matrix")) {
    builder.world.content = Content::matrix;
    builder.world.problem = std::make_shared<const Problem>(read_matrix(scene.section("matrix")));
  } else if (scene.has("column")) {
    build_column(builder, scene);
  } else {
    build_objects(builder, scene.sections("objects"));
  }
  State start{std::make_shared<const World>(std::move(builder.world)), std::move(builder.states)};
  for (int i = 0; i < count(builder.states_in_space); ++i)
    start.set_body(i, builder.states_in_space[i]);
  lay_points_on_lines(start);
  return start;
}

}  // namespace sweeplab
