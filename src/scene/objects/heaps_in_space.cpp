#include "base/random.hpp"
#include "scene/objects/object_fields.hpp"
#include "scene/objects/object_types.hpp"
#include "scene/objects/single_shape.hpp"

namespace sweeplab {

// Stacks, pyramids and piles in three dimensions.

namespace {

std::shared_ptr<const Shape3> shape_of(std::vector<Part> parts) {
  return std::make_shared<const Shape3>(std::move(parts));
}

std::shared_ptr<const Shape3> cuboid(const Vec3& size) {
  return shape_of({hull_part(box_hull(size))});
}

/// Adds a body at rest. `place` is in the object's own frame.
void add_to_heap(Builder& builder, const Section& object,
                 const std::shared_ptr<const Shape3>& shape, double mass, const Vec3& place,
                 const Quaternion& own_turn = {}) {
  const Quaternion turn = turn_of(object);
  builder.add_shape(shape, mass, {object.vector("position") + turn * place, turn * own_turn, {}});
}

void add_stack_in_space(Builder& builder, const Section& object) {
  const int boxes = object.integer("boxes");
  const Vec3 size = object.vector("size");
  const auto shape = cuboid(size);
  for (int i = 0; i < boxes; ++i)
    add_to_heap(builder, object, shape,
                object.number(i == boxes - 1 && object.has("top_mass") ? "top_mass" : "mass"),
                {(i % 2 == 0 ? 1 : -1) * object.number("offset"), (i + 0.5) * size.y, 0});
}

void add_pyramid_in_space(Builder& builder, const Section& object) {
  const int base = object.integer("base");
  const Vec3 size = object.vector("size");
  const auto shape = cuboid(size);
  for (int layer = 0; layer < base; ++layer) {
    const int wide = base - layer;
    const int deep = object.flag("square") ? wide : 1;
    for (int k = 0; k < deep; ++k)
      for (int i = 0; i < wide; ++i)
        add_to_heap(builder, object, shape, object.number("mass"),
                    {(i - (wide - 1) / 2.0) * size.x, (layer + 0.5) * size.y,
                     (k - (deep - 1) / 2.0) * size.z});
  }
}

std::shared_ptr<const Shape3> shape_for_pile(const std::string& kind, const Vec3& size) {
  const double least = std::min({size.x, size.y, size.z});
  // From one corner to another, as shares of the width and the height.
  const auto bar = [&](Vec2 low, Vec2 high) {
    const Vec2 middle = (low + high) / 2;
    return hull_part(box_hull({(high.x - low.x) * size.x, (high.y - low.y) * size.y, 0.4 * size.z}))
        .placed({middle.x * size.x, middle.y * size.y, 0}, {});
  };
  const auto rod = [&](int axis, double radius) {
    const Vec3 end = (size[axis] / 2 - radius) * world_axes[axis];
    return Part{nullptr, {-end, end}, radius};
  };
  if (kind == "sphere") return shape_of({sphere_part(least / 2)});
  if (kind == "capsule") return shape_of({rod(1, least / 4)});
  if (kind == "L") return shape_of({bar({0, 0}, {1, 0.4}), bar({0, 0.4}, {0.4, 1})});
  if (kind == "U")
    return shape_of({bar({0.3, 0}, {0.7, 0.35}), bar({0, 0}, {0.3, 1}), bar({0.7, 0}, {1, 1})});
  if (kind == "star") return shape_of({rod(0, least / 8), rod(1, least / 8), rod(2, least / 8)});
  return cuboid(size);
}

void add_pile_in_space(Builder& builder, const Section& object) {
  const Value& given = object["size"];
  const Vec3 size =
      given.items.empty() ? Vec3{given.number, given.number, given.number} : to_vector(given);
  std::vector<std::shared_ptr<const Shape3>> shapes;
  const Value& kinds = object["shapes"];
  double cell = 0;  // In which a body can face any way without touching its neighbours.
  for (const Value& kind : kinds.items.empty() ? std::span(&kinds, 1) : kinds.items)
    cell = std::max(cell, 2.2 * shapes.emplace_back(shape_for_pile(kind.text, size))->radius);

  const int bodies = object.integer("count");
  int usual = 2;  // The bin is then about as high as it is wide.
  while (usual * usual * usual < bodies) ++usual;
  const double width = object.has("width") ? object.number("width") : cell * usual;
  const int across = std::min(places_across_bin(object, width, cell), 1000);
  Random random(static_cast<std::uint64_t>(object.number("seed")));
  const auto in_cell = [&](int place) {
    return (place + 0.5) * width / across - width / 2 + random.uniform(-0.03, 0.03) * cell;
  };
  for (int i = 0; i < bodies; ++i) {
    const int layer = i / (across * across);
    const auto& shape = shapes[random.below(count(shapes))];
    const Vec3 place{in_cell(i % across), (layer + 0.6) * cell, in_cell(i / across % across)};
    const Vec3 turn{random.uniform(-pi, pi), random.uniform(-pi, pi), random.uniform(-pi, pi)};
    add_to_heap(builder, object, shape, object.number("mass"), place, turn_by(turn));
  }

  const double height = cell * (std::ceil(static_cast<double>(bodies) / (across * across)) + 1);
  const double outer = width + 2 * cell;
  add_to_heap(builder, object, cuboid({outer, cell, outer}), 0, {0, -cell / 2, 0});
  builder.world.objects[builder.current_object()].bin = {{-width / 2, cell / 2, -width / 2},
                                                         {width / 2, cell / 2 + height, width / 2}};
  for (const double side : {-0.5, 0.5}) {
    add_to_heap(builder, object, cuboid({cell, height, outer}), 0,
                {side * (width + cell), height / 2, 0});
    add_to_heap(builder, object, cuboid({outer, height, cell}), 0,
                {0, height / 2, side * (width + cell)});
  }
}

// clang-format off
using namespace fields;

Field turn_of_heap() { return turn("Turns all of it about its position."); }

Fields fields_of_stack_in_space() {
  return {boxes_in_stack(), size("Of each box.", 3), mass("Of each box."), top_mass(),
          position("Of the middle of its foot.", 3), turn_of_heap(), stack_offset()};
}

Fields fields_of_pyramid_in_space() {
  return {field("base", whole(1, 315), "5", "base N", "", "Boxes along the bottom layer.", {1, 12}),
          field("square", flag(), "false", "square", "", "Each layer is a square, and not one box thick."),
          size("Of each box.", 3), mass("Of each box."),
          position("Of the middle of its foot.", 3), turn_of_heap()};
}

Fields fields_of_pile_in_space() {
  const Rule kind = choice({"box", "sphere", "capsule", "L", "U", "star"});
  return {pile_count(),
          field("shapes", either(kind, list(kind, 1, 100)), R"(["box", "L", "U"])", "shapes", "",
                "The shapes to draw from at random."),
          field("size", either(positive(), triple(positive())), "0.5", "size", "m",
                "Of each body: one number, or one for each axis.", {0.1, 2}),
          bin_width(), pile_seed(), mass("Of each body."),
          position("Of the middle of the bin's floor.", 3), turn_of_heap()};
}
// clang-format on

Demand demand_of_pyramid_in_space(const Section& object) {
  const double base = object.number("base");
  return {.shapes = base * (base + 1) * (object.flag("square") ? (2 * base + 1) / 6 : 0.5)};
}

}  // namespace

const ObjectType objects_in_space::stack{
    "stack", fields_of_stack_in_space, add_stack_in_space,
    [](const Section& object) { return Demand{.shapes = object.number("boxes")}; }, "boxes"};
const ObjectType objects_in_space::pyramid{"pyramid", fields_of_pyramid_in_space,
                                           add_pyramid_in_space, demand_of_pyramid_in_space,
                                           "base"};
const ObjectType objects_in_space::pile{
    "pile", fields_of_pile_in_space, add_pile_in_space,
    [](const Section& object) { return Demand{.shapes = object.number("count")}; }, "count"};

}  // namespace sweeplab
