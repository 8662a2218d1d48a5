#include "base/text.hpp"
#include "physics/methods/rows/recording.hpp"
#include "physics/methods/rows/unknowns.hpp"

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

/// Of coordinate k. Its acceleration is the one that it would have with no rows.
double value_in_joints(const Record& record, const TreeOperators& trees, std::string_view name,
                       int k) {
  const int t = trees.tree_at(k);
  const MovingTree& tree = trees.tree(t);
  k -= trees.first_of(t);
  if (name == "q") return travelled_since(record.setup->start, record.before)[t][k];
  if (name == "q_speed") return tree.speeds[k];
  if (name == "bias") return tree.bias_forces().tau[k];
  if (name == "q_acceleration") return tree.falling()[k] + tree.coasting()[k];
  return tree.articulated
      .pivots[std::ranges::find(tree.pose, k, &PosedNode::coordinate) - tree.pose.begin()];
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
  if (const TreeOperators* trees = trees_of(problem);
      trees != nullptr && is_one_of(name, "q q_speed q_acceleration bias q_inertia"))
    return value_in_joints(record, *trees, name, quantity.index(0, trees->freedoms()));
  if (name != "J" && name != "M") return value_on_worksheet(record, name, place.iteration);
  if (!record.before.world->moves()) return std::nullopt;
  const Unknowns unknowns(problem, record.before);
  if (name == "J") return unknowns.j(quantity.index(0, n), quantity.index(1, unknowns.size()));
  return unknowns.masses(quantity.index(0, unknowns.size()))[quantity.index(1, unknowns.size())];
}

}  // namespace sweeplab
