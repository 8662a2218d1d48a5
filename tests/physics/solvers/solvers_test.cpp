
#include "physics/solvers/solvers.hpp"

#include "lab/report/trace.hpp"
#include "physics/reference/convergence.hpp"
#include "physics/reference/enumeration.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

const std::string column = R"({"column": {}})";
const std::string two_by_two = R"({"matrix": {"A": [[2, 1], [1, 2]], "b": [5, 6]}})";

TEST(LoadColumn, FollowsTheBlackboard) {
  for (const std::string method : {"pgs", "jacobi"}) {
    const Record solve = solve_of(lane_of(column, "column.model=load solver.method=" + method));
    EXPECT_THAT(forces_after(solve, 1), ElementsAre(10, 10, 10));
    EXPECT_THAT(forces_after(solve, 2), ElementsAre(20, 20, 10));
    EXPECT_THAT(forces_after(solve, 3), ElementsAre(30, 20, 10));
    for (int k = 0; k <= 3; ++k) EXPECT_EQ(solve.samples[k].error, 30 - 10 * k);
  }
  const Record tall =
      solve_of(lane_of(column, "column.model=load column.boxes=100 solver.sweeps=100"));
  EXPECT_EQ(tall.samples[99].error, 10);
  EXPECT_EQ(tall.samples[100].error, 0);
  EXPECT_EQ(solve_of(lane_of(column, "column.model=load column.boxes=100 solver.order=reverse"))
                .solves[0]
                .sweeps_needed,
            1);
}

TEST(DelassusColumn, FollowsTheBlackboard) {
  const Record pgs = solve_of(lane_of(column));
  EXPECT_THAT(forces_after(pgs, 1), ElementsAre(10, 5, 2.5));
  EXPECT_THAT(forces_after(pgs, 2), ElementsAre(15, 8.75, 4.375));
  EXPECT_THAT(forces_after(pgs, 3), ElementsAre(18.75, 11.5625, 5.78125));
  EXPECT_EQ(pgs.samples[3].error, 11.25);
  EXPECT_THAT(pgs.solves[0].reference.c, ElementsAre(30, 20, 10));
  const Record jacobi = solve_of(lane_of(column, "solver.method=jacobi"));
  EXPECT_THAT(forces_after(jacobi, 1), ElementsAre(10, 0, 0));
  EXPECT_THAT(forces_after(jacobi, 2), ElementsAre(10, 5, 0));
  EXPECT_THAT(forces_after(jacobi, 3), ElementsAre(15, 5, 2.5));
}

TEST(DelassusColumn, NeedsTheReferenceNumberOfSweeps) {
  for (const auto& [boxes, pgs, jacobi] :
       {std::array{3, 16, 31}, {5, 45, 89}, {10, 178, 355}, {20, 713, 1425}, {40, 2850, 5699}}) {
    const Record solve = solve_of(lane_of(column, fmt::format("column.boxes={}", boxes)));
    EXPECT_EQ(solve.solves[0].sweeps_needed, pgs);
    EXPECT_NEAR(solve.solves[0].rate.value(), square(std::cos(pi / (2 * boxes))), 1e-9);
    EXPECT_EQ(solve_of(lane_of(column, fmt::format("column.boxes={} solver.method=jacobi", boxes)))
                  .solves[0]
                  .sweeps_needed,
              jacobi);
  }
  for (const auto& [mass, sweeps] : {std::array{10, 49}, {100, 463}, {1000, 4608}})
    EXPECT_EQ(solve_of(lane_of(column, fmt::format("column.boxes=2 column.top_mass={}", mass)))
                  .solves[0]
                  .sweeps_needed,
              sweeps);
}

TEST(TextbookProblems, TwoByTwo) {
  const Record solve = solve_of(lane_of(two_by_two));
  EXPECT_THAT(solve.solves[0].reference.c, near_each({4.0 / 3, 7.0 / 3}));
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
  const Record jacobi = solve_of(lane_of("redundant-rows", "", 2));
  EXPECT_THAT(forces_after(jacobi, 3), ElementsAre(1, 1));
  EXPECT_THAT(forces_after(jacobi, 4), ElementsAre(0, 0));
  EXPECT_LT(
      solve_of(lane_of("redundant-rows", "solver.method=direct")).samples.back().residual.value(),
      1e-12);
}

