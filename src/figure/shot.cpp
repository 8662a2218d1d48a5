#include "figure/shot.hpp"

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

/// Moves the shot to the cursor's place in the recorded solve.
void show_record(Shot& shot, const Inspection& record, const Session& session,
                 const StageView& view) {
  const Place wanted = session.cursor().place;
  shot.inspection = &record;
  shot.place = record.clamped(wanted);
  // At the end of a solve the bodies are shown where the frame began, like the frame's numbers.
  if (shot.state.world->content == Content::objects)
    shot.state = wanted == solve_end ? record.before : bodies_at(record, shot.place);
  else if (record.before.bodies.size() != shot.state.bodies.size())
    shot.state = record.before;
  shot.warning = shot.place == record.clamped(solve_end) ? record.warning : "";
  if (record.rows() == nullptr) {
    if (wanted == solve_end)
      shot.place = solve_start;
    else
      shot.marks.clear();
    return;
  }

  shot.rows = rows_at(record, shot.place);
  const bool in_step = session.scene().lanes[session.focus]->method->goes_by_rows();
  if (shot.rows->update && in_step && wanted != solve_end &&
      wanted.iteration <= record.iterations())
    shot.current_row = shot.rows->update->row;
  if (view.hide_update && shot.current_row >= 0)
    shot.rows->c[shot.current_row] = shot.rows->update->before;
  shot.marks = contact_marks(record.rows()->problem, record.rows()->contacts, shot.rows->c);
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
            nullptr,
            cursor.place,
            {},
            frame.marks,
            -1,
            -1,
            -1,
            {},
            frame.warning};

  // A record of other settings is kept for a moment, so that nothing flickers while a slider moves.
  // A column's is kept while it plays, too, since its rows never change.
  const Inspection* record = session.inspection(lane);
  const Content content = frame.state.world->content;
  if (record != nullptr && record->lane->world().content == content &&
      (content != Content::objects || (record->frame == cursor.frame && !session.playing())))
    show_record(shot, *record, session, view);

  if (lane == session.focus)
    std::tie(shot.hovered_row, shot.chosen_body) = std::pair(view.hovered_row, view.chosen_body);
  shot.hides_exact = view.hide_exact;
  shot.labels_masses = !view.overlays.forces && !view.overlays.cones;
  shot.status = status_of(shot, frame);
  // TGS never tries to converge a substep, so its residual is no fault.
  shot.alarming = shot.lane->method->family != Family::tgs || !frame.failure.empty();
  if (!shot.alarming && !shot.warning.empty())
    shot.warning = "one sweep a substep, so not converged";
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

}  // namespace sweeplab
