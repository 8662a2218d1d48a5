#include "app/app.hpp"
#include "base/text.hpp"
#include "ui/panels/panels.hpp"
#include "view/records/preludes/prelude_view.hpp"
#include "view/records/record_view.hpp"

namespace sweeplab::ui {
namespace {

void list_tools(Widgets& ui, App& app) {
  if (ui.item({"build", "Build with the mouse", "Draw shapes, join them, and measure them."},
              app.desk.side == Side::build, "D"))
    app.bench.toggle_panel();
  if (ui.item({"editor", "Edit the scene's text", "JSON that applies as you type."},
              app.desk.side == Side::editor, "E"))
    app.desk.toggle_side(Side::editor);
  if (ui.item({"undo", "Undo", "Take back the last change to the scene.", app.editor.can_undo()},
              false, "Ctrl+Z"))
    app.editor.undo();
  if (ui.item({"redo", "Redo", "Make that change again.", app.editor.open().can_redo()}, false,
              "Ctrl+Y"))
    app.editor.redo();
  if (ui.item({"save-as", "Save under a new name…",
               "Write the scene, with its present settings, to another file."}))
    app.saver.save_as();
  ui.gap(8);
  if (ui.item(
          {"study", "Run a study", "Plot the sweeps needed, or the stretch, against any settings."},
          app.desk.side == Side::study, "U"))
    app.desk.show(Side::study);
  if (ui.item({"race", "Race the solvers",
               "Give this frame's rows to several solvers, and see which gets there first."},
              app.desk.side == Side::race, "C"))
    app.races.run();
  const auto offer_prelude = [&](Prelude first, const Control& control, bool is_on,
                                 const char* key) {
    const Session& session = app.stage.session();
    if ((is_on ||
         why_no_prelude(first, app.stage.lane(), session.frame().lanes[session.focus].state)
             .empty()) &&
        ui.item(control, is_on, key))
      app.stepping.toggle_prelude(first);
  };
  const PreludeChoice& prelude = app.stage.view.prelude;
  offer_prelude(Prelude::broad_phase,
                {"collisions", "Step the collision detection",
                 "The broad phase, and the narrow phase of any pair."},
                prelude.is_of_collisions(), "I");
  offer_prelude(Prelude::mass_matrix,
                {"recursions", "Step a tree's recursions",
                 "How joint coordinates find M, the bias forces and the motion."},
                prelude.shown != Prelude::none && !prelude.is_of_collisions(), "J");
  if (ui.item({"script", "Write your own solver", "A sweep in Lua, in a lane beside this one."},
              app.desk.side == Side::script, "W"))
    app.script.open();
  if (ui.item({"verify", "Check my own trace…",
               "Compare what your program printed with the assignment, or else with this lane."}))
    app.homework.choose_file();
  if (app.host.browser == nullptr &&
      ui.item({"page-address", "Address of the web page…", "Where the links that you copy lead."}))
    app.sharing.ask_for_page_address();
  ui.gap(8);
  if (ui.item({"present", "Presentation mode", "Full screen, large text and few controls."},
              app.desk.presenting, "F5"))
    app.desk.presenting = !app.desk.presenting;
  if (!app.lesson.steps().empty() &&
      ui.item({"notes", "Speaker's notes", "Show each step's notes under its text.", true},
              app.desk.shows_notes, "V"))
    app.desk.shows_notes = !app.desk.shows_notes;
  for (const auto& [pane, name] :
       {std::pair{Pane::picture, "picture"}, {Pane::plot, "plot"}, {Pane::sheet, "matrix"}})
    if (ui.item({fmt::format("enlarge/{}", name), fmt::format("Enlarge the {}", name),
                 "Show it alone, until this is chosen again."},
                app.desk.enlarged == pane, "X"))
      app.desk.enlarged = app.desk.enlarged == pane ? std::nullopt : std::optional(pane);
  const Preferences before = app.desk.preferences;
  if (ui.item({"dark", "Dark theme", "Light suits most projectors better."},
              app.desk.preferences.dark, "T"))
    app.desk.preferences.dark = !app.desk.preferences.dark;
  if (ui.item({"text/auto", "Text size: automatic", "Follow the monitor and the window's size."},
              !app.desk.preferences.text_scale, "Ctrl+0"))
    app.desk.preferences.text_scale.reset();
  for (const int percent : {75, 100, 150, 200, 300})
    if (ui.item({fmt::format("text/{}", percent), fmt::format("Text size: {}%", percent),
                 "Ctrl and + or − gives the sizes between."},
                app.desk.preferences.text_scale == percent / 100.0))
      app.desk.preferences.text_scale = percent / 100.0;
  if (app.desk.preferences != before) app.desk.save_preferences();
}

void draw_transport(Widgets& ui, App& app, bool brief) {
  const auto button = [&](const Control& control, Emphasis emphasis = Emphasis::plain,
                          std::string_view widest = {}) {
    const double width =
        ui.button_width(widest.empty() ? control.label : widest) + ui.look.px(brief ? -6 : 6);
    Widgets::flow(width);
    return ui.button(control, emphasis, width);
  };
  const auto label_of = [&](std::string_view move) {
    return capitalised(move) + (brief ? "" : " ▶");
  };
  const MethodWording wording = app.stage.view.prelude.shown == Prelude::none
                                    ? app.stage.lane().method->wording
                                    : MethodWording{.iteration = "pass"};

  if (button({"reset", "Reset", "Go back to the start; the run repeats exactly. (Home)"}))
    app.stepping.reset();
  if (button({"back", brief ? "◀" : "◀ Back", "Take back a step of the kind last taken. (B)"}))
    app.stepping.step_back();
  if (button({"row", label_of(wording.move),
              "Make the smallest move: one row, line-search trial or body. (R)"},
             Emphasis::primary))
    app.stepping.step(Stride::row, true);
  if (button({"sweep", label_of(wording.iteration), "Finish this sweep, or do the next. (S)"},
             Emphasis::primary))
    app.stepping.step(Stride::sweep, true);
  if (button({"frame", label_of("frame"), "Finish the solve and move the bodies. (F)"}))
    app.stepping.step(Stride::frame, true);
  if (button({"play", app.stage.session().playing() ? "Pause" : "Play",
              "Play in real time, or pause. (Space)"},
             Emphasis::plain, "Pause"))
    app.stage.session().set_playing(!app.stage.session().playing());
}

}  // namespace

double draw_top_bar(Shell& shell, App& app, const Bounds& area) {
  Widgets& ui = shell.ui;
  ui.backdrops.push_back({area, ui.theme().panel});
  ui.box({{area.low.x, area.high.y - 1}, area.high}, ui.theme().rule);
  const Panel panel("top", area, ui.look.px(1) * Vec2{16, 10}, no_scrolling);
  const double units = area.size().x / ui.look.scale;
  const bool brief = units < (app.desk.presenting ? 1000 : 1240);
  // The title may have whatever the buttons leave, up to a point.
  const double spare_units = units - (app.desk.presenting ? 0 : 290) - (brief ? 640 : 740);
  const double title_width =
      std::clamp(ui.button_width(app.stage.scene().title + " ▾") + ui.look.px(4),
                 ui.look.px(units < 1100 ? 190 : 245),
                 ui.look.px(std::clamp(spare_units, units < 1100 ? 190.0 : 245.0, 340.0)));
  const double width = std::min(Widgets::room(), title_width);
  if (ui.button({"picker",
                 ui.look.fitted(app.stage.scene().title, Type::body, width - ui.look.px(26)) + " ▾",
                 "The gallery: choose a lesson, a scene or a draft, or open a file. (O)"},
                Emphasis::plain, width))
    app.open_gallery();
  if (units > 1500) {
    ImGui::SameLine();
    ImGui::Dummy(im({ui.look.px(14), 1}));
  }
  draw_transport(ui, app, brief);

  const double each = ui.look.px(brief ? 86 : 92);
  const double tail = app.desk.presenting ? each : 4 * each + ui.look.px(21);
  ImGui::SameLine();
  const double spare = Widgets::room() - tail - ui.look.px(9);
  const std::string status = app.stage.status();
  shell.status_in_top_bar = spare > ui.look.px(250);
  if (shell.status_in_top_bar)
    ui.write(Widgets::pen() + Vec2{ui.look.px(8), ui.row_height() / 2},
             ui.look.fitted(status, Type::small, spare - ui.look.px(8)), Type::small,
             ui.theme().faint);
  ImGui::Dummy(im({std::max(0.0, spare), 1}));
  Widgets::flow(each);
  if (app.desk.presenting) {
    if (ui.button({"leave", "Leave", "Leave presentation mode. (F5)"}, Emphasis::plain, each))
      app.desk.presenting = false;
  } else {
    if (ui.button({"save", app.editor.unsaved() ? "Save *" : "Save",
                   app.host.browser != nullptr
                       ? "Download the scene, with its present settings and its comments. (Ctrl+S)"
                       : "Write the present settings into the scene's file, keeping its comments. "
                         "(Ctrl+S)"},
                  Emphasis::plain, each))
      app.saver.save();
    Widgets::flow(each);
    draw_export_menu(ui, app, each);
    Widgets::flow(each);
    ui.menu(
        {"tools", "Tools", "The editor, studies, homework checking and the look of the window."},
        [&] { list_tools(ui, app); }, each);
    Widgets::flow(each);
    if (ui.button({"help", "Help", "The keys, the mouse and the glossary. (F1)"}, Emphasis::plain,
                  each))
      app.dialogs.help.emplace();
  }
  return ImGui::GetItemRectMax().y - area.low.y + ui.look.px(10);
}

}  // namespace sweeplab::ui