TEST(TextbookProblems, ZeroDiagonalAndNoAnswer) {
  const std::string zero =
      R"({"matrix": {"A": [[0, -1, 2], [2, 0, -2], [-1, 1, 0]], "b": [3, -6, 1]}})";
  EXPECT_THAT(refusal_of(zero), HasSubstr("row 0 has a zero diagonal"));
  EXPECT_THAT(reference_of(zero).c, near_each({0, 1, 3}));
  EXPECT_THAT(solve_of(lane_of(zero, "solver.method=direct")).solves[0].final_c,
              near_each({0, 1, 3}, 1e-9));
  const std::string none =
      R"({"matrix": {"A": [[-1, 0, -3], [1, -2, -5], [-2, -1, -2]], "b": [3, 2, 1]}})";
  EXPECT_EQ(reference_of(none).status, Status::none);
  EXPECT_THAT(solve_of(lane_of(none, "solver.method=direct")).warning,
              HasSubstr("far from converged"));
}

TEST(EverySolver, FindsTheWeightOnEachBox) {
  for (const RowSolver* solver : solvers::all) {
    const Record solve =
        solve_of(lane_of(R"({"column": {"masses": [2, 1, 3]}})",
                         fmt::format("solver.method={} solver.sweeps=2000", solver->name)));
    EXPECT_THAT(solve.solves[0].final_c, near_each({60, 40, 30}, 2e-3)) << solver->name;
  }
}

TEST(EverySolver, GivesTheSameIteratesOnVelocitiesAndOnTheMatrix) {
  const Lane lane =
      lane_of("rope-bridge", "objects.0.links=8 objects.0.link_length=0.9 objects.1.friction=0");
  const Problem bodies = problem_at(lane, state_at(lane, 60));
  ExplicitSystem system{bodies.matrix(), {}, {}};
  for (const RowCondition& row : bodies.rows) {
    system.b.push_back(row.b);
    system.equality.push_back(row.kind == RowKind::equality);
  }
  for (const RowSolver* solver : solvers::all) {
    if (solver->needs_bodies) continue;
    EXPECT_THAT(iterates_of(*solver, bodies, lane.settings.solver).back(),
                near_each(iterates_of(*solver, Problem(system), lane.settings.solver).back(), 1e-7))
        << solver->name;
  }
}

/// Rows of every kind but friction. Most are soft, so that even redundant ones have one answer.
Problem soft_and_bounded_rows(Random& random, int bodies, int rows) {
  const auto draw = [&] { return random.uniform(-1, 1); };
  std::vector<InverseMass> inverse_masses(bodies + 1);
  for (int i = 1; i <= bodies; ++i) inverse_masses[i] = {random.uniform(0.5, 2), 1};
  Problem problem(std::make_unique<PlanarOperators>(inverse_masses));
  for (int i = 0; i < rows; ++i) {
    const int second = 1 + i % bodies;
    Row row{{random.below(second), second, unit({draw(), draw()}), draw(), draw()}, {}};
    row.kind = std::array{RowKind::equality, RowKind::normal, RowKind::bounded,
                          RowKind::bounded}[random.below(4)];
    row.b = 10 * draw();
    row.bounds = {-random.uniform(0, 3), random.uniform(0.1, 3)};
    row.compliance = i < bodies ? 0 : random.uniform(0.1, 1);
    RowWriter(problem).add({in_space(row), row}, {});
  }
  return problem;
}

