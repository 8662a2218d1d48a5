#include "physics/methods/registry.hpp"
#include "physics/solvers/block_pivoting.hpp"
#include "physics/solvers/cone.hpp"
#include "support/small_problems.hpp"

namespace sweeplab {

// The values come from separate implementations, in double precision. Lemke's are exact fractions.
namespace {

using small::column_of;
using small::matrix_of;
using small::solved_by;
using small::stage_of;
using small::values_of;

/// To the seven digits that the references have.
auto agrees_with(const Numbers& expected) {
  return near_each(expected, 6e-7 * std::max(1.0, max_abs(expected)));
}

void expect_iterates(const Record& record, const std::vector<Numbers>& iterates) {
  for (int k = 0; k < count(iterates); ++k)
    EXPECT_THAT(forces_after(record, k + 1), agrees_with(iterates[k])) << "iteration " << k + 1;
}

const Numbers sliding_answer{2.5, -1.25, 7.5, -3.75};

struct ExpectedTableau {
  std::vector<std::string> basis;
  Numbers entries;
};

void expect_tableaux(const std::string& scene, const std::vector<ExpectedTableau>& tableaux) {
  const Record record = solved_by("lemke", scene);
  ASSERT_EQ(record.iterations(), count(tableaux));
  for (int k = 1; k <= record.iterations(); ++k) {
    const Worksheet& stage = stage_of(record, k, 1);
    EXPECT_EQ(stage.table.value().line_names, tableaux[k - 1].basis) << k;
    EXPECT_THAT(matrix_of(stage, "value"), near_each(tableaux[k - 1].entries)) << k;
  }
}

TEST(Lemke, HasTheReferenceTableaux) {
  constexpr double t = 1.0 / 3;
  // clang-format off
  expect_tableaux(small::column, {
      {{"$Z$", "$w_{1}$", "$w_{2}$"},
       {-1, 0, 0, 1, -1, 0, 1, 10,  -1, 1, 0, 2, -3, 1, 0, 10,  -1, 0, 1, 1, 0, -2, 0, 10}},
      {{"$Z$", "$c_{0}$", "$w_{2}$"},
       {-.5, -.5, 0, 0, .5, -.5, 1, 5,  -.5, .5, 0, 1, -1.5, .5, 0, 5,  -.5, -.5, 1, 0, 1.5, -2.5, 0, 5}},
      {{"$Z$", "$c_{0}$", "$c_{1}$"},
       {-t, -t, -t, 0, 0, t, 1, 10 * t,  -1, 0, 1, 1, 0, -2, 0, 10,  -t, -t, 2 * t, 0, 1, -5 * t, 0, 10 * t}},
      {{"$c_{2}$", "$c_{0}$", "$c_{1}$"},
       {-1, -1, -1, 0, 0, 1, 3, 10,  -3, -2, -1, 1, 0, 0, 6, 30,  -2, -2, -1, 0, 1, 0, 5, 20}}});
  expect_tableaux(small::separating, {
      {{"$Z$", "$w_{1}$"}, {-1, 0, 5, 2, 1, 3,  -1, 1, 3, 1, 0, 1}},
      {{"$Z$", "$c_{0}$"}, {2 * t, -5 * t, 0, t, 1, 4 * t,  -t, t, 1, t, 0, t}},
      {{"$Z$", "$c_{1}$"}, {1, -2, -1, 0, 1, 1,  -1, 1, 3, 1, 0, 1}},
      {{"$w_{0}$", "$c_{1}$"}, {1, -2, -1, 0, 1, 1,  0, -1, 2, 1, 1, 2}}});
  // clang-format on
}

TEST(Lemke, FollowsTheReferenceThroughFrictionTiesAndARay) {
  const Record sliding = solved_by("lemke", small::sliding);
  expect_iterates(sliding, {{0, 0, 0, 0}, {0, 0, 0, -27.5}, {0, 0, 15.83333, -43.33333}});
  EXPECT_THAT(values_of(sliding, "Z", 1, 7),
              agrees_with({120, 51.25, 35.41667, 35.41667, 21.25, 2, 0}));
  EXPECT_THAT(sliding.solves[0].final_c, near_each(sliding_answer, 1e-11));

  const Record ties = solved_by("lemke", R"({"matrix": {"A": [[1, 1], [1, 1]], "b": [1, 1]}})");
  expect_iterates(ties, {{0, 0}, {0, 1}});
  EXPECT_THAT(stage_of(ties, 1, 0).notes.back(), HasSubstr("tie between lines 0 and 1"));

  const Record ray = solved_by("lemke", R"({"matrix": {"A": [[1, -1], [-1, 1]], "b": [2, 1]}})");
  ASSERT_EQ(ray.iterations(), 2);
  expect_iterates(ray, {{0, 0}, {0.5, 0}});
  EXPECT_EQ(ray.value_of({"Z", {}, 2}).value(), 1.5);
  EXPECT_THAT(stage_of(ray, 2, 2).formula, HasSubstr("c_{1}"));
  EXPECT_THAT(ray.warning, HasSubstr("ended on a ray"));
}

struct PivotingRound {
  Numbers c;
  std::vector<int> free;
  std::vector<int> infeasible;
};

std::vector<PivotingRound> rounds_on(const std::string& scene) {
  Problem problem = small::problem_of(scene);
  SparseSystem workspace;
  LinearisedRows linear(problem, workspace);
  BlockPivoting pivoting(problem, linear, plain_guess(problem));
  pivoting.tie_to_present_forces(1e-10);  // A box's two friction rows are redundant.
  std::vector<PivotingRound> rounds;
  EXPECT_TRUE(pivot_in_blocks(pivoting, 100, [&] {
    rounds.push_back({problem.c, {}, exchanged_rows(pivoting.guess, pivoting.revised())});
    for (int i = 0; i < problem.size(); ++i)
      if (pivoting.guess[i] == Support::free) rounds.back().free.push_back(i);
  }));
  return rounds;
}

TEST(BlockPivoting, MakesTheReferenceRounds) {
  const auto expect_rounds = [](const std::string& scene, const std::vector<Numbers>& forces) {
    const std::vector<PivotingRound> rounds = rounds_on(scene);
    ASSERT_EQ(rounds.size(), forces.size());
    for (int k = 0; k < count(rounds); ++k) EXPECT_THAT(rounds[k].c, agrees_with(forces[k]));
  };
  expect_rounds(small::column, {{30, 20, 10}});
  expect_rounds(small::separating, {{-1, 4}, {0, 2}});
  expect_rounds(small::sliding, {{-55, -60, 65, -60}, {0, 0, 5.714286, -2.857143}, sliding_answer});
  EXPECT_THAT(rounds_on(small::sliding).at(0).infeasible, ElementsAre(0, 1, 3));
  // Its friction row is exchanged with it, since a contact that is off has no limit to be at.
  EXPECT_THAT(rounds_on(small::sliding).at(1).infeasible, ElementsAre(0, 1));
}

const std::string cycling =
    R"({"matrix": {"A": [[17, -8, 15], [-8, 5, -8], [15, -8, 14]], "b": [-3, 3, -4]}})";

TEST(BlockPivoting, BreaksACycleWithASinglePivot) {
  const std::vector<PivotingRound> rounds = rounds_on(cycling);
  std::vector<std::vector<int>> free;
  free.reserve(rounds.size());
  for (const PivotingRound& round : rounds) free.push_back(round.free);
  EXPECT_EQ(free, (std::vector<std::vector<int>>{{1}, {0, 1, 2}, {0}, {1}, {0, 1, 2}, {0, 1}}));
  EXPECT_THAT(rounds.back().c, agrees_with({3.0 / 7, 9.0 / 7, 0}));
  for (const char* method : {"direct", "staggered"})
    EXPECT_THAT(solved_by(method, cycling).solves[0].final_c, agrees_with({3.0 / 7, 9.0 / 7, 0}));
}

TEST(PlainNewton, HasTheReferenceIterates) {
  const auto plain = [](const std::string& scene) {
    return solved_by("newton", scene, "solver.safeguards=false");
  };
  const Record column = plain(small::column);
  expect_iterates(column,
                  {{12, 8, 4}, {24.61342, 16.40895, 8.204475}, {29.77929, 19.85286, 9.926431}});
  EXPECT_THAT(column_of(stage_of(column, 1, 0), "$F$"), near_each({-20, 0, 0}));
  EXPECT_THAT(matrix_of(stage_of(column, 1, 1)), near_each({3, -2, 0, -0.5, 1, -0.5, 0, -0.5, 1}));
  EXPECT_THAT(values_of(column, "first", 1, 3), agrees_with({200, 27.50155, 1.731529}));

  const Record separating = plain(small::separating);
  expect_iterates(separating,
                  {{0.06896552, 1.241379}, {-0.1879288, 1.967280}, {-0.08459253, 2.132165}});
  EXPECT_THAT(matrix_of(stage_of(separating, 1, 1), "$-F$"), near_each({3, 0.8, 1.2, 4, 3, 4}));
  EXPECT_THAT(values_of(separating, "alpha", 1, 3), ElementsAre(1, 0.5, 1));

  const Record sliding = plain(small::sliding);
  expect_iterates(sliding, {{1.990950, -0.9954751, 4.162896, -2.081448},
                            {2.422380, -1.211190, 6.741958, -3.370979}});
  EXPECT_THAT(column_of(stage_of(sliding, 1, 0), "$F$"), near_each({-8, 0, -8, 0}));
  Numbers derivatives = matrix_of(stage_of(sliding, 1, 1));
  derivatives.resize(8);
  EXPECT_THAT(derivatives, near_each({3, -1.2, -0.4, -1.2, 0.5, 1, 0, 0}));
}

TEST(PlainNewton, StallsOnABoxThatTripsWhereTheSafeguardsDoNot) {
  const auto thrown = [](double mu, bool safeguards) {
    return solved_by(
        "newton", small::sliding,
        fmt::format("objects.0.friction={0} objects.1.friction={0} solver.safeguards={1}", mu,
                    safeguards));
  };
  const Record stalled = thrown(2, false);
  EXPECT_EQ(stalled.iterations(), 8);  // The last finds no step.
  EXPECT_THAT(stalled.solves[0].final_c, near_each({-2.610, 5.220, 12.25, -24.50}, 0.006));
  EXPECT_NEAR(stalled.solves[0].history.back().report.objective.value(), 11.77, 0.005);
  EXPECT_THAT(stalled.warning, HasSubstr("line search found no step"));
  EXPECT_THAT(thrown(2, true).solves[0].final_c, agrees_with({0, 0, 51.25, -78.75}));
  EXPECT_EQ(thrown(1.5, false).iterations(), 6);
  EXPECT_EQ(thrown(1.5, false).solves[0].failure, "");
}

TEST(Admm, HasTheReferenceIteratesWithAFixedPenalty) {
  const auto fixed = [](const std::string& scene) {
    return solved_by("admm", scene, "solver.admm_rho=1");
  };
  const Record column = fixed(small::column);
  expect_iterates(column, {{6.153846, 2.307692, 0.7692308},
                           {10.53254, 4.911243, 1.893491},
                           {13.91443, 7.296313, 3.063268}});
  EXPECT_THAT(values_of(column, "primal", 1, 3), near_each({0, 0, 0}));
  EXPECT_THAT(values_of(column, "dual", 1, 3), agrees_with({6.153846, 4.378698, 3.381884}));

  const Record separating = fixed(small::separating);
  expect_iterates(separating, {{0.25, 0.75}, {0.125, 1.25}, {0, 1.65625}});
  const Worksheet& third = stage_of(separating, 3, 2);
  EXPECT_THAT(
      (Numbers{column_of(third, R"($\tilde c$)").at(0), column_of(third, "new $u$").at(0),
               values_of(separating, "primal", 3, 3)[0], values_of(separating, "dual", 3, 3)[0]}),
      near_each({-0.03125, 0.03125, 0.03125, 0.40625}));

  const Record sliding = fixed(small::sliding);
  expect_iterates(sliding, {{0, 0, 34.66667, -17.33333}, {0, 0, 48.93333, -24.46667}});
  EXPECT_THAT(column_of(stage_of(sliding, 1, 2), "new $u$"),
              agrees_with({20.66667, 32, 7.333333, 14.66667}));
}

TEST(Admm, AdaptsItsPenaltyAsTheReferenceDoes) {
  const Record column = solved_by("admm", small::column);
  expect_iterates(column, {{4.215809, 1.242158, 0.3387704}});
  EXPECT_THAT(forces_after(column, 6), agrees_with({20.17376, 12.14033, 5.651588}));
  EXPECT_THAT(values_of(column, "penalty", 5, 6), near_each({5.0 / 3, 1.0 / 3}));

  const Record separating = solved_by("admm", small::separating);
  expect_iterates(separating, {{0.2857143, 0.3571429}});
  EXPECT_THAT(forces_after(separating, 6), agrees_with({0, 1.781240}));
  EXPECT_THAT(values_of(separating, "penalty", 5, 6), near_each({3, 0.6}));
}

int first_restart_of(const Record& record) {
  for (int k = 1; k <= record.iterations(); ++k)
    if (stage_of(record, k, record.moves_in(k) - 1).name == "restart") return k;
  return 0;
}

TEST(Apgd, HasTheReferenceIterates) {
  const Record column = solved_by("apgd", small::column);
  expect_iterates(column, {{5, 0, 0}, {7.777778, 2.777778, 0}, {11.64685, 4.449052, 2.197794}});
  EXPECT_THAT(values_of(column, "Lambda", 1, 4), agrees_with({2, 1.8, 0.9 * 1.8, 2.916}));
  EXPECT_THAT(values_of(column, "gamma", 1, 3), agrees_with({0, 0.2817535, 0.4340428}));
  EXPECT_EQ(first_restart_of(column), 13);

  const Record separating = solved_by("apgd", small::separating);
  expect_iterates(separating, {{0.3, 0.2}, {0.4222222, 0.3333333}, {0.4535606, 0.4592686}});
  EXPECT_THAT(values_of(separating, "Lambda", 1, 3), agrees_with({10, 9, 8.1}));
  EXPECT_EQ(first_restart_of(separating), 11);

  const Record sliding = solved_by("apgd", small::sliding);
  expect_iterates(sliding,
                  {{1.6, -0.8, 1.6, -0.8}, {2.382222, -1.191111, 3.235556, -3.235556 / 2}});
  EXPECT_THAT(values_of(sliding, "Lambda", 1, 2), agrees_with({5, 4.5}));
}

TEST(Nncg, HasTheReferenceIterates) {
  const Record column = solved_by("nncg", small::column);
  expect_iterates(column, {{10, 5, 2.5}, {15, 8.75, 4.375}, {20.37202, 12.77902, 6.389509}});
  EXPECT_THAT(values_of(column, "gamma", 2, 3), agrees_with({0.3244048, 0.2764403}));

  const Record separating = solved_by("nncg", small::separating);
  expect_iterates(separating, {{0.6, 0.8}, {0.28, 1.44}, {0, 2}});
  EXPECT_THAT(values_of(separating, "gamma", 2, 2), agrees_with({0.512}));
  EXPECT_THAT(separating.rows_at({3, 1}).c, agrees_with({0.5872, 1.8496}));

  const Record sliding = solved_by("nncg", small::sliding);
  expect_iterates(
      sliding,
      {{4, -2, 6, -3}, {2.2, -1.1, 6.9, -3.45}, {2.509808, -1.254904, 7.465096, -3.732548}});
  EXPECT_THAT(values_of(sliding, "gamma", 2, 2), agrees_with({0.07788462}));
}

TEST(Staggered, HasTheReferenceIterates) {
  expect_iterates(solved_by("staggered", small::sliding), {{5, -2.5, 5, -2.5}, sliding_answer});
  expect_iterates(solved_by("staggered", small::column), {{30, 20, 10}});
  expect_iterates(solved_by("staggered", small::separating), {{0, 2}});
}

TEST(SlidingTerm, IsWhatTurnsTheConvexRelaxationIntoCoulombsLaw) {
  const auto is_fixed_point = [](const Numbers& c, bool with_term) {
    Problem problem = small::problem_of(small::sliding);
    problem.set_forces(c);
    Numbers gradient = problem.residuals();
    if (with_term) add_sliding_terms(problem, problem.residuals(), gradient);
    Numbers next = moved(c, -0.1, gradient);
    project_on_cones(problem, next);
    return max_abs(moved(next, -1, c)) < 1e-10;
  };
  EXPECT_TRUE(is_fixed_point({14, -7, 42, -21}, false));
  EXPECT_FALSE(is_fixed_point({14, -7, 42, -21}, true));
  EXPECT_TRUE(is_fixed_point(sliding_answer, true));
  EXPECT_FALSE(is_fixed_point(sliding_answer, false));
}

Problem contact_in_space(ConeShape cone) {
  Problem problem(
      std::make_unique<MatrixOperators>(std::vector<SparseRow>{{{0, 1}}, {{1, 3.5}}, {{2, 3.5}}}));
  problem.begin_block({.cone = {cone}});
  problem.add_row({.kind = RowKind::normal, .b = 10});
  for (const double b : {-36, -48}) problem.add_row({.kind = RowKind::friction, .b = b, .mu = 0.5});
  return problem;
}

TEST(RoundCone, IsSolvedByEveryMethodButLemkesWhichNeedsAPolygon) {
  Numbers point{1, 3, 4};
  project_on_cones(contact_in_space(ConeShape::exact), point);
  EXPECT_THAT(point, near_each({2.8, 0.84, 1.12}));

  const auto expect_end = [](const RowSolver& solver, ConeShape cone, const Numbers& forces,
                             bool converges) {
    Settings settings = Settings().set(setting::sweeps, solver.default_sweeps);
    settings.set_number(*setting_named("safeguards"), 0);
    Problem problem = contact_in_space(cone);
    SparseSystem workspace;
    EXPECT_EQ(solver.solve({problem, settings, workspace}).converged, converges) << solver.name;
    EXPECT_THAT(problem.c, agrees_with(forces)) << solver.name;
  };
  for (const RowSolver* solver :
       {&solvers::newton, &solvers::admm, &solvers::apgd, &solvers::nncg, &solvers::staggered}) {
    expect_end(*solver, ConeShape::exact, {10, -3, -4}, true);
    expect_end(*solver, ConeShape::box, {10, -5, -5}, true);
  }
  expect_end(solvers::lemke, ConeShape::exact, {0, 0, 0}, false);
  expect_end(solvers::lemke, ConeShape::polygon, {10, -11.0 / 14, -59.0 / 14}, true);
  expect_end(solvers::lemke, ConeShape::box, {10, -5, -5}, true);
}

TEST(NewSolvers, NeedTheReferenceIterationsForOnePerCent) {
  for (const auto& [method, settings, tall, heavy] : {std::tuple{"lemke", "", 21, 3},
                                                      {"newton", "solver.safeguards=false", 4, 4},
                                                      {"admm", "", 23, 29},
                                                      {"apgd", "", 78, 192},
                                                      {"nncg", "", 72, 166},
                                                      {"staggered", "", 1, 1}})
    for (const auto& [scene, needed] :
         {std::pair{"column.boxes=20", tall}, {"column.boxes=2 column.top_mass=1000", heavy}})
      EXPECT_EQ(solved_by(method, small::column, fmt::format("{} {}", scene, settings))
                    .value_of({"sweeps_needed"})
                    .value(),
                needed)
          << method << ", " << scene;
}

}  // namespace

}  // namespace sweeplab
