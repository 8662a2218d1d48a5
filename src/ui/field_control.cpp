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

}  // namespace

bool setting_applies(const Lane& lane, std::string_view key) {
  if (!lane.method->uses(key)) return false;
  if (key == "seed") return lane.settings.solver.order == Order::random;
  const bool shapes = lane.world().content == Content::objects &&
                      (lane.world().has(Form::polygon) || lane.world().has(Form::disc));
  if (key == "affine_stiffness") return shapes;
  if (key == "speculative")
    return shapes || (lane.world().content == Content::objects && lane.world().has(Form::ground));
  if (key == "slop") return shapes || (lane.world().moves() && lane.world().has(Form::ground));
  return lane.world().moves() || (key != "beta" && key != "warm_start" && key != "substeps");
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
  const bool iterations =
      field.name == "sweeps" && lane.method->style == RowSolver::Style::iterating;
  const Control control{path,
                        !label.empty()                     ? label
                        : iterations                       ? "iterations K"
                        : field.name == "affine_stiffness" ? "stiffness"
                                                           : field.label,
                        field.help};
  const auto type_in = [&](const std::string& typed) {
    const bool reset = trimmed(typed).empty() || folded(typed) == "auto";
    app.open.edit(
        [&](const Document& document) {
          return with_setting(document, index, path,
                              reset ? "null" : typed_as_json(typed, *target.rule), app.reach);
        },
        path);
  };

  if (rule.is_numeric()) {
    const SliderRange usual =
        field.slider.max > field.slider.min
            ? field.slider
            : SliderRange{std::max(rule.min, -100.0), std::min(rule.max, 100.0)};
    if (const auto typed =
            ui.slider(control, {range.value_or(usual), rule.kind == Rule::Kind::count, field.unit,
                                lane.number_at(steps)}))
      type_in(*typed);
  } else if (rule.kind == Rule::Kind::flag) {
    if (ui.checkbox(control, value.number != 0)) type_in(value.number != 0 ? "false" : "true");
  } else if (rule.kind == Rule::Kind::choice) {
    const double width = label_on_left(ui, control.label);
    ui.menu(
        {path, choice_label(lane, value.text), field.help},
        [&] {
          for (const std::string& choice : rule.choices)
            if (ui.item({fmt::format("{}/{}", path, choice), choice_label(lane, choice), ""},
                        choice == value.text))
              type_in(choice);
        },
        width);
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
