#include "physics/constraints/colouring.hpp"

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
  if (!problem.has_bodies()) return colours_of_matrix(problem.matrix());
  BodyColours bodies(problem.inverse_masses);
  std::vector<int> colours(problem.size());
  for (int i = 0; i < problem.size(); ++i) {
    const Row& row = problem.rows[i];
    colours[i] = i > 0 && go_together(problem.rows[i - 1], row)
                     ? colours[i - 1]
                     : bodies.take(row.first, row.second);
  }
  return colours;
}

}  // namespace sweeplab
