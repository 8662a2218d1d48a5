#include "app/running/tuning.hpp"

#include "base/text.hpp"
#include "lab/sandbox/instruments.hpp"
#include "lab/sandbox/object_list.hpp"
#include "lab/sandbox/placement.hpp"
#include "lab/session/method_choice.hpp"
#include "physics/methods/registry.hpp"
#include "scene/objects/object_types.hpp"

namespace sweeplab {
namespace {

bool applies(const Lane& lane, const AnySetting& setting) {
  return lane.method->uses(setting) && lane.method->is_affected_by(setting, lane);
}

/// The object whose number of bodies this path sets, if it has a kept state that would then not
/// fit.
std::optional<int> object_recounted_by(const Lane& lane, const Path& path) {
  const std::vector<Section> objects = lane.scene().sections("objects");
  for (int i = 0; i < count(objects) && path.size() > 2 && path[0] == "objects"; ++i)
    if (path[1] == std::to_string(i) && objects[i].has("state") &&
        (path[2] == type_of(objects[i]).count_key || path[2] == "cells"))
      return i;
  return std::nullopt;
}

std::optional<int> object_renamed_by(const Lane& lane, const Path& path) {
  for (int i = 0; i < count(lane.scene()["objects"].items); ++i)
    if (path == Path{"objects", std::to_string(i), "name"}) return i;
  return std::nullopt;
}

}  // namespace

int Tuning::lane_for(const Path& path) const {
  const int focus = stage_.session().focus;
  const AnySetting* setting =
      path.size() == 2 && path[0] == "solver" ? setting_named(path[1]) : nullptr;
  if (setting == nullptr || applies(stage_.lane(), *setting)) return focus;
  const auto& lanes = stage_.scene().lanes;
  const auto found =
      std::ranges::find_if(lanes, [&](const auto& lane) { return applies(*lane, *setting); });
  return found == lanes.end() ? focus : static_cast<int>(found - lanes.begin());
}

bool Tuning::offers(const AnySetting& setting) const {
  const Method& own = *stage_.lane().method;
  return std::ranges::any_of(stage_.scene().lanes, [&](const auto& lane) {
    return lane->method->time_step == own.time_step && applies(*lane, setting);
  });
}

void Tuning::set_from_typing(int lane, const std::string& path, const Rule& rule,
                             const std::string& typed) {
  const bool reset = trimmed(typed).empty() || folded(typed) == "auto";
  const std::optional<int> recounted = object_recounted_by(stage_.lane(), parse_path(path));
  const std::optional<int> renamed = object_renamed_by(stage_.lane(), parse_path(path));
  editor_.edit(
      [=, &rule, reach = reach](Document document) {
        const std::string json = reset ? "null" : typed_as_json(typed, rule);
        if (recounted) document = without_kept_state(document, *recounted);
        if (!renamed) return with_setting(document, lane, path, json, reach);
        // The ties are shared by every lane, so the name must be too.
        return with_setting(with_ties_following_name(document, *renamed, parse_json(json).text), 0,
                            path, json);
      },
      fmt::format("{} {} {}", path, lane, reach == Reach::own), after_change);
}

void Tuning::toggle_slider(const std::string& path) {
  std::optional<double> value;
  try {
    value = stage_.scene().lanes[0]->number_at(parse_path(path));
  } catch (const PlacedError&) {
    value.reset();  // The edit will say what is wrong.
  }
  editor_.edit(
      [=](const Document& document) { return with_slider_toggled(document, path, value); });
}

void Tuning::choose_method(const Method& method) {
  const int focus = stage_.session().focus;
  // A budget that suits sweeps would starve Newton, and the reverse, so K goes back to its default.
  const bool keeps_k =
      !stage_.lane().states_sweeps || (method.style == SolveStyle::iterating) ==
                                          (stage_.lane().method->style == SolveStyle::iterating);
  const Reach own = stage_.lane().method != stage_.scene().lanes[0]->method ? Reach::own : reach;
  // A lane that was named after its method must not keep that name.
  const std::string name = folded(stage_.lane().label);
  const bool names_method = std::ranges::any_of(all_methods(), [&](const auto& other) {
    return name.starts_with(other->name) || name == other->alias || other->name.starts_with(name);
  });

  // Lanes with methods of their own keep the K that they had shared.
  std::vector<std::pair<int, int>> kept_budgets;
  for (int i = 1;
       i < count(stage_.scene().lanes) && !keeps_k && (focus == 0 || own == Reach::shared); ++i)
    if (const Lane& other = *stage_.scene().lanes[i];
        other.method != stage_.scene().lanes[0]->method && other.states_sweeps &&
        other.method->uses(setting::sweeps))
      kept_budgets.emplace_back(i, other.settings.solver[setting::sweeps]);

  editor_.edit(
      [=, json = json_string(method.name)](const Document& document) {
        Document result = with_setting(document, focus, "solver.method", json, own);
        for (const auto& [other, k] : kept_budgets)
          result = with_setting(result, other, "solver.sweeps", std::to_string(k), Reach::own);
        if (!keeps_k) result = with_setting(result, focus, "solver.sweeps", "null", own);
        const Path label =
            focus == 0 ? Path{"label"} : Path{"compare", std::to_string(focus - 1), "label"};
        return names_method ? result.with(scene_format(), label, "null") : result;
      },
      {}, after_change);
}

void Tuning::add_lane() {
  const auto unused = [&](const Method& method) {
    return why_not_with(method, stage_.lane().world(), options_of(stage_.scene().section()))
               .empty() &&
           std::ranges::none_of(stage_.scene().lanes,
                                [&](const auto& other) { return other->method == &method; });
  };
  std::string entry =
      fmt::format(R"({{"label": "Lane {}", "set": {{}}}})", stage_.scene().lanes.size());
  for (const char* name : {"jacobi", "tgs", "direct", "pgs"})
    if (unused(method_named(name)))
      entry = fmt::format(R"({{"set": {{"solver.method": "{}"}}}})", name);
  editor_.edit(
      [entry](const Document& document) {
        return document.with_item(scene_format(), {"compare"}, entry);
      },
      {},
      [this] {
        stage_.follow_scene();
        stage_.focus_on(max_lanes);
        reach = Reach::own;
      });
}

void Tuning::remove_lane(int lane) {
  editor_.edit([lane](const Document& document) {
    return document.with(scene_format(), {"compare", std::to_string(lane - 1)}, "null");
  });
}

std::string count_path(const Lane& lane) {
  if (lane.world().is_column())
    return lane.scene().section("column").has("masses") ? "" : "column.boxes";
  const std::vector<Section> objects = lane.scene().sections("objects");
  for (int i = 0; i < count(objects); ++i)
    if (const std::string_view key = type_of(objects[i]).count_key; !key.empty())
      return fmt::format("objects.{}.{}", i, key);
  return {};
}

}  // namespace sweeplab
