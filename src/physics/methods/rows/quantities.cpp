#include "physics/constraints/jacobian.hpp"
#include "physics/methods/rows/recording.hpp"

namespace sweeplab {
namespace {

/// The last that this iteration's worksheets gave it.
std::optional<double> value_on_worksheet(const Record& record, std::string_view name,
                                         int iteration) {
  const RecordedIteration* kept = record.kept(iteration);
  if (kept == nullptr) return std::nullopt;
  for (const Move& move : std::views::reverse(kept->moves))
    if (move.worksheet)
      for (const NamedValue& value : move.worksheet->values)
        if (value.name == name) return value.number;
  return std::nullopt;
}

}  // namespace

std::optional<double> value_in_rows(const Record& record, const Quantity& quantity) {
  const RecordedSolve& solve = record.solves[0];
  const Problem& problem = solve.problem;
  const std::string& name = quantity.name;
  const int n = problem.size();
  if (name == "rows") return n;
  if (name == "groups" && !solve.groups.empty()) return solve.group_count();
  const Place place{std::min(quantity.iteration, solve.iterations), Place::all};
  if (name == "c") return record.rows_at(place).c[quantity.index(0, n)];
  if (name == "b") return problem.rows[quantity.index(0, n)].b;
  if (name == "w") return record.rows_at(place).residual(quantity.index(0, n));
  if (name == "A") return problem.entry(quantity.index(0, n), quantity.index(1, n));
  if (name == "exact" && solve.reference.has_answer())
    return solve.reference.c[quantity.index(0, n)];
  if (name == "rate") return solve.rate;
  if (name == "sweeps_needed")
    return sweeps_needed(*record.setup, problem, solve.reference, tolerances::nearly_solved,
                         record.setup->method->goes_by_rows() ? 200'000 : 5000);
  if (name == "work") return record.samples[place.iteration].work;
  if (name == "impulse")
    return record.impulse_parts.empty()
               ? record.setup->settings.h * solve.final_c[quantity.index(0, n)]
               : record.total_impulses()[quantity.index(0, n)];
  if (name != "J") return value_on_worksheet(record, name, place.iteration);
  if (!record.before.world->moves()) return std::nullopt;
  const auto freedoms = degrees_of_freedom(*record.before.world);
  return jacobian_entry(planar(problem).j[quantity.index(0, n)],
                        freedoms[quantity.index(1, count(freedoms))]);
}

}  // namespace sweeplab
