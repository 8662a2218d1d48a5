#include "physics/problem/colouring.hpp"

#include "support/support.hpp"

namespace sweeplab {
namespace {

// With g = 10: c₀ = 10, c₂ = 0, c₁ = (c₀ + c₂) / 2 and c₃ = c₂ / 2; and then again, with
// c₀ = 10 + c₁ and c₂ = (c₁ + c₃) / 2.
TEST(Colouring, SweepsAColumnRedAndThenBlack) {
  const Record record =
      solve_of(lane_of(R"({"gravity": 10, "column": {"boxes": 4}})", "solver.order=colored"));
  EXPECT_THAT(record.solves[0].groups, ElementsAre(0, 1, 0, 1));
  std::vector<int> rows;
  for (const Move& move : record.kept(1)->moves) rows.push_back(move.update.value().row);
  EXPECT_THAT(rows, ElementsAre(0, 2, 1, 3));
  EXPECT_THAT(forces_after(record, 1), near_each({10, 5, 0, 0}));
  EXPECT_THAT(forces_after(record, 2), near_each({15, 8.75, 2.5, 1.25}));
}

// Both orders are consistent in Young's sense, so both square Jacobi's cos(π / 2N).
TEST(Colouring, LeavesTheRateOfAColumnAsItWas) {
  const Record record = solve_of(lane_of(R"({"column": {"boxes": 10}})", "solver.order=colored"));
  EXPECT_NEAR(record.solves[0].rate.value(), square(std::cos(pi / 20)), 1e-6);
}

TEST(Colouring, NeverPutsRowsThatAffectEachOtherInOneGroup) {
  std::vector<Problem> problems;
  for (const char* scene : {"pyramid", "ragdoll", "car", "two-by-two", "funnel", "hanging-chain"})
    problems.push_back(solve_of(lane_of(scene, "solver.method=pgs"), 40).solves[0].problem);
  problems.push_back(solve_of(lane_of(R"({"objects": [{"type": "ground"},
      {"type": "box", "size": [120, 1], "position": [0, 0.5]},
      {"type": "pyramid", "base": 80, "size": [1, 0.1], "position": [0, 1]}]})"))
                         .solves[0]
                         .problem);
  for (const Problem& problem : problems) {
    const std::vector<int> colours = colours_of(problem);
    const std::vector<SparseRow> matrix = problem.matrix();
    for (int i = 0; i < problem.size(); ++i)
      for (const auto& [j, value] : matrix[i])
        if (j != i && value != 0 && colours[i] == colours[j]) {
          ASSERT_TRUE(go_together(problem, i, j)) << i << " " << j;
        }
  }
  EXPECT_GT(std::ranges::max(colours_of(problems.back())), 64);
}

}  // namespace
}  // namespace sweeplab
