#include "app/running/tuning.hpp"
#include "base/text.hpp"
#include "lab/sandbox/instruments.hpp"
#include "lab/session/method_choice.hpp"
#include "physics/methods/registry.hpp"
#include "ui/panels/panels.hpp"

namespace sweeplab::ui {
namespace {

std::string choice_label(const Lane& lane, const std::string& choice) {
  if (lane.world().is_column() && (choice == "forward" || choice == "reverse"))
    return choice == "forward" ? "bottom up" : "top down";
  return choice;
}

void offer_method(Widgets& ui, const Stage& stage, Tuning& tuning, const Method& method,
                  const std::string& id) {
  const std::string reason =
      why_not_with(method, stage.lane().world(), options_of(stage.lane().scene()));
  const std::string tip =
      reason.empty() ? method.summary : fmt::format("Not for this scene: {}.", reason);
  if (ui.item({id, method.title, tip, reason.empty()}, &method == stage.lane().method, method.name))
    tuning.choose_method(method);
}

/// The methods that a course needs most, and then each family, folded away until it is asked for.
void list_methods(Widgets& ui, const Stage& stage, Tuning& tuning) {
  constexpr std::string_view common = "pgs direct newton tgs xpbd ipc";
  const Method& chosen = *stage.lane().method;
  if (ImGui::IsWindowAppearing())
    tuning.open_family = is_one_of(chosen.name, common) ? nullptr : chosen.family;
  ui.caption("MOST USED");
  for (const std::string_view name : words(common))
    offer_method(ui, stage, tuning, method_named(name), fmt::format("method/{}", name));
  ui.gap(4);
  ui.caption("ALL, BY FAMILY");
  for (const Family* family : family::all) {
    const bool is_open = family == tuning.open_family;
    if (ui.tab(
            {"family/" + folded(family->title),
             fmt::format("{} {}", is_open ? "▾" : "▸", family->title), std::string(family->users)},
            is_open, {}, Widgets::room()))
      tuning.open_family = is_open ? nullptr : family;
    for (const auto& method : all_methods())
      if (is_open && method->family == family)
        offer_method(
            ui, stage, tuning, *method,
            (is_one_of(method->name, common) ? "family/method/" : "method/") + method->name);
  }
}

void draw_method(Widgets& ui, const Stage& stage, Tuning& tuning) {
  ui.menu(
      {"solver.method", stage.lane().method->title, stage.lane().method->summary},
      [&] { list_methods(ui, stage, tuning); }, Widgets::room());
}

/// Leaves the pen on the right of a label, and returns the room there.
double label_on_left(Widgets& ui, const std::string& label) {
  const double width = std::max(0.36 * Widgets::room(),
                                std::min(0.5 * Widgets::room(), ui.look.width(label, Type::body)));
  ui.write(Widgets::pen() + Vec2{0, ui.row_height() / 2}, ui.look.fitted(label, Type::body, width),
           Type::body, ui.theme().ink);
  ImGui::Dummy(im({width, ui.row_height()}));
  ImGui::SameLine();
  return Widgets::room();
}

std::optional<std::string> choice_menu(Widgets& ui, const Control& control, const Lane& lane,
                                       const Rule& rule, const std::string& now) {
  std::optional<std::string> chosen;
  const auto list = [&] {
    for (const std::string& choice : rule.choices)
      if (ui.item({fmt::format("{}/{}", control.id, choice), choice_label(lane, choice), ""},
                  choice == now))
        chosen = choice;
  };
  ui.menu({control.id, choice_label(lane, now), control.tip}, list,
          label_on_left(ui, control.label));
  return chosen;
}

std::string usual_label(const Field& field, const Lane& lane) {
  if (field.name == setting::sweeps.key && lane.method->uses(setting::sweeps))
    return fmt::format("{}s K", lane.method->wording.iteration);
  const AnySetting* setting = setting_named(field.name);
  return setting != nullptr && !setting->short_label.empty() ? std::string(setting->short_label)
                                                             : field.label;
}

SliderRange usual_range(const Field& field, const Rule& rule) {
  if (field.slider.max > field.slider.min) return field.slider;
  return {std::max(rule.min, -100.0), std::min(rule.max, 100.0)};
}

void draw_slider_star(Widgets& ui, const Stage& stage, Tuning& tuning, const std::string& path) {
  const bool is_kept = slider_for(stage.scene().section(), path).has_value();
  ImGui::SameLine(0, single(ui.look.px(8)));
  const Widgets::Zoom small(ui, 22.0 / 28);
  if (ui.tab({path + "/star", is_kept ? "★" : "☆",
              is_kept ? "Take this slider off the scene's own."
                      : "Make this one of the scene's own sliders."},
             is_kept, {}, ui.look.px(22)))
    tuning.toggle_slider(path);
}

}  // namespace

void draw_field(Widgets& ui, const Stage& stage, Tuning& tuning, const std::string& path,
                const std::string& label, std::optional<SliderRange> range) {
  if (folded(path) == "solver.method") return draw_method(ui, stage, tuning);
  const Path steps = parse_path(path);
  const int index = tuning.lane_for(steps);
  const Lane& lane = *stage.scene().lanes[index];
  Target target;
  try {
    target = follow(lane.root, scene_format(), steps, 0);
  } catch (const PlacedError&) {
    return;  // This lane has no such object.
  }
  const Field& field = *target.field;
  const Value& value = *target.value;
  const Rule& rule =
      target.rule->kind == Rule::Kind::typed ? *target.rule : target.rule->resolved_for(value);
  const Control control{path, label.empty() ? usual_label(field, lane) : label, field.help};
  const auto type_in = [&](const std::string& typed) {
    tuning.set_from_typing(index, path, *target.rule, typed);
  };

  if (rule.is_numeric()) {
    const bool can_keep = stage.chosen_object >= 0 || tuning.shows_all_settings;
    const SliderSpec spec{range.value_or(usual_range(field, rule)),
                          rule.kind == Rule::Kind::count ? rule.multiple_of : 0, field.unit,
                          lane.number_at(steps), can_keep ? ui.look.px(26) : 0};
    if (const auto typed = ui.slider(control, spec)) type_in(*typed);
    if (can_keep) draw_slider_star(ui, stage, tuning, path);
  } else if (rule.kind == Rule::Kind::flag) {
    if (ui.checkbox(control, value.number != 0)) type_in(value.number != 0 ? "false" : "true");
  } else if (rule.kind == Rule::Kind::choice) {
    if (const auto choice = choice_menu(ui, control, lane, rule, value.text)) type_in(*choice);
  } else if (rule.kind == Rule::Kind::list && rule.max == 2 && value.items.size() == 2) {
    draw_field(ui, stage, tuning, path + ".0", control.label + " x");
    draw_field(ui, stage, tuning, path + ".1", control.label + " y");
  } else if (value.items.size() <= 12) {  // Longer lists are for the editor.
    const std::string text =
        value.is(Value::Kind::text) || value.is(Value::Kind::null) ? value.text : to_json(value);
    if (const auto typed =
            ui.value_field({path, "none", field.help}, text, label_on_left(ui, control.label)))
      type_in(*typed);
  }
}

}  // namespace sweeplab::ui
