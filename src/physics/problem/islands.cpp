#include "physics/problem/islands.hpp"

#include <numeric>

#include "base/disjoint_sets.hpp"

namespace sweeplab {

Islands::Islands(const Problem& problem) {
  const auto* operators = problem.operators_as<PrimalOperators>();
  if (operators == nullptr) {
    rows.emplace_back(problem.size());
    std::iota(rows[0].begin(), rows[0].end(), 0);
    return;
  }

  const Incidence moved = operators->incidence();
  DisjointSets sets(moved.bodies);
  for (int i = 0; i < problem.size(); ++i)
    for (const int body : moved.of_row(i)) sets.join(body, moved.of_row(i)[0]);

  of_body.assign(moved.bodies, -1);
  for (int i = 0; i < problem.size(); ++i) {
    if (moved.of_row(i).empty()) continue;
    int& island = of_body[sets.root_of(moved.of_row(i)[0])];
    if (island < 0) {
      island = count(rows);
      rows.emplace_back();
    }
    rows[island].push_back(i);
  }
  for (int body = 0; body < count(of_body); ++body) of_body[body] = of_body[sets.root_of(body)];
}

Problem part_of(const Problem& problem, std::span<const int> rows) {
  const auto* operators = problem.operators_as<PrimalOperators>();
  if (operators == nullptr) return problem;

  Problem part(operators->part(rows));
  for (const int i : rows) {
    if (problem.block_of(i).first == i) part.begin_block(problem.block_of(i));
    part.add_row(problem.rows[i]);
    part.c.back() = problem.c[i];
  }
  part.set_forces(part.c);
  return part;
}

}  // namespace sweeplab
