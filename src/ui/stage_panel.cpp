#include "ui/panels.hpp"
#include "ui/touch.hpp"
#include "world/alter.hpp"

namespace sweeplab::ui {
namespace {

/// Adds a body about a twelfth of the picture across, unless something is in the way.
void add_at(App& app, Vec2 point) {
  const double side =
      std::clamp(std::min(app.view.camera.size.x, app.view.camera.size.y) / 8, 1e-3, 1e3);
  const Form form = app.tool == Tool::box ? Form::polygon : Form::disc;
  const Shape shape =
      form == Form::disc ? disc_shape(side / 2) : polygon_shape(rectangle({side, side}));
  for (const LaneFrame& frame : app.session->frame().lanes)
    if (!has_room_for(frame.state, point, shape.radius * 1.02)) {
      app.open.notice = "There is no room there. Click an empty place.";
      return;
    }
  app.session->alter([&](State& state) { add_body(state, form, shape, 1, point); });
}

void remove_at(App& app, int lane, int body) {
  const std::size_t bodies = app.session->frame().lanes[lane].state.bodies.size();
  app.session->alter([&](State& state) {
    if (state.bodies.size() != bodies) return;  // In this lane that index is some other body.
    std::vector<bool> removed(bodies);
    removed[body] = true;
    remove_bodies(state, removed);
  });
  app.view.chosen_body = -1;
}

void click(App& app, int lane, std::optional<int> body, Vec2 point) {
  app.session->focus = lane;
  if (app.lane().world().content != Content::objects) return;
  if (app.tool == Tool::box || app.tool == Tool::disc) return add_at(app, point);
  if (app.tool == Tool::remove && body) return remove_at(app, lane, *body);
  app.view.chosen_body = body.value_or(-1);
  app.chosen_object =
      body ? app.session->frame().lanes[lane].state.world->bodies[*body].object : -1;
}

void begin_press(App& app, int lane, const Viewport& viewport, Vec2 pointer) {
  app.press = {lane, {}, false};
  const State& state = app.session->frame().lanes[lane].state;
  const Vec2 point = viewport.world(pointer);
  const auto body = state.world->content == Content::objects
                        ? body_at(state, point, app.ui.look.px(16) / viewport.scale)
                        : std::nullopt;
  if (!body || !ImGui::IsMouseDown(0)) return;
  const Mat2 a = state.frame_of(*body);
  const Vec2 arm = point - state.bodies[*body].position;
  app.press->grab = Grab{*body,
                         state.world->bodies[*body].shape
                             ? Vec2{cross(arm, a.y), cross(a.x, arm)} / determinant(a)
                             : Vec2{},
                         point};
}

/// Dragging a body pulls it, and dragging anything else pans.
void continue_press(App& app, const Viewport& viewport) {
  App::Press& press = *app.press;
  const Vec2 point = viewport.world(from_im(ImGui::GetMousePos()));
  const bool holds_body =
      press.grab && press.grab->body < count(app.session->frame().lanes[press.lane].state.bodies);
  if (!ImGui::IsAnyMouseDown() || !ImGui::IsMousePosValid()) {
    app.session->set_grab({});
    if (!press.moved && ImGui::IsMouseReleased(0))
      click(app, press.lane, holds_body ? std::optional(press.grab->body) : std::nullopt, point);
    app.press.reset();
    return;
  }
  press.moved = press.moved || ImGui::IsMouseDragging(0) || !ImGui::IsMouseDown(0);
  if (!press.moved) return;
  if (holds_body && grab_in(app.session->frame().lanes[press.lane].state, press.grab)) {
    press.grab->target = point;
    if (app.session->stopped_because.empty()) app.session->set_grab(press.grab);
  } else {
    app.view.camera.centre +=
        Vec2{-ImGui::GetIO().MouseDelta.x, ImGui::GetIO().MouseDelta.y} / viewport.scale;
    app.camera_moved = true;
  }
}

/// In the picture's corner, so that nothing moves when it comes and goes. True if it is pointed at.
bool draw_cancel(App& app, const Bounds& area) {
  Widgets& ui = app.ui;
  const Control cancel{"cancel", "Cancel the solve",
                       "Stop solving, until you step or change something."};
  ImGui::SetCursorScreenPos(im(area.high - Vec2{ui.button_width(cancel.label), ui.row_height()} -
                               ui.look.px(1) * Vec2{12, 6}));
  if (ui.button(cancel)) app.session->cancel();
  return ImGui::IsItemHovered();
}

}  // namespace

void draw_stage_panel(App& app, const Bounds& area) {
  if (area.size().x < 8 || area.size().y < 8) return;
  Widgets& ui = app.ui;
  const Panel panel("stage", area, {}, no_scrolling);
  const std::optional<Vec2> pointer = Widgets::pointer();
  Canvas canvas(ui.look, area);
  const std::vector<DrawnLane> lanes = draw_stage(canvas, area, *app.session, app.view, pointer);
  ui.show(canvas);
  ui.mark_if_watched("picture", area);
  app.stage_area = area;
  if (ui.keep_log) ui.places["stage"] = area;
  const bool on_cancel = app.offers_cancel() && draw_cancel(app, area);

  for (int i = 0; pointer && !on_cancel && i < count(lanes); ++i) {
    if (!lanes[i].panel.contains(*pointer) || (app.view.overlaid && i != app.session->focus) ||
        lanes[i].viewport.area.empty())
      continue;
    if (i == app.session->focus) app.next_hovered_row = lanes[i].row_at_pointer;
    if (ImGui::IsMouseClicked(0) || ImGui::IsMouseClicked(1) || ImGui::IsMouseClicked(2))
      begin_press(app, i, lanes[i].viewport, *pointer);
    if (const double wheel = ImGui::GetIO().MouseWheel; wheel != 0) {
      // The point under the mouse stays under it.
      const Vec2 before = lanes[i].viewport.world(*pointer);
      app.view.camera.zoom(std::pow(TouchGestures::zoom_notch, wheel));
      app.view.camera.centre +=
          before - Viewport(app.view.camera, lanes[i].viewport.area).world(*pointer);
      app.camera_moved = true;
    }
  }
  if (app.press) app.press->lane = std::min(app.press->lane, count(lanes) - 1);
  if (app.press) continue_press(app, lanes[app.press->lane].viewport);
}

}  // namespace sweeplab::ui
