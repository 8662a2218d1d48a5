#include "physics/problem/colouring.hpp"

namespace sweeplab {
namespace {

std::vector<int> colours_of_matrix(const std::vector<SparseRow>& matrix) {
  std::vector<std::vector<int>> earlier(matrix.size());
  for (int i = 0; i < count(matrix); ++i)
    for (const auto& [j, value] : matrix[i])
      if (j != i && value != 0) earlier[std::max(i, j)].push_back(std::min(i, j));

  std::vector<int> colours(matrix.size());
  std::vector<int> refused_to(matrix.size(), -1);
  for (int i = 0; i < count(matrix); ++i) {
    for (const int j : earlier[i]) refused_to[colours[j]] = i;
    while (refused_to[colours[i]] == i) ++colours[i];
  }
  return colours;
}

}  // namespace

std::vector<int> colours_of(const Problem& problem) {
  const auto* operators = problem.operators_as<BodyOperators>();
  if (operators == nullptr) return colours_of_matrix(problem.matrix());

  const Incidence moved = operators->incidence();
  BodyColours bodies(moved.bodies);
  std::vector<int> colours(problem.size());
  for (int i = 0; i < problem.size(); ++i)
    colours[i] =
        i > 0 && go_together(problem, i - 1, i) ? colours[i - 1] : bodies.take(moved.of_row(i));
  return colours;
}

}  // namespace sweeplab
