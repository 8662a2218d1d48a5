#include "view/records/inspector.hpp"

#include "base/text.hpp"
#include "view/records/rows/system_figure.hpp"

namespace sweeplab {

void write_update(Sheet& sheet, const Shot& shot, const Inspector& inspector) {
  sheet.part({"update"}, [&] {
    const Place cursor = inspector.cursor();
    const bool compared = inspector.session.scene().lanes.size() > 1;
    sheet.caption(fmt::format("{} UPDATE{}", cursor == solve_end ? "THE LAST" : "THIS",
                              compared ? " · " + capitals(shot.setup->label) : ""));
    const Explanation explanation = explain_move(
        *shot.record, shot.has_rows() ? shot.place : cursor,
        shot.current_row >= 0 ? inspector.view.hide_update : hides_result(sheet, shot, inspector));
    if (sheet.card(explanation.formula, explanation.notes) && shot.rows.update)
      inspector.hovered_row = shot.rows.update->row;
  });
}

void write_inspector(Sheet& sheet, const Shot& shot, const Inspector& inspector) {
  write_update(sheet, shot, inspector);
  view_of(*shot.record).draw_inspector(sheet, shot, inspector);
}

std::string_view why_no_solve(const Session& session) {
  return session.busy()        ? "Solving…"
         : session.cancelled() ? "The solve was cancelled."
                               : "This lane has no solve to show.";
}

}  // namespace sweeplab
