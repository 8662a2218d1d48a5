#include "physics/methods/record.hpp"

#include "base/errors.hpp"
#include "base/text.hpp"
#include "physics/constraints/row_pushes.hpp"
#include "physics/methods/rows/recording.hpp"

namespace sweeplab {

int Quantity::index(int which, int size) const {
  if (size == 0)
    throw InputError(
        fmt::format("\"{}\" has no value, because this solve has no rows; add frame= with a frame "
                    "at which something touches",
                    name));
  if (which >= count(indices) || indices[which] >= size)
    throw InputError(fmt::format(
        "\"{}\" needs an index from 0 to {} here; write it as in c0 or A0,1", name, size - 1));
  return indices[which];
}

int Record::moves_in(int iteration) const {
  return iteration >= 1 && iteration <= iterations() ? std::max(1, count_moves(iteration)) : 1;
}

Place Record::clamped(Place place) const {
  if (place.iteration > iterations()) place = {iterations(), Place::all};
  return {place.iteration, std::min(place.moves, moves_in(place.iteration))};
}

State Record::bodies_at(Place place) const {
  place = clamped(place);
  return place.iteration == 0 ? before : bodies_within(place);
}

const RecordedSolve& Record::solve_at(int iteration) const {
  const auto found = std::ranges::find_if(solves, [&](const RecordedSolve& solve) {
    return std::min(iteration, iterations()) <= solve.last_iteration();
  });
  return *found;
}

const RecordedSolve* Record::solve_named(std::string_view name) const {
  const auto found = std::ranges::find(solves, name, &RecordedSolve::name);
  return found != solves.end() ? &*found : nullptr;
}

const RecordedIteration* Record::kept(int iteration) const {
  if (solves.empty() || iteration < 1) return nullptr;
  const RecordedSolve& solve = solve_at(iteration);
  iteration -= solve.earlier_iterations;
  return iteration <= count(solve.history) ? &solve.history[iteration - 1] : nullptr;
}

RowsMoment Record::rows_at(Place place) const {
  place = clamped(place);
  const RecordedSolve& solve = solve_at(place.iteration);
  place.iteration -= solve.earlier_iterations;
  if (place.iteration <= count(solve.history)) return solve.at(place);
  RowsMoment last = solve.at(solve_start);
  last.c = solve.final_c;
  return last;
}

std::vector<double> Record::total_impulses() const {
  std::vector<double> total;
  for (const ImpulsePart& part : impulse_parts) {
    total.resize(part.impulses.size());
    for (int i = 0; i < count(total); ++i) total[i] += part.impulses[i];
  }
  return total;
}

std::vector<Push> Record::pushes() const {
  if (solves.empty()) return kept_pushes;
  std::vector<double> forces = solves[0].final_c;
  if (!impulse_parts.empty()) {
    forces = total_impulses();
    for (double& force : forces) force /= setup->settings.h;
  }
  return pushes_of_rows(before, *rows_at({solving_iterations(), Place::all}).problem, contacts,
                        forces);
}

int Record::count_moves(int iteration) const {
  return kept(iteration) != nullptr ? count(kept(iteration)->moves) : 1;
}

State Record::bodies_within(Place place) const {
  State state = before;
  for (int k = 1; k <= place.iteration && kept(k) != nullptr; ++k)
    for (const RecordedIteration::Shift& shift : kept(k)->shifts)
      if (k < place.iteration || shift.move <= place.moves) {
        state.bodies[shift.body] = shift.state;
        if (state.is_in_space()) state.out_of_plane[shift.body] = shift.rest;
      }
  return state;
}

std::optional<double> Record::own_value_of(const Quantity& quantity) const {
  return solves.empty() ? std::nullopt : value_in_rows(*this, quantity);
}

std::optional<double> Record::value_of(const Quantity& quantity) const {
  const int iteration = std::min(quantity.iteration, iterations());
  const Sample& sample = samples[std::min(iteration, solving_iterations())];
  if (quantity.name == "error") return sample.error;
  if (quantity.name == "residual") return sample.residual;
  if (quantity.name == "solve_iterations") return solving_iterations();
  return own_value_of({quantity.name, quantity.indices, iteration});
}

}  // namespace sweeplab
