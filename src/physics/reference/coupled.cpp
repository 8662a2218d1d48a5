#include "physics/reference/coupled.hpp"

namespace sweeplab {

// Each coupled pair of rows is turned until its compliance is diagonal, and its forces are turned
// back.
Reference exact_answer(const CoupledProblem& coupled) {
  const auto& [given, couplings] = coupled;
  if (max_abs(couplings) == 0) return exact_answer(given);

  Problem turned = given;
  std::vector<PrimalOperators::Term> terms;
  std::vector<std::pair<int, Vec2>> turns;
  for (int i = 0; i < given.size(); ++i) {
    if (couplings[i] == 0) {
      if (i == 0 || couplings[i - 1] == 0) terms.push_back({i, i});
      continue;
    }
    const Mat2 compliance{{given.rows[i].compliance, couplings[i]},
                          {couplings[i], given.rows[i + 1].compliance}};
    const Vec2 turn =
        direction(elementary::atan2(2 * couplings[i], compliance.x.x - compliance.y.y) / 2);
    for (const auto& [k, mix] : {std::pair{i, turn}, {i + 1, perp(turn)}}) {
      terms.insert(terms.end(), {{k, i, mix.x}, {k, i + 1, mix.y}});
      turned.rows[k].b = dot(mix, {given.rows[i].b, given.rows[i + 1].b});
      turned.rows[k].compliance = dot(mix, compliance * mix);
    }
    turns.emplace_back(i, turn);
  }
  turned.operators = dynamic_cast<const PrimalOperators&>(*given.operators).summed(terms);
  for (const auto& [i, turn] : turns)
    for (const int k : {i, i + 1}) turned.complete_row(k);

  Reference answer = exact_answer(std::move(turned));
  for (const auto& [i, turn] : turns) {
    if (!answer.has_answer()) break;
    const Vec2 force = answer.c[i] * turn + answer.c[i + 1] * perp(turn);
    std::tie(answer.c[i], answer.c[i + 1]) = std::pair(force.x, force.y);
  }
  return answer;
}

}  // namespace sweeplab