TEST(EverySolver, TakesBoundsAndCompliance) {
  Random random(9);
  const Settings settings =
      Settings().set(setting::sweeps, 4000).set(setting::omega, 0.2).set(setting::softness, 1e-8);
  for (int trial = 0; trial < 60; ++trial) {
    SCOPED_TRACE(trial);
    // The larger ones are factorised through their bodies.
    const int bodies = 1 + random.below(3);
    Problem problem =
        soft_and_bounded_rows(random, bodies, trial % 2 == 0 ? 3 + random.below(4) : 30);
    const Reference reference = exact_answer(problem);
    ASSERT_EQ(reference.status, Status::unique);
    if (problem.size() <= 8) {
      EXPECT_THAT(enumerate_supports(problem).c, near_each(reference.c, 1e-8));
    }
    const auto forces_by = [&](const RowSolver& solver, const Settings& own) {
      Problem solved = problem;
      SparseSystem workspace;
      solver.solve({solved, own, workspace});
      return solved.c;
    };
    const double tolerance = 1e-4 * (1 + max_abs(reference.c));
    for (const RowSolver* solver : {&solvers::pgs, &solvers::block_pgs, &solvers::direct,
                                    &solvers::newton, &solvers::convex_newton})
      EXPECT_THAT(forces_by(*solver, settings), near_each(reference.c, tolerance)) << solver->name;
    EXPECT_THAT(
        forces_by(
            solvers::jacobi,
            Settings().set(setting::omega, 2.0 / problem.size()).set(setting::sweeps, 30'000)),
        near_each(reference.c, tolerance));
    // Conjugate gradients crawl where hard rows meet soft ones, so they are compared at a softer
    // optimum.
    const Settings softer = Settings(settings).set(setting::softness, 1e-3);
    EXPECT_THAT(forces_by(solvers::convex_cg, softer),
                near_each(forces_by(solvers::convex_newton, softer), tolerance / 10));
    problem.set_forces(reference.c);
    EXPECT_TRUE(is_complementary(problem, 1e-9));
  }
}

TEST(BlockPgs, LevelsAFaceInOneSweep) {
  const std::string box =
      R"({"objects": [{"type": "ground", "friction": 0}, {"type": "box", "position": [0, 0.5]}], "solver": {"sweeps": 1}})";
  for (const char* spin : {"0", "5", "-5", "100", "-100"}) {
    const Record solve =
        solve_of(lane_of(box, fmt::format("solver.method=block-pgs objects.1.spin={}", spin)));
    EXPECT_LT(solve.samples[1].error.value(), 1e-10) << spin;
  }
  EXPECT_GT(solve_of(lane_of(box)).samples[1].error.value(), 0.1);
}

TEST(Newton, ReachesTheExactForcesQuickly) {
  for (const char* scene :
       {"column.boxes=1", "column.boxes=7", "column.boxes=37", "column.boxes=100",
        "column.boxes=2 column.top_mass=1000", "column.boxes=100 column.top_mass=1000"})
    for (const int frame : {0, 20}) {
      const Record solve = solve_of(
          lane_of(column, fmt::format("{} solver.method=newton solver.sweeps=15", scene)), frame);
      EXPECT_LT(solve.samples.back().error.value(), 1e-9 * solve.solves[0].reference.c.at(0))
          << scene << " at " << frame;
    }
}

TEST(ConvexSolvers, ReachTheSameSlightlySoftOptimum) {
  for (const auto& [scene, softness] : {std::pair{"column.boxes=10", 7e-5},
                                        {"column.boxes=2 column.top_mass=1000", 2e-3},
                                        {"column.boxes=100", 8e-3}}) {
    const Record newton =
        solve_of(lane_of(column, fmt::format("{} solver.method=convex-newton", scene)));
    const double largest = newton.solves[0].reference.c.at(0);
    EXPECT_LE(newton.iterations(), 15);
    EXPECT_NEAR(*newton.samples.back().error / largest, softness, 0.2 * softness);
    EXPECT_THAT(solve_of(lane_of(column, fmt::format("{} solver.method=convex-cg", scene)))
                    .solves[0]
                    .final_c,
                near_each(newton.solves[0].final_c, 1e-7 * largest));
  }
}

}  // namespace
}  // namespace sweeplab
