#include "ui/shell/layout.hpp"

#include "base/text.hpp"
#include "ui/panels/panels.hpp"
#include "ui/shell/keys.hpp"

namespace sweeplab::ui {
namespace {

/// An error, a stop, a notice or a task in hand, across the top. Returns its height.
double draw_banner(Widgets& ui, App& app, const Bounds& area) {
  TaskQueue& tasks = app.exports.queue.busy() ? app.exports.queue : app.tasks;
  const bool working = tasks.busy() && !tasks.name().empty();
  const bool bad = !working && (app.messages.error || !app.stage.session().stopped_because.empty());
  const std::string text = working              ? tasks.name() + "…"
                           : app.messages.error ? app.messages.error->what()
                           : bad ? "Paused. " + app.stage.session().stopped_because + "."
                                 : app.messages.notice;
  if (text.empty()) return 0;
  const double button = ui.button_width("Dismiss");
  auto lines = ui.look.wrapped(text, Type::small, area.size().x - button - ui.look.px(40));
  lines.resize(std::min<std::size_t>(lines.size(), 5));
  const double height = ui.look.px(18 + 21 * count(lines));
  const Bounds strip{area.low, {area.high.x, area.low.y + height}};
  ui.box(strip, ui.theme().paper.towards(bad ? ui.theme().alarm : ui.theme().lanes[0], 0.1));
  if (working)
    ui.box({strip.low, {strip.low.x + strip.size().x * tasks.share_done(), strip.high.y}},
           ui.theme().lanes[0].faded(0.25));
  const Panel panel("banner", strip, {}, no_scrolling);
  for (int i = 0; i < count(lines); ++i)
    ui.write(area.low + ui.look.px(1) * Vec2{20, 19.5 + 21 * i}, lines[i], Type::small,
             bad ? ui.theme().alarm : ui.theme().ink);
  ImGui::SetCursorScreenPos(im({area.high.x - button - ui.look.px(6), area.low.y + ui.look.px(2)}));
  if (ui.button({"dismiss", working ? "Cancel" : "Dismiss",
                 working ? "Stop this task." : "Hide this message."},
                Emphasis::bare)) {
    if (working)
      tasks.cancel();
    else if (app.messages.error)
      app.messages.error.reset();
    else
      (bad ? app.stage.session().stopped_because : app.messages.notice).clear();
  }
  return height;
}

void draw_centre(Shell& shell, App& app, const Bounds& area) {
  if (area.empty()) return;
  Widgets& ui = shell.ui;
  const double plot_top =
      std::round(area.high.y -
                 std::clamp((app.stage.plot.name == "path" ? 0.58 : 0.37) * area.size().y,
                            std::min(ui.look.px(235), 0.5 * area.size().y), 0.6 * area.size().y));
  const double timeline_top = plot_top - ui.look.px(38);
  // A message takes its room from the picture alone, so that no control moves under the mouse.
  const double banner = draw_banner(ui, app, area);
  draw_stage_panel(shell, app.stage, {area.low + Vec2{0, banner}, {area.high.x, timeline_top}});
  draw_timeline(shell, app.stage, {{area.low.x, timeline_top}, {area.high.x, plot_top}},
                app.desk.presenting);
  ui.box({{area.low.x, plot_top}, {area.high.x, plot_top + 1}}, ui.theme().rule);
  draw_plot_panel(ui, app.stage, app.chart_on_show(ui.theme()),
                  {{area.low.x, plot_top + 1}, area.high});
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
  ui.backdrops.push_back({area, ui.theme().panel});
  ui.box({area.low, {area.low.x + 1, area.high.y}}, ui.theme().rule);
  const Panel panel("side", area, ui.look.px(1) * Vec2{18, 14});
  if (app.desk.side == Side::settings && (has_left_panel || app.desk.presenting))
    app.desk.side = Side::inspector;
  if (!has_left_panel && !app.desk.presenting) {
    if (ui.tab({"side/inspector", "Details", "The lesson and the arithmetic."},
               app.desk.side == Side::inspector))
      app.desk.side = Side::inspector;
    Widgets::flow(ui.look.px(100));
    if (ui.tab({"side/settings", "Settings", "The sliders."}, app.desk.side == Side::settings))
      app.desk.side = Side::settings;
  }
  if (app.desk.side == Side::settings)
    return draw_settings(ui, app.stage, app.tuning, app.lesson.controls());
  if (app.desk.side == Side::editor) {
    if (panel_heading(ui, "THE SCENE'S TEXT")) app.desk.side = Side::inspector;
    return draw_editor(ui, app.editor, app.host);
  }
  if (app.desk.side == Side::study) {
    if (panel_heading(ui, "STUDY · " + capitals(app.stage.lane().label)))
      app.desk.side = Side::inspector;
    return draw_study(ui, app.studies, app.exports);
  }
  draw_lesson(ui, app.lesson, app.stage.scene(), app.desk.presenting);
  if (app.desk.presenting)
    draw_essential_settings(ui, app.stage, app.tuning, app.lesson.controls());
  draw_homework(ui, app.homework);
  draw_inspector(ui, app.stage, app.stepping, app.desk.presenting);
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
  ui.watched = app.lesson.watched();
  const Vec2 size = from_im(ImGui::GetIO().DisplaySize);
  app.stage.view.hovered_row = std::exchange(app.stage.next_hovered_row, -1);
  app.stage.view.hide_exact = app.lesson.question_is_open();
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

  // The settings move into the side panel when the picture would otherwise have no room.
  const double units = size.x / ui.look.scale;
  const bool wide_side = app.desk.side == Side::editor || app.desk.side == Side::study;
  const bool has_left_panel = !app.desk.presenting && units >= (wide_side ? 1500 : 1150);
  const double left =
      has_left_panel ? std::round(ui.look.px(std::clamp(0.18 * units, 262.0, 290.0))) : 0;
  const double right = std::round(std::min(
      0.48 * size.x, ui.look.px(wide_side ? 580
                                          : std::clamp((app.desk.presenting ? 0.33 : 0.27) * units,
                                                       350.0, 430.0))));
  if (has_left_panel) {
    const Bounds area{{0, top}, {left, size.y}};
    ui.backdrops.push_back({area, ui.theme().panel});
    ui.box({{left - 1, top}, area.high}, ui.theme().rule);
    const Panel panel("settings", area, ui.look.px(1) * Vec2{17, 14});
    draw_settings(ui, app.stage, app.tuning, app.lesson.controls());
    ui.mark_if_watched("settings", area);
  }
  draw_centre(shell, app, {{left, top}, {size.x - right, size.y}});
  draw_side(ui, app, {{size.x - right, top}, size}, has_left_panel);
  draw_dialogs(ui, app.dialogs, describe_keys(app.host));
  draw_veil(ui, app.desk, size);
  shell.had_popup = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  ImGui::End();
}

}  // namespace sweeplab::ui
