#include "lab/session/cursor.hpp"

#include "physics/methods/method.hpp"

namespace sweeplab {

Cursor stride_forwards(Cursor from, Stride stride, const Record& record, int iterations) {
  const Place at = record.clamped(from.place);
  const int first_move = stride == Stride::row ? 1 : Place::all;
  const auto within_step = [&](Place place) { return Cursor{from.frame, from.substep, place}; };
  if (at.moves < record.moves_in(at.iteration))
    return within_step({at.iteration, stride == Stride::row ? at.moves + 1 : Place::all});
  if (from.place.iteration < std::max(iterations, record.iterations()))
    return within_step({from.place.iteration + 1, first_move});
  if (!record.before.world->moves()) return within_step(solve_end);
  if (from.substep + 1 < record.setup->substeps())
    return {from.frame, from.substep + 1, {1, first_move}};
  return {from.frame + 1, 0, {1, first_move}};
}

Cursor stride_backwards(Cursor from, Stride stride, const Record& record, int first_frame) {
  const Place at = record.clamped(from.place);
  if (stride == Stride::row && at.moves > 1)
    return {from.frame, from.substep, {at.iteration, at.moves - 1}};
  if (at.iteration > 0) return {from.frame, from.substep, {at.iteration - 1, Place::all}};
  if (from.substep > 0) return {from.frame, std::max(0, record.substep - 1), solve_end};
  if (from.frame > first_frame) return {from.frame - 1, record.setup->substeps() - 1, solve_end};
  return from;
}

Place matching_place(const Record& own, Place place, const Record& other) {
  if (&own == &other || place == solve_end || own.solves.empty() || other.solves.empty())
    return place;
  // A solver that takes one shot sets no pace, so that all of a lane's sweeps can be seen beside
  // it.
  if (own.setup->method->style == SolveStyle::one_shot &&
      other.setup->method->style != SolveStyle::one_shot)
    return {place.iteration, other.setup->method->goes_by_rows() ? place.moves : Place::all};
  const RecordedSolve& solve = own.solve_at(place.iteration);
  const RecordedSolve* same = other.solve_named(solve.name);
  if (same == nullptr) return {other.solving_iterations(), Place::all};

  const int iteration = same->earlier_iterations + place.iteration - solve.earlier_iterations;
  // Once this lane has finished, the other goes on through all of its solves.
  if (place.iteration <= own.iterations() && iteration > same->last_iteration())
    return {same->last_iteration(), Place::all};
  const bool keeps_step =
      other.setup->method == own.setup->method || other.setup->method->goes_by_rows();
  return {iteration, keeps_step ? place.moves : Place::all};
}

Cursor stride_by_frame(Cursor from, bool forwards, int first_frame, bool moves) {
  if (!forwards && from.frame == first_frame) return {from.frame, 0, solve_start};
  return {moves ? from.frame + (forwards ? 1 : -1) : from.frame, 0, solve_end};
}

}  // namespace sweeplab
