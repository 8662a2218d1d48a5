#include "physics/methods/recorded_solve.hpp"

namespace sweeplab {

double RowsMoment::residual(int i) const {
  double w = -problem->rows[i].b;
  for (int j = 0; j < problem->size(); ++j)
    if (const double value = entry(i, j); value != 0) w += value * c[j];
  return w;
}

RowsMoment RecordedSolve::at(Place place) const {
  RowsMoment moment;
  moment.solve = this;
  moment.problem = &problem;
  moment.c = place.iteration > 1 ? history[place.iteration - 2].c : problem.c;
  if (place.iteration == 0) return moment;

  const RecordedIteration& iteration = history[place.iteration - 1];
  int first_move = 0;
  for (int k = place.iteration - 2; k >= 0 && moment.pass == nullptr; --k)
    if (!history[k].passes.empty()) moment.pass = &history[k].passes.back();
  for (const RecordedPass& pass : iteration.passes)
    if (pass.first_move < place.moves)
      std::tie(moment.pass, first_move, moment.c) =
          std::tuple(&pass, pass.first_move, pass.system.problem.c);
  if (moment.pass != nullptr) moment.problem = &moment.pass->system.problem;

  if (!iteration.moves.empty()) static_cast<Move&>(moment) = iteration.moves[place.moves - 1];
  if (!moment.update && place.moves >= count(iteration.moves)) {
    moment.c = iteration.c;
    return moment;
  }

  for (const int m : {place.moves - 2, place.moves})
    if (moment.update && m >= 0 && m < count(iteration.moves))
      if (const auto& other = iteration.moves[m].update;
          other && other->row == moment.update->partner)
        moment.partner = other;

  // Play the pass's moves again, up to this one.
  moment.read = moment.c;
  moment.fresh.resize(moment.c.size());
  for (int m = first_move; m < place.moves; ++m) {
    const Move& move = iteration.moves[m];
    if (move.worksheet && !move.worksheet->forces.empty())
      moment.c = moment.read = move.worksheet->forces;
    if (!move.update) continue;
    const RowUpdate& update = *move.update;
    moment.c[update.row] = update.after;
    if (m + 1 == place.moves || iteration.report.simultaneous) continue;
    moment.read[update.row] = update.after;
    moment.fresh[update.row] = true;
  }
  return moment;
}

}  // namespace sweeplab
