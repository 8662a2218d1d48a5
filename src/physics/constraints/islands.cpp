#include "physics/constraints/islands.hpp"

#include <map>
#include <numeric>

namespace sweeplab {

Islands::Islands(const Problem& problem) : of_body(problem.inverse_masses.size(), -1) {
  if (!problem.has_bodies()) {
    rows.emplace_back(problem.size());
    std::iota(rows[0].begin(), rows[0].end(), 0);
    return;
  }
  const auto moves = [&](int body) { return problem.inverse_masses[body].linear > 0; };
  // Each body points to another of its island, and in the end to one that points to itself.
  std::vector<int> next(of_body.size());
  std::iota(next.begin(), next.end(), 0);
  const auto root_of = [&](int body) {
    while (next[body] != body) body = next[body] = next[next[body]];
    return body;
  };
  for (const Row& row : problem.rows)
    if (moves(row.first) && moves(row.second)) next[root_of(row.first)] = root_of(row.second);

  for (int i = 0; i < problem.size(); ++i) {
    const Row& row = problem.rows[i];
    int& island = of_body[root_of(moves(row.first) ? row.first : row.second)];
    if (island < 0) {
      island = count(rows);
      rows.emplace_back();
    }
    rows[island].push_back(i);
  }
  for (int body = 0; body < count(of_body); ++body) of_body[body] = of_body[root_of(body)];
}

Problem part_of(const Problem& problem, std::span<const int> rows) {
  if (!problem.has_bodies()) return problem;
  Problem part;
  std::map<int, int> new_index;
  for (const int i : rows) {
    Row row = problem.rows[i];
    for (int* body : {&row.first, &row.second}) {
      const auto [entry, is_new] = new_index.emplace(*body, count(new_index));
      if (is_new) part.inverse_masses.push_back(problem.inverse_masses[*body]);
      *body = entry->second;
    }
    part.add_row(row);
    part.c.back() = problem.c[i];
  }
  part.accelerations.resize(part.inverse_masses.size());
  part.set_forces(part.c);
  return part;
}

}  // namespace sweeplab
