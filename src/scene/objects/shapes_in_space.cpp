#include "base/errors.hpp"
#include "scene/obj_files.hpp"
#include "scene/objects/object_fields.hpp"
#include "scene/objects/object_types.hpp"
#include "scene/objects/single_shape.hpp"

namespace sweeplab {

// The objects of a scene in three dimensions that are one body each.

namespace {

Hull hull_in(Builder& builder, const Section& shape) {
  if (shape.has("points") == shape.has("file"))
    shape.refuse("file", shape.has("file")
                             ? "points are given too; keep only one of them"
                             : R"(this hull has no points; add "points", or an OBJ "file")");
  try {
    std::vector<Vec3> points;
    for (const Value& point : shape["points"].items) points.push_back(to_vector(point));
    if (shape.has("file")) {
      std::vector<Vec3>& known = builder.corners_in_files[shape.text("file")];
      if (known.empty()) known = corners_in_file(shape.text("file"), builder.folder);
      points = known;
    }
    for (Vec3& point : points) point = shape.number("scale") * point;
    Hull hull = hull_of(points);
    Bounds3 box;
    for (const Vec3& corner : hull.corners) box.include(corner);
    if (const double size = length(box.size());
        std::isnan(size) || size < fields::smallest || size > fields::largest)
      throw InputError("this hull must be from 10⁻⁹ to 10⁹ m across; change its scale");
    return hull;
  } catch (const InputError& error) {
    shape.refuse(shape.has("file") ? "file" : "points", error.what());
  }
}

/// In the shape's own frame.
Part part_of(Builder& builder, const Section& shape) {
  const std::string& type = shape.text("type");
  if (type == "box") return hull_part(box_hull(shape.vector("size")));
  if (type == "sphere") return sphere_part(shape.number("radius"));
  if (type == "hull") return hull_part(hull_in(builder, shape));
  return shape.number("length") > 0 ? capsule_part(shape.number("radius"), shape.number("length"))
                                    : sphere_part(shape.number("radius"));
}

void add_body_of(Builder& builder, const Section& object, std::vector<Part> parts) {
  const auto shape = std::make_shared<const Shape3>(std::move(parts));
  const Twist3 velocity{object.vector("velocity"), to_radians(1) * object.vector("spin")};
  const Twist3 load{object.vector("force"), object.vector("torque")};
  const Quaternion turn = turn_of(object);
  const int body =
      builder.add_shape(shape, mass_of_single(object, shape->volume, velocity, load),
                        {object.vector("position") + turn * shape->centroid, turn, velocity});
  builder.world.bodies[body].load = load;
  if (object.flag("kinematic")) builder.world.bodies[body].drive = velocity;
  builder.handles[builder.current_object()] = {body, -shape->centroid};
}

void add_convex(Builder& builder, const Section& object) {
  add_body_of(builder, object, {part_of(builder, object)});
}

void add_compound(Builder& builder, const Section& object) {
  std::vector<Part> parts;
  for (const Section& part : object.sections("parts"))
    parts.push_back(part_of(builder, part).placed(part.vector("position"), turn_of(part)));
  add_body_of(builder, object, std::move(parts));
}

void add_ground_in_space(Builder& builder, const Section& object) {
  const int body = builder.add_point(Form::ground, 0, object.vector("position"));
  builder.states_in_space[body].orientation = turn_of(object);
  builder.handles[builder.current_object()] = {body, {}};
}

// clang-format off
using namespace fields;

/// What gives a shape its form, whether it is an object or a part of one.
Fields form_fields(std::string_view type) {
  if (type == "box") return {size("Along its own x, y and z.", 3)};
  if (type == "sphere") return {field("radius", positive(), "0.5", "radius", "m", "Of the sphere.", {0.05, 5, true})};
  if (type == "capsule")
    return {field("radius", positive(), "0.25", "radius", "m", "Of its tube and its caps.", {0.05, 5, true}),
            field("length", number(0), "1", "length", "m", "Between the centres of its caps, along its own y.", {0, 5})};
  return {field("points", list(triple(), 0, max_hull_points), automatic, "points", "m", "It is their convex hull."),
          field("file", text(), automatic, "file", "", "Or an OBJ file in the scene's folder, whose vertices are used."),
          field("scale", positive(), "1", "scale", "", "Multiplies each point.", {0.01, 100, true})};
}

Rule part_rule() {
  Rule rule{Rule::Kind::typed};
  for (const std::string type : {"box", "sphere", "capsule", "hull"}) {
    Fields own = form_fields(type);
    own.insert(own.begin(), field("type", choice({type}), required, "type", "", "What it is."));
    own.insert(own.end(), {position("Of its own origin, in the compound's frame.", 3), turn()});
    rule.choices.push_back(type);
    rule.parts.push_back(section(std::move(own)));
  }
  return rule;
}

Fields body_fields(Fields own) {
  own.insert(own.end(), {
      position("Of its own origin, which its rotation turns it about.", 3),
      turn(),
      field("velocity", triple(), "[0, 0, 0]", "velocity", "m/s", "Of its centre of mass.", {-10, 10}),
      field("spin", triple(), "[0, 0, 0]", "spin", "°/s", "About the world's axes.", {-720, 720}),
      mass("Give this or density."),
      field("density", positive(), automatic, "density", "kg/m³", "Give this or mass.", mass_range),
      static_flag(), kinematic_flag(),
      field("force", triple(), "[0, 0, 0]", "force", "N", "A constant push at its centre.", {-50, 50}),
      field("torque", triple(), "[0, 0, 0]", "torque", "N·m", "Constant, about the world's axes.", {-20, 20})});
  return own;
}

Fields compound_fields() {
  return body_fields({field("parts", list(part_rule(), 1, max_compound_parts), required, "parts", "",
                            "Shapes that move as one.")});
}

Fields fields_of_ground_in_space() {
  return {position("A point on its surface.", 3), turn("Turns its normal, which is y.")};
}
// clang-format on

Demand demand_of_form(const Section& shape) {
  const double points = shape.text("type") != "hull" ? 0
                        : shape.has("file")          ? Hull::most_corners
                                                     : count(shape["points"].items);
  return {.shapes = 1, .polygon_work = 100 * points};
}

Demand demand_of_parts(const Section& object) {
  Demand total;
  for (const Section& part : object.sections("parts")) {
    total.shapes += 1;
    total.polygon_work += demand_of_form(part).polygon_work;
  }
  return total;
}

ObjectType convex_object(std::string_view type) {
  return {type, [type] { return body_fields(form_fields(type)); }, add_convex, demand_of_form};
}

}  // namespace

const ObjectType objects_in_space::ground{"ground", fields_of_ground_in_space, add_ground_in_space,
                                          [](const Section&) { return Demand{.grounds = 1}; }};
const ObjectType objects_in_space::box = convex_object("box");
const ObjectType objects_in_space::sphere = convex_object("sphere");
const ObjectType objects_in_space::capsule = convex_object("capsule");
const ObjectType objects_in_space::hull = convex_object("hull");
const ObjectType objects_in_space::compound{"compound", compound_fields, add_compound,
                                            demand_of_parts};

}  // namespace sweeplab
