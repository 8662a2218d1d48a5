#include "app/stage.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/touch.hpp"
#include "view/figure/stage.hpp"

namespace sweeplab::ui {
namespace {

void begin_press(Shell& shell, Stage& stage, int lane, const Viewport& viewport, Vec2 pointer) {
  Shell::Press& press = shell.press.emplace(Shell::Press{&stage.session(), lane, {}, false});
  const State& state = stage.session().frame().lanes[lane].state;
  const Vec2 point = viewport.world(pointer);
  const auto body = state.world->content == Content::objects
                        ? body_at(state, point, shell.ui.look.px(16) / viewport.scale)
                        : std::nullopt;
  if (!body || !ImGui::IsMouseDown(0)) return;
  const Mat2 a = state.frame_of(*body);
  const Vec2 arm = point - state.bodies[*body].position;
  press.grab = Grab{*body,
                    state.world->bodies[*body].shape
                        ? Vec2{cross(arm, a.y), cross(a.x, arm)} / determinant(a)
                        : Vec2{},
                    point};
}

/// Dragging a body pulls it, and dragging anything else pans.
void continue_press(Shell& shell, Stage& stage, Shell::Press& press, const Viewport& viewport) {
  const Vec2 point = viewport.world(from_im(ImGui::GetMousePos()));
  const bool holds_body =
      press.grab &&
      press.grab->body < count(stage.session().frame().lanes[press.lane].state.bodies);
  if (!ImGui::IsAnyMouseDown() || !ImGui::IsMousePosValid()) {
    stage.session().set_grab({});
    if (!press.moved && ImGui::IsMouseReleased(0))
      stage.click(press.lane, holds_body ? std::optional(press.grab->body) : std::nullopt, point);
    shell.press.reset();
    return;
  }
  press.moved = press.moved || ImGui::IsMouseDragging(0) || !ImGui::IsMouseDown(0);
  if (!press.moved) return;
  if (holds_body && grab_in(stage.session().frame().lanes[press.lane].state, press.grab)) {
    press.grab->target = point;
    if (stage.session().stopped_because.empty()) stage.session().set_grab(press.grab);
  } else if (stage.lane().world().content == Content::objects || !ImGui::IsMouseDown(0)) {
    stage.view.camera.centre +=
        Vec2{-ImGui::GetIO().MouseDelta.x, ImGui::GetIO().MouseDelta.y} / viewport.scale;
    stage.camera_moved = true;
  }
}

/// In the picture's corner, so that nothing moves when it comes and goes. True if it is pointed at.
bool draw_cancel(Widgets& ui, Stage& stage, const Bounds& area) {
  const Control cancel{"cancel", "Cancel the solve",
                       "Stop solving, until you step or change something."};
  ImGui::SetCursorScreenPos(im(area.high - Vec2{ui.button_width(cancel.label), ui.row_height()} -
                               ui.look.px(1) * Vec2{12, 6}));
  if (ui.button(cancel)) stage.session().cancel();
  return ImGui::IsItemHovered();
}

}  // namespace

void draw_stage_panel(Shell& shell, Stage& stage, const Bounds& area) {
  if (area.size().x < 8 || area.size().y < 8) return;
  Widgets& ui = shell.ui;
  const Panel panel("stage", area, {}, no_scrolling);
  const std::optional<Vec2> pointer = Widgets::pointer();
  Canvas canvas(ui.look, area);
  const std::vector<DrawnLane> lanes =
      draw_stage(canvas, area, stage.session(), stage.view, pointer);
  ui.show(canvas);
  shell.stage_area = area;
  if (ui.keep_log) ui.places["stage"] = area;
  const bool on_cancel = stage.offers_cancel() && draw_cancel(ui, stage, area);

  for (int i = 0; pointer && !on_cancel && i < count(lanes); ++i) {
    if (!lanes[i].panel.contains(*pointer) || (stage.view.overlaid && i != stage.session().focus) ||
        lanes[i].viewport.area.empty())
      continue;
    if (i == stage.session().focus) stage.next_hovered_row = lanes[i].row_at_pointer;
    if (ImGui::IsMouseClicked(0) || ImGui::IsMouseClicked(1) || ImGui::IsMouseClicked(2))
      begin_press(shell, stage, i, lanes[i].viewport, *pointer);
    if (const double wheel = ImGui::GetIO().MouseWheel; wheel != 0) {
      // The point under the mouse stays under it.
      const Vec2 before = lanes[i].viewport.world(*pointer);
      stage.view.camera.zoom(std::pow(TouchGestures::zoom_notch, wheel));
      stage.view.camera.centre +=
          before - Viewport(stage.view.camera, lanes[i].viewport.area).world(*pointer);
      stage.camera_moved = true;
    }
  }
  if (shell.press && shell.press->session != &stage.session()) shell.press.reset();
  if (!shell.press) return;
  shell.press->lane = std::min(shell.press->lane, count(lanes) - 1);
  continue_press(shell, stage, *shell.press, lanes[shell.press->lane].viewport);
}

}  // namespace sweeplab::ui
