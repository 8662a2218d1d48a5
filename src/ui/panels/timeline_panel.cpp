#include "app/app.hpp"
#include "base/text.hpp"
#include "ui/panels/panels.hpp"

namespace sweeplab::ui {
namespace {

void list_overlays(Widgets& ui, Stage& stage) {
  Overlays& overlays = stage.view.overlays;
  const auto toggle = [&](const Control& control, bool& shown) {
    shown = shown != ui.item(control, shown);
  };
  toggle({"show/contacts", "Contact points", "Where bodies touch."}, overlays.contacts);
  toggle({"show/forces", "Forces",
          "Arrows, over grey bars for the exact values where those are known."},
         overlays.forces);
  toggle(
      {"show/cones", "Friction cones", "Green where the contact sticks, and red where it slides."},
      overlays.cones);
  toggle({"show/penetration", "Penetration", "Where bodies overlap, and how deeply."},
         overlays.penetration);
  toggle({"show/trails", "Trails", "Where the bodies have been. Click one to follow it alone."},
         overlays.trails);
  toggle({"show/velocities", "Velocities", "Each arrow is a quarter of a second's travel."},
         overlays.velocities);
  if (stage.lane().world().is_in_space()) {
    toggle({"show/see-through", "See-through bodies",
            "They also turn so by themselves, to show contacts."},
           overlays.see_through);
    toggle({"show/axes", "Axes and spin", "A body's own axes, its spin, and its angular momentum."},
           overlays.axes);
  }
  const bool had_free_body = overlays.free_body;
  toggle({"show/free-body", "Free-body diagram", "Every force on the body that you click."},
         overlays.free_body);
  // Before its first sweep a solve has no forces to draw.
  if (const Cursor at = stage.session().cursor();
      overlays.free_body && !had_free_body && at.place == solve_start)
    stage.session().go_to({at.frame, at.substep, solve_end});
}

void list_mouse_tools(Widgets& ui, App& app) {
  for (const ToolInfo& tool : tools)
    if ((tool.tool <= Tool::disc || tool.tool == app.bench.tool()) && app.bench.offers(tool.tool) &&
        ui.item({fmt::format("tool/{}", tool.name), std::string(tool.name), std::string(tool.hint)},
                app.bench.tool() == tool.tool))
      app.bench.choose_tool(tool.tool);
  ui.gap(8);
  if (ui.item({"tool/all", "All the tools…", "Shapes, joints and soft bodies."},
              app.desk.side == Side::build, "D"))
    app.bench.toggle_panel();
  if (ui.item({"tool/keep", "Keep this state", "Make the scene start as it is now.",
               app.bench.can_keep_state()},
              false, "K"))
    app.bench.keep_state();
}

/// Over the frames so far or, until there are any, over the sweeps of the solve.
void draw_scrubber(Widgets& ui, Stage& stage, double width) {
  Session& session = stage.session();
  const Record* record = session.record(session.focus);
  const bool by_frame =
      (session.timeline().last() > 0 && stage.lane().world().moves()) || record == nullptr;
  const int first = by_frame ? session.timeline().first() : 0;
  const int span = (by_frame ? session.timeline().last() : record->iterations()) - first;
  const int now =
      by_frame ? session.cursor().frame : record->clamped(session.cursor().place).iteration;
  ImGui::SetCursorScreenPos(im(Widgets::pen() + Vec2{0, ui.look.px(6.5)}));
  const auto share = ui.track(
      {"timeline", "", by_frame ? "Scrub through the frames so far." : "Scrub through the sweeps.",
       span > 0},
      span > 0 ? 1.0 * (now - first) / span : 0, width);
  if (!share) return;
  const int to = std::isfinite(*share)
                     ? first + static_cast<int>(std::lround(*share * span))
                     : std::clamp(now + (*share > 0 ? 1 : -1), first, first + span);
  session.go_to(by_frame ? Cursor{to, 0, solve_end}
                         : Cursor{session.cursor().frame, 0, {to, Place::all}});
}

}  // namespace

void draw_timeline(Shell& shell, App& app, const Bounds& area) {
  Widgets& ui = shell.ui;
  Stage& stage = app.stage;
  const Panel panel("timeline", area, {ui.look.px(10), 0}, no_scrolling);
  const auto narrow = [&](std::string_view label) {
    return ui.look.width(label, Type::body) + ui.look.px(27);
  };
  const bool roomy = area.size().x > ui.look.px(shell.status_in_top_bar ? 400 : 560);
  if (stage.lane().world().content == Content::objects && (roomy || !app.desk.presenting)) {
    const std::string tool(info_of(app.bench.tool()).name);
    ui.menu(
        {"tool", tool, "What the mouse does in the picture."}, [&] { list_mouse_tools(ui, app); },
        narrow(tool), Emphasis::bare);
    ImGui::SameLine(0, 0);
    ui.menu(
        {"show", "Show", "What is drawn over the bodies."}, [&] { list_overlays(ui, stage); },
        narrow("Show"), Emphasis::bare);
    ImGui::SameLine(0, 0);
  }
  if (ui.button({"fit", "Fit", "Bring everything into view. (Z)"}, Emphasis::bare, ui.look.px(40)))
    stage.fit_view();
  ImGui::SameLine(0, 0);
  const std::string speed = rounded(stage.session().speed()) + "×";
  ui.menu(
      {"speed", speed, "The speed of play. (M for slow motion)"},
      [&] {
        for (const double choice : {0.02, 0.1, 0.25, 0.5, 1.0, 2.0, 10.0})
          if (ui.item({"speed/" + rounded(choice), rounded(choice) + "× real time", ""},
                      stage.session().speed() == choice))
            stage.session().set_speed(choice);
      },
      narrow(speed), Emphasis::bare);
  ImGui::SameLine();

  double width = Widgets::room() - ui.look.px(8);
  if (!shell.status_in_top_bar) {
    const double text_room = std::min(ui.look.px(250), std::max(0.0, width - ui.look.px(60)));
    std::string status = stage.status();
    if (ui.look.width(status, Type::small) > text_room)
      status = replaced(replaced(status, " of ", "/"), "frame ", "fr. ");
    ui.write({area.high.x - ui.look.px(16), area.low.y + ui.row_height() / 2},
             ui.look.fitted(status, Type::small, text_room), Type::small, ui.theme().faint,
             Align::right);
    width -= text_room + ui.look.px(6);
  }
  if (width > ui.look.px(30))
    draw_scrubber(ui, stage, width);
  else
    ImGui::NewLine();
}

}  // namespace sweeplab::ui
