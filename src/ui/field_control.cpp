#include "base/text.hpp"
#include "ui/panels.hpp"

namespace sweeplab::ui {
namespace {

/// The lane whose value a control shows: the one with the focus, unless the setting means
/// nothing there and does in another.
int lane_for(const App& app, const Path& path) {
  const auto& lanes = app.scene().lanes;
  if (path.size() != 2 || path[0] != "solver" || setting_applies(app.lane(), path[1]))
    return app.session->focus;
  const auto found = std::ranges::find_if(
      lanes, [&](const auto& lane) { return setting_applies(*lane, path[1]); });
  return found == lanes.end() ? app.session->focus : static_cast<int>(found - lanes.begin());
}

std::string choice_label(const Lane& lane, const std::string& choice) {
  if (lane.world().is_column() && (choice == "forward" || choice == "reverse"))
    return choice == "forward" ? "bottom up" : "top down";
  return choice;
}

void draw_method(App& app) {
  app.ui.menu(
      {"solver.method", app.lane().method->title, app.lane().method->summary},
      [&] {
        for (const Method& method : all_methods()) {
          const std::string reason = why_not(method, app.lane().world());
          const std::string tip =
              reason.empty() ? method.summary : fmt::format("Not for this scene: {}.", reason);
          if (app.ui.item({"method/" + method.name, method.title, tip, reason.empty()},
                          &method == app.lane().method, method.name))
            app.choose_method(method);
        }
      },
      Widgets::room());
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
  if (field.name == "sweeps" && lane.method->style == RowSolver::Style::iterating)
    return "iterations K";
  return field.name == "affine_stiffness" ? "stiffness" : field.label;
}

SliderRange usual_range(const Field& field, const Rule& rule) {
  if (field.slider.max > field.slider.min) return field.slider;
  return {std::max(rule.min, -100.0), std::min(rule.max, 100.0)};
}

/// `rule` is part of the scene format, and so outlives the edit.
void set_from_typing(App& app, int lane, const std::string& path, const Rule& rule,
                     const std::string& typed) {
  const bool reset = trimmed(typed).empty() || folded(typed) == "auto";
  app.edit(
      [=, &rule, reach = app.reach](const Document& document) {
        return with_setting(document, lane, path, reset ? "null" : typed_as_json(typed, rule),
                            reach);
      },
      fmt::format("{} {} {}", path, lane, app.reach == Reach::own));
}

}  // namespace

bool setting_applies(const Lane& lane, std::string_view key) {
  if (!lane.method->uses(key)) return false;
  if (key == "seed") return lane.settings.solver.order == Order::random;
  const World& world = lane.world();
  const bool free_bodies = world.content == Content::objects;
  if (key == "affine_stiffness") return free_bodies && world.has_shapes();
  if (key == "speculative") return free_bodies && world.can_overlap();
  if (key == "slop") return world.moves() && world.can_overlap();
  return world.moves() || (key != "beta" && key != "warm_start" && key != "substeps");
}

void draw_field(App& app, const std::string& path, const std::string& label,
                std::optional<SliderRange> range) {
  if (folded(path) == "solver.method") return draw_method(app);
  Widgets& ui = app.ui;
  const Path steps = parse_path(path);
  const int index = lane_for(app, steps);
  const Lane& lane = *app.scene().lanes[index];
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
    set_from_typing(app, index, path, *target.rule, typed);
  };

  if (rule.is_numeric()) {
    const SliderSpec spec{range.value_or(usual_range(field, rule)), rule.kind == Rule::Kind::count,
                          field.unit, lane.number_at(steps)};
    if (const auto typed = ui.slider(control, spec)) type_in(*typed);
  } else if (rule.kind == Rule::Kind::flag) {
    if (ui.checkbox(control, value.number != 0)) type_in(value.number != 0 ? "false" : "true");
  } else if (rule.kind == Rule::Kind::choice) {
    if (const auto choice = choice_menu(ui, control, lane, rule, value.text)) type_in(*choice);
  } else if (rule.kind == Rule::Kind::list && rule.max == 2 && value.items.size() == 2) {
    draw_field(app, path + ".0", control.label + " x");
    draw_field(app, path + ".1", control.label + " y");
  } else if (value.items.size() <= 12) {  // Longer lists are for the editor.
    std::string text =
        value.is(Value::Kind::text) || value.is(Value::Kind::null) ? value.text : to_json(value);
    if (ui.text_box({path, "none", field.help + " Press Enter to apply."}, text,
                    label_on_left(ui, control.label)))
      type_in(text);
  }
}

}  // namespace sweeplab::ui
