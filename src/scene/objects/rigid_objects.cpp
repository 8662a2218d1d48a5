#include "base/random.hpp"
#include "base/text.hpp"
#include "scene/objects/object_fields.hpp"
#include "scene/objects/object_types.hpp"
#include "scene/objects/single_shape.hpp"

namespace sweeplab {
namespace {

std::shared_ptr<const Shape> shared(Shape shape) {
  return std::make_shared<const Shape>(std::move(shape));
}

std::shared_ptr<const Shape> box_shape(Vec2 size) { return shared(polygon_shape(rectangle(size))); }

/// Moves an anticlockwise outline so that its centroid is the origin, and returns the centroid.
Vec2 centre(Polygon& outline) {
  const Vec2 first = outline[0];
  for (Vec2& p : outline) p -= first;
  const Moments moments = moments_of(outline);
  const Vec2 centroid = moments.first / moments.area;
  for (Vec2& p : outline) p -= centroid;
  return first + centroid;
}

/// Adds a box, disc or polygon whose centroid is at `centroid` from its "position".
void add_single(Builder& builder, const Section& object, const std::shared_ptr<const Shape>& shape,
                Vec2 centroid = {}) {
  const double angle = to_radians(object.number("angle"));
  const Twist velocity{object.point("velocity"), to_radians(object.number("spin"))};
  const Twist load{object.point("force"), object.number("torque")};
  const double mass = mass_of_single(object, shape->area, velocity, load);
  const int body = builder.add_shape(
      shape, mass, {object.point("position") + rotation(angle) * centroid, angle, velocity});
  builder.world.bodies[body].load = load;
  if (object.flag("kinematic")) builder.world.bodies[body].drive = velocity;
  builder.handles[builder.current_object()] = {body, -centroid};
}

std::shared_ptr<const Shape> pile_shape(const std::string& kind, Vec2 size) {
  if (kind == "disc") return shared(disc_shape(std::min(size.x, size.y) / 2));
  Polygon outline = rectangle({1, 1});
  if (kind == "L") outline = {{0, 0}, {1, 0}, {1, 0.4}, {0.4, 0.4}, {0.4, 1}, {0, 1}};
  if (kind == "U")
    outline = {{0, 0}, {1, 0}, {1, 1}, {0.7, 1}, {0.7, 0.35}, {0.3, 0.35}, {0.3, 1}, {0, 1}};
  if (kind == "star") {
    outline = regular_polygon(0.55, 10);
    for (int i = 1; i < 10; i += 2) outline[i] = 0.5 * outline[i];
  }
  for (Vec2& p : outline) p = {p.x * size.x, p.y * size.y};
  centre(outline);
  return shared(polygon_shape(std::move(outline)));
}

void add_ground(Builder& builder, const Section& object) {
  const int body = builder.add_point(Form::ground, 0, object.point("position"));
  builder.states[body].angle = to_radians(object.number("angle"));
  builder.handles[builder.current_object()] = {body, {}};
}

void add_box(Builder& builder, const Section& object) {
  add_single(builder, object, box_shape(object.point("size")));
}

void add_disc(Builder& builder, const Section& object) {
  add_single(builder, object, shared(disc_shape(object.number("radius"))));
}

void add_polygon(Builder& builder, const Section& object) {
  Polygon outline;
  for (const Value& point : object["points"].items)
    if (outline.empty() || outline.back() != to_point(point)) outline.push_back(to_point(point));
  if (outline.size() > 1 && outline.back() == outline.front()) outline.pop_back();
  if (const auto edges = self_crossing(outline))
    object.refuse("points", fmt::format("the edges that start at points {} and {} cross or touch; "
                                        "list the points in order around the outline",
                                        edges->first, edges->second));
  const Vec2 extent = bounds_of(outline).size();
  const double area = signed_area(outline);
  if (std::abs(area) <= 1e-10 * dot(extent, extent) || length(extent) < 1e-9)
    object.refuse("points", "this polygon has no area; give three points that are not in a line");
  if (area < 0) std::ranges::reverse(outline);
  const Vec2 centroid = centre(outline);
  Shape shape = polygon_shape(std::move(outline));
  if (shape.pieces.empty())
    object.refuse("points", "this polygon is too thin to cut into convex pieces; widen it");
  add_single(builder, object, shared(std::move(shape)), centroid);
}

/// Without the points at which it does not turn.
Polygon corners_of_line(const Section& object) {
  constexpr double least_bend = 1e-9;
  Polygon corners;
  for (const Value& item : object["points"].items) {
    const Vec2 point = to_point(item);
    if (!corners.empty() && length(point - corners.back()) < 1e-9) continue;
    if (corners.size() > 1) {
      const Vec2 before = unit(corners.back() - corners[corners.size() - 2]);
      const Vec2 after = unit(point - corners.back());
      if (length(after + before) < 0.01)
        refuse(item, "the line turns straight back on itself here; move this point to one side");
      if (length(after - before) < least_bend) corners.pop_back();
    }
    corners.push_back(point);
  }
  if (corners.size() < 2)
    object.refuse("points", "this line has no length; give two different points");
  return corners;
}

void add_polyline(Builder& builder, const Section& object) {
  Polygon corners = corners_of_line(object);
  const Vec2 middle = bounds_of(corners).centre();
  for (Vec2& corner : corners) corner -= middle;
  const double angle = to_radians(object.number("angle"));
  const int body =
      builder.add_shape(shared(line_shape(corners)), 0,
                        {object.point("position") + rotation(angle) * middle, angle, {}});
  builder.handles[builder.current_object()] = {body, -middle};
}

void add_stack(Builder& builder, const Section& object) {
  const int boxes = object.integer("boxes");
  const Vec2 size = object.point("size");
  const auto shape = box_shape(size);
  for (int i = 0; i < boxes; ++i) {
    const double mass =
        object.number(i == boxes - 1 && object.has("top_mass") ? "top_mass" : "mass");
    const Vec2 place{(i % 2 == 0 ? 1 : -1) * object.number("offset"), (i + 0.5) * size.y};
    builder.add_shape(shape, mass, {object.point("position") + place, 0, {}});
  }
}

void add_pyramid(Builder& builder, const Section& object) {
  const int base = object.integer("base");
  const Vec2 size = object.point("size");
  const auto shape = box_shape(size);
  for (int row = 0; row < base; ++row)
    for (int i = 0; i < base - row; ++i) {
      const Vec2 place{(i - (base - row - 1) / 2.0) * size.x, (row + 0.5) * size.y};
      builder.add_shape(shape, object.number("mass"), {object.point("position") + place, 0, {}});
    }
}

void add_pile(Builder& builder, const Section& object) {
  const Value& given = object["size"];
  const Vec2 size = given.items.empty() ? Vec2{given.number, given.number} : to_point(given);
  std::vector<std::shared_ptr<const Shape>> shapes;
  const Value& kinds = object["shapes"];
  for (const Value& kind : kinds.items.empty() ? std::span(&kinds, 1) : kinds.items)
    shapes.push_back(pile_shape(kind.text, size));

  // Each body gets a cell in which it can have any angle without touching its neighbours.
  double cell = 0;
  for (const auto& shape : shapes) cell = std::max(cell, 2.2 * shape->radius);
  const int bodies = object.integer("count");
  const double width =
      object.has("width") ? object.number("width") : cell * std::ceil(1.3 * std::sqrt(bodies));
  const int across = places_across_bin(object, width, cell);
  const Vec2 origin = object.point("position");
  Random random(static_cast<std::uint64_t>(object.number("seed")));
  for (int i = 0; i < bodies; ++i) {
    const int row = i / across;
    const auto& shape = shapes[random.below(count(shapes))];
    const Vec2 place{
        (i % across + 0.5) * width / across - width / 2 + random.uniform(-0.03, 0.03) * cell,
        (row + 0.6) * cell};
    builder.add_shape(shape, object.number("mass"), {origin + place, random.uniform(-pi, pi), {}});
  }

  const double height = cell * (std::ceil(static_cast<double>(bodies) / across) + 1);
  const double thickness = cell;
  builder.add_shape(box_shape({width + 2 * thickness, thickness}), 0,
                    {origin + Vec2{0, -thickness / 2}, 0, {}});
  for (const double side : {-0.5, 0.5})
    builder.add_shape(box_shape({thickness, height}), 0,
                      {origin + Vec2{side * (width + thickness), height / 2}, 0, {}});
}

// clang-format off
using namespace fields;

Fields ground_fields() {
  return {position("A point on its surface."), angle("Anticlockwise tilt; 0 is a level floor.")};
}

Fields shape_fields(Field outline) {
  return {
      std::move(outline),
      position("Of its centre; for a polygon, the origin of its points."),
      angle(),
      field("velocity", pair(), "[0, 0]", "velocity", "m/s", "Of its centre of mass.", {-10, 10}),
      field("spin", number(), "0", "spin", "°/s", "Anticlockwise.", {-720, 720}),
      mass("Give this or density."),
      field("density", positive(), automatic, "density", "kg/m²", "Give this or mass.", mass_range),
      static_flag(), kinematic_flag(),
field("force", pair(), "[0, 0]", "force", "N", "A constant push at its centre.", {-50, 50}),
      field("torque", number(), "0", "torque", "N·m", "Constant, and anticlockwise.", {-20, 20}),
      affine_stiffness()};
}

Fields stack_fields() {
  return {
      boxes_in_stack(),
size("Of each box."),
      mass("Of each box."),
      top_mass(),
      position("Of the middle of its foot."),
      stack_offset(),
      affine_stiffness(), kept_state()};
}

Fields pyramid_fields() {
  return {
      field("base", whole(1, 315), "5", "base N", "", "Boxes in the bottom row.", {1, 50}),
      size("Of each box."),
      mass("Of each box."),
      position("Of the middle of its foot."),
      affine_stiffness(), kept_state()};
}

Fields pile_fields() {
  const Rule kind = choice({"box", "disc", "L", "U", "star"});
  return {
      pile_count(),
      field("shapes", either(kind, list(kind, 1, 100)), R"(["box", "L", "U"])", "shapes", "",
            "The shapes to draw from at random."),
      field("size", either(positive(), pair(positive())), "0.5", "size", "m",
            "Of each body: one number, or a width and a height.", {0.1, 2}),
      bin_width(), pile_seed(),
      mass("Of each body."),
      position("Of the middle of the bin's floor."),
      affine_stiffness(), kept_state()};
}

Fields box_fields() { return shape_fields(size("Width and height.")); }

Fields disc_fields() {
  return shape_fields(field("radius", positive(), "0.5", "radius", "m", "Of the disc.",
                            {0.05, 5, true}));
}

Fields polygon_fields() {
  return shape_fields(field("points", list(pair(), 3, max_polygon_points), required, "points", "m",
                            "A simple polygon, in either winding."));
}

Fields polyline_fields() {
  return {field("points", list(pair(), 2, max_polygon_points), required, "points", "m",
                "An open line, which never moves. Both of its sides are solid."),
          position("The origin of its points."), angle()};
}
// clang-format on

Demand demand_of_points(const Section& object) {
  return {.shapes = 1, .polygon_work = square(count(object["points"].items))};
}

}  // namespace

const ObjectType objects::ground{
    .name = "ground", .fields = ground_fields, .expand = add_ground, .demand = [](const Section&) {
      return Demand{.grounds = 1};
    }};
const ObjectType objects::box{"box", box_fields, add_box};
const ObjectType objects::disc{"disc", disc_fields, add_disc};

const ObjectType objects::polygon{"polygon", polygon_fields, add_polygon, demand_of_points};
const ObjectType objects::polyline{"polyline", polyline_fields, add_polyline, demand_of_points};

const ObjectType objects::stack{
    .name = "stack",
    .fields = stack_fields,
    .expand = add_stack,
    .demand = [](const Section& object) { return Demand{.shapes = object.number("boxes")}; },
    .count_key = "boxes"};

const ObjectType objects::pyramid{
    .name = "pyramid",
    .fields = pyramid_fields,
    .expand = add_pyramid,
    .demand =
        [](const Section& object) {
          return Demand{.shapes = object.number("base") * (object.number("base") + 1) / 2};
        },
    .count_key = "base"};

const ObjectType objects::pile{
    .name = "pile",
    .fields = pile_fields,
    .expand = add_pile,
    .demand = [](const Section& object) { return Demand{.shapes = object.number("count")}; },
    .count_key = "count"};

}  // namespace sweeplab
