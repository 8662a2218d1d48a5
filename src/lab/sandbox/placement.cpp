#include "lab/sandbox/placement.hpp"

#include "base/text.hpp"
#include "physics/world/grab.hpp"
#include "scene/objects/build.hpp"

namespace sweeplab {
namespace {

Vec2 stretched(Vec2 point, Vec2 scale) { return {scale.x * point.x, scale.y * point.y}; }

std::string mapped_points(const Value& points, const auto& map) {
  std::vector<std::string> items;
  items.reserve(points.items.size());
  for (const Value& point : points.items) items.push_back(tidy_point(map(to_point(point))));
  return json_list_of(items);
}

/// Calls `change(shift, velocity)` for each entry.
std::string mapped_state(const Value& state, const auto& change) {
  std::vector<std::string> entries;
  for (const Value& entry : state.items) {
    std::vector<std::string> numbers;
    if (const std::vector<Value>& n = entry.items; !n.empty()) {
      Vec2 shift{n[0].number, n[1].number};
      Vec2 velocity{n[3].number, n[4].number};
      change(shift, velocity);
      for (const double number :
           {shift.x, shift.y, n[2].number, velocity.x, velocity.y, n[5].number})
        numbers.push_back(tidy_number(number));
    }
    entries.push_back(json_list_of(numbers));
  }
  return json_list_of(entries);
}

bool has_kept_state(const Section& object) {
  return object.has("state") && !object["state"].items.empty();
}

void resize_object(ObjectEdits& edits, int index, Vec2 scale) {
  const Section& object = edits.objects()[index];
  for (const char* key :
       {"size", "radius", "link_length", "bar_width", "width", "offset", "length"}) {
    if (!edits.can_have(index, key) || object[key].is(Value::Kind::null)) continue;
    edits.set(index, key,
              object[key].is(Value::Kind::list) ? tidy_point(stretched(object.point(key), scale))
                                                : tidy_number(scale.x * object.number(key)));
  }
  if (object.has("points"))
    edits.set(index, "points",
              mapped_points(object["points"], [&](Vec2 point) { return stretched(point, scale); }));
}

void place_object(ObjectEdits& edits, int index, const Placement& placement) {
  const Section& object = edits.objects()[index];
  for (const char* key : {"position", "hook", "end_hook", "a", "b"})
    if (edits.can_have(index, key) && object[key].is(Value::Kind::list))
      edits.set(index, key, tidy_point(placement(object.point(key))));
  if (object.has("nodes")) edits.set(index, "nodes", mapped_points(object["nodes"], placement));
  if (placement.turn != 0 && edits.can_have(index, "angle") && !object.has("end_hook"))
    edits.set(
        index, "angle",
        tidy_number(std::remainder(object.number("angle") + to_degrees(placement.turn), 360)));
  if (placement.resizes()) resize_object(edits, index, placement.scale);
  if (has_kept_state(object) && (placement.resizes() || (placement.turn != 0 && can_turn(object))))
    edits.set(index, "state", mapped_state(object["state"], [&](Vec2& shift, Vec2& /*velocity*/) {
                shift = placement(shift) - placement({});
              }));
}

void follow_shapes(ObjectEdits& edits, int tie, const std::vector<bool>& moved,
                   const Placement& placement) {
  const Section& object = edits.objects()[tie];
  bool follows = moved[tie];
  for (const std::string key : {"a", "b"}) {
    const std::optional<int> end = edits.end_of(tie, key);
    if (!end || !moved[*end]) continue;
    follows = true;
    if (const std::string anchor = "anchor_" + key; object.has(anchor) && placement.resizes())
      edits.set(tie, anchor, tidy_point(stretched(object.point(anchor), placement.scale)));
  }
  if (!follows) return;
  if (object.has("at")) edits.set(tie, "at", tidy_point(placement(object.point("at"))));
  if (edits.can_have(tie, "axis") && placement.turn != 0)
    edits.set(tie, "axis", tidy_point(rotation(placement.turn) * object.point("axis")));
}

}  // namespace

Vec2 Placement::operator()(Vec2 point) const {
  const Vec2 arm = stretched(rotation(-scale_angle) * (point - pivot), scale);
  return pivot + shift + rotation(turn + scale_angle) * arm;
}

bool can_stretch(const Section& object) {
  return object.has("points") ||
         (object.rule().field("size") != nullptr && object.text("type") != "pile");
}

bool can_turn(const Section& object) {
  return object.rule().field("angle") != nullptr || object.rule().field("axis") != nullptr ||
         object.has("nodes");
}

bool can_be_thrown(const Section& object) {
  return object.rule().field("velocity") != nullptr &&
         !(object.has("static") && object.flag("static"));
}

Selection with_attached(const Section& scene, Selection selection) {
  const std::vector<Section> objects = scene.sections("objects");
  std::map<std::string, int> named;
  for (int i = 0; i < count(objects); ++i) named.emplace(folded(objects[i].text("name")), i);
  std::multimap<int, int> holds;
  for (const Section& joint : objects)
    if (joint.rule().field("at") != nullptr && joint.has("a"))
      holds.emplace(named.at(folded(joint.text("a"))), named.at(folded(joint.text("b"))));

  std::vector<bool> taken = as_marks(selection, count(objects));
  for (int k = 0; k < count(selection); ++k)
    for (auto [held, end] = holds.equal_range(selection[k]); held != end; ++held)
      if (!taken[held->second] && can_be_thrown(objects[held->second])) {
        taken[held->second] = true;
        selection.push_back(held->second);
      }
  return selection;
}

std::optional<Vec2> pivot_of(const Section& scene, const Selection& selection) {
  const std::vector<Section> objects = scene.sections("objects");
  for (const Section& hinge : objects)
    if (selection.size() == 1 && hinge.text("type") == "hinge" && hinge.has("at") &&
        folded(hinge.text("b")) == folded(objects[selection[0]].text("name")))
      return hinge.point("at");
  return std::nullopt;
}

Document with_placement(const Document& document, const Selection& selection,
                        const Placement& placement) {
  ObjectEdits edits(document);
  const std::vector<bool> moved = as_marks(selection, count(edits.objects()));
  for (int i = 0; i < count(moved); ++i) {
    if (moved[i]) place_object(edits, i, placement);
    follow_shapes(edits, i, moved, placement);
  }
  return edits.result();
}

Document with_velocity(const Document& document, const Selection& selection, Vec2 velocity) {
  ObjectEdits edits(document);
  const std::vector<bool> thrown = as_marks(selection, count(edits.objects()));
  for (int i = 0; i < count(thrown); ++i) {
    const Section& object = edits.objects()[i];
    if (!thrown[i] || !can_be_thrown(object)) continue;
    edits.set(i, "velocity", tidy_point(velocity));
    if (has_kept_state(object))
      edits.set(i, "state",
                mapped_state(object["state"], [&](Vec2& /*shift*/, Vec2& own) { own = velocity; }));
  }
  return edits.result();
}

Document with_pin_toggled(const Document& document, Vec2 point, double reach) {
  ObjectEdits edits(document);
  const State start = build_world(edits.scene());
  const std::vector<Body>& bodies = start.world->bodies;
  const std::optional<int> node = body_at(start, point, reach);
  if (!node || bodies[*node].form != Form::node)
    throw InputError(
        "there is no node there; click one of a lattice, a solid or a web of springs. "
        "To pin a shape, use the hinge or the weld");
  const int object = bodies[*node].object;
  const auto first =
      static_cast<int>(std::ranges::find(bodies, object, &Body::object) - bodies.begin());
  std::vector<std::string> pinned;
  for (int i = first; i < count(bodies) && bodies[i].object == object; ++i)
    if (bodies[i].fixed() != (i == *node)) pinned.push_back(std::to_string(i - first));
  edits.set(object, "pinned", json_list_of(pinned));
  return edits.result();
}

Document without_kept_state(const Document& document, int object) {
  return document.with(scene_format(), {"objects", std::to_string(object), "state"}, "null");
}

}  // namespace sweeplab
