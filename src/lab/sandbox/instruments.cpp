#include "lab/sandbox/instruments.hpp"

#include "base/text.hpp"
#include "lab/sandbox/object_edits.hpp"
#include "lab/session/probes.hpp"

namespace sweeplab {
namespace {

/// "lid position x"
std::string label_for(const Section& scene, const Path& path, const Field& field) {
  std::string label = field.label;
  const bool in_pair = field.rule.kind == Rule::Kind::list && field.rule.max == 2;
  const auto key = std::ranges::find(path, folded(field.name), folded);
  for (auto index = key + (key != path.end() ? 1 : 0); index != path.end(); ++index)
    label += " " + (in_pair ? std::string(*index == "0" ? "x" : "y") : *index);
  if (folded(path[0]) != "objects") return label;
  const Section object = scene.sections("objects")[std::stoul(path[1])];
  return fmt::format("{} {}",
                     object.has("name") ? object.text("name") : object.text("type") + " " + path[1],
                     label);
}

/// The members that give a slider a range of its own, if its field's will not do.
std::string range_for(const Field& field, const Rule& rule, std::optional<double> value) {
  const SliderRange& usual = field.slider;
  if (!value || (usual.min < usual.max && usual.min <= *value && *value <= usual.max)) return {};
  const double spread = *value != 0 ? std::abs(*value) : 1;
  return fmt::format(R"(, "min": {}, "max": {})", tidy_number(std::max(rule.min, *value - spread)),
                     tidy_number(std::min(rule.max, *value + spread)));
}

}  // namespace

std::optional<int> slider_for(const Section& scene, const std::string& path) {
  const std::vector<Section> sliders = scene.sections("sliders");
  for (int i = 0; i < count(sliders); ++i)
    if (folded(sliders[i].text("path")) == folded(path)) return i;
  return std::nullopt;
}

Document with_slider_toggled(const Document& document, const std::string& path,
                             std::optional<double> value) {
  const Value root = checked_root(document);
  const Section scene(root, scene_format());
  if (const std::optional<int> old = slider_for(scene, path))
    return document.with(scene_format(), {"sliders", std::to_string(*old)}, "null");
  const Target target = follow(root, scene_format(), parse_path(path), 0);
  return document.with_item(
      scene_format(), {"sliders"},
      fmt::format(R"({{"label": {}, "path": {}{}}})",
                  json_string(label_for(scene, parse_path(path), *target.field)), json_string(path),
                  range_for(*target.field, target.rule->resolved_for(*target.value), value)));
}

std::optional<std::string> slider_path_at(const Document& document, int offset) {
  for (const int at : {offset, offset - 1}) {
    std::string path = document.path_at(at);
    const Path steps = parse_path(path);
    if (!is_one_of(folded(steps[0]), "gravity dt matrix column objects solver")) continue;
    const Target target = follow(document.root(), scene_format(), steps, 0);
    if (target.rule->resolved_for(*target.value).is_numeric()) return path;
  }
  return std::nullopt;
}

Document with_probe(Document document, const std::string& probe, const std::string& against) {
  for (const std::string& name : {against, probe}) {
    const Value root = checked_root(document);
    if (!name.empty() &&
        std::ranges::count(probes_of({root, scene_format()}), name, &ProbeName::text) == 0)
      document = document.with_item(scene_format(), {"probes"}, json_string(name));
  }
  return document.with(scene_format(), {"view", "plot"}, R"("probes")")
      .with(scene_format(), {"view", "probe"}, json_string(probe))
      .with(scene_format(), {"view", "against"}, against.empty() ? "null" : json_string(against));
}

}  // namespace sweeplab
