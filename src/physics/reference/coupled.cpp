#include "physics/reference/coupled.hpp"

namespace sweeplab {

// Each such pair of rows is turned until its compliance is diagonal, and its forces are turned
// back.
Reference exact_answer(Problem problem, std::span<const double> couplings) {
  std::vector<std::pair<int, Vec2>> turns;
  for (int i = 0; i < count(couplings); ++i) {
    if (couplings[i] == 0) continue;
    const std::array pair{problem.rows[i], problem.rows[i + 1]};
    const Mat2 compliance{{pair[0].compliance, couplings[i]}, {couplings[i], pair[1].compliance}};
    const Vec2 turn =
        direction(elementary::atan2(2 * couplings[i], compliance.x.x - compliance.y.y) / 2);
    for (const auto& [k, mix] : {std::pair{i, turn}, {i + 1, perp(turn)}}) {
      Row& row = problem.rows[k];
      row.axis = mix.x * pair[0].axis + mix.y * pair[1].axis;
      row.turn_a = dot(mix, {pair[0].turn_a, pair[1].turn_a});
      row.turn_b = dot(mix, {pair[0].turn_b, pair[1].turn_b});
      row.b = dot(mix, {pair[0].b, pair[1].b});
      row.compliance = dot(mix, compliance * mix);
      problem.complete_row(k);
    }
    turns.emplace_back(i, turn);
  }
  Reference answer = exact_answer(std::move(problem));
  for (const auto& [i, turn] : turns) {
    if (!answer.has_answer()) break;
    const Vec2 force = answer.c[i] * turn + answer.c[i + 1] * perp(turn);
    std::tie(answer.c[i], answer.c[i + 1]) = std::pair(force.x, force.y);
  }
  return answer;
}

}  // namespace sweeplab
