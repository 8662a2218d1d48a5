#include "physics/reference/coupled.hpp"

#include <algorithm>

#include "base/space.hpp"

namespace sweeplab {
namespace {

/// Two or three coupled rows, with the axes along which their compliance is diagonal.
struct CoupledRows {
  int first = 0;
  int size = 1;
  Mat3 compliance = {};
  Mat3 axes = {};

  CoupledRows(const CoupledProblem& coupled, int from) : first(from) {
    const Couplings& couplings = coupled.couplings;
    if (couplings.between(first, first + 1) != 0) size = 2;
    if (couplings.between(first, first + 2) != 0 ||
        (size == 2 && couplings.between(first + 1, first + 2) != 0))
      size = 3;
    const auto column = [&](int j) {
      return vector_of([&](int i) {
        return j >= first + size ? 0
               : i == j          ? coupled.problem.rows[i].compliance
                                 : couplings.between(i, j);
      });
    };
    compliance = {column(first), column(first + 1), column(first + 2)};
    axes = principal_axes(compliance);
  }

  Vec3 vector_of(const auto& of_row) const {
    return {of_row(first), size > 1 ? of_row(first + 1) : 0, size > 2 ? of_row(first + 2) : 0};
  }
};

}  // namespace

// The rows of each whole are turned until their compliance is diagonal, and their forces are turned
// back.
Reference exact_answer(const CoupledProblem& coupled) {
  const Problem& given = coupled.problem;
  if (!coupled.couplings.has_any()) return exact_answer(given);

  Problem turned = given;
  std::vector<PrimalOperators::Term> terms;
  std::vector<CoupledRows> wholes;
  for (int i = 0; i < given.size(); i += wholes.back().size) {
    const CoupledRows& whole = wholes.emplace_back(coupled, i);
    for (int k = 0; k < whole.size; ++k) {
      const Vec3& mix = whole.axes[k];
      for (int m = 0; m < whole.size; ++m) terms.push_back({i + k, i + m, mix[m]});
      turned.rows[i + k].b = dot(mix, whole.vector_of([&](int row) { return given.rows[row].b; }));
      turned.rows[i + k].compliance = dot(mix, whole.compliance * mix);
    }
  }
  turned.operators = dynamic_cast<const PrimalOperators&>(*given.operators).summed(terms);
  for (int i = 0; i < turned.size(); ++i) turned.complete_row(i);

  Reference answer = exact_answer(std::move(turned));
  for (const CoupledRows& whole : wholes) {
    if (!answer.has_answer()) break;
    const Vec3 force = whole.axes * whole.vector_of([&](int row) { return answer.c[row]; });
    for (int k = 0; k < whole.size; ++k) answer.c[whole.first + k] = force[k];
  }
  return answer;
}

}  // namespace sweeplab
