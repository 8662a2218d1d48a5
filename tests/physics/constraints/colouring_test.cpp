#include "physics/constraints/colouring.hpp"

#include "support/support.hpp"

namespace sweeplab {
namespace {

// With g = 10: c₀ = 10, c₂ = 0, c₁ = (c₀ + c₂) / 2 and c₃ = c₂ / 2; and then again, with
// c₀ = 10 + c₁ and c₂ = (c₁ + c₃) / 2.
TEST(Colouring, SweepsAColumnRedAndThenBlack) {
  const RowsRecord record =
      solve_of(lane_of(R"({"gravity": 10, "column": {"boxes": 4}})", "solver.order=colored"));
  EXPECT_THAT(record.groups, ElementsAre(0, 1, 0, 1));
  std::vector<int> rows;
  for (const RowUpdate& update : record.history[0].updates) rows.push_back(update.row);
  EXPECT_THAT(rows, ElementsAre(0, 2, 1, 3));
  EXPECT_THAT(forces_after(record, 1), near_each({10, 5, 0, 0}));
  EXPECT_THAT(forces_after(record, 2), near_each({15, 8.75, 2.5, 1.25}));
}

// Both orders are consistent in Young's sense, so both square Jacobi's cos(π / 2N).
TEST(Colouring, LeavesTheRateOfAColumnAsItWas) {
  const RowsRecord record =
      solve_of(lane_of(R"({"column": {"boxes": 10}})", "solver.order=colored"));
  EXPECT_NEAR(record.rate.value_or(0), square(std::cos(pi / 20)), 1e-6);
}

TEST(Colouring, NeverPutsRowsThatAffectEachOtherInOneGroup) {
  std::vector<Problem> problems;
  for (const char* scene : {"pyramid", "ragdoll", "car", "two-by-two", "funnel", "hanging-chain"})
    problems.push_back(solve_of(lane_of(scene, "solver.method=pgs"), 40).problem);
  problems.push_back(solve_of(lane_of(R"({"objects": [{"type": "ground"},
      {"type": "box", "size": [120, 1], "position": [0, 0.5]},
      {"type": "pyramid", "base": 80, "size": [1, 0.1], "position": [0, 1]}]})"))
                         .problem);
  for (const Problem& problem : problems) {
    const std::vector<int> colours = colours_of(problem);
    const std::vector<SparseRow> matrix = problem.matrix();
    for (int i = 0; i < problem.size(); ++i)
      for (const auto& [j, value] : matrix[i])
        if (j != i && value != 0 && colours[i] == colours[j]) {
          ASSERT_TRUE(problem.has_bodies() && go_together(problem.rows[i], problem.rows[j]))
              << i << " " << j;
        }
  }
  EXPECT_GT(std::ranges::max(colours_of(problems.back())), 64);
}

}  // namespace
}  // namespace sweeplab
