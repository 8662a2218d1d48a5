#include "figure/stage.hpp"

#include "base/text.hpp"

namespace sweeplab {
namespace {

std::string error_text(double error, const World& world) {
  const std::string number = error < 1e-7                  ? "0"
                             : error >= 0.1 && error < 100 ? fmt::format("{:.2f}", error)
                                                           : rounded(error, 2);
  return fmt::format("error {}{}", number, world.content == Content::matrix ? "" : " N");
}

std::string status_of(const Shot& shot, const LaneFrame& frame) {
  const World& world = shot.lane->world();
  if (!world.links.empty() && frame.metrics.frame > 0)
    return "stretch " + with_unit(std::round(1e5 * *frame.metrics.stretch) / 1e3, "%", 3);
  if (shot.lane->method->family == Family::ipc && frame.metrics.min_gap)
    return "gap " + with_unit(*frame.metrics.min_gap, "m", 2);
  if (shot.rows && shot.exact().has_answer())
    if (const auto error = shot.exact().error_of(shot.rows->c);
        error && (world.content != Content::objects || frame.metrics.frame == 0))
      return error_text(*error, world);
  if (!world.moves()) return {};
  if (world.content == Content::delassus_column)
    return "sag " + with_unit(*frame.metrics.sag, "m", 2);
  return world.has_shapes()
             ? "overlap " + with_unit(std::round(1e5 * *frame.metrics.overlap) / 1e5, "m", 2)
             : "";
}

std::string note_of(const Shot& shot, const Look& look, double room) {
  const Lane& lane = *shot.lane;
  if (!lane.note.empty()) return lane.note;
  if (lane.method->family == Family::ipc && lane.settings.solver.ipc.explicit_euler)
    return "explicit Euler";
  const bool budgeted = lane.method->style == RowSolver::Style::sweeping;
  const std::string budget = budgeted ? fmt::format(", K = {}", lane.settings.solver.sweeps) : "";
  const bool titled = lane.label != lane.method->title &&
                      look.width(lane.method->title + budget, Type::small) < room;
  return (titled ? lane.method->title : lane.method->name) + budget;
}

/// Returns the height that it took.
double draw_heading(Canvas& canvas, const Bounds& area, const Shot& shot, bool compact) {
  const Look& look = canvas.look;
  const Type type = compact || look.width(shot.lane->label, Type::title) > area.size().x
                        ? Type::bold
                        : Type::title;
  const double first = area.low.y + look.height(Type::title) / 2;
  const double second = first + look.px(25);
  // The status drops to the second line where the first has no room for it.
  const bool beside = compact || look.width(shot.lane->label, type) +
                                         look.width(shot.status, Type::body) + look.px(12) <
                                     area.size().x;
  const double status =
      canvas.text({area.high.x, beside ? first : second}, shot.status,
                  beside ? Type::body : Type::small, look.theme.ink, Align::right) +
      look.px(12);
  canvas.text({area.low.x, first},
              look.fitted(shot.lane->label, type, area.size().x - (beside ? status : 0)), type,
              shot.colour);
  if (compact) return look.px(25);
  const double room = area.size().x - (beside ? 0 : status);
  const std::string note = note_of(shot, look, room);
  if (beside || look.width(note, Type::small) < room)
    canvas.text({area.low.x, second}, look.fitted(note, Type::small, room), Type::small,
                look.theme.faint);
  return look.px(52);
}

int draw_picture(Canvas& canvas, const Viewport& viewport, const Shot& shot, const StageView& view,
                 Layer layer, std::optional<Vec2> pointer) {
  if (shot.lane->world().content != Content::objects)
    return draw_force_bars(canvas, viewport, shot, layer, pointer);
  draw_bodies(canvas, viewport, shot, layer);
  if (shot.inspection != nullptr && shot.inspection->ipc() != nullptr)
    draw_ipc_search(canvas, viewport, shot);
  if (shot.inspection != nullptr && shot.inspection->ffd() != nullptr)
    draw_ffd_phase(canvas, viewport, shot);
  return draw_rows(canvas, viewport, shot, view.overlays, pointer);
}

/// The grid of panels in which the picture comes out largest.
int columns_for(int lanes, const Bounds& area, const Camera& camera, const Look& look) {
  const auto scale = [&](int columns) {
    const int rows = (lanes + columns - 1) / columns;
    const double cramped = std::min(1.0, area.size().x / columns / look.px(210));
    return square(cramped) * std::min((area.size().x / columns - look.px(20)) / camera.size.x,
                                      (area.size().y / rows - look.px(90)) / camera.size.y);
  };
  int best = lanes;
  for (const int columns : {lanes > 2 ? 2 : 1, 1})
    if (scale(columns) > 1.25 * scale(best)) best = columns;
  return best;
}

}  // namespace

StageView opening_view(const Scene& scene) {
  const Section view = scene.section().section("view");
  const auto shows = [&](const char* name) {
    return std::ranges::count(view["show"].items, name, &Value::text) > 0;
  };
  return {opening_camera(scene),
          view.flag("overlaid"),
          {shows("contacts"), shows("forces"), shows("cones"), shows("penetration")}};
}

Shot take_shot(const Session& session, int lane, const StageView& view, const Theme& theme) {
  const LaneFrame& frame = session.frame().lanes[lane];
  const Cursor& cursor = session.cursor();
  Shot shot{session.scene().lanes[lane].get(),
            theme.lanes[lane],
            frame.state,
            session.inspection(lane),
            cursor.place,
            {},
            frame.marks,
            -1,
            -1,
            -1,
            {},
            frame.warning};
  const World& world = *frame.state.world;
  // A record of other settings is kept for a moment, so that nothing flickers while a slider moves.
  // A column's is kept while it plays, too, since its rows never change.
  const Inspection* record = shot.inspection;
  const bool fits =
      record != nullptr && record->lane->world().content == world.content &&
      (world.content != Content::objects || (record->frame == cursor.frame && !session.playing()));
  if (!fits) shot.inspection = nullptr;
  if (fits) {
    shot.place = record->clamped(cursor.place);
    // At the end of a solve the bodies are shown where the frame began, like the frame's numbers.
    if (world.content == Content::objects)
      shot.state = cursor.place == solve_end ? record->before : bodies_at(*record, shot.place);
    else if (record->before.bodies.size() != frame.state.bodies.size())
      shot.state = record->before;
    shot.warning = shot.place == record->clamped(solve_end) ? record->warning : "";
    if (record->rows() != nullptr) {
      shot.rows = rows_at(*record, shot.place);
      const bool in_step =
          session.scene().lanes[session.focus]->method->style == RowSolver::Style::sweeping;
      if (shot.rows->update && in_step && cursor.place != solve_end &&
          cursor.place.iteration <= record->iterations())
        shot.current_row = shot.rows->update->row;
      if (view.hide_update && shot.current_row >= 0)
        shot.rows->c[shot.current_row] = shot.rows->update->before;
      shot.marks = contact_marks(record->rows()->problem, record->rows()->contacts, shot.rows->c);
    } else if (cursor.place != solve_end) {
      shot.marks.clear();
    }
    if (cursor.place == solve_end && record->rows() == nullptr) shot.place = solve_start;
  }
  if (lane == session.focus)
    std::tie(shot.hovered_row, shot.chosen_body) = std::pair(view.hovered_row, view.chosen_body);
  shot.hides_exact = view.hide_exact;
  shot.labels_masses = !view.overlays.forces && !view.overlays.cones;
  // TGS never tries to converge a substep, so its residual is no fault.
  if (shot.lane->method->family == Family::tgs && !shot.warning.empty())
    shot.warning = "one sweep a substep, so not converged";
  shot.status = status_of(shot, frame);
  if (!frame.failure.empty())
    shot.warning = fmt::format("diverged at frame {}", frame.metrics.frame + 1);
  return shot;
}

Shot recorded_shot(const Session& session, const StageView& view, const Theme& theme) {
  Shot shot = take_shot(session, session.focus, view, theme);
  const Inspection* record = session.inspection(session.focus);
  if (record == nullptr) return shot;
  shot.lane = record->lane.get();
  if (shot.inspection != nullptr) return shot;
  shot.inspection = record;
  shot.state = record->before;
  shot.place = record->clamped(solve_end);
  if (record->rows() != nullptr) shot.rows = rows_at(*record, shot.place);
  return shot;
}

std::vector<DrawnLane> draw_stage(Canvas& canvas, const Bounds& area, const Session& session,
                                  const StageView& view, std::optional<Vec2> pointer) {
  const Look& look = canvas.look;
  const int lanes = count(session.scene().lanes);
  const bool bars = session.scene().lanes[0]->world().content != Content::objects;
  const int columns = view.overlaid ? 1
                      : bars ? (area.size().x / lanes < look.px(210) && lanes > 2 ? 2 : lanes)
                             : columns_for(lanes, area, view.camera, look);
  const int rows = view.overlaid ? 1 : (lanes + columns - 1) / columns;
  const Vec2 cell{area.size().x / columns, area.size().y / rows};
  const double margin = std::min(look.px(22), cell.x / 20);

  std::vector<DrawnLane> drawn;
  for (int lane = 0; lane < lanes; ++lane) {
    const int column = view.overlaid ? 0 : lane % columns;
    const int row = view.overlaid ? 0 : lane / columns;
    const Bounds panel{area.low + Vec2{column * cell.x, row * cell.y},
                       area.low + Vec2{(column + 1) * cell.x, (row + 1) * cell.y}};
    const Shot shot = take_shot(session, lane, view, look.theme);
    canvas.clip_to(panel);
    if (column > 0) canvas.line(panel.low, {panel.low.x, panel.high.y}, look.theme.rule, 2);
    if (row > 0) canvas.line(panel.low, {panel.high.x, panel.low.y}, look.theme.rule, 2);

    Bounds inside{panel.low + Vec2{margin, look.px(14)}, panel.high - Vec2{margin, look.px(26)}};
    const double stacked = view.overlaid ? look.px(25) : 0;
    const double heading = draw_heading(canvas, {inside.low + Vec2{0, lane * stacked}, inside.high},
                                        shot, view.overlaid || cell.y < look.px(220));
    inside.low.y += view.overlaid ? lanes * stacked : heading;
    if (!view.overlaid || lane == session.focus) {
      const std::string brief = look.width(shot.warning, Type::small) > inside.size().x
                                    ? shot.warning.substr(0, shot.warning.find_first_of(":,"))
                                    : shot.warning;
      canvas.text({inside.low.x, panel.high.y - look.px(14)},
                  look.fitted(brief, Type::small, inside.size().x), Type::small,
                  shot.warning.starts_with("one sweep") ? look.theme.faint : look.theme.alarm);
    }

    drawn.push_back({panel, Viewport(view.camera, inside)});
    if (inside.empty()) continue;
    canvas.clip_to({inside.low - Vec2{margin / 2, 0},
                    inside.high + Vec2{margin / 2, look.px(shot.warning.empty() ? 14 : 2)}});
    const Layer layer = view.overlaid ? Layer{lane, lanes} : Layer{};
    drawn.back().row_at_pointer =
        draw_picture(canvas, drawn.back().viewport, shot, view, layer,
                     pointer && panel.contains(*pointer) ? pointer : std::nullopt);
    if (const auto grab = grab_in(shot.state, session.grab())) {
      const Viewport& viewport = drawn.back().viewport;
      canvas.line(viewport.pixel(shot.state.to_world(grab->body, grab->anchor)),
                  viewport.pixel(grab->target), look.theme.cursor, look.stroke(2.5));
      canvas.dot(viewport.pixel(grab->target), look.stroke(5), look.theme.cursor);
    }
  }
  return drawn;
}

}  // namespace sweeplab
