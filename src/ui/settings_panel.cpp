#include <set>

#include "base/text.hpp"
#include "scene/fields.hpp"
#include "ui/panels.hpp"

namespace sweeplab::ui {
namespace {

/// Draws each path at most once.
class FieldList {
 public:
  explicit FieldList(App& app) : app_(app) {}

  void field(const std::string& path, const std::string& label = {},
             std::optional<SliderRange> range = {}) {
    if (!path.empty() && drawn_.insert(folded(path)).second) draw_field(app_, path, label, range);
  }
  void setting(const std::string& key) {
    if (std::ranges::any_of(app_.scene().lanes, [&](const auto& lane) {
          return lane->method->family == app_.lane().method->family && setting_applies(*lane, key);
        }))
      field("solver." + key);
  }
  void scene_sliders(const std::function<bool(const std::string&)>& wanted) {
    for (const Section& slider : app_.scene().section().sections("sliders"))
      if (wanted(slider.text("path")))
        field(slider.text("path"), slider.text("label"),
              slider.has("min")
                  ? std::optional(
                        SliderRange{slider.number("min"), slider.number("max"), slider.flag("log")})
                  : std::nullopt);
  }
  void scene_sliders() {
    scene_sliders([](const std::string&) { return true; });
  }

 private:
  App& app_;
  std::set<std::string> drawn_;
};

/// The controls that the lesson's step names: those of the solver, or the others.
void lesson_controls(App& app, FieldList& form, bool of_solver) {
  if (app.lesson().empty()) return;
  for (const Value& control : app.lesson()[app.lesson_step]["controls"].items) {
    if (folded(control.text).starts_with("solver.") != of_solver) continue;
    form.scene_sliders(
        [&](const std::string& path) { return folded(path) == folded(control.text); });
    form.field(control.text);
  }
}

void draw_more(App& app, FieldList& form) {
  if (app.ui.tab({"more", app.more_settings ? "▾ More settings" : "▸ More settings",
                  "Show or hide the rest of the settings."},
                 false))
    app.more_settings = !app.more_settings;
  if (!app.more_settings) return;
  for (const Field& field : scene_format().field("solver")->rule.fields) form.setting(field.name);
  if (app.lane().world().is_column()) form.field("column.model");
  if (app.lane().world().content != Content::matrix) form.field("gravity");
  if (app.lane().world().moves()) form.field("dt");
}

void draw_lanes(App& app) {
  Widgets& ui = app.ui;
  const int lanes = count(app.scene().lanes);
  ui.caption("COMPARE");
  for (int i = 0; i < lanes; ++i) {
    const double cross = i > 0 ? ui.look.px(26) : 0;
    if (ui.tab({fmt::format("lane/{}", i), app.scene().lanes[i]->label,
                fmt::format("Inspect this lane, and show its settings. ({})", i + 1)},
               i == app.session->focus, ui.theme().lanes[i], Widgets::room() - cross))
      app.session->focus = i;
    if (i == 0) continue;
    ImGui::SameLine(0, 0);
    if (ui.tab({fmt::format("lane/{}/remove", i), " ×", "Remove this lane.", !app.changes.busy()},
               false, {}, cross))
      app.edit([i](const Document& document) {
        return document.with(scene_format(), {"compare", std::to_string(i - 1)}, "null");
      });
  }
  if (app.session->focus > 0 &&
      ui.checkbox({"own", "change only this lane",
                   "Otherwise a change goes to every lane that does not set its own value."},
                  app.reach == Reach::own))
    app.reach = app.reach == Reach::own ? Reach::shared : Reach::own;
  if (lanes > 1 &&
      ui.checkbox({"overlaid", "overlay the lanes", "Draw the lanes on top of each other."},
                  app.view.overlaid))
    app.view.overlaid = !app.view.overlaid;
  if (lanes < max_lanes &&
      ui.button({"add-lane", "+ Add a lane",
                 "Run the same scene beside this one, with other settings.", !app.changes.busy()},
                Emphasis::plain, Widgets::room()))
    app.add_lane();
}

void draw_object_picker(App& app, const std::vector<Section>& objects) {
  constexpr int most_listed = 200;
  const auto name = [&](int i) {
    return fmt::format("{}: {} {}", i, objects[i].text("type"), objects[i].text("name"));
  };
  app.ui.menu(
      {"object", app.chosen_object >= 0 ? name(app.chosen_object) : "Edit an object",
       "Choose an object here, or click it in the picture."},
      [&] {
        for (int i = -1; i < std::min(count(objects), most_listed); ++i)
          if (app.ui.item({fmt::format("object/{}", i), i < 0 ? "none" : name(i), ""},
                          i == app.chosen_object))
            app.chosen_object = i;
      },
      Widgets::room());
}

void draw_chosen_object(App& app, FieldList& form, const std::vector<Section>& objects) {
  app.ui.caption("OBJECT");
  const int index = app.chosen_object;
  draw_object_picker(app, objects);
  if (app.ui.button({"object/done", "Done", "Go back to the other settings."}, Emphasis::plain,
                    Widgets::room()))
    app.chosen_object = app.view.chosen_body = -1;
  for (const Field& field : objects[index].rule().fields) {
    const bool excluded =
        field.name == "type" || (field.name == "density" && !objects[index].has("density")) ||
        (field.name == "mass" && objects[index].has("density")) ||
        (field.name == "affine_stiffness" && app.lane().method->family != Family::ipc);
    if (!excluded) form.field(fmt::format("objects.{}.{}", index, field.name));
  }
}

}  // namespace

std::string count_path(const Lane& lane) {
  if (lane.world().is_column())
    return lane.scene().section("column").has("masses") ? "" : "column.boxes";
  for (int i = 0; i < count(lane.world().objects); ++i)
    for (const auto& [type, key] :
         {std::pair{"chain", "links"}, {"stack", "boxes"}, {"pyramid", "base"}, {"pile", "count"}})
      if (lane.world().objects[i].type == type) return fmt::format("objects.{}.{}", i, key);
  return {};
}

void draw_settings(App& app) {
  Widgets& ui = app.ui;
  FieldList form(app);
  const std::vector<Section> objects = app.lane().scene().sections("objects");
  if (app.chosen_object >= 0 && app.chosen_object < count(objects))
    return draw_chosen_object(app, form, objects);

  if (app.lane().world().content != Content::matrix) ui.caption("SCENE");
  form.field(count_path(app.lane()));
  form.scene_sliders();
  lesson_controls(app, form, false);
  if (!objects.empty()) draw_object_picker(app, objects);
  ui.gap(8);
  ui.caption(app.scene().lanes.size() > 1 ? "SOLVER · " + capitals(app.lane().label) : "SOLVER");
  form.field("solver.method");
  for (const char* key :
       {"sweeps", "beta", "order", "warm_start", "friction_model", "affine_stiffness", "d_hat"})
    form.setting(key);
  lesson_controls(app, form, true);
  draw_more(app, form);
  ui.gap(8);
  draw_lanes(app);
}

void draw_essential_settings(App& app) {
  FieldList form(app);
  if (app.lesson().empty()) {
    form.field(count_path(app.lane()));
    form.scene_sliders();
    form.field("solver.method");
    for (const char* key : {"sweeps", "beta"}) form.setting(key);
    return;
  }
  for (const bool of_solver : {false, true}) lesson_controls(app, form, of_solver);
}

}  // namespace sweeplab::ui
