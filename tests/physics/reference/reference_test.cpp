#include <numeric>

#include "physics/reference/enumeration.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

TEST(Reference, IsNotFooledByForcesThatRunAway) {
  for (const char* system : {R"("A": [[1, -1], [-1, 1]], "b": [1, 1])",
                             R"("A": [[1, 1], [1, 1]], "b": [1, 2], "equality": [0, 1])",
                             R"("A": [[1, -1, 0], [-1, 2, -1], [0, -1, 1]], "b": [10, 0, 0])"}) {
    const std::string scene = fmt::format(R"({{"matrix": {{{}}}}})", system);
    EXPECT_EQ(reference_of(scene).status, Status::none) << system;
    EXPECT_THAT(solve_of(lane_of(scene, "solver.method=direct")).warning,
                HasSubstr("far from converged"))
        << system;
  }
}

TEST(Reference, IsHonestAboutRedundantContacts) {
  EXPECT_EQ(reference_of("three-feet").status, Status::multiple);
  EXPECT_EQ(reference_of("pyramid").status, Status::multiple);
  // A plain stack's normal forces are known, although its friction forces are not.
  const Reference stack =
      reference_of(R"({"objects": [{"type": "ground"}, {"type": "stack", "boxes": 6}]})");
  ASSERT_EQ(stack.status, Status::multiple);
  for (int i = 0; i < 24; ++i) EXPECT_EQ(stack.determined[i], i % 2 == 0) << i;
  EXPECT_NEAR(stack.c[0], 30, 1e-8);
  const Reference sliding = reference_of(slope_scene(40, 0.6, R"("type": "box")", 0.5));
  ASSERT_EQ(sliding.status, Status::unique);
  EXPECT_NEAR(sliding.c[0] + sliding.c[2], 10 * std::cos(to_radians(40)), 1e-8);
  EXPECT_EQ(reference_of("pyramid", "objects.1.base=50").status, Status::unknown);
  EXPECT_NEAR(reference_of("hanging-chain", "objects.0.links=2000").c.at(0), 20'000, 1e-5);
}

/// B Bᵀ for a random B with `rank` columns, and a b for which an answer exists.
Problem random_matrix_problem(Random& random, int n, int rank) {
  std::vector<Numbers> factor(n, Numbers(rank));
  for (Numbers& row : factor)
    for (double& value : row) value = random.uniform(-1, 1);
  ExplicitSystem system{std::vector<SparseRow>(n), Numbers(n), std::vector<bool>(n)};
  for (int j = 0; j < n; ++j) {
    const double c = std::max(0.0, random.uniform(-1, 2));
    system.b[j] -= c == 0 ? random.uniform(0.1, 1) : 0;
    for (int i = 0; i < n; ++i) {
      system.rows[i].push_back(
          {j, std::inner_product(factor[i].begin(), factor[i].end(), factor[j].begin(), 0.0)});
      system.b[i] += system.rows[i].back().value * c;
    }
  }
  return Problem(system);
}

TEST(Reference, AgreesWithEnumerationOnRandomMatrices) {
  Random random(1);
  for (int trial = 0; trial < 150; ++trial) {
    const int n = 2 + random.below(7);
    Problem problem = random_matrix_problem(random, n, 1 + random.below(n + 2));
    const Reference quick = exact_answer(problem);
    const Reference thorough = enumerate_supports(problem);
    ASSERT_TRUE(quick.has_answer()) << trial;
    EXPECT_EQ(quick.status, thorough.status) << trial;
    EXPECT_EQ(quick.determined, thorough.determined) << trial;
    // Where the forces are not unique, w still is, since A is semidefinite.
    Problem enumerated = problem;
    enumerated.set_forces(thorough.c);
    problem.set_forces(quick.c);
    EXPECT_TRUE(is_complementary(problem, 1e-9)) << trial;
    for (int i = 0; i < n; ++i) {
      EXPECT_NEAR(problem.residual(i), enumerated.residual(i), 1e-6) << trial;
      EXPECT_TRUE(!quick.determined[i] || std::abs(quick.c[i] - thorough.c[i]) < 1e-6) << trial;
    }
  }
}

}  // namespace

}  // namespace sweeplab
