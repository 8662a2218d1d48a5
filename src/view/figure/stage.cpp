#include "view/figure/stage.hpp"

#include "base/text.hpp"
#include "view/figure/marks.hpp"
#include "view/figure/picture.hpp"
#include "view/figure/velocities.hpp"
#include "view/records/preludes/prelude_view.hpp"
#include "view/records/record_view.hpp"

namespace sweeplab {
namespace {

std::string note_of(const Shot& shot, const Look& look, double room) {
  const Setup& lane = *shot.setup;
  if (!lane.note.empty()) return lane.note;
  if (const auto variant = lane.method->variant(lane); !variant.empty())
    return std::string(variant);
  const bool budgeted = lane.method->goes_by_rows();
  const std::string budget =
      budgeted ? fmt::format(", K = {}", lane.settings.solver[setting::sweeps]) : "";
  const bool titled = lane.label != lane.method->title &&
                      look.width(lane.method->title + budget, Type::small) < room;
  return (titled ? lane.method->title : lane.method->name) + budget;
}

/// Returns the height that it took.
double draw_heading(Canvas& canvas, const Bounds& area, const Shot& shot, bool compact) {
  const Look& look = canvas.look;
  const Type type = compact || look.width(shot.setup->label, Type::title) > area.size().x
                        ? Type::bold
                        : Type::title;
  const double first = area.low.y + look.height(Type::title) / 2;
  const double second = first + look.px(25);
  // The status drops to the second line where the first has no room for it. With no second line,
  // it gives way to the lane's name.
  const bool beside =
      look.width(shot.setup->label, type) + look.width(shot.status, Type::body) + look.px(12) <
      area.size().x;
  if (compact && !beside) {
    canvas.text({area.low.x, first}, look.fitted(shot.setup->label, type, area.size().x), type,
                shot.colour);
    return look.px(25);
  }
  const bool is_cramped = !beside && look.width(shot.status, Type::small) > area.size().x;
  const double status =
      canvas.text({area.high.x, beside ? first : second},
                  is_cramped ? replaced(shot.status, "to nearest c*", "error") : shot.status,
                  beside ? Type::body : Type::small, look.theme.ink, Align::right) +
      look.px(12);
  canvas.text({area.low.x, first},
              look.fitted(shot.setup->label, type, area.size().x - (beside ? status : 0)), type,
              shot.colour);
  if (compact) {
    const double used = status + look.width(shot.setup->label, type) + look.px(20);
    if (used + look.width(shot.error, Type::body) < area.size().x)
      canvas.text({area.high.x - status - look.px(8), first}, shot.error, Type::body,
                  look.theme.ink, Align::right);
    return look.px(25);
  }
  double room = area.size().x - (beside ? 0 : status);
  double height = look.px(52);
  if (!shot.error.empty()) {
    const double width =
        canvas.text({area.high.x, beside ? second : second + look.px(22)}, shot.error,
                    beside ? Type::body : Type::small, look.theme.ink, Align::right);
    room -= beside ? width + look.px(12) : 0;
    height += beside ? 0 : look.px(22);
  }
  const std::string note = note_of(shot, look, room);
  if ((beside && shot.error.empty()) || look.width(note, Type::small) < room)
    canvas.text({area.low.x, second}, look.fitted(note, Type::small, room), Type::small,
                look.theme.faint);
  return height;
}

/// The lit row's force. It goes under the picture, where it covers no body. Returns its width.
double draw_badge(Canvas& canvas, Vec2 at, double room, const Shot& shot) {
  const Look& look = canvas.look;
  const int row = shot.hovered_row >= 0 ? shot.hovered_row : shot.current_row;
  if (row < 0 || row >= count(shot.rows.c) || shot.state.world->content != Content::objects)
    return 0;
  const std::optional<double> exact = shot.exact().force(row);
  const auto shown = [](double force) { return rounded(std::abs(force) < 1e-9 ? 0 : force, 3); };
  const RowName name = shot.describe(row).name;
  const std::string label = look.fitted(
      fmt::format("{}{} = {}{} {}", shot.names_rows() ? fmt::format("{}: ", name.text) : "",
                  subscripted(shot.shows_split() ? "push" : "c", row), shown(shot.rows.c[row]),
                  exact ? " of " + shown(*exact) : "", name.is_torque ? "N·m" : "N"),
      Type::bold, room - look.px(12));
  const double width = look.width(label, Type::bold) + look.px(12);
  canvas.fill(Bounds{at - Vec2{0, look.px(11)}, at + Vec2{width, look.px(11)}}, look.theme.light);
  canvas.text(at + Vec2{look.px(6), 0}, label, Type::bold, look.theme.ink);
  return width + look.px(10);
}

/// Where there is little room, it stops at its first colon or comma. Returns its width.
double draw_remark(Canvas& canvas, Vec2 at, double room, const std::string& remark, bool alarming) {
  const Look& look = canvas.look;
  const std::string brief = look.width(remark, Type::small) > room
                                ? remark.substr(0, remark.find_first_of(":,"))
                                : remark;
  if (!alarming && look.width(brief, Type::small) > room) return 0;
  return canvas.text(at, look.fitted(brief, Type::small, room), Type::small,
                     alarming ? look.theme.alarm : look.theme.faint);
}

/// The line under a lane. Whatever there is no room for is left out, from its end.
void draw_remarks(Canvas& canvas, Vec2 at, double room, const Shot& shot) {
  const double gap = canvas.look.px(18);
  double used = 0;
  const auto add = [&](const std::string& remark, bool alarming) {
    const double width = draw_remark(canvas, at + Vec2{used, 0}, room - used, remark, alarming);
    used += width > 0 ? width + gap : 0;
  };
  if (shot.alarming) add(shot.warning, true);
  if (!shot.remark.empty()) add(shot.remark, false);
  if (!shot.alarming) add(shot.warning, false);
}

void draw_grab(Canvas& canvas, const Viewport& viewport, const State& state, const Grab& grab) {
  const Vec2 target = viewport.pixel(grab.target);
  canvas.line(viewport.pixel(state.to_world(grab.body, grab.anchor)), target, canvas.theme().cursor,
              canvas.look.stroke(2.5));
  canvas.dot(target, canvas.look.stroke(5), canvas.theme().cursor);
}

int draw_picture(Canvas& canvas, const Viewport& viewport, const Shot& shot, const StageView& view,
                 Layer layer, std::optional<Vec2> pointer) {
  if (shot.setup->world().content != Content::objects)
    return draw_force_bars(canvas, viewport, shot, layer, pointer);
  draw_bodies(canvas, viewport, shot, layer);
  if (shot.record != nullptr) view_of(*shot.record).draw_overlay(canvas, viewport, shot);
  const int pointed = draw_rows(canvas, viewport, shot, view.overlays, pointer);
  draw_step_phase(canvas, viewport, shot,
                  [&](int body) { return viewport.pixel(shot.state.position_of(body)); });
  return pointed;
}

constexpr double roomy_lane_width = 210;

/// The grid of panels in which the picture comes out largest.
int columns_for(int lanes, const Bounds& area, const Camera& camera, const Look& look) {
  const auto scale = [&](int columns) {
    const int rows = (lanes + columns - 1) / columns;
    const double cramped = std::min(1.0, area.size().x / columns / look.px(roomy_lane_width));
    return square(cramped) * std::min((area.size().x / columns - look.px(20)) / camera.size.x,
                                      (area.size().y / rows - look.px(90)) / camera.size.y);
  };
  int best = lanes;
  for (const int columns : {lanes > 2 ? 2 : 1, 1})
    if (scale(columns) > 1.25 * scale(best)) best = columns;
  return best;
}

/// Side by side, unless two to a row is less cramped.
int columns_for_bars(int lanes, const Bounds& area, const Look& look) {
  const auto room = [&](int columns) {
    const int rows = (lanes + columns - 1) / columns;
    return std::min({1.0, area.size().x / columns / look.px(roomy_lane_width),
                     area.size().y / rows / look.px(170)});
  };
  return lanes > 2 && room(2) > room(lanes) ? 2 : lanes;
}

}  // namespace

std::vector<DrawnLane> draw_stage(Canvas& canvas, const Bounds& area, const Session& session,
                                  const StageView& view, std::optional<Vec2> pointer) {
  const Look& look = canvas.look;
  const int lanes = count(session.scene().lanes);
  const bool bars = session.scene().lanes[0]->world().content != Content::objects;
  const int columns = view.overlaid ? 1
                      : bars        ? columns_for_bars(lanes, area, look)
                                    : columns_for(lanes, area, view.opening, look);
  const int rows = view.overlaid ? 1 : (lanes + columns - 1) / columns;
  const Vec2 cell{area.size().x / columns, area.size().y / rows};
  const double margin = std::min(look.px(22), cell.x / 20);

  std::vector<Shot> shots;
  double widest_band = 0;
  for (int lane = 0; lane < lanes; ++lane)
    widest_band =
        std::max(widest_band,
                 shots.emplace_back(take_shot(session, lane, view, look.theme)).largest_tension());

  std::vector<DrawnLane> drawn;
  for (int lane = 0; lane < lanes; ++lane) {
    const int column = view.overlaid ? 0 : lane % columns;
    const int row = view.overlaid ? 0 : lane / columns;
    const Bounds panel{area.low + Vec2{column * cell.x, row * cell.y},
                       area.low + Vec2{(column + 1) * cell.x, (row + 1) * cell.y}};
    Shot& shot = shots[lane];
    shot.widest_band = widest_band;
    canvas.clip_to(panel);
    if (column > 0) canvas.line(panel.low, {panel.low.x, panel.high.y}, look.theme.rule, 2);
    if (row > 0) canvas.line(panel.low, {panel.high.x, panel.low.y}, look.theme.rule, 2);

    Bounds inside{panel.low + Vec2{margin, look.px(14)}, panel.high - Vec2{margin, look.px(26)}};
    const double stacked = view.overlaid ? look.px(25) : 0;
    const double heading = draw_heading(canvas, {inside.low + Vec2{0, lane * stacked}, inside.high},
                                        shot, view.overlaid || cell.y < look.px(220));
    inside.low.y += view.overlaid ? lanes * stacked : heading;
    const Vec2 foot{inside.low.x, panel.high.y - look.px(14)};
    const bool has_foot = !view.overlaid || lane == session.focus;
    const double badge = has_foot ? draw_badge(canvas, foot, inside.size().x, shot) : 0;
    if (has_foot) draw_remarks(canvas, foot + Vec2{badge, 0}, inside.size().x - badge, shot);

    drawn.push_back({panel, Viewport(view.camera, inside)});
    if (inside.empty()) continue;
    canvas.clip_to(
        {inside.low - Vec2{margin / 2, 0},
         inside.high +
             Vec2{margin / 2,
                  look.px(shot.warning.empty() && shot.remark.empty() && badge == 0 ? 14 : 0)}});
    const Layer layer = view.overlaid ? Layer{lane, lanes} : Layer{};
    const bool has_bodies = shot.setup->world().content == Content::objects;
    const bool in_space = shot.state.world->is_in_space();
    if (has_bodies && view.overlays.trails && !in_space)
      draw_trails(canvas, drawn.back().viewport, session, lane, view.chosen_body);
    drawn.back().row_at_pointer =
        draw_picture(canvas, drawn.back().viewport, shot, view, layer,
                     pointer && panel.contains(*pointer) ? pointer : std::nullopt);
    if (in_space) {  // The ground would cover the trails.
      if (view.overlays.trails)
        draw_trails(canvas, drawn.back().viewport, session, lane, view.chosen_body);
      if (view.overlays.axes) draw_body_axes(canvas, drawn.back().viewport, shot.state);
      if (lane == 0) draw_world_axes(canvas, drawn.back().viewport);
    }
    if (has_bodies && view.prelude.shown != Prelude::none && lane == session.focus) {
      const std::unique_ptr<PreludeView> prelude = view_of_prelude(session, view);
      prelude->draw_overlay(canvas, drawn.back().viewport, prelude->clamped(view.prelude.move));
    }
    if (has_bodies && view.overlays.velocities)
      draw_velocity_arrows(canvas, drawn.back().viewport, shot.state);
    if (has_bodies && view.overlays.free_body && has_foot && session.record(lane) != nullptr)
      draw_free_body(canvas, drawn.back().viewport, shot, *session.record(lane), view.chosen_body);
    if (shot.setup->world().content != Content::matrix)
      draw_marks(canvas, drawn.back().viewport, shot, view.marks, lane);
    if (const auto grab = grab_in(shot.state, session.grab()))
      draw_grab(canvas, drawn.back().viewport, shot.state, *grab);
  }
  return drawn;
}

}  // namespace sweeplab
