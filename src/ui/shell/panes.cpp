#include "ui/shell/panes.hpp"

#include "ui/panels/panels.hpp"

namespace sweeplab::ui {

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

void draw_picture_pane(Shell& shell, App& app, const Bounds& area, bool with_timeline) {
  if (area.empty()) return;
  const double foot = area.high.y - (with_timeline ? shell.ui.look.px(38) : 0);
  // A message takes its room from the picture alone, so that no control moves under the mouse. With
  // a tool in hand the bodies must not move either, so it covers the lanes' headings instead.
  const double banner = draw_banner(shell.ui, app, area);
  const bool covers = app.bench.tool() != Tool::drag;
  app.messages.guarded([&] {
    draw_stage_panel(shell, app, {area.low + Vec2{0, banner}, {area.high.x, foot}},
                     covers ? banner : 0);
  });
  if (with_timeline) draw_timeline(shell, app, {{area.low.x, foot}, area.high});
}

// A scrollbar that came and went would rewrap the text, which could send it away again. So a panel
// either fits or always has room for one.
Panel open_side_panel(Widgets& ui, const Bounds& area, const char* id, bool fits) {
  ui.backdrops.push_back({area, ui.theme().panel});
  if (ui.keep_log) ui.places[id] = area;
  return {id, area, ui.look.px(1) * Vec2{fits ? 18.0 : 15.0, 14},
          fits ? no_scrolling
               : static_cast<ImGuiWindowFlags>(ImGuiWindowFlags_AlwaysVerticalScrollbar)};
}

void draw_side_tabs(Widgets& ui, App& app, bool has_left_panel) {
  const bool has_slide = app.lesson.slide().pointed_at.has_value();
  const bool has_script = app.script.lane().has_value();
  Side& side = app.desk.side;
  if (has_left_panel && !has_slide && !has_script) return;
  if (has_slide) {
    if (ui.tab({"side/slide", "Lesson", "Only what this step is about."}, side == Side::slide))
      side = Side::slide;
    Widgets::flow(ui.look.px(80));
  }
  if (has_script) {
    if (ui.tab({"side/script", "Script", "Your own sweep, in Lua. (W)"}, side == Side::script))
      app.script.open();
    Widgets::flow(ui.look.px(80));
  }
  if (ui.tab(
          {"side/inspector", "Details", "The plots, the matrix and the arithmetic, all at once."},
          side == Side::inspector || (side == Side::slide && !has_slide)))
    side = Side::inspector;
  if (app.bench.has_objects() && !has_slide) {
    Widgets::flow(ui.look.px(70));
    if (ui.tab({"side/build", "Build", "Draw shapes, join them, and measure them. (D)"},
               side == Side::build) &&
        side != Side::build)
      app.bench.toggle_panel();
  }
  if (has_left_panel) return;
  Widgets::flow(ui.look.px(90));
  if (ui.tab({"side/settings", "Settings", "The sliders."}, side == Side::settings))
    side = Side::settings;
}

}  // namespace sweeplab::ui
