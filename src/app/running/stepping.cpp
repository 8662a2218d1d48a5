#include "app/running/stepping.hpp"

#include "lab/homework/your_turn.hpp"

namespace sweeplab {

void Stepping::step(Stride stride, bool forwards) {
  last_stride_ = stride;
  // Someone who steps through a solve wants to see its arithmetic.
  if (stride != Stride::frame && stage_.is_for_watching() && desk_.side == Side::slide)
    desk_.side = Side::inspector;
  turn = {"", "", false, false, your_turn_};
  stage_.step(stride, forwards);
}

void Stepping::toggle_prelude(Prelude first) {
  const PreludeChoice& now = stage_.view.prelude;
  const bool is_on = now.shown != Prelude::none &&
                     now.is_of_collisions() == PreludeChoice{first}.is_of_collisions();
  your_turn_ = false;
  stage_.step_through(is_on ? Prelude::none : first);
  desk_.show(Side::inspector);
}

void Stepping::reset() {
  turn = {};
  stage_.reset();
}

bool Stepping::can_take_turns() const {
  constexpr int most_rows_by_hand = 40;
  const Record* record = stage_.session().record(stage_.session().focus);
  if (forces_of(record) == nullptr || stage_.view.prelude.shown != Prelude::none) return false;
  const int rows = record->forces()->problem.size();
  const RowsMoment first = record->rows_at({1, 1});
  if (const Worksheet* stage = first.worksheet.get())
    return stage->exercise && stage->table && stage->table->is_whole();
  const bool is_plain = record->solve_named(solve_name::correction) == nullptr && !first.working &&
                        !runs_script(*record->setup->method);
  return record->setup->method->goes_by_rows() && is_plain && rows > 0 && rows <= most_rows_by_hand;
}

void Stepping::toggle_your_turn() {
  your_turn_ = !your_turn_ && can_take_turns();
  if (!your_turn_) return;
  desk_.show(Side::inspector);
  Session& session = stage_.session();
  // With the solve over, or every force exact already, there would be nothing left to work out.
  const Record& record = *session.record(session.focus);
  const Place place = record.clamped(session.cursor().place);
  if (place == record.clamped(solve_end) || session.cursor().place == solve_end ||
      place.iteration >= record.forces()->sweeps_to_exact.value_or(Place::all))
    session.go_to({session.cursor().frame, 0, solve_start});
  step(Stride::row, true);
}

void Stepping::check_turn(const Record& record, Place place) {
  const Verdict verdict = judge_update(record, place, turn.typed);
  if (verdict.passes()) step(Stride::row, true);
  turn = {verdict.passes() ? "" : turn.typed, verdict.explanation, verdict.passes(), false, true};
}

}  // namespace sweeplab
