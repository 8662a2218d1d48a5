#include "lab/scene.hpp"

#include "base/embedded.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "scene/import.hpp"

namespace sweeplab {
namespace {

void check_slider(const Section& slider, const Value& root) {
  const Target target =
      follow(root, scene_format(), parse_path(slider.text("path")), slider["path"].begin);
  const Rule& rule = target.rule->resolved_for(*target.value);
  if (!rule.is_numeric())
    slider.refuse("path", "a slider needs a path to one number; for part of a pair, add .0 or .1");
  for (const char* end : {"min", "max"})
    if (slider.has(end) && (slider.number(end) < rule.min || slider.number(end) > rule.max))
      slider.refuse(end,
                    fmt::format("this is outside what \"{}\" allows; use a value from {} to {}",
                                target.field->name, all_digits(rule.min), all_digits(rule.max)));
  if (slider.has("min") != slider.has("max"))
    refuse(slider.value(), "only one end is given; give both min and max, or neither");
  if (slider.has("min") && slider.number("min") >= slider.number("max"))
    slider.refuse("max", "this is not above min; raise it");
  if (slider.has("min") && slider.flag("log") && slider.number("min") <= 0)
    slider.refuse("min", "a log slider cannot reach 0; raise this");
}

int lanes_in(const Value& root) {
  return 1 + count(Section(root, scene_format())["compare"].items);
}

/// Everything that can be checked without building a world.
Value check_structure(const Document& document) {
  Value root = checked_root(document);
  const Section scene(root, scene_format());
  for (int lane = 1; lane < lanes_in(root); ++lane) lane_root(root, lane);
  for (const Section& slider : scene.sections("sliders")) check_slider(slider, root);

  return root;
}

}  // namespace
std::string typed_as_json(std::string_view typed, const Rule& rule) {
  const std::string_view text = trimmed(typed);
  const std::string lower = folded(text);
  if (text.starts_with('"') || lower == "null")
    return to_json(parse_json(lower == "null" ? lower : text));
  if (rule.kind == Rule::Kind::text) return json_string(text);
  if (text.starts_with('[') || text.starts_with('{')) return to_json(parse_json(text));
  if (lower == "true" || lower == "false") return folded(text);
  const auto number = parse_number(text);
  return number ? all_digits(*number) : json_string(text);
}

Scene load_scene(const Document& document) {
  try {
    Scene scene{document, check_structure(document), {}, {}, {}};
    scene.title = scene.section().has("title") ? scene.section().text("title")
                                               : to_utf8(path_from_utf8(document.name()).stem());
    for (int i = 0; i < lanes_in(scene.root); ++i) {
      const auto lane = std::make_shared<const Lane>(build_lane(scene.root, i));
      scene.lanes.push_back(lane);
      scene.start_metrics.push_back(Meter().measure(*lane, lane->start, 0, {}));
    }
    return scene;
  } catch (const PlacedError& error) {
    throw document.explain(error);
  }
}

Lane load_lane(const Document& document, int index, Purpose purpose) {
  try {
    const Value root = check_structure(document);
    if (index < 0 || index >= lanes_in(root))
      throw InputError(fmt::format("{}: there is no lane {}; the scene has {}, numbered from 0",
                                   document.name(), index, counted(lanes_in(root), "lane")));
    return build_lane(root, index, purpose);
  } catch (const PlacedError& error) {
    throw document.explain(error);
  }
}

const std::vector<BuiltIn>& built_in_scenes() {
  static const std::vector<BuiltIn> scenes = [] {
    std::vector<BuiltIn> found;
    for (const EmbeddedFile& file : embedded_data()) {
      if (!file.name.starts_with("scenes/") || file.name.ends_with("schema.json")) continue;
      const Value root = parse_json(file.bytes);
      const Section scene(root, scene_format());
      found.push_back({to_utf8(path_from_utf8(file.name).stem()), scene.text("title"),
                       scene.text("topic"), scene.text("description")});
    }
    const std::array<std::string, 7> topics{"Stacks",       "Matrices", "Chains",
                                            "Rigid bodies", "IPC",      "Fast Frictional Dynamics",
                                            "Course"};
    std::ranges::stable_sort(found, {}, [&](const BuiltIn& scene) {
      return scene.name == opening_scene ? -1
                                         : std::ranges::find(topics, scene.topic) - topics.begin();
    });
    return found;
  }();
  return scenes;
}

Document document_from(const std::filesystem::path& path, std::string text) {
  if (is_import_format(path, text))
    return {to_utf8(path) + " (as imported)", import_scene(path, text)};
  return {to_utf8(path), std::move(text)};
}

Document open_document(const std::string& name) {
  const std::filesystem::path path = path_from_utf8(name);
  std::error_code ignored;
  const bool is_file =
      std::filesystem::exists(path, ignored) && !std::filesystem::is_directory(path, ignored);
  if (is_file || path.has_parent_path()) return document_from(path, read_text_file(path));
  std::vector<std::string> names;
  for (const BuiltIn& scene : built_in_scenes()) {
    if (scene.name == folded(name))
      return {scene.name, std::string(embedded("scenes/" + scene.name + ".json"))};
    names.push_back(scene.name);
  }
  const std::string hint = suggestion(name, names);
  throw InputError(
      fmt::format("{}: there is no such file or built-in scene; {}", name,
                  hint.starts_with("did") ? hint : "check the path, or see \"sweeplab list\""));
}

Document with_setting(const Document& document, int lane, const std::string& path,
                      std::string_view json, Reach reach) {
  const Value* lanes = document.root().child("compare");
  const Value* entry =
      lanes != nullptr && lane > 0 ? lanes->child(std::to_string(lane - 1)) : nullptr;
  const Value* changes = entry != nullptr ? entry->child("set") : nullptr;
  const auto hides = [&](const Value& change) {
    return (folded(path) + ".").starts_with(folded(change.key) + ".");
  };
  if (entry != nullptr &&
      (reach == Reach::own || (changes != nullptr && std::ranges::any_of(changes->items, hides))))
    return document.with(scene_format(), {"compare", std::to_string(lane - 1), "set", path}, json);
  return document.with(scene_format(), parse_path(path), json);
}

Document with_assignments(const Document& document, int lane,
                          std::span<const std::string> assignments, std::string_view option) {
  if (assignments.empty()) return document;
  // Faults in the file are reported at their own place, before any edit moves them.
  if (lane > 0) {
    try {
      check_structure(document);
    } catch (const PlacedError& error) {
      throw document.explain(error);
    }
  }
  Document result = document;
  std::string blamed;
  try {
    for (const std::string& assignment : assignments) {
      blamed = assignment;
      const std::size_t equals = assignment.find('=');
      if (equals == std::string::npos)
        throw PlacedError(0, "there is no value; write PATH=VALUE, such as solver.sweeps=20");
      const std::string path(trimmed(std::string_view(assignment).substr(0, equals)));
      const Value seen = lane > 0 && lane < lanes_in(checked_root(result))
                             ? lane_root(checked_root(result), lane)
                             : result.root();
      const Rule& rule = *follow(seen, scene_format(), parse_path(path), 0).rule;
      const std::string json = typed_as_json(std::string_view(assignment).substr(equals + 1), rule);
      if (Value value = parse_json(json); !value.is(Value::Kind::null)) check_and_tidy(value, rule);
      result = with_setting(result, lane, path, json);
    }
  } catch (const PlacedError& error) {
    const std::string shown = in_quotes(blamed);
    throw InputError(
        fmt::format("{} {}: {}", option, shown.substr(1, shown.size() - 2), error.what()));
  }
  return result;
}

}  // namespace sweeplab
