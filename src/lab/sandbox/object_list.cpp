#include "lab/sandbox/object_list.hpp"

#include "base/text.hpp"
#include "lab/document/assignments.hpp"
#include "lab/sandbox/mentions.hpp"
#include "lab/session/method_choice.hpp"
#include "physics/methods/registry.hpp"
#include "scene/objects/build.hpp"
#include "scene/objects/object_types.hpp"

namespace sweeplab {
namespace {

void mark_ties_on(const ObjectEdits& edits, std::vector<bool>& marked) {
  for (int i = 0; i < count(marked); ++i)
    for (const char* key : {"a", "b"})
      if (const std::optional<int> end = edits.end_of(i, key); end && marked[*end])
        marked[i] = true;
}

std::string text_of_object(const Document& document, int index) {
  const Value& object = document.root().child("objects")->items[index];
  return document.text().substr(object.begin, object.end - object.begin);
}

/// One box of a stack or a pyramid, with whatever all of them share.
std::string loose_box(const Section& heap, const Body& body, const BodyState& state) {
  std::string json = fmt::format(R"({{"type": "box", "size": {}, "position": {})",
                                 tidy_point(heap.point("size")), tidy_point(state.position));
  const auto add = [&](std::string_view key, const std::string& value, std::string_view usual) {
    if (value != usual) json += fmt::format(R"(, "{}": {})", key, value);
  };
  add("mass", tidy_number(body.mass), "1");
  add("angle", tidy_number(to_degrees(state.angle)), "0");
  add("velocity", tidy_point(state.velocity.linear), "[0, 0]");
  add("spin", tidy_number(to_degrees(state.velocity.angular)), "0");
  for (const char* key : {"color", "friction", "restitution", "remove_at", "affine_stiffness"})
    if (heap.has(key)) add(key, to_json(heap[key]), "");
  return json + "}";
}

}  // namespace

std::vector<bool> as_marks(const Selection& selection, int objects) {
  std::vector<bool> marked(objects);
  for (const int index : selection)
    if (index >= 0 && index < objects) marked[index] = true;
  return marked;
}

Document with_object(const Document& document, std::string_view json) {
  return ObjectEdits(document).result().with_item(scene_format(), {"objects"}, json);
}

Document without_entries(const Document& document, std::vector<bool> removed) {
  mark_ties_on(ObjectEdits(document), removed);
  const Document renumbered = with_paths_moved(document, [&](int object, Path& path) {
    path[1] = std::to_string(std::count(removed.begin(), removed.begin() + object, false));
    return !removed[object];
  });
  return renumbered.without(*renumbered.root().child("objects"), removed);
}

Document without_objects(const Document& document, const Selection& selection) {
  const ObjectEdits edits(document);
  std::vector<bool> removed = as_marks(selection, count(edits.objects()));
  mark_ties_on(edits, removed);
  const State start = build_world(edits.scene());
  const World& world = *start.world;
  const auto survives = [&](Probed subject, int id) {
    return !removed[subject == Probed::joint  ? world.joints[id].object
                    : subject == Probed::link ? world.links[id].object
                                              : world.bodies[id].object];
  };
  return without_entries(with_probes_renumbered(document, world, survives), removed);
}

Document with_ties_following_name(const Document& document, int object, const std::string& name) {
  ObjectEdits edits(document);
  for (int tie = 0; tie < count(edits.objects()); ++tie)
    for (const char* key : {"a", "b"}) {
      if (edits.end_of(tie, key) != object) continue;
      if (name.empty())
        throw InputError(
            "a link or a joint finds this object by its name, so it needs one; type another");
      edits.set(tie, key, json_string(name));
    }
  return edits.result();
}

Document with_copies(const Document& document, const Selection& selection) {
  const ObjectEdits original(document);
  const int objects = count(original.objects());
  std::vector<bool> copied = as_marks(selection, objects);
  // A tie is copied only if everything that it names is.
  mark_ties_on(original, copied);
  for (int i = 0; i < objects; ++i)
    for (const char* key : {"a", "b"})
      if (const std::optional<int> end = original.end_of(i, key); end && !copied[*end])
        copied[i] = false;

  std::vector<std::string> texts;
  std::vector<int> sources;
  for (int i = 0; i < objects; ++i)
    if (copied[i]) {
      texts.push_back(text_of_object(document, i));
      sources.push_back(i);
    }
  if (sources.empty()) return document;
  ObjectEdits edits(with_object(document, joined(texts, ",\n    ")));
  std::vector<std::string> new_names(objects);
  for (int k = 0; k < count(sources); ++k) {
    const std::string& name = original.objects()[sources[k]].text("name");
    if (name.empty()) continue;
    new_names[sources[k]] =
        edits.fresh_name(name.substr(0, name.find_last_not_of("0123456789") + 1));
    edits.set(objects + k, "name", json_string(new_names[sources[k]]));
  }
  for (int k = 0; k < count(sources); ++k)
    for (const char* key : {"a", "b"})
      if (const std::optional<int> end = original.end_of(sources[k], key))
        edits.set(objects + k, key, json_string(new_names[*end]));
  return edits.result();
}

Document with_boxes_apart(const Document& document, int object) {
  constexpr int most_boxes = 300;
  const ObjectEdits edits(document);
  const State start = build_world(edits.scene());
  std::vector<std::string> boxes;
  for (int i = 0; i < count(start.bodies); ++i)
    if (start.world->bodies[i].object == object)
      boxes.push_back(loose_box(edits.objects()[object], start.world->bodies[i], start.bodies[i]));
  if (count(boxes) > most_boxes)
    throw InputError(
        fmt::format("{} has over {} boxes, too many to list one by one; tie to a box of its own",
                    start.world->describe(object), most_boxes));

  const int top = object + count(boxes) - 1;
  const Document renumbered = with_paths_moved(document, [&](int other, Path& path) {
    path[1] = std::to_string(other < object ? other : other - object + top);
    if (other != object) return true;
    const bool is_top_mass = folded(path.back()) == "top_mass";
    path.back() = "mass";
    return is_top_mass;
  });
  const Value& heap = renumbered.root().child("objects")->items[object];
  return renumbered.with_splices({{heap.begin, heap.end, joined(boxes, ",\n    ")}});
}

Document with_suitable_methods(Document document) {
  for (int lane = 0; lane < lanes_in(checked_root(document)); ++lane) {
    const Value root = lane_root(checked_root(document), lane);
    const Section scene(root, scene_format());
    const Section solver = scene.section("solver");
    const State start = build_world(scene);
    const auto is_refused = [&](const Method& method) {
      return !why_not_with(method, *start.world, options_of(scene)).empty();
    };
    // A lane that was named after its method must not keep that name.
    const Section naming = lane == 0 ? scene : scene.sections("compare")[lane - 1];
    if (std::ranges::any_of(all_methods(), [&](const auto& method) {
          return folded(naming.text("label")) == method->name && is_refused(*method);
        }))
      document = document.with(
          scene_format(),
          lane == 0 ? Path{"label"} : Path{"compare", std::to_string(lane - 1), "label"}, "null");

    const Method& usual = usual_method(*start.world);
    if (!solver.has("method") || !is_refused(method_named(solver.text("method"))) ||
        is_refused(usual))
      continue;
    document = with_setting(document, lane, "solver.method", json_string(usual.name));
    // One method's K would starve another.
    if (solver.has("sweeps")) document = with_setting(document, lane, "solver.sweeps", "null");
  }
  return document;
}

}  // namespace sweeplab
