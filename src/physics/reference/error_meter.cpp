#include "physics/reference/error_meter.hpp"

#include "physics/problem/islands.hpp"
#include "physics/solvers/alart_curnier.hpp"
#include "physics/solvers/conditions.hpp"
#include "physics/solvers/path_search.hpp"

namespace sweeplab {

ErrorMeter::ErrorMeter(Problem problem, Reference reference) : reference_(std::move(reference)) {
  if (!reference_.has_answer() || problem.size() == 0) return;
  // It says little, to be right about only the contacts that are open.
  const auto unique_load = reference_.error_of(std::vector<double>(problem.size()));
  if (unique_load) kind_ = ErrorKind::unique_part;
  if (unique_load >= tolerances::converged * max_abs(reference_.c)) return;

  const Islands islands(problem);
  if (std::ranges::any_of(islands.rows,
                          [](const auto& rows) { return count(rows) > max_path_search_rows; }))
    return;
  kind_ = ErrorKind::nearest;
  problem.set_forces(reference_.c);
  if (problem.has_cones() || reference_.is_approximate) make_answer_exact(problem);
  for (const std::vector<int>& rows : islands.rows)
    islands_.push_back({rows, {AnswerSet(part_of(problem, rows))}});
}

void ErrorMeter::admit(Problem solved) {
  if (kind_ != ErrorKind::nearest || !is_certified(solved)) return;
  solved.set_forces(projected_forces(solved));
  if (solved.has_cones()) make_answer_exact(solved);
  const double same = tolerances::same_answer * force_scale(solved);
  for (Island& island : islands_)
    if (island.distance_to(solved.c).value_or(infinity) > same)
      island.sets.emplace_back(part_of(solved, island.rows));
}

std::vector<double> ErrorMeter::Island::own(std::span<const double> c) const {
  std::vector<double> forces(rows.size());
  for (int k = 0; k < count(rows); ++k) forces[k] = c[rows[k]];
  return forces;
}

std::optional<double> ErrorMeter::Island::distance_to(std::span<const double> c) {
  const std::vector<double> forces = own(c);
  std::optional<double> least;
  for (AnswerSet& set : sets)
    if (const auto distance = set.distance_to(forces))
      least = std::min(*distance, least.value_or(infinity));
  return least;
}

std::optional<double> ErrorMeter::error_of(std::span<const double> c) {
  if (kind_ != ErrorKind::nearest) return reference_.error_of(c);
  double error = 0;
  for (Island& island : islands_) {
    const std::optional<double> distance = island.distance_to(c);
    if (!distance) return std::nullopt;
    error = worst(error, *distance);
  }
  return error;
}

double ErrorMeter::cost() const {
  double total = 0;
  for (const Island& island : islands_)
    for (const AnswerSet& set : island.sets) total += set.cost();
  return total;
}

bool ErrorMeter::is_within(std::span<const double> c, double bound) {
  for (const Island& island : islands_)
    if (std::ranges::all_of(island.sets, [&, forces = island.own(c)](const AnswerSet& set) {
          return set.least_distance_to(forces) > bound;
        }))
      return false;
  return error_of(c).value_or(infinity) <= bound;
}

}  // namespace sweeplab
