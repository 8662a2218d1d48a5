#include "base/text.hpp"
#include "figure/explain.hpp"
#include "lab/built_in.hpp"
#include "ui/panels.hpp"

namespace sweeplab::ui {
namespace {

void list_scenes(App& app) {
  Widgets& ui = app.ui;
  if (ui.item(
          {"open", "Open a file…",
           "A JSON scene, or a .spr, .poly or list file. Dropping one on the window works too."},
          false, "Ctrl+O"))
    app.browse();
  if (!app.pages_own_scene.empty() &&
      ui.item({"own-scene", "This page's own scene", "The scene that was posted in this page."}))
    app.open_scene(app.pages_own_scene);
  for (const bool course : {true, false}) {
    std::string topic;
    for (const BuiltIn& scene : built_in_scenes()) {
      if ((scene.topic == "Course") != course) continue;
      if (scene.topic != topic) {
        ui.gap(8);
        ui.caption(course ? "THE COURSE, IN ORDER" : capitals(scene.topic));
      }
      topic = scene.topic;
      if (ui.item({"scene/" + scene.name, scene.title, scene.description},
                  app.open.document().name() == scene.name))
        app.open_scene(scene.name);
    }
  }
}

void list_tools(App& app) {
  Widgets& ui = app.ui;
  if (ui.item({"editor", "Edit the scene's text", "JSON that applies as you type."},
              app.side == Side::editor, "E"))
    app.side = app.side == Side::editor ? Side::inspector : Side::editor;
  if (ui.item({"undo", "Undo", "Take back the last change to the scene.", app.open.can_undo()},
              false, "Ctrl+Z"))
    app.undo();
  if (ui.item({"redo", "Redo", "Make that change again.", app.open.can_redo()}, false, "Ctrl+Y"))
    app.redo();
  if (ui.item({"save-as", "Save under a new name…",
               "Write the scene, with its present settings, to another file."}))
    app.save_as();
  ui.gap(8);
  if (ui.item(
          {"study", "Run a study", "Plot the sweeps needed, or the stretch, against any settings."},
          app.side == Side::study, "U"))
    app.side = Side::study;
  if (ui.item({"verify", "Check my own trace…",
               "Compare a CSV of iterates from your code with this lane's solve."}))
    app.choose_file("Choose a CSV of iterates",
                    [&app](const std::filesystem::path& path) { app.verify(path); });
  if (app.browser == nullptr &&
      ui.item({"page-address", "Address of the web page…", "Where the links that you copy lead."}))
    app.ask_for_page_address({});
  ui.gap(8);
  if (ui.item({"present", "Presentation mode", "Full screen, large text and few controls."},
              app.presenting, "F5"))
    app.presenting = !app.presenting;
  const Preferences before = app.preferences;
  if (ui.item({"dark", "Dark theme", "Light suits most projectors better."}, app.preferences.dark,
              "T"))
    app.preferences.dark = !app.preferences.dark;
  if (ui.item({"text/auto", "Text size: automatic", "Follow the monitor and the window's size."},
              !app.preferences.text_scale, "Ctrl+0"))
    app.preferences.text_scale.reset();
  for (const int percent : {75, 100, 150, 200, 300})
    if (ui.item({fmt::format("text/{}", percent), fmt::format("Text size: {}%", percent),
                 "Ctrl and + or − gives the sizes between."},
                app.preferences.text_scale == percent / 100.0))
      app.preferences.text_scale = percent / 100.0;
  if (app.preferences != before) app.save_preferences();
}

void draw_transport(App& app, bool brief) {
  Widgets& ui = app.ui;
  const auto button = [&](const Control& control, Emphasis emphasis = Emphasis::plain,
                          std::string_view widest = {}) {
    const double width =
        ui.button_width(widest.empty() ? control.label : widest) + ui.look.px(brief ? -6 : 6);
    Widgets::flow(width);
    return ui.button(control, emphasis, width);
  };
  const Family family = app.lane().method->family;
  const std::string arrow = brief ? "" : " ▶";
  const char* row = family == Family::ipc ? "Trial" : family == Family::ffd ? "Body" : "Row";
  std::string sweep(app.lane().method->iteration_name());
  sweep.replace(0, 1, capitals(sweep.substr(0, 1)));
  if (button({"reset", "Reset", "Go back to the start; the run repeats exactly. (Home)"}))
    app.reset();
  if (button({"back", brief ? "◀" : "◀ Back", "Take back a step of the kind last taken. (B)"}))
    app.step(app.last_stride, false);
  if (button(
          {"row", row + arrow, "Make the smallest move: one row, line-search trial or body. (R)"},
          Emphasis::primary))
    app.step(Stride::row, true);
  if (button({"sweep", sweep + arrow, "Finish this sweep, or do the next. (S)"}, Emphasis::primary))
    app.step(Stride::sweep, true);
  if (button({"frame", "Frame" + arrow, "Finish the solve and move the bodies. (F)"}))
    app.step(Stride::frame, true);
  if (button({"play", app.session->playing() ? "Pause" : "Play",
              "Play in real time, or pause. (Space)"},
             Emphasis::plain, "Pause"))
    app.session->set_playing(!app.session->playing());
}

}  // namespace

std::string status_text(const App& app) {
  const Session& session = *app.session;
  const Cursor& cursor = session.cursor();
  const Inspection* inspection = session.inspection(session.focus);
  std::string text = fmt::format("frame {}", cursor.frame);
  if (app.changes.busy()) return text + " · changing the scene…";
  if (session.playing() && session.moves())
    return fmt::format("{} · {:.2f} s", text, cursor.frame * app.lane().dt);
  if (session.goal().frame != cursor.frame || inspection == nullptr ||
      inspection->frame != cursor.frame)
    return text + (session.busy()        ? " · solving…"
                   : session.cancelled() ? " · solve cancelled"
                                         : "");
  if (app.lane().settings.solver.substeps > 1)
    text +=
        fmt::format(" · step {}/{}", inspection->substep + 1, app.lane().settings.solver.substeps);
  return text + " · " + describe_place(*inspection, cursor.place);
}

double draw_top_bar(App& app, const Bounds& area) {
  Widgets& ui = app.ui;
  ui.backdrops.push_back({area, ui.theme().panel});
  ui.box({{area.low.x, area.high.y - 1}, area.high}, ui.theme().rule);
  const Panel panel("top", area, ui.look.px(1) * Vec2{16, 10}, no_scrolling);
  const double units = area.size().x / ui.look.scale;
  const bool brief = units < (app.presenting ? 1000 : 1240);
  ui.menu(
      {"picker", app.scene().title, "Choose a lesson or a scene, or open a file."},
      [&] { list_scenes(app); },
      std::min(Widgets::room(), ui.look.px(units < 1100 ? 190
                                           : brief      ? 245
                                                        : 258)));
  if (units > 1500) {
    ImGui::SameLine();
    ImGui::Dummy(im({ui.look.px(14), 1}));
  }
  draw_transport(app, brief);

  const double each = ui.look.px(brief ? 86 : 92);
  const double tail = app.presenting ? each : 4 * each + ui.look.px(21);
  ImGui::SameLine();
  const double spare = Widgets::room() - tail - ui.look.px(9);
  const std::string status = status_text(app);
  app.status_in_top_bar = spare > ui.look.px(250);
  if (app.status_in_top_bar)
    ui.write(Widgets::pen() + Vec2{ui.look.px(8), ui.row_height() / 2},
             ui.look.fitted(status, Type::small, spare - ui.look.px(8)), Type::small,
             ui.theme().faint);
  ImGui::Dummy(im({std::max(0.0, spare), 1}));
  Widgets::flow(each);
  if (app.presenting) {
    if (ui.button({"leave", "Leave", "Leave presentation mode. (F5)"}, Emphasis::plain, each))
      app.presenting = false;
  } else {
    if (ui.button({"save", app.open.unsaved() ? "Save *" : "Save",
                   app.browser != nullptr
                       ? "Download the scene, with its present settings and its comments. (Ctrl+S)"
                       : "Write the present settings into the scene's file, keeping its comments. "
                         "(Ctrl+S)"},
                  Emphasis::plain, each))
      app.save();
    Widgets::flow(each);
    draw_export_menu(app, each);
    Widgets::flow(each);
    ui.menu(
        {"tools", "Tools", "The editor, studies, homework checking and the look of the window."},
        [&] { list_tools(app); }, each);
    Widgets::flow(each);
    if (ui.button({"help", "Help", "The keys and the mouse. (F1)"}, Emphasis::plain, each))
      app.showing_help = true;
  }
  return ImGui::GetItemRectMax().y - area.low.y + ui.look.px(10);
}

}  // namespace sweeplab::ui
