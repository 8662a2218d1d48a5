#include "lab/inspection.hpp"

namespace sweeplab {

Inspection inspect(std::shared_ptr<const Lane> lane, State state, int frame, int substep,
                   Depth depth, const std::optional<Grab>& grab) {
  substep = std::min(substep, state.world->moves() ? lane->settings.solver.substeps - 1 : 0);
  Simulation simulation;
  FrameReport report;
  for (int s = 0; s < substep; ++s) simulation.step(*lane, state, grab, {}, report);
  if (report.diverged) throw Diverged(*lane, frame + 1);

  const Family family = lane->method->family;
  if (grab && family != Family::ipc) apply_grab(state, *grab, lane->settings.h);
  Inspection inspection{std::move(lane), frame, substep, state, state, {}, {}, {}};
  if (family == Family::ipc)
    record_ipc(inspection, depth, grab);
  else if (family == Family::ffd)
    record_ffd(inspection, depth);
  else
    record_rows(inspection, depth);
  return inspection;
}

int Inspection::moves_in(int iteration) const {
  int moves = 1;
  if (rows() != nullptr && iteration >= 1 && iteration <= count(rows()->iterations))
    moves = count(rows()->iterations[iteration - 1].updates);
  // The direction is shown first, and then each trial.
  if (ipc() != nullptr && iteration >= 1 && iteration <= count(ipc()->iterations))
    moves = 1 + count(ipc()->iterations[iteration - 1].search.trials);
  if (ffd() != nullptr && iteration == FfdRecord::resolution_phase) moves = count(ffd()->bodies);
  return std::max(1, moves);
}

Place Inspection::clamped(Place place) const {
  if (place.iteration > iterations()) place = {iterations(), Place::all};
  return {place.iteration, std::min(place.moves, moves_in(place.iteration))};
}

RowsMoment rows_at(const Inspection& inspection, Place place) {
  const RowsRecord& record = *inspection.rows();
  place = inspection.clamped(place);
  RowsMoment moment{&record.problem, record.problem.c, {}, {}, {}};
  if (place.iteration == 0) return moment;
  if (place.iteration > count(record.iterations)) {
    moment.c = record.final_c;
    return moment;
  }
  const RowsRecord::Iteration& iteration = record.iterations[place.iteration - 1];
  if (iteration.substep) moment.problem = iteration.substep.get();
  if (iteration.updates.empty()) {
    moment.c = iteration.c;
    return moment;
  }

  moment.c = iteration.substep || place.iteration == 1 ? moment.problem->c
                                                       : record.iterations[place.iteration - 2].c;
  moment.read = moment.c;
  moment.fresh.resize(moment.c.size());
  const bool reads_newest = !iteration.report.simultaneous;
  for (const RowUpdate& update : std::span(iteration.updates).first(place.moves)) {
    if (moment.update && reads_newest) {
      moment.read[moment.update->row] = moment.update->after;
      moment.fresh[moment.update->row] = true;
    }
    moment.c[update.row] = update.after;
    moment.update = update;
  }
  return moment;
}

State bodies_at(const Inspection& inspection, Place place) {
  place = inspection.clamped(place);
  if (const FfdRecord* record = inspection.ffd(); record != nullptr && place.iteration > 0)
    return place.iteration == FfdRecord::phases ? inspection.after : record->halfway;
  const IpcRecord* record = inspection.ipc();
  if (record == nullptr || place.iteration == 0) return inspection.before;
  if (record->iterates[place.iteration].state.bodies.empty()) return inspection.after;
  if (place.moves == inspection.moves_in(place.iteration) && place.moves > 1)
    return record->iterates[place.iteration].state;

  State state = record->iterates[place.iteration - 1].state;
  const IpcRecord::Iteration& iteration = record->iterations[place.iteration - 1];
  const double alpha = place.moves == 1 ? 0 : iteration.search.trials[place.moves - 2].alpha;
  for (int i = 0; i < count(state.bodies); ++i) {
    state.bodies[i].position +=
        alpha * (iteration.full_step.bodies[i].position - state.bodies[i].position);
    state.deformations[i].a =
        state.deformations[i].a +
        alpha * (iteration.full_step.deformations[i].a - state.deformations[i].a);
  }
  return state;
}

}  // namespace sweeplab
