#include "lab/sandbox/sketches.hpp"

#include "base/text.hpp"
#include "lab/sandbox/picking.hpp"
#include "scene/objects/build.hpp"

namespace sweeplab {
namespace {

/// What a tie's end can be fixed to, in the order of `bodies_near`.
std::vector<int> holders_at(const State& start, Vec2 point, double reach) {
  std::vector<int> bodies = bodies_near(start, point, reach);
  std::erase_if(bodies, [&](int body) { return start.world->bodies[body].form == Form::hook; });
  return bodies;
}

/// With any stack or pyramid that a tie would take hold of listed box by box.
Document with_holders_loose(Document document, std::span<const Vec2> points, double reach,
                            int holders) {
  for (const Vec2 point : points)
    for (int k = 0; k < holders; ++k) {
      const State start = build_world(ObjectEdits(document).scene());
      const std::vector<int> bodies = holders_at(start, point, reach);
      if (k >= count(bodies)) break;
      const int object = start.world->bodies[bodies[k]].object;
      const std::string& type = start.world->objects[object].type;
      if (type == "stack" || type == "pyramid") document = with_boxes_apart(document, object);
    }
  return document;
}

/// The object that a tie must name, to hold this body.
int holder_of(const ObjectEdits& edits, const World& world, int body) {
  const int index = world.bodies[body].object;
  const Section& object = edits.objects()[index];
  const bool is_last = body + 1 == count(world.bodies) || world.bodies[body + 1].object != index;
  if (edits.can_have(index, "state") && (object.text("type") != "chain" || !is_last))
    throw InputError(
        fmt::format("nothing can be tied to that part of {}; use a box, a disc, a polygon or a "
                    "chain's free end",
                    world.describe(index)));
  return index;
}

/// The members for one end of a link.
std::string link_end_at(ObjectEdits& edits, const State& start, std::string_view key,
                        std::optional<int> body, Vec2 point) {
  if (!body) return fmt::format(R"("{}": {})", key, tidy_point(point));
  const int index = holder_of(edits, *start.world, *body);
  const Section& object = edits.objects()[index];
  std::string members = fmt::format(R"("{}": {})", key, json_string(edits.name_of(index)));
  if (object.text("type") == "chain") return members;
  const std::string anchor = tidy_point(rotation(-to_radians(object.number("angle"))) *
                                        (point - object.point("position")));
  return anchor == "[0, 0]" ? members : fmt::format(R"({}, "anchor_{}": {})", members, key, anchor);
}

std::optional<int> holder_at(const State& start, Vec2 point, double reach) {
  const std::vector<int> bodies = holders_at(start, point, reach);
  return bodies.empty() ? std::nullopt : std::optional(bodies[0]);
}

double degrees_along(Vec2 along) { return to_degrees(elementary::atan2(along.y, along.x)); }

}  // namespace

Document with_block(const Document& document, BlockType block, const Bounds& bounds) {
  constexpr std::array types{"box", "lattice", "solid"};
  // They weigh about as much as a box does.
  constexpr std::array materials{"", R"(, "mass": 0.1)", R"(, "young": 2000, "density": 10)"};
  const Vec2 size = bounds.size();
  const double cell = std::min(std::max(size.x, size.y) / 4,
                               std::max(std::min(size.x, size.y), std::max(size.x, size.y) / 16));
  const Vec2 cells{std::max(1.0, std::round(size.x / cell)),
                   std::max(1.0, std::round(size.y / cell))};
  return with_object(
      document,
      fmt::format(R"({{"type": "{}", "size": {}, "position": {}{}{}}})",
                  types[static_cast<int>(block)], tidy_point(size), tidy_point(bounds.centre()),
                  block == BlockType::box ? "" : R"(, "cells": )" + tidy_point(cells),
                  materials[static_cast<int>(block)]));
}

Document with_disc(const Document& document, Vec2 centre, double radius) {
  return with_object(document, fmt::format(R"({{"type": "disc", "radius": {}, "position": {}}})",
                                           tidy_number(radius), tidy_point(centre)));
}

Document with_outline(const Document& document, const Polygon& points, bool closed) {
  const Vec2 middle = bounds_of(points).centre();
  std::vector<std::string> items;
  for (const Vec2 point : points) items.push_back(tidy_point(point - middle));
  return with_object(document, fmt::format(R"({{"type": "{}", "position": {}, "points": {}}})",
                                           closed ? "polygon" : "polyline", tidy_point(middle),
                                           json_list_of(items)));
}

Document with_ground(const Document& document, Vec2 from, Vec2 to) {
  // The solid side is the lower one or, for a wall, the one away from the origin.
  const bool backwards = to.x != from.x ? to.x < from.x : (to.y > from.y) != (from.x > 0);
  const double degrees = from == to ? 0 : degrees_along(backwards ? from - to : to - from);
  return with_object(document,
                     fmt::format(R"({{"type": "ground", "position": {}{}}})", tidy_point(from),
                                 degrees == 0 ? "" : R"(, "angle": )" + tidy_number(degrees)));
}

// A chain hangs from a fixed hook, and ends in a particle. One more link ties that to a body.
Document with_chain(const Document& document, Stroke stroke) {
  constexpr int links = 10;
  const Document loose =
      with_holders_loose(document, std::array{stroke.from, stroke.to}, stroke.reach, 1);
  ObjectEdits edits(loose);
  const State start = build_world(edits.scene());
  const auto moving_holder = [&](Vec2 point) {
    const std::optional<int> body = holder_at(start, point, stroke.reach);
    return body && !start.world->bodies[*body].is_static() ? body : std::nullopt;
  };
  if (moving_holder(stroke.from)) std::swap(stroke.from, stroke.to);
  if (moving_holder(stroke.from))
    throw InputError("a chain hangs from a fixed point; start it in an empty place, or use a link");

  const std::optional<int> load = moving_holder(stroke.to);
  const std::string name = json_string(edits.fresh_name("chain"));
  const std::string end = link_end_at(edits, start, "b", load, stroke.to);
  const Document chained = with_object(
      edits.result(),
      fmt::format(
          R"({{"type": "chain", "name": {}, "hook": {}, "angle": {}, "links": {}, "link_length": {}, "mass": 0.1}})",
          name, tidy_point(stroke.from), tidy_number(degrees_along(stroke.to - stroke.from)),
          load ? links - 1 : links, tidy_number(length(stroke.to - stroke.from) / links)));
  return load ? with_object(chained, fmt::format(R"({{"type": "link", "a": {}, {}}})", name, end))
              : chained;
}

Document with_link(const Document& document, const Stroke& stroke, bool is_spring) {
  ObjectEdits edits(
      with_holders_loose(document, std::array{stroke.from, stroke.to}, stroke.reach, 1));
  const State start = build_world(edits.scene());
  const std::optional<int> a = holder_at(start, stroke.from, stroke.reach);
  // A click ties a body to the place where it is, by a spring of no length.
  const bool is_click = is_spring && stroke.from == stroke.to;
  const std::optional<int> b = is_click ? std::nullopt : holder_at(start, stroke.to, stroke.reach);
  const auto mass_of = [&](std::optional<int> body) {
    return body ? start.world->bodies[*body].mass : 0;
  };
  const double mass = std::max(mass_of(a), mass_of(b));
  if (a == b || mass == 0)
    throw InputError("drag from a body that can move to another body, or to an empty place");
  const std::string first = link_end_at(edits, start, "a", a, stroke.from);
  const std::string second = link_end_at(edits, start, "b", b, stroke.to);
  // Such a spring swings its load about once a second.
  const std::string give = is_spring ? fmt::format(R"(, "stiffness": {:.2g})", 40 * mass) : "";
  return with_object(edits.result(), fmt::format(R"({{"type": "link", {}, {}{}{}}})", first, second,
                                                 is_click ? R"(, "length": 0)" : "", give));
}

Document with_joint(const Document& document, std::string_view type, const Stroke& stroke) {
  ObjectEdits edits(with_holders_loose(document, std::array{stroke.from}, stroke.reach, 2));
  const State start = build_world(edits.scene());
  const std::vector<Body>& bodies = start.world->bodies;
  std::vector<int> shapes = holders_at(start, stroke.from, stroke.reach);
  std::erase_if(shapes, [&](int body) { return !bodies[body].shape; });
  shapes.resize(std::min<std::size_t>(shapes.size(), 2));
  // b is the one that can move or, if both can, the later.
  std::ranges::sort(shapes, std::greater{},
                    [&](int body) { return std::pair(!bodies[body].fixed(), body); });
  if (shapes.empty() || bodies[shapes[0]].fixed())
    throw InputError("click a shape that can move, or where two shapes meet");

  std::string json = fmt::format(R"({{"type": "{}")", type);
  for (int k = count(shapes) - 1; k >= 0; --k)
    json += fmt::format(R"(, "{}": {})", k == 0 ? "b" : "a",
                        json_string(edits.name_of(holder_of(edits, *start.world, shapes[k]))));
  json += R"(, "at": )" + tidy_point(stroke.from);
  if (type == "prismatic" && stroke.to != stroke.from)
    json += R"(, "axis": )" + tidy_point(unit(stroke.to - stroke.from));
  json += "}";
  // A second one would only make the rows redundant.
  for (const Section& other : edits.objects())
    if (to_json(other.value()) == to_json(parse_json(json)))
      throw InputError(fmt::format("there is a {} there already", type));
  return with_object(edits.result(), json);
}

}  // namespace sweeplab
