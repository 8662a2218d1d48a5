#include <ranges>

#include "app/app.hpp"
#include "base/text.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets/touch.hpp"
#include "view/figure/stage.hpp"

namespace sweeplab::ui {
namespace {

double reach_in(const Widgets& ui, const Viewport& viewport) {
  return ui.look.px(10) / viewport.scale;
}

Pointer pointer_in(const Widgets& ui, const Viewport& viewport) {
  return {viewport.world(from_im(ImGui::GetMousePos())), reach_in(ui, viewport),
          ImGui::GetIO().KeyShift, ImGui::IsMouseDoubleClicked(0)};
}

/// The point of a body in space that is seen at a pixel. A bin's walls do not hide what is in it.
std::optional<Grab> grab_in_space(const State& state, const Viewport& viewport, Vec2 pointer,
                                  double reach) {
  const Bounds3 all = state.bounds3().grown(reach);
  if (all.empty()) return std::nullopt;
  const Vec3 middle = viewport.point(pointer, all.centre());
  const Vec3 depth = length(all.size()) * viewport.axes.z;
  const std::optional<Hit> hit =
      first_hit(state, middle + depth, middle - depth, reach, [&](int body) {
        const Body& own = state.world->bodies[body];
        return !own.fixed() || !state.world->objects[own.object].bin;
      });
  if (!hit) return std::nullopt;
  return Grab{hit->body, state.to_local(hit->body, hit->point), hit->point};
}

void begin_press(Shell& shell, App& app, int lane, const Viewport& viewport, Vec2 pointer) {
  Stage& stage = app.stage;
  app.hand.abandon_drag();
  Shell::Press& press = shell.press.emplace(Shell::Press{&stage.session(), lane, {}, false});
  if (ImGui::IsMouseClicked(0) && app.bench.tool() != Tool::drag && app.bench.has_objects()) {
    stage.focus_on(lane);
    press.builds = app.hand.press(pointer_in(shell.ui, viewport));
    if (press.builds) return;
  }
  const State& state = stage.session().frame().lanes[lane].state;
  if (state.is_in_space()) {
    if (ImGui::IsMouseDown(0))
      press.grab = grab_in_space(state, viewport, pointer, shell.ui.look.px(16) / viewport.scale);
    return;
  }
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

void continue_building(Shell& shell, Hand& hand, Shell::Press& press, const Viewport& viewport) {
  press.moved = press.moved || ImGui::IsMouseDragging(0);
  if (ImGui::IsMouseDown(0) && ImGui::IsMousePosValid()) {
    if (press.moved) hand.drag(pointer_in(shell.ui, viewport));
    return;
  }
  if (ImGui::IsMouseReleased(0) && ImGui::IsMousePosValid())
    hand.release(pointer_in(shell.ui, viewport), press.moved);
  hand.abandon_drag();
  shell.press.reset();
}

/// Dragging a body pulls it, and dragging anything else pans. In space the left button orbits
/// instead, unless Shift is down.
void continue_press(Shell& shell, App& app, Shell::Press& press, const Viewport& viewport) {
  if (press.builds) return continue_building(shell, app.hand, press, viewport);
  Stage& stage = app.stage;
  const Vec3 point =
      viewport.point(from_im(ImGui::GetMousePos()), press.grab ? press.grab->target : Vec3());
  const bool holds_body =
      press.grab &&
      press.grab->body < count(stage.session().frame().lanes[press.lane].state.bodies);
  if (!ImGui::IsAnyMouseDown() || !ImGui::IsMousePosValid()) {
    stage.session().set_grab({});
    if (!press.moved && ImGui::IsMouseReleased(0)) {
      stage.focus_on(press.lane);
      app.hand.click(pointer_in(shell.ui, viewport),
                     holds_body ? std::optional(press.grab->body) : std::nullopt);
    }
    shell.press.reset();
    return;
  }
  press.moved = press.moved || ImGui::IsMouseDragging(0) || !ImGui::IsMouseDown(0);
  if (!press.moved) return;
  // While its collisions are being stepped, a body goes just where it is put, and nothing else
  // moves.
  if (holds_body && stage.view.prelude.is_of_collisions() && !stage.session().playing()) {
    stage.focus_on(press.lane);
    if (std::exchange(press.grab->target, point) != point)
      stage.carry(*press.grab, ImGui::GetIO().KeyShift);
  } else if (holds_body && grab_in(stage.session().frame().lanes[press.lane].state, press.grab)) {
    press.grab->target = point;
    if (stage.session().stopped_because.empty()) stage.session().set_grab(press.grab);
  } else if (stage.lane().world().is_in_space() && ImGui::IsMouseDown(0) &&
             !ImGui::GetIO().KeyShift) {
    const Vec2 turn = from_im(ImGui::GetIO().MouseDelta) / shell.ui.look.px(150);
    stage.orbit_by(-turn.x, turn.y);
  } else if (stage.lane().world().content == Content::objects || !ImGui::IsMouseDown(0)) {
    stage.view.camera.pan(-flipped(from_im(ImGui::GetIO().MouseDelta)) / viewport.scale);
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

/// In the picture's corner. True if one is pointed at.
bool draw_view_buttons(Widgets& ui, Stage& stage, const Bounds& area) {
  bool is_pointed_at = false;
  Vec2 corner = area.high - ui.look.px(1) * Vec2{10, 30} - Vec2{0, ui.row_height()};
  const auto offer = [&](const Control& control, std::optional<Orbit> orbit) {
    corner.x -= ui.button_width(control.label);
    ImGui::SetCursorScreenPos(im(corner));
    if (ui.button(control, Emphasis::bare)) stage.look_from(orbit);
    is_pointed_at = is_pointed_at || ImGui::IsItemHovered();
  };
  offer({"view/own", "3D", "The scene's own view. Drag the background to go round it. (Shift+Z)"},
        std::nullopt);
  for (const auto& [name, orbit] : std::views::reverse(standard_views))
    offer({fmt::format("view/{}", name), capitalised(name),
           fmt::format("Look from the {}. (Shift+Z)", name)},
          orbit);
  return is_pointed_at;
}

void list_probes(Widgets& ui, App& app) {
  for (const Measurable& thing : app.hand.found) {
    ui.caption(capitals(thing.title));
    for (const ProbeName& probe : thing.probes)
      if (ui.item({"probe/" + probe.text(), std::string(probe.kind->title), ""}, false,
                  probe.text()))
        app.bench.plot_probe(probe.text());
    for (const ProbeName& probe : thing.probes) {
      if (probe.kind->rate.empty()) continue;
      const ProbeName rate{probe_kind_named(probe.kind->rate), probe.numbers};
      if (ui.item({"probe/phase/" + probe.text(), fmt::format("Phase portrait of {}", probe.text()),
                   fmt::format("{} against {}.", rate.text(), probe.text())}))
        app.bench.plot_probe(rate.text(), probe.text());
    }
  }
}

}  // namespace

void draw_stage_panel(Shell& shell, App& app, const Bounds& area, double hidden) {
  if (area.size().x < 8 || area.size().y < 8) return;
  Widgets& ui = shell.ui;
  Stage& stage = app.stage;
  const Panel panel("stage", area, {}, no_scrolling);
  const std::optional<Vec2> pointer = Widgets::pointer();
  Canvas canvas(ui.look, area);
  const std::vector<DrawnLane> lanes = draw_stage(canvas, {area.low - Vec2{0, hidden}, area.high},
                                                  stage.session(), stage.view, pointer);
  // What the mouse is about to do shows in the lane that it is in.
  const auto pointed_at = std::ranges::find_if(
      lanes, [&](const DrawnLane& lane) { return pointer && lane.panel.contains(*pointer); });
  const bool hovers = pointed_at != lanes.end() && !shell.press;
  const Viewport& viewport =
      hovers && !stage.view.overlaid ? pointed_at->viewport : lanes[stage.session().focus].viewport;
  if (!viewport.area.empty() && !stage.lane().world().is_in_space())
    draw_preview(
        ui, canvas, viewport,
        app.hand.preview(hovers && pointer ? std::optional(viewport.world(*pointer)) : std::nullopt,
                         reach_in(ui, viewport)));
  ui.show(canvas);
  shell.stage_area = area;
  shell.viewport = lanes[stage.session().focus].viewport;
  if (ui.keep_log) ui.places["stage"] = area;
  bool on_button = stage.offers_cancel() && draw_cancel(ui, stage, area);
  if (stage.lane().world().is_in_space() && area.size().x > ui.look.px(300) &&
      (pointer || !app.desk.presenting))
    on_button = draw_view_buttons(ui, stage, area) || on_button;

  for (int i = 0; pointer && !on_button && i < count(lanes); ++i) {
    if (!lanes[i].panel.contains(*pointer) || (stage.view.overlaid && i != stage.session().focus) ||
        lanes[i].viewport.area.empty())
      continue;
    if (i == stage.session().focus) stage.next_hovered_row = lanes[i].row_at_pointer;
    if (ImGui::IsMouseClicked(0) || ImGui::IsMouseClicked(1) || ImGui::IsMouseClicked(2))
      begin_press(shell, app, i, lanes[i].viewport, *pointer);
    if (const double wheel = ImGui::GetIO().MouseWheel; wheel != 0) {
      // The point under the mouse stays under it.
      const Vec3 before = lanes[i].viewport.point(*pointer, stage.view.camera.centre);
      stage.view.camera.zoom(std::pow(TouchGestures::zoom_notch, wheel));
      stage.view.camera.centre +=
          before - Viewport(stage.view.camera, lanes[i].viewport.area).point(*pointer, before);
      stage.camera_moved = true;
    }
  }
  if (shell.press && shell.press->session != &stage.session()) shell.press.reset();
  const bool was_offering = !app.hand.found.empty();
  if (shell.press) {
    shell.press->lane = std::min(shell.press->lane, count(lanes) - 1);
    continue_press(shell, app, *shell.press, lanes[shell.press->lane].viewport);
  }
  if (!ui.popup("probes", !was_offering && !app.hand.found.empty(), [&] { list_probes(ui, app); }))
    app.hand.found.clear();
}

}  // namespace sweeplab::ui
