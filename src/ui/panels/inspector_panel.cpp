#include "app/running/stepping.hpp"
#include "base/text.hpp"
#include "ui/panels/panels.hpp"
#include "view/records/inspector.hpp"
#include "view/records/preludes/prelude_view.hpp"

namespace sweeplab::ui {
namespace {

void draw_turn(Widgets& ui, Stepping& stepping, const Shot& shot) {
  const bool asking = (shot.current_row >= 0 ||
                       (shot.stepping && shot.rows.worksheet && shot.rows.worksheet->exercise)) &&
                      !stepping.turn.settled;
  const Reply reply = draw_quiz(ui, stepping.turn, "turn", asking);
  if (!asking)
    ui.note(
        fmt::format("Press {} for the next one.", capitalised(shot.setup->method->wording.move)));
  if (reply == Reply::give_up) stepping.turn = {"", "", false, true, false};
  if (reply == Reply::check) stepping.check_turn(*shot.record, shot.place);
}

void offer_turns(Widgets& ui, Stepping& stepping, const Shot& shot, bool presenting) {
  if (stepping.your_turn()) draw_turn(ui, stepping, shot);
  if ((stepping.your_turn() || !presenting) &&
      ui.checkbox(
          {"your-turn", "your turn", "Work out each move yourself, and have it checked. (Y)"},
          stepping.your_turn()))
    stepping.toggle_your_turn();
}

std::string as_sentence(std::string_view text) { return capitalised(text) + "."; }

}  // namespace

void draw_troubles(Widgets& ui, const Session& session, bool only_failures) {
  const auto& lanes = session.frame().lanes;
  std::string last_advice;
  for (int lane = 0; lane < count(lanes); ++lane) {
    const Trouble* trouble = most_pressing(lanes[lane].watchdog.troubles());
    if (trouble == nullptr || (only_failures && !trouble->is_failure())) continue;
    const std::string heading = trouble->is_failure() ? "WHAT WENT WRONG" : "WHERE THE ENERGY WENT";
    ui.caption(lanes.size() > 1 ? heading + " · " + capitals(session.scene().lanes[lane]->label)
                                : heading);
    ui.paragraph(as_sentence(trouble->headline()), Type::small,
                 trouble->is_failure() ? ui.theme().alarm : ui.theme().faint);
    if (std::exchange(last_advice, trouble->advice) != trouble->advice)
      ui.paragraph(as_sentence(trouble->advice), Type::small, ui.theme().ink);
    ui.gap(6);
  }
}

void draw_inspector(Widgets& ui, Stage& stage, Stepping& stepping, bool presenting) {
  const Session& session = stage.session();
  const Inspector inspector{session, stage.view, stage.next_hovered_row,
                            [&stage](Place place) {
                              const Cursor at = stage.session().cursor();
                              stage.session().go_to({at.frame, at.substep, place});
                            },
                            [&stage](Prelude prelude) { stage.step_through(prelude); }};
  if (stage.view.prelude.shown != Prelude::none)
    return ui.sheet([&](Sheet& sheet) { write_prelude(sheet, inspector); });
  if (!stage.view.hide_exact) draw_troubles(ui, session, false);
  const Shot shot = recorded_shot(session, stage.view, ui.theme());
  if (shot.record == nullptr) return ui.note(why_no_solve(session));

  ui.sheet([&](Sheet& sheet) { write_update(sheet, shot, inspector); });
  if (stepping.can_take_turns()) offer_turns(ui, stepping, shot, presenting);
  ui.sheet([&](Sheet& sheet) { view_of(*shot.record).draw_inspector(sheet, shot, inspector); });
}

}  // namespace sweeplab::ui
