#include "ui/shell/layout.hpp"

#include "base/text.hpp"
#include "lab/course/glossary.hpp"
#include "ui/panels/panels.hpp"
#include "ui/shell/keys.hpp"
#include "ui/shell/panes.hpp"
#include "ui/shell/slide_view.hpp"
#include "view/slides/slide_layout.hpp"

namespace sweeplab::ui {
namespace {

void draw_centre(Shell& shell, App& app, const Bounds& area) {
  if (area.empty()) return;
  Widgets& ui = shell.ui;
  // Neither a solve's error nor a count of tests says anything about one pair, or about a tree.
  if (const Prelude prelude = app.stage.view.prelude.shown;
      prelude != Prelude::none && prelude != Prelude::broad_phase && !app.shows_race() &&
      (app.stage.plot.of_one_solve() || app.stage.plot.name == "tests"))
    return draw_picture_pane(shell, app, area, true);
  const double usual = std::clamp(app.stage.plot.name == "path" || app.shows_race() ? 0.58
                                  : !app.stage.plot.against.empty()                 ? 0.5
                                  : app.desk.side == Side::build                    ? 0.25
                                                                                    : 0.37,
                                  std::min(ui.look.px(235) / area.size().y, 0.5), 0.6);
  const double plot_top =
      std::round(area.high.y - app.desk.share("plot/line", usual) * area.size().y);
  draw_picture_pane(shell, app, {area.low, {area.high.x, plot_top}}, true);
  draw_plot_panel(ui, app, {{area.low.x, plot_top + 1}, area.high}, true);
  ui.divider("plot/line", {{area.low.x, plot_top}, {area.high.x, plot_top}}, app.desk.dividers,
             [&](Vec2 to) { return std::clamp((area.high.y - to.y) / area.size().y, 0.1, 0.85); });
}

/// A caption with a Close button. True if that was pressed.
bool panel_heading(Widgets& ui, const std::string& title) {
  const double width = ui.button_width("Close");
  ui.write(Widgets::pen() + Vec2{0, ui.row_height() / 2},
           ui.look.fitted(title, Type::caption, Widgets::room() - width), Type::caption,
           ui.theme().faint);
  ImGui::SetCursorScreenPos(im(Widgets::pen() + Vec2{std::max(0.0, Widgets::room() - width), 0}));
  return ui.button({"close", "Close", "Go back to the lesson and the arithmetic."}, Emphasis::bare);
}

void draw_side(Widgets& ui, App& app, const Bounds& area, bool has_left_panel) {
  const Panel panel = open_side_panel(ui, area, "side", false);
  if (app.desk.side == Side::settings && (has_left_panel || app.desk.presenting))
    app.desk.side = Side::inspector;
  if (!app.desk.presenting) draw_side_tabs(ui, app, has_left_panel);
  if (app.desk.side == Side::settings)
    return draw_settings(ui, app.stage, app.tuning, app.lesson.controls());
  if (app.desk.side == Side::editor) {
    if (panel_heading(ui, "THE SCENE'S TEXT")) app.desk.side = Side::slide;
    return draw_editor(ui, app.editor, app.tuning, app.host);
  }
  if (app.desk.side == Side::script) {
    if (panel_heading(ui, "YOUR SCRIPT")) app.desk.side = Side::slide;
    return draw_script(ui, app, !has_left_panel);
  }
  if (app.desk.side == Side::build) {
    if (panel_heading(ui, "BUILD")) app.bench.toggle_panel();
    return draw_build_panel(ui, app, !has_left_panel);
  }
  if (app.desk.side == Side::race) {
    if (panel_heading(ui, "THE RACE")) app.desk.side = Side::slide;
    return draw_race(ui, app.races, app.stage.lane(), app.exports);
  }
  if (app.desk.side == Side::study) {
    if (panel_heading(ui, "STUDY")) app.desk.side = Side::slide;
    return draw_study(ui, app.studies, app.exports);
  }
  if (!app.lesson.steps().empty()) {
    draw_step_text(ui, app.lesson, app.desk,
                   !app.desk.presenting && !app.lesson.slide().pointed_at);
    draw_step_question(ui, app.lesson);
    draw_step_buttons(ui, app.lesson, app.desk.presenting);
  } else if (!app.desk.presenting) {
    draw_description(ui, app.lesson, app.stage.scene());
  }
  if (app.desk.presenting)
    draw_essential_settings(ui, app.stage, app.tuning, app.lesson.controls());
  if (!app.lesson.slide().code.empty() || app.lesson.slide().image)
    ui.sheet([&](Sheet& sheet) { write_exhibits(sheet, app.lesson.slide()); });
  draw_homework(ui, app.homework, app.desk.presenting || !app.lesson.steps().empty());
  draw_inspector(ui, app.stage, app.stepping, app.desk.presenting);
}

/// The settings, the picture over the plot, and the side panel.
void draw_everything(Shell& shell, App& app, const Bounds& area) {
  Widgets& ui = shell.ui;
  Desk& desk = app.desk;
  if (is_upright(area, ui.look)) {
    const double line = std::round(std::lerp(area.low.y, area.high.y, 0.6));
    draw_centre(shell, app, {area.low, {area.high.x, line}});
    return draw_side(ui, app, {{area.low.x, line}, area.high}, false);
  }
  const double width = area.size().x;
  // The settings move into the side panel when the picture would otherwise have no room.
  const double units = width / ui.look.scale;
  const bool wide_side =
      desk.side == Side::editor || desk.side == Side::script || desk.side == Side::study;
  const bool has_left_panel =
      !desk.presenting && units >= (wide_side || desk.side == Side::build ? 1500 : 1150);
  const std::string side_id = wide_side ? "wide side/line" : "side/line";
  const double usual_right =
      wide_side ? 580 : std::clamp((desk.presenting ? 0.33 : 0.28) * units, 360.0, 450.0);
  const double left =
      has_left_panel
          ? std::round(width *
                       desk.share("settings/line", std::clamp(0.18 * units, 262.0, 290.0) / units))
          : 0;
  const double right =
      std::round(width * (1 - desk.share(side_id, std::min(0.48, usual_right / units))));
  if (has_left_panel) {
    const Bounds settings{area.low, {left, area.high.y}};
    ui.backdrops.push_back({settings, ui.theme().panel});
    const Panel panel("settings", settings, ui.look.px(1) * Vec2{17, 14});
    draw_settings(ui, app.stage, app.tuning, app.lesson.controls());
    if (app.lesson.slide().frames_settings)
      ui.box(settings.grown(-ui.look.px(3)), ui.theme().cursor.faded(0), ui.theme().cursor, 7);
  }
  draw_centre(shell, app, {{left, area.low.y}, {right, area.high.y}});
  draw_side(ui, app, {{right, area.low.y}, area.high}, has_left_panel);
  ui.divider(side_id, {{right, area.low.y}, {right, area.high.y}}, desk.dividers,
             [&](Vec2 to) { return std::clamp(1 - to.x / width, 0.12, 0.6); });
  if (has_left_panel)
    ui.divider("settings/line", {{left, area.low.y}, {left, area.high.y}}, desk.dividers,
               [&](Vec2 to) { return std::clamp(to.x / width, 0.08, 0.3); });
}

/// Over everything else: a blank screen, or shade around a spotlight.
void draw_veil(const Widgets& ui, Desk& desk, Vec2 size) {
  desk.blanked = desk.blanked && desk.presenting && !ImGui::IsMouseClicked(0);
  ImDrawList& top = *ImGui::GetForegroundDrawList();
  if (desk.blanked) return top.AddRectFilled({0, 0}, im(size), IM_COL32_BLACK);
  if (!desk.presenting || !desk.spotlight || !ImGui::IsMousePosValid()) return;
  const double reach = length(size);
  top.AddCircle(ImGui::GetMousePos(), single(ui.look.px(110) + reach / 2), IM_COL32(0, 0, 0, 130),
                96, single(reach));
}

}  // namespace

void draw_window(Shell& shell, App& app) {
  Widgets& ui = shell.ui;
  ui.define = [](std::string_view symbol) -> std::string {
    const GlossaryEntry* entry = meaning_of(symbol);
    return entry != nullptr ? fmt::format("**{}:** {}", entry->name, entry->meaning) : "";
  };
  const Vec2 size = from_im(ImGui::GetIO().DisplaySize);
  app.stage.view.hovered_row = std::exchange(app.stage.next_hovered_row, -1);
  app.stage.view.hide_exact = app.lesson.question_is_open() || app.stepping.your_turn();
  app.stage.view.hide_update = app.stepping.your_turn() && !app.stepping.turn.settled;
  if (!ImGui::IsAnyItemActive() && !app.editor.busy()) {
    app.editor.end_gesture();
    ui.end_gesture();
  }

  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(im(size));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2{0, 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0.0F);
  ImGui::Begin("SweepLab", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   no_scrolling);
  ImGui::PopStyleVar(2);

  const double top = std::round(std::max(shell.top_bar_height, ui.look.px(55)));
  shell.top_bar_height = draw_top_bar(shell, app, {{}, {size.x, top}});

  const Bounds below{{0, top}, size};
  shell.unsettled = false;
  shell.stage_area = {};
  if (app.desk.enlarged)
    draw_enlarged(shell, app, *app.desk.enlarged, below);
  else if (app.desk.side == Side::slide && app.lesson.slide().pointed_at &&
           !app.lesson.steps().empty() && below.size().y > 0)
    draw_slide(shell, app, below);
  else if (app.desk.side == Side::slide && app.stage.is_for_watching() && below.size().y > 0)
    draw_for_watching(shell, app, below);
  else
    draw_everything(shell, app, below);
  draw_dialogs(shell, app, describe_keys(app.host));
  draw_veil(ui, app.desk, size);
  shell.had_popup = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  ImGui::End();
}

}  // namespace sweeplab::ui
