#include <numeric>

#include "lab/convergence.hpp"
#include "lab/trace.hpp"
#include "solvers/enumeration.hpp"
#include "solvers/table.hpp"
#include "support.hpp"

namespace sweeplab {
namespace {

const std::string column = R"({"column": {}})";
const std::string two_by_two = R"({"matrix": {"A": [[2, 1], [1, 2]], "b": [5, 6]}})";

TEST(LoadColumn, FollowsTheBlackboard) {
  for (const std::string method : {"pgs", "jacobi"}) {
    const Inspection solve = solve_of(lane_of(column, "column.model=load solver.method=" + method));
    EXPECT_THAT(forces_after(solve, 1), ElementsAre(10, 10, 10));
    EXPECT_THAT(forces_after(solve, 2), ElementsAre(20, 20, 10));
    EXPECT_THAT(forces_after(solve, 3), ElementsAre(30, 20, 10));
    for (int k = 0; k <= 3; ++k) EXPECT_EQ(solve.samples[k].error, 30 - 10 * k);
  }
  const Inspection tall =
      solve_of(lane_of(column, "column.model=load column.boxes=100 solver.sweeps=100"));
  EXPECT_EQ(tall.samples[99].error, 10);
  EXPECT_EQ(tall.samples[100].error, 0);
  EXPECT_EQ(solve_of(lane_of(column, "column.model=load column.boxes=100 solver.order=reverse"))
                .rows()
                ->sweeps_needed,
            1);
}

TEST(DelassusColumn, FollowsTheBlackboard) {
  const Inspection pgs = solve_of(lane_of(column));
  EXPECT_THAT(forces_after(pgs, 1), ElementsAre(10, 5, 2.5));
  EXPECT_THAT(forces_after(pgs, 2), ElementsAre(15, 8.75, 4.375));
  EXPECT_THAT(forces_after(pgs, 3), ElementsAre(18.75, 11.5625, 5.78125));
  EXPECT_EQ(pgs.samples[3].error, 11.25);
  EXPECT_THAT(pgs.rows()->reference.c, ElementsAre(30, 20, 10));
  const Inspection jacobi = solve_of(lane_of(column, "solver.method=jacobi"));
  EXPECT_THAT(forces_after(jacobi, 1), ElementsAre(10, 0, 0));
  EXPECT_THAT(forces_after(jacobi, 2), ElementsAre(10, 5, 0));
  EXPECT_THAT(forces_after(jacobi, 3), ElementsAre(15, 5, 2.5));
}

TEST(DelassusColumn, NeedsTheReferenceNumberOfSweeps) {
  for (const auto& [boxes, pgs, jacobi] :
       {std::array{3, 16, 31}, {5, 45, 89}, {10, 178, 355}, {20, 713, 1425}, {40, 2850, 5699}}) {
    const Inspection solve = solve_of(lane_of(column, fmt::format("column.boxes={}", boxes)));
    EXPECT_EQ(solve.rows()->sweeps_needed, pgs);
    EXPECT_NEAR(solve.rows()->rate.value_or(0), square(std::cos(pi / (2 * boxes))), 1e-9);
    EXPECT_EQ(solve_of(lane_of(column, fmt::format("column.boxes={} solver.method=jacobi", boxes)))
                  .rows()
                  ->sweeps_needed,
              jacobi);
  }
  for (const auto& [mass, sweeps] : {std::array{10, 49}, {100, 463}, {1000, 4608}})
    EXPECT_EQ(solve_of(lane_of(column, fmt::format("column.boxes=2 column.top_mass={}", mass)))
                  .rows()
                  ->sweeps_needed,
              sweeps);
}

TEST(TextbookProblems, TwoByTwo) {
  const Inspection solve = solve_of(lane_of(two_by_two));
  EXPECT_THAT(solve.rows()->reference.c, near_each({4.0 / 3, 7.0 / 3}));
  EXPECT_THAT(forces_after(solve, 1), ElementsAre(2.5, 1.75));
  EXPECT_THAT(forces_after(solve, 2), ElementsAre(1.625, 2.1875));
  EXPECT_THAT(forces_after(solve_of(lane_of(two_by_two, "solver.clamp=increment")), 8),
              ElementsAre(2.5, 1.75));
  EXPECT_THAT(forces_after(solve_of(lane_of(two_by_two, "solver.omega=1.5")), 1),
              ElementsAre(3.75, 1.6875));
  EXPECT_THAT(forces_after(solve_of(lane_of(two_by_two, "solver.order=symmetric")), 2),
              ElementsAre(1.625, 1.75));
  EXPECT_THAT(reference_of(two_by_two, "matrix.b=[-5,6] matrix.equality=[0]").c,
              near_each({-16.0 / 3, 17.0 / 3}));
}

TEST(TextbookProblems, RedundantRows) {
  const Reference reference = reference_of("redundant-rows");
  EXPECT_EQ(reference.status, Status::multiple);
  EXPECT_FALSE(reference.error_of(Numbers{0, 0}));
  EXPECT_THAT(forces_after(solve_of(lane_of("redundant-rows")), 3), ElementsAre(1, 0));
  EXPECT_THAT(forces_after(solve_of(lane_of("redundant-rows", "", 1)), 3), ElementsAre(0, 1));
  const Inspection jacobi = solve_of(lane_of("redundant-rows", "", 2));
  EXPECT_THAT(forces_after(jacobi, 3), ElementsAre(1, 1));
  EXPECT_THAT(forces_after(jacobi, 4), ElementsAre(0, 0));
  EXPECT_LT(solve_of(lane_of("redundant-rows", "solver.method=direct")).samples.back().residual,
            1e-12);
}

TEST(TextbookProblems, ZeroDiagonalAndNoAnswer) {
  const std::string zero =
      R"({"matrix": {"A": [[0, -1, 2], [2, 0, -2], [-1, 1, 0]], "b": [3, -6, 1]}})";
  EXPECT_THAT(refusal_of(zero), HasSubstr("row 0 has a zero diagonal"));
  EXPECT_THAT(reference_of(zero).c, near_each({0, 1, 3}));
  EXPECT_THAT(solve_of(lane_of(zero, "solver.method=direct")).rows()->final_c,
              near_each({0, 1, 3}, 1e-9));
  const std::string none =
      R"({"matrix": {"A": [[-1, 0, -3], [1, -2, -5], [-2, -1, -2]], "b": [3, 2, 1]}})";
  EXPECT_EQ(reference_of(none).status, Status::none);
  EXPECT_THAT(solve_of(lane_of(none, "solver.method=direct")).warning,
              HasSubstr("far from converged"));
}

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
  auto system = std::make_shared<ExplicitSystem>(
      ExplicitSystem{std::vector<SparseRow>(n), Numbers(n), std::vector<bool>(n)});
  for (int j = 0; j < n; ++j) {
    const double c = std::max(0.0, random.uniform(-1, 2));
    system->b[j] -= c == 0 ? random.uniform(0.1, 1) : 0;
    for (int i = 0; i < n; ++i) {
      system->rows[i].push_back(
          {j, std::inner_product(factor[i].begin(), factor[i].end(), factor[j].begin(), 0.0)});
      system->b[i] += system->rows[i].back().value * c;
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
    EXPECT_LT(quick.error_of(thorough.c).value_or(0), 1e-6) << trial;
    problem.set_forces(quick.c);
    EXPECT_TRUE(is_complementary(problem, 1e-9)) << trial;
  }
}

TEST(EverySolver, FindsTheWeightOnEachBox) {
  for (const RowSolver* solver : solvers::all) {
    const Inspection solve =
        solve_of(lane_of(R"({"column": {"masses": [2, 1, 3]}})",
                         fmt::format("solver.method={} solver.sweeps=2000", solver->name)));
    EXPECT_THAT(solve.rows()->final_c, near_each({60, 40, 30}, 2e-3)) << solver->name;
  }
}

TEST(EverySolver, GivesTheSameIteratesOnVelocitiesAndOnTheMatrix) {
  const Lane lane =
      lane_of("rope-bridge", "objects.0.links=8 objects.0.link_length=0.9 objects.1.friction=0");
  const Problem bodies = problem_at(lane, state_at(lane, 60));
  auto system = std::make_shared<ExplicitSystem>(ExplicitSystem{bodies.matrix(), {}, {}});
  for (const Row& row : bodies.rows) {
    system->b.push_back(row.b);
    system->equality.push_back(row.kind == RowKind::equality);
  }
  for (const RowSolver* solver : solvers::all) {
    if (solver->needs_bodies) continue;
    EXPECT_THAT(iterates_of(*solver, bodies, lane.settings.solver).back(),
                near_each(iterates_of(*solver, Problem(system), lane.settings.solver).back(), 1e-7))
        << solver->name;
  }
}

TEST(EverySolver, DoesTheSameWhetherOrNotItIsRecorded) {
  for (const RowSolver* solver : solvers::all)
    for (const char* order : {"forward", "symmetric", "random"}) {
      const Lane lane = lane_of(
          "wrecking-ball",
          fmt::format("solver.method={} solver.order={} solver.omega=0.3 solver.warm_start=false",
                      solver->name, order));
      EXPECT_EQ(inspect(std::make_shared<const Lane>(lane), state_at(lane, 3), 3, 0, Depth::glance)
                    .after.bodies,
                state_at(lane, 4).bodies)
          << solver->name << order;
    }
}

TEST(BlockPgs, LevelsAFaceInOneSweep) {
  const std::string box =
      R"({"objects": [{"type": "ground", "friction": 0}, {"type": "box", "position": [0, 0.5]}], "solver": {"sweeps": 1}})";
  for (const char* spin : {"0", "5", "-5", "100", "-100"}) {
    const Inspection solve =
        solve_of(lane_of(box, fmt::format("solver.method=block-pgs objects.1.spin={}", spin)));
    EXPECT_LT(solve.samples[1].error.value_or(1), 1e-10) << spin;
  }
  EXPECT_GT(solve_of(lane_of(box)).samples[1].error.value_or(0), 0.1);
}

TEST(Newton, ReachesTheExactForcesQuickly) {
  for (const char* scene :
       {"column.boxes=1", "column.boxes=7", "column.boxes=37", "column.boxes=100",
        "column.boxes=2 column.top_mass=1000", "column.boxes=100 column.top_mass=1000"})
    for (const int frame : {0, 20}) {
      const Inspection solve = solve_of(
          lane_of(column, fmt::format("{} solver.method=newton solver.sweeps=15", scene)), frame);
      EXPECT_LT(solve.samples.back().error.value_or(infinity),
                1e-9 * solve.rows()->reference.c.at(0))
          << scene << " at " << frame;
    }
}

TEST(ConvexSolvers, ReachTheSameSlightlySoftOptimum) {
  for (const auto& [scene, softness] : {std::pair{"column.boxes=10", 7e-5},
                                        {"column.boxes=2 column.top_mass=1000", 2e-3},
                                        {"column.boxes=100", 8e-3}}) {
    const Inspection newton =
        solve_of(lane_of(column, fmt::format("{} solver.method=convex-newton", scene)));
    const double largest = newton.rows()->reference.c.at(0);
    EXPECT_LE(newton.iterations(), 15);
    EXPECT_NEAR(*newton.samples.back().error / largest, softness, 0.2 * softness);
    EXPECT_THAT(
        solve_of(lane_of(column, fmt::format("{} solver.method=convex-cg", scene))).rows()->final_c,
        near_each(newton.rows()->final_c, 1e-7 * largest));
  }
}

}  // namespace
}  // namespace sweeplab
