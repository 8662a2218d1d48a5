#include "view/figure/shot.hpp"

#include "base/text.hpp"

namespace sweeplab {
namespace {

std::string error_text(double error, const World& world) {
  const std::string number = error < 1e-7                  ? "0"
                             : error >= 0.1 && error < 100 ? fmt::format("{:.2f}", error)
                                                           : rounded(error, 2);
  return fmt::format("error {}{}", number, world.content == Content::matrix ? "" : " N");
}

/// Part way through a solve, that of the last iterate.
std::optional<double> gap_on_show(const Shot& shot, const LaneFrame& frame) {
  if (shot.record == nullptr) return frame.metrics.min_gap;
  const bool unfinished = shot.place.moves < shot.record->moves_in(shot.place.iteration);
  const auto own =
      shot.record->value_of({"min_gap", {}, shot.place.iteration - (unfinished ? 1 : 0)});
  return own ? own : frame.metrics.min_gap;
}

std::string status_of(const Shot& shot, const LaneFrame& frame) {
  const World& world = shot.setup->world();
  if (!world.links.empty() && frame.metrics.frame > 0)
    return "stretch " +
           with_unit(std::round(1e5 * frame.metrics.stretch.value_or(0)) / 1e3, "%", 3);
  if (const auto gap = gap_on_show(shot, frame)) return "gap " + with_unit(*gap, "m", 2);
  if (shot.has_rows() && shot.exact().has_answer())
    if (const auto error = shot.exact().error_of(shot.rows.c);
        error && (world.content != Content::objects || frame.metrics.frame == 0))
      return error_text(*error, world);
  if (!world.moves()) return {};
  if (world.content == Content::delassus_column)
    return "sag " + with_unit(frame.metrics.sag.value_or(0), "m", 2);
  return world.has_shapes()
             ? "overlap " +
                   with_unit(std::round(1e5 * frame.metrics.overlap.value_or(0)) / 1e5, "m", 2)
             : "";
}

/// Moves the shot to the cursor's place in the recorded solve.
void show_record(Shot& shot, const Record& record, const Session& session, const StageView& view) {
  const Place wanted = session.cursor().place;
  shot.record = &record;
  shot.rows_record = record.as<RowsRecord>();
  shot.place = record.clamped(wanted);
  // At the end of a solve the bodies are shown where the frame began, like the frame's numbers.
  if (shot.state.world->content == Content::objects)
    shot.state = wanted == solve_end ? record.before : record.bodies_at(shot.place);
  else if (record.before.bodies.size() != shot.state.bodies.size())
    shot.state = record.before;
  shot.warning = shot.place == record.clamped(solve_end) ? record.warning : "";
  if (!shot.has_rows()) {
    if (wanted == solve_end)
      shot.place = solve_start;
    else
      shot.marks.clear();
    return;
  }

  shot.rows = shot.rows_record->rows_at(shot.place);
  const bool in_step = session.scene().lanes[session.focus]->method->goes_by_rows();
  if (shot.rows.update && in_step && wanted != solve_end &&
      wanted.iteration <= record.iterations()) {
    shot.current_row = shot.rows.update->row;
    if (view.hide_update) shot.rows.c[shot.current_row] = shot.rows.update->before;
  }
  shot.marks = contact_marks(shot.rows_record->problem, shot.rows_record->contacts, shot.rows.c);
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
  Shot shot{.setup = session.scene().lanes[lane].get(),
            .colour = theme.lanes[lane],
            .state = frame.state,
            .place = cursor.place,
            .marks = frame.marks,
            .warning = frame.warning};

  // A record of other settings is kept for a moment, so that nothing flickers while a slider moves.
  // A column's is kept while it plays, too, since its rows never change.
  const Record* record = session.record(lane);
  const Content content = frame.state.world->content;
  if (record != nullptr && record->setup->world().content == content &&
      (content != Content::objects || (record->frame == cursor.frame && !session.playing())))
    show_record(shot, *record, session, view);

  if (lane == session.focus)
    std::tie(shot.hovered_row, shot.chosen_body) = std::pair(view.hovered_row, view.chosen_body);
  shot.hides_exact = view.hide_exact;
  shot.labels_masses = !view.overlays.forces && !view.overlays.cones;
  shot.status = status_of(shot, frame);
  const std::string_view excuse = shot.setup->method->why_unconverged;
  shot.alarming = excuse.empty() || !frame.failure.empty();
  if (!shot.alarming && !shot.warning.empty()) shot.warning = excuse;
  if (!frame.failure.empty())
    shot.warning = fmt::format("diverged at frame {}", frame.metrics.frame + 1);
  return shot;
}

Shot recorded_shot(const Session& session, const StageView& view, const Theme& theme) {
  Shot shot = take_shot(session, session.focus, view, theme);
  const Record* record = session.record(session.focus);
  if (record == nullptr) return shot;
  shot.setup = record->setup.get();
  if (shot.record != nullptr) return shot;
  shot.record = record;
  shot.state = record->before;
  shot.place = record->clamped(solve_end);
  shot.rows_record = record->as<RowsRecord>();
  if (shot.has_rows()) shot.rows = shot.rows_record->rows_at(shot.place);
  return shot;
}

}  // namespace sweeplab
