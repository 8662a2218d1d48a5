#include "physics/methods/record.hpp"

#include "base/errors.hpp"
#include "base/text.hpp"

namespace sweeplab {

int Quantity::index(int which, int size) const {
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

std::optional<double> Record::value_of(const Quantity& quantity) const {
  const int iteration = std::min(quantity.iteration, iterations());
  const Sample& sample = samples[std::min(iteration, solving_iterations())];
  if (quantity.name == "error") return sample.error;
  if (quantity.name == "residual") return sample.residual;
  if (quantity.name == "solve_iterations") return solving_iterations();
  return own_value_of({quantity.name, quantity.indices, iteration});
}

}  // namespace sweeplab
