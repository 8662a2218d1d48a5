#include "scene/solver_fields.hpp"

#include "base/text.hpp"
#include "physics/methods/registry.hpp"
#include "physics/script/script.hpp"
#include "scene/field_builders.hpp"

namespace sweeplab {
namespace {

Rule setting_rule(const AnySetting& setting) {
  if (setting.kind == AnySetting::Kind::number) return fields::number(setting.least, setting.most);
  if (setting.kind == AnySetting::Kind::whole) {
    Rule rule = fields::whole(setting.least, setting.most);
    rule.multiple_of = setting.multiple_of;
    return rule;
  }
  if (setting.kind == AnySetting::Kind::flag) return fields::flag();
  std::vector<std::string> names;
  for (const Choice& choice : setting.choices) names.emplace_back(choice.name);
  return fields::choice(names);
}

}  // namespace

Rule solver_rule() {
  std::vector<std::string> names;
  for (const auto& method : all_methods()) {
    names.push_back(method->name);
    if (!method->alias.empty()) names.push_back(method->alias);
  }
  std::vector<Field> members{fields::field(
      "method", fields::choice(names), fields::automatic, "method", "",
      "How each step is solved: pgs by default, or ipc where there are springs (xpbd, if there are "
      "ties too). If that would ignore a key of the scene, the default is one that does not.")};
  for (const AnySetting* setting : all_settings())
    members.push_back(fields::field(std::string(setting->key), setting_rule(*setting),
                                    setting_as_json(*setting, setting->fallback),
                                    std::string(setting->label), std::string(setting->unit),
                                    std::string(setting->help), setting->slider));
  members.push_back(fields::field("explicit_euler", fields::flag(), "false", "explicit Euler", "",
                                  "An older way to write \"integrator\": \"explicit-euler\"."));
  const Rule code = fields::text(max_script_bytes);
  members.push_back(fields::field("script", fields::either(code, fields::list(code, 0, 1000)),
                                  fields::automatic, "script", "",
                                  "For the method script: one sweep in Lua, as a list of lines."));
  members.push_back(fields::field("script_file", fields::text(), fields::automatic, "script file",
                                  "",
                                  "Or a .lua file in the scene's folder, which is used instead."));
  return fields::section(members);
}

void read_settings(const Section& solver, const SettingList& wanted, Settings& settings) {
  for (const AnySetting* setting : wanted) {
    if (!solver.has(setting->key) || settings.has(*setting)) continue;
    const Value& value = solver[setting->key];
    const auto choice = std::ranges::find(setting->choices, value.text, &Choice::name);
    settings.set_number(*setting, choice != setting->choices.end() ? choice->number : value.number);
  }
}

std::string setting_as_json(const AnySetting& setting, std::optional<double> value) {
  if (!value) return "null";
  if (setting.kind == AnySetting::Kind::flag) return *value != 0 ? "true" : "false";
  const auto choice = std::ranges::find(setting.choices, *value, &Choice::number);
  return choice != setting.choices.end() ? json_string(choice->name) : all_digits(*value);
}

}  // namespace sweeplab
