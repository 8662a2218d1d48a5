#include "scene/field_builders.hpp"
#include "scene/fields.hpp"

// clang-format off
namespace sweeplab::fields {
namespace {

using Fields = std::vector<Field>;

Field position(const char* help) {
  return field("position", pair(), "[0, 0]", "position", "m", help, {-10, 10});
}
Field angle(const char* help = "Anticlockwise turn.") {
  return field("angle", number(-1e6, 1e6), "0", "angle", "°", help, {-180, 180});
}
Field size(const char* help) {
  return field("size", pair(positive()), "[1, 1]", "size", "m", help, {0.05, 10, true});
}
Field mass(const char* help) {
  return field("mass", positive(), "1", "mass", "kg", help, mass_range);
}
Field stiffness() {
  return field("stiffness", number(0, 1e15), "1000", "stiffness k", "N/m",
               "Of each spring.", {1, 1e7, true});
}
Field node_velocity() {
  return field("velocity", either(pair(), list(pair(), 1, max_particles)), "[0, 0]", "velocity",
               "m/s", "One for all the nodes, or one for each.", {-10, 10});
}
Field affine_stiffness() {
  return field("affine_stiffness", positive(1e15), automatic, "affine stiffness", "N/m",
               "Under ipc, replaces the solver's value for this object.", {10, 1e9, true});
}
Rule indices() { return list(whole(0, max_particles), 0, max_particles); }

Fields ground() {
  return {position("A point on its surface."), angle("Anticlockwise tilt; 0 is a level floor.")};
}

Fields shape(Field outline) {
  return {
      std::move(outline),
      position("Of its centre; for a polygon, the origin of its points."),
      angle(),
      field("velocity", pair(), "[0, 0]", "velocity", "m/s", "Of its centre of mass.", {-10, 10}),
      field("spin", number(), "0", "spin", "°/s", "Anticlockwise.", {-720, 720}),
      mass("Give this or density."),
      field("density", positive(), automatic, "density", "kg/m²", "Give this or mass.", mass_range),
      field("static", flag(), "false", "static", "", "Never moves."),
      affine_stiffness()};
}

Fields stack() {
  return {
      field("boxes", whole(1, max_shapes), "3", "boxes N", "", "How many boxes.", {1, 100}),
      size("Of each box."),
      mass("Of each box."),
      field("top_mass", positive(), automatic, "top mass", "kg",
            "Of the top box, if it differs.", mass_range),
      position("Of the middle of its foot."),
      field("offset", number(), "0", "offset", "m",
            "Shifts the boxes right and left in turn.", {0, 0.3}),
      affine_stiffness()};
}

Fields pyramid() {
  return {
      field("base", whole(1, 315), "5", "base N", "", "Boxes in the bottom row.", {1, 50}),
      size("Of each box."),
      mass("Of each box."),
      position("Of the middle of its foot."),
      affine_stiffness()};
}

Fields pile() {
  const Rule kind = choice({"box", "disc", "L", "U", "star"});
  return {
      field("count", whole(1, max_shapes), "50", "bodies N", "", "How many bodies.", {1, 1000}),
      field("shapes", either(kind, list(kind, 1, 100)), R"(["box", "L", "U"])", "shapes", "",
            "The shapes to draw from at random."),
      field("size", either(positive(), pair(positive())), "0.5", "size", "m",
            "Of each body: one number, or a width and a height.", {0.1, 2}),
      field("width", positive(), automatic, "bin width", "m",
            "Inside the bin; by default it suits the count.", {2, 60}),
      field("seed", whole(0, 2e9), "0", "seed", "", "Another seed gives another pile.", {0, 100}),
      mass("Of each body."),
      position("Of the middle of the bin's floor."),
      affine_stiffness()};
}

Fields chain() {
  return {
      field("links", whole(1, max_particles - 2), "10", "links N", "", "How many links.", {1, 100}),
      field("link_length", positive(), "0.25", "link length", "m", "Of each link.", {0.05, 2}),
      mass("Of each particle."),
      field("end_mass", positive(), automatic, "end mass", "kg",
            "Of the last particle, if it differs.", mass_range),
      field("hook", pair(), "[0, 0]", "hook", "m", "Where it is fixed.", {-10, 10}),
      angle("Its direction at the start: 0 is level, −90 hangs."),
      field("end_hook", pair(), automatic, "end hook", "m",
            "Fixes the far end too; the chain then starts as an arc.", {-10, 10})};
}

Fields link() {
  const Rule end = either(text(), pair());
  const char* end_help = "An object's name, or a point in the world.";
  const char* anchor_help = "Where it is tied, from that object's position and turning with it.";
  return {
      field("a", end, required, "end a", "", end_help),
      field("b", end, required, "end b", "", end_help),
      field("anchor_a", pair(), "[0, 0]", "anchor a", "m", anchor_help, {-2, 2}),
      field("anchor_b", pair(), "[0, 0]", "anchor b", "m", anchor_help, {-2, 2})};
}

Fields springs() {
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

Fields lattice() {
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

void add_type(Rule& objects, const std::string& type, Fields own) {
  own.insert(own.begin(), field("type", choice({type}), required, "type", "", "What it is."));
  own.insert(own.end(), {
      field("name", text(), automatic, "name", "", "For links and messages to call it by."),
      field("color", colour(), automatic, "colour", "", "Instead of the lane's."),
      field("friction", number(0, 100), "0.6", "friction μ", "",
            "A pair uses √(μ₁μ₂).", {0, 1.5}),
      field("restitution", number(0, 1), "0", "restitution e", "", "A pair uses the larger."),
      field("remove_at", number(0), automatic, "removed at", "s",
            "The time at which it vanishes.", {0, 10})});
  objects.choices.push_back(type);
  objects.parts.push_back(section(std::move(own)));
}

}  // namespace

Rule object_rule() {
  Rule objects{Rule::Kind::typed};
  add_type(objects, "ground", ground());
  add_type(objects, "box", shape(size("Width and height.")));
  add_type(objects, "disc", shape(field("radius", positive(), "0.5", "radius", "m",
                                        "Of the disc.", {0.05, 5, true})));
  add_type(objects, "polygon", shape(field("points", list(pair(), 3, max_polygon_points), required,
                                           "points", "m", "A simple polygon, in either winding.")));
  add_type(objects, "stack", stack());
  add_type(objects, "pyramid", pyramid());
  add_type(objects, "pile", pile());
  add_type(objects, "chain", chain());
  add_type(objects, "link", link());
  add_type(objects, "springs", springs());
  add_type(objects, "lattice", lattice());
  return objects;
}

}  // namespace sweeplab::fields
