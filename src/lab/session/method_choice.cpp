#include "lab/session/method_choice.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "physics/methods/registry.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "scene/paths.hpp"
#include "scene/solver_fields.hpp"

namespace sweeplab {
namespace {

/// The methods that the scene's lanes name. They share its "solver" section.
std::vector<const Method*> methods_named_in(const Section& scene) {
  std::vector<const Method*> methods;
  for (const Section& lane : scene.sections("compare"))
    for (const Value& change : lane["set"].items)
      for (const auto& method : all_methods())
        if (folded(change.key) == "solver.method" &&
            (folded(change.text) == method->name ||
             (!change.text.empty() && folded(change.text) == method->alias)))
          methods.push_back(method.get());
  return methods;
}

/// Whether a key of "solver" is there for this lane's sake. A later lane has what it sets itself,
/// and the first has what no other accounts for. A lesson changes the method from step to step, so
/// its keys are there for any of them.
bool is_meant_for(int lane, const Section& scene, std::string_view key, const auto& is_used_by) {
  if (scene.has("lesson") || !scene.section("solver").has(key)) return false;
  if (lane == 0) return std::ranges::none_of(methods_named_in(scene), is_used_by);
  return std::ranges::any_of(
      scene.sections("compare")[lane - 1]["set"].items,
      [&](const Value& change) { return folded(change.key) == fmt::format("solver.{}", key); });
}

/// Those that differ from their defaults.
SettingList settings_meant_for(int lane, const Section& scene) {
  SettingList meant;
  for (const AnySetting* setting : all_settings()) {
    // K is the length of every trace, even that of a solver which takes one iteration.
    if (setting == &setting::sweeps ||
        !is_meant_for(lane, scene, setting->key,
                      [&](const Method* other) { return other->uses(*setting); }))
      continue;
    Settings given;
    read_settings(scene.section("solver"), {setting}, given);
    if (given.number(*setting) != setting->fallback) meant.push_back(setting);
  }
  return meant;
}

/// The key of its script, or nothing.
std::string_view script_meant_for(int lane, const Section& scene) {
  for (const std::string_view key : {"script_file", "script"})
    if (is_meant_for(lane, scene, key, [](const Method* other) { return runs_script(*other); }))
      return key;
  return {};
}

}  // namespace

Settings options_of(const Section& scene) {
  Settings given;
  read_settings(scene.section("solver"),
                {&setting::coordinates, &setting::friction_cone, &setting::correction,
                 &setting::geometric_stiffness},
                given);
  return given;
}

const Method& method_of(const Section& scene, const World& world) {
  const Section solver = scene.section("solver");
  if (solver.has("method")) return method_named(solver.text("method"));
  if (const Method& script = method_named("script");
      !script_meant_for(0, scene).empty() && script.why_not(world).empty())
    return script;
  return usual_method(world, settings_meant_for(0, scene));
}

std::string notice_of_ignored_keys(const Section& scene, int lane, const World& world,
                                   const Method& method) {
  std::vector<std::string> keys;
  for (const std::string_view key : method.ignored_keys(world)) keys.push_back(in_quotes(key));
  for (const AnySetting* setting : settings_meant_for(lane, scene))
    if (!method.uses(*setting)) keys.push_back(fmt::format("solver.{}", setting->key));
  if (const std::string_view key = script_meant_for(lane, scene);
      !key.empty() && !runs_script(method))
    keys.push_back(fmt::format("solver.{}", key));
  if (keys.empty()) return {};
  const std::string last = keys.back();
  keys.pop_back();
  return fmt::format("The method {} ignores {}{}{}.", method.name, joined(keys, ", "),
                     keys.empty() ? "" : " and ", last);
}

}  // namespace sweeplab
