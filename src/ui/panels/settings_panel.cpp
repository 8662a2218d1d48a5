#include <set>

#include "app/running/tuning.hpp"
#include "base/text.hpp"
#include "physics/methods/registry.hpp"
#include "scene/fields.hpp"
#include "ui/panels/panels.hpp"

namespace sweeplab::ui {
namespace {

/// Draws each path at most once.
class FieldList {
 public:
  FieldList(Widgets& ui, const Stage& stage, Tuning& tuning)
      : ui_(ui), stage_(stage), tuning_(tuning) {}

  void field(const std::string& path, const std::string& label = {},
             std::optional<SliderRange> range = {}) {
    if (!path.empty() && drawn_.insert(folded(path)).second)
      draw_field(ui_, stage_, tuning_, path, label, range);
  }

  void setting(const AnySetting& setting) {
    if (tuning_.offers(setting)) field(fmt::format("solver.{}", setting.key));
  }

  /// Those that are always on show.
  void main_settings() {
    SettingList main = all_settings();
    std::erase_if(main, [](const AnySetting* one) { return one->place_on_panel == 0; });
    std::ranges::stable_sort(main, {}, &AnySetting::place_on_panel);
    for (const AnySetting* one : main) setting(*one);
  }

  void scene_sliders(const std::function<bool(const std::string&)>& wanted) {
    for (const Section& slider : stage_.scene().section().sections("sliders"))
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
  Widgets& ui_;
  const Stage& stage_;
  Tuning& tuning_;
  std::set<std::string> drawn_;
};

/// The controls that the lesson's step names: those of the solver, or the others.
void lesson_controls(const LessonControls& controls, FieldList& form, bool of_solver) {
  if (!controls) return;
  for (const std::string& control : *controls) {
    if (folded(control).starts_with("solver.") != of_solver) continue;
    form.scene_sliders([&](const std::string& path) { return folded(path) == folded(control); });
    form.field(control);
  }
}

void draw_more(Widgets& ui, Stage& stage, Tuning& tuning, FieldList& form) {
  if (ui.tab({"more", tuning.shows_all_settings ? "▾ More settings" : "▸ More settings",
              "Show or hide the rest of the settings."},
             false))
    tuning.shows_all_settings = !tuning.shows_all_settings;
  if (!tuning.shows_all_settings) return;
  for (const AnySetting* setting : all_settings()) form.setting(*setting);
  if (stage.lane().world().is_column()) form.field("column.model");
  if (stage.lane().world().content != Content::matrix) form.field("gravity");
  if (stage.lane().world().moves()) form.field("dt");
}

void draw_lanes(Widgets& ui, Stage& stage, Tuning& tuning) {
  const int lanes = count(stage.scene().lanes);
  ui.caption("COMPARE");
  for (int i = 0; i < lanes; ++i) {
    const double cross = i > 0 ? ui.look.px(26) : 0;
    if (ui.tab({fmt::format("lane/{}", i), stage.scene().lanes[i]->label,
                fmt::format("Inspect this lane, and show its settings. ({})", i + 1)},
               i == stage.session().focus, ui.theme().lanes[i], Widgets::room() - cross))
      stage.session().focus = i;
    if (i == 0) continue;
    ImGui::SameLine(0, 0);
    if (ui.tab({fmt::format("lane/{}/remove", i), " ×", "Remove this lane.",
                tuning.can_change_lanes()},
               false, {}, cross))
      tuning.remove_lane(i);
  }
  if (stage.session().focus > 0 &&
      ui.checkbox({"own", "change only this lane",
                   "Otherwise a change goes to every lane that does not set its own value."},
                  tuning.reach == Reach::own))
    tuning.reach = tuning.reach == Reach::own ? Reach::shared : Reach::own;
  if (lanes > 1 &&
      ui.checkbox({"overlaid", "overlay the lanes", "Draw the lanes on top of each other."},
                  stage.view.overlaid))
    stage.view.overlaid = !stage.view.overlaid;
  if (lanes < max_lanes && ui.button({"add-lane", "+ Add a lane",
                                      "Run the same scene beside this one, with other settings.",
                                      tuning.can_change_lanes()},
                                     Emphasis::plain, Widgets::room()))
    tuning.add_lane();
}

void draw_object_picker(Widgets& ui, Stage& stage, const std::vector<Section>& objects) {
  constexpr int most_listed = 200;
  const auto name = [&](int i) {
    return fmt::format("{}: {} {}", i, objects[i].text("type"), objects[i].text("name"));
  };
  ui.menu(
      {"object", stage.chosen_object >= 0 ? name(stage.chosen_object) : "Edit an object",
       "Choose an object here, or click it in the picture."},
      [&] {
        for (int i = -1; i < std::min(count(objects), most_listed); ++i)
          if (ui.item({fmt::format("object/{}", i), i < 0 ? "none" : name(i), ""},
                      i == stage.chosen_object))
            stage.chosen_object = i;
      },
      Widgets::room());
}

void draw_chosen_object(Widgets& ui, Stage& stage, FieldList& form,
                        const std::vector<Section>& objects) {
  ui.caption("OBJECT");
  const int index = stage.chosen_object;
  draw_object_picker(ui, stage, objects);
  if (ui.button({"object/done", "Done", "Go back to the other settings."}, Emphasis::plain,
                Widgets::room()))
    stage.chosen_object = stage.view.chosen_body = -1;
  for (const Field& field : objects[index].rule().fields) {
    // A field that stands in for an automatic setting means nothing to a method without it.
    const AnySetting* setting = setting_named(field.name);
    const bool excluded = field.name == "type" || field.name == "state" ||
                          (field.name == "density" && field.fallback.is(Value::Kind::null) &&
                           !objects[index].has("density")) ||
                          (field.name == "mass" && objects[index].has("density")) ||
                          (setting != nullptr && setting->fallback == std::nullopt &&
                           !stage.lane().method->uses(*setting));
    if (!excluded) form.field(fmt::format("objects.{}.{}", index, field.name));
  }
}

}  // namespace

void draw_settings(Widgets& ui, Stage& stage, Tuning& tuning, const LessonControls& controls) {
  FieldList form(ui, stage, tuning);
  const std::vector<Section> objects = stage.lane().scene().sections("objects");
  if (stage.chosen_object >= 0 && stage.chosen_object < count(objects))
    return draw_chosen_object(ui, stage, form, objects);

  if (stage.lane().world().content != Content::matrix) ui.caption("SCENE");
  form.field(count_path(stage.lane()));
  form.scene_sliders();
  lesson_controls(controls, form, false);
  if (!objects.empty()) draw_object_picker(ui, stage, objects);
  ui.gap(8);
  ui.caption(stage.scene().lanes.size() > 1 ? "SOLVER · " + capitals(stage.lane().label)
                                            : "SOLVER");
  form.field("solver.method");
  form.main_settings();
  lesson_controls(controls, form, true);
  draw_more(ui, stage, tuning, form);
  ui.gap(8);
  draw_lanes(ui, stage, tuning);
}

void draw_object_settings(Widgets& ui, Stage& stage, Tuning& tuning) {
  FieldList form(ui, stage, tuning);
  const std::vector<Section> objects = stage.lane().scene().sections("objects");
  if (stage.chosen_object >= 0 && stage.chosen_object < count(objects))
    draw_chosen_object(ui, stage, form, objects);
}

void draw_essential_settings(Widgets& ui, Stage& stage, Tuning& tuning,
                             const LessonControls& controls) {
  FieldList form(ui, stage, tuning);
  if (!controls) {
    form.field(count_path(stage.lane()));
    form.scene_sliders();
    form.field("solver.method");
    form.setting(setting::sweeps);
    form.setting(setting::beta);
    return;
  }
  for (const bool of_solver : {false, true}) lesson_controls(controls, form, of_solver);
}

}  // namespace sweeplab::ui
