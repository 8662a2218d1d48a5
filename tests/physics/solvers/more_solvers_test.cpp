#include "base/random.hpp"
#include "physics/constraints/planar_operators.hpp"
#include "physics/methods/registry.hpp"
#include "physics/solvers/conditions.hpp"
#include "physics/solvers/cone.hpp"
#include "physics/solvers/fischer_burmeister.hpp"
#include "support/small_problems.hpp"

namespace sweeplab {
namespace {

std::vector<std::string> solvers_that_give_reasons() {
  return {"lemke", "staggered", "apgd", "nncg", "admm", "newton"};
}

Outcome solve_with(const std::string& name, Problem& problem, int budget_times = 1) {
  const RowSolver& solver = **std::ranges::find(solvers::all, name, &RowSolver::name);
  Settings settings = Settings().set(setting::sweeps, budget_times * solver.default_sweeps);
  settings.set_number(*setting_named("safeguards"), 0);
  SparseSystem workspace;
  return solver.solve({problem, settings, workspace});
}

/// Rows of every kind between a few bodies. There may be too many for them to have an answer.
Problem random_rows(Random& random, bool with_friction) {
  const auto draw = [&] { return random.uniform(-1, 1); };
  const int bodies = 2 + random.below(4);
  std::vector<InverseMass> inverse_masses(bodies + 1);
  for (int i = 1; i <= bodies; ++i)
    inverse_masses[i] = {random.uniform(0.2, 5), random.uniform(0.5, 6)};
  Problem problem(std::make_unique<PlanarOperators>(inverse_masses));
  problem.may_be_redundant = false;
  for (int block = 0, blocks = 1 + random.below(2 * bodies); block < blocks; ++block) {
    const int second = 1 + block % bodies;
    Row row{{random.below(second), second, unit({draw(), draw()}), draw(), draw()}, {}};
    row.kind = std::array{RowKind::equality, RowKind::normal, RowKind::normal,
                          RowKind::bounded}[random.below(4)];
    row.b = 10 * draw();
    row.bounds = {std::array{-random.uniform(0.1, 3), 0.0, -infinity}[random.below(3)],
                  random.uniform(0.1, 3)};
    row.compliance = random.below(4) == 0 ? random.uniform(0.1, 1) : 0;
    RowWriter(problem).add({in_space(row), row}, {});
    if (row.kind != RowKind::normal || !with_friction) continue;
    Row friction{{row.first, second, perp(row.axis), draw(), draw()}, {}};
    std::tie(friction.kind, friction.b, friction.mu) =
        std::tuple(RowKind::friction, 20 * draw(), random.uniform(0.1, 1.2));
    RowWriter(problem).add({in_space(friction), friction}, {});
  }
  return problem;
}

class ReasonedSolver : public testing::TestWithParam<std::string> {};

TEST_P(ReasonedSolver, MeetsTheConditionsOrSaysWhyNot) {
  Random random(29);
  const int trials = from_environment("SWEEPLAB_ROW_PROBLEMS", 150);
  for (const bool with_friction : {false, true}) {
    int solved = 0;
    for (int trial = 0; trial < trials; ++trial) {
      Problem problem = random_rows(random, with_friction);
      const Outcome outcome = solve_with(GetParam(), problem, 4);
      ASSERT_EQ(outcome.failure.empty(), outcome.converged) << trial;
      if (!outcome.converged) continue;
      ++solved;
      ASSERT_TRUE(is_complementary(problem, 1e-7)) << trial;
    }
    EXPECT_GT(solved, (with_friction ? 0.75 : 0.9) * trials);
  }
}

TEST_P(ReasonedSolver, OwnsUpToAMatrixThatHasNoAnswer) {
  for (const char* matrix : {R"("A": [[1, -1], [-1, 1]], "b": [2, 1])",
                             R"("A": [[-1, 0, -3], [1, -2, -5], [-2, -1, -2]], "b": [3, 2, 1])",
                             R"("A": [[1, 1], [1, 1]], "b": [1, 2], "equality": [0, 1])"}) {
    const Printed traced =
        sweeplab({"trace", "two-by-two", "--set", fmt::format("matrix={{{}}}", matrix), "--set",
                  "solver.method=" + GetParam(), "--set", "solver.safeguards=false", "--set",
                  "solver.sweeps=null"});
    EXPECT_THAT(traced.err, testing::ContainsRegex("warning: far from converged.*, because "))
        << matrix;
  }
}

TEST_P(ReasonedSolver, SaysSoWhenItStopsJustShort) {
  const std::string chosen = "solver.safeguards=false";
  const int needed = small::solved_by(GetParam(), small::sliding, chosen).iterations();
  const Scratch scratch;
  const auto complaint = [&](int budget) {
    return sweeplab({"trace", scratch.write("s.json", small::sliding), "--set",
                     "solver.method=" + GetParam(), "--set", chosen, "--set",
                     fmt::format("solver.sweeps={}", budget)})
        .err;
  };
  EXPECT_THAT(complaint(needed - 1), HasSubstr("converged"));
  EXPECT_THAT(complaint(needed), Not(HasSubstr("warning")));
}

TEST_P(ReasonedSolver, MakesUseOfAWarmStartUnlessItIsLemkes) {
  Problem problem = small::problem_of(small::sliding);
  problem.set_forces({2.5, -1.25, 7.5, -3.75});
  EXPECT_EQ(solve_with(GetParam(), problem).iterations, GetParam() == "lemke" ? 7 : 0);
}

INSTANTIATE_TEST_SUITE_P(All, ReasonedSolver, testing::ValuesIn(solvers_that_give_reasons()),
                         test_name);

TEST(ReasonedSolvers, BlameAMatrixThatIsNotSemidefinite) {
  for (const char* method : {"apgd", "admm", "staggered"})
    EXPECT_THAT(small::solved_by(method, R"({"matrix": {"A": [[1, -3], [-3, 1]], "b": [1, 1]}})")
                    .solves[0]
                    .failure,
                HasSubstr("positive semidefinite"))
        << method;
}

TEST(Lemke, TakesAZeroDiagonalAndRefusesWhatIsTooLarge) {
  EXPECT_THAT(
      small::solved_by(
          "lemke", R"({"matrix": {"A": [[0, -1, 2], [2, 0, -2], [-1, 1, 0]], "b": [3, -6, 1]}})")
          .solves[0]
          .final_c,
      near_each({0, 1, 3}));
  const std::string pyramid =
      R"({"objects": [{"type": "ground"}, {"type": "pyramid"}], "solver": {"method": "lemke"}})";
  EXPECT_THAT(refusal_of(pyramid, "objects.1.base=30"), HasSubstr("465 moving bodies"));
  Problem problem = small::problem_of(pyramid, "objects.1.base=20");
  EXPECT_THAT(solve_with("lemke", problem).failure, HasSubstr("over 2,000 lines"));
}

Problem random_contact_in_space(Random& random, ConeShape cone) {
  std::vector<SparseRow> a(3);
  const double across = random.uniform(-0.4, 0.4);
  for (int i = 0; i < 3; ++i)
    for (int j = 0; j < 3; ++j) a[i].push_back({j, i == j ? random.uniform(1, 3) : across});
  Problem problem(std::make_unique<MatrixOperators>(a));
  problem.begin_block({.cone = {cone}});
  problem.add_row({.kind = RowKind::normal, .b = random.uniform(1, 10)});
  const double mu = random.uniform(0.2, 1.5);
  for (int t = 0; t < 2; ++t)
    problem.add_row({.kind = RowKind::friction, .b = random.uniform(-20, 20), .mu = mu});
  problem.set_forces({random.uniform(-3, 9), random.uniform(-9, 9), random.uniform(-9, 9)});
  return problem;
}

// x is the nearest point of a convex set exactly when (c − x) · (y − x) ≤ 0 for every y in it.
TEST(ConeProjection, GivesTheNearestAllowedForces) {
  Random random(4);
  for (int trial = 0; trial < 400; ++trial) {
    const Problem problem =
        trial % 4 == 3 ? small::problem_of(small::sliding)
                       : random_contact_in_space(random, static_cast<ConeShape>(trial % 4));
    const auto any_forces = [&] {
      Numbers c(problem.size());
      for (double& force : c) force = random.uniform(-5, 5);
      return c;
    };
    const Numbers c = any_forces();
    Numbers nearest = c;
    project_on_cones(problem, nearest);
    for (int other = 0; other < 20; ++other) {
      Problem allowed = problem;
      allowed.set_forces(any_forces());
      const Numbers y = projected_forces(allowed);
      double product = 0;
      for (int i = 0; i < count(c); ++i) product += (c[i] - nearest[i]) * (y[i] - nearest[i]);
      ASSERT_LE(product, 1e-10) << trial;
    }
  }
}

TEST(PlainNewton, ShowsTheDerivativesThatFiniteDifferencesGive) {
  Random random(7);
  for (int trial = 0; trial < 90; ++trial) {
    Problem problem = trial % 2 == 0 ? random_contact_in_space(random, ConeShape::box)
                                     : random_rows(random, true);
    if (problem.size() > WorkedTable::most_lines) continue;
    Numbers c = problem.c;
    for (double& force : c) force += random.uniform(0.1, 3);
    problem.set_forces(c);

    struct Keeper final : RowRecorder {
      void explain(const std::function<Worksheets()>& make) override { sheets = make(); }
      void iteration_done(const Problem& /*problem*/, const IterationReport& /*report*/) override {}
      Worksheets sheets;
    } keeper;
    Settings settings = Settings().set(setting::sweeps, 1);
    settings.set_number(*setting_named("safeguards"), 0);
    SparseSystem workspace;
    Problem solved = problem;
    solvers::newton.solve({solved, settings, workspace, &keeper});
    const Numbers shown = small::matrix_of(keeper.sheets.at(1));
    const Numbers change = small::column_of(keeper.sheets.at(1), "$Δc$");
    const Numbers minus_f = small::column_of(keeper.sheets.at(1), "$-F$");

    const int n = problem.size();
    const auto f_at = [&](int i, int j, double by) {
      Numbers moved_c = c;
      moved_c[j] += by;
      problem.set_forces(moved_c);
      FischerBurmeister f(problem);
      f.linearise();
      return -f.equations[i].right;
    };
    for (int i = 0; i < n; ++i) {
      double product = 0;
      for (int j = 0; j < n; ++j) {
        ASSERT_NEAR(shown[i * n + j], (f_at(i, j, 1e-6) - f_at(i, j, -1e-6)) / 2e-6, 1e-6) << trial;
        product += shown[i * n + j] * change[j];
      }
      ASSERT_NEAR(product, minus_f[i], 1e-8 * (1 + max_abs(change))) << trial;
    }
  }
}

TEST(Direct, ShowsAnEliminationThatEndsAtTheForcesOfItsRound) {
  Random random(12);
  int eliminations = 0;
  for (int trial = 0; trial < 150; ++trial) {
    struct Checker final : RowRecorder {
      void explain(const std::function<Worksheets()>& make) override {
        const Worksheets sheets = make();
        if (sheets.size() < 2 || sheets[sheets.size() - 2].name.ends_with("zero pivot")) return;
        ++checked;
        const Worksheet& last = sheets[sheets.size() - 2];
        for (const int row : last.table.value().lines)
          EXPECT_NEAR(last.forces[row], sheets.back().forces[row], 1e-6 * max_abs(last.forces));
      }
      void iteration_done(const Problem& /*problem*/, const IterationReport& /*report*/) override {}
      int checked = 0;
    } checker;
    Problem problem = random_rows(random, trial % 2 == 0);
    SparseSystem workspace;
    solvers::direct.solve({problem, {}, workspace, &checker});
    eliminations += checker.checked;
  }
  EXPECT_GT(eliminations, 100);
}

}  // namespace

}  // namespace sweeplab
