#include "physics/methods/rows/row_method.hpp"
#include "physics/methods/simulation.hpp"
#include "physics/solvers/alart_curnier.hpp"
#include "physics/solvers/conditions.hpp"
#include "physics/solvers/solvers.hpp"
#include "support/space.hpp"

namespace sweeplab {
namespace {

TEST(Tangents, DependOnTheNormalAlone) {
  EXPECT_THAT(tangents_of({0, 1, 0}), ElementsAre(is_about({1, 0, 0}), is_about({0, 0, 1})));
  EXPECT_THAT(tangents_of(Vec3{1, 2, 2} / 3)[0], is_about({0.8944272, -0.4472136, 0}));
  EXPECT_THAT(tangents_of({0, 0, 1}), ElementsAre(is_about({1, 0, 0}), is_about({0, -1, 0})));
}

Problem one_coupled_contact(FrictionCone cone) {
  Problem problem(std::make_unique<MatrixOperators>(
      std::vector<SparseRow>{{{0, 4}, {1, 1}}, {{0, 1}, {1, 2}, {2, 0.5}}, {{1, 0.5}, {2, 5}}}));
  problem.begin_block({.cone = cone});
  problem.add_row({.kind = RowKind::normal, .b = 10});
  for (const double b : {-40, -30}) problem.add_row({.kind = RowKind::friction, .b = b, .mu = 0.5});
  return problem;
}

Numbers solved_by(const RowSolver& solver, FrictionCone cone, int sweeps) {
  Problem problem = one_coupled_contact(cone);
  SparseSystem workspace;
  solver.solve({problem, Settings().set(setting::sweeps, sweeps), workspace});
  return problem.c;
}

TEST(Cone, GivesTheReferenceForcesUnderEverySolver) {
  EXPECT_THAT(solved_by(solvers::pgs, {ConeShape::exact}, 1),
              near_each({2.5, -1.021210, -0.7208540}, 1e-6));
  for (const auto& [shape, forces] :
       {std::pair(ConeShape::exact, Numbers{2.794165, -1.176662, -0.7531977}),
        {ConeShape::box, {2.857143, -1.428571, -1.428571}},
        {ConeShape::polygon, {2.857143, -1.428571, 0}}}) {
    EXPECT_THAT(exact_answer(one_coupled_contact({shape})).c, near_each(forces, 1e-6));
    for (const RowSolver* solver : solvers::all) {
      if (solver->needs_bodies || solver->across_gap == AcrossGap::pulls ||
          (shape == ConeShape::exact && !solver->takes_round_cones))
        continue;
      EXPECT_THAT(solved_by(*solver, {shape}, 2000), near_each(forces, 1e-6))
          << solver->name << static_cast<int>(shape);
    }
  }
}

TEST(Cone, ProjectsOnToItsNearestPoint) {
  Random random(1);
  for (const FrictionCone cone : {FrictionCone{ConeShape::exact},
                                  {ConeShape::box},
                                  {ConeShape::polygon, 4},
                                  {ConeShape::polygon, 6},
                                  {ConeShape::polygon, 64}})
    for (int trial = 0; trial < 300; ++trial) {
      const Vec2 point = in_plane(any_vector(random, 4));
      const Vec2 nearest = cone.nearest(point, 2);
      ASSERT_LE(cone.excess(nearest, 2), 1e-12);
      for (int k = 0; k < (cone.corner_count() > 0 ? cone.corner_count() : 50); ++k)
        ASSERT_LE(dot(point - nearest,
                      2 * (cone.corner_count() > 0 ? cone.corner(k) : direction(k)) - nearest),
                  1e-12);
    }
}

TEST(AlartCurnier, HasTheDerivativesOfFiniteDifferences) {
  Random random(3);
  for (int trial = 0; trial < 300; ++trial) {
    Problem problem = one_coupled_contact({static_cast<ConeShape>(trial % 3), 6});
    const Numbers c = xyz(any_vector(random, 20));
    problem.set_forces(c);
    AlartCurnier f(problem);
    std::tie(f.sigma, f.epsilon) = std::pair(random.uniform(0.1, 2), random.uniform(0, 0.5));
    f.linearise();
    const Numbers values = f.values;
    SparseSystem workspace;
    LinearisedRows linear(problem, workspace);
    ASSERT_TRUE(linear.factorise(f.equations, 0));
    // Along Newton's direction, F shrinks in proportion.
    problem.set_forces(moved(c, 1e-7, linear.solve(f.equations)));
    f.linearise();
    for (int i = 0; i < 3; ++i)
      ASSERT_NEAR((f.values[i] - values[i]) / 1e-7, -values[i], 1e-3 * max_abs(values)) << trial;
  }
}

constexpr std::array cones_of_table{"solver.friction_cone=exact", "solver.friction_cone=box",
                                    "solver.friction_cone=polygon",
                                    "solver.friction_cone=polygon solver.cone_sides=8"};

std::string puck(std::string_view more) {
  return fmt::format(
      R"({{"type": "box", "size": [0.4, 0.1, 0.4], "friction": 0.5, "position": [0, 0.05, 0]{}}})",
      more);
}

Vec3 acceleration_in_first_step(const Lane& lane) {
  return 60 * state_at(lane, 1).velocity_of(1).linear;
}

TEST(Puck, StopsWhereTheReferenceDoes) {
  constexpr std::array ends{Vec3{1.966667, 0.05, 1.475}, Vec3{1.566667, 0.05, 0.875},
                            Vec3{2.466667, 0.05, 2.375}, Vec3{2.158737, 0.05, 1.318542}};
  for (int k = 0; k < 4; ++k)
    for (const char* method : {"direct", "newton", "pgs solver.sweeps=400"})
      EXPECT_THAT(state_at(lane_of(on_ground(puck(R"(, "velocity": [4, 0, 3])")),
                                   fmt::format("{} solver.method={}", cones_of_table[k], method)),
                           120)
                      .position_of(1),
                  is_about(ends[k], 2e-6))
          << k << method;
}

TEST(Puck, SlidesFromRestAsTheClosedFormsSay) {
  constexpr std::array sideways{0.1715729, 0.0, 1.0, 0.1715729};
  constexpr std::array on_slope{Vec3{0.4830351, -0.3675775, 0.4830351}, Vec3(),
                                Vec3{1.111092, -0.9112055, 1.283745},
                                Vec3{0.6655283, -0.3713502, 0.3104572}};
  const Vec3 turn{20, 0, -20};
  const std::string slope =
      in_3d(fmt::format(R"({{"type": "ground", "friction": 0.45, "rotation": {0}}},
      {{"type": "box", "size": [0.4, 0.1, 0.4], "friction": 0.45, "rotation": {0}, "position": {1}}})",
                        json_of(turn), json_of(turn_by(to_radians(1) * turn) * Vec3{0, 0.05, 0})));
  for (int k = 0; k < 4; ++k) {
    const std::string set = fmt::format("{} solver.method=direct", cones_of_table[k]);
    EXPECT_THAT(
        acceleration_in_first_step(lane_of(on_ground(puck(""), R"(, "gravity": [3, -8, 3])"), set)),
        is_about({sideways[k], 0, sideways[k]}))
        << k;
    EXPECT_THAT(acceleration_in_first_step(lane_of(slope, set)), is_about(on_slope[k])) << k;
  }
}

TEST(Puck, HoldsOnADiagonalSlopeUpToEachConesOwnAngle) {
  const std::array steepest{0.5, 0.5 * std::numbers::sqrt2, 0.5 / std::numbers::sqrt2, 0.5};
  for (int k = 0; k < 4; ++k)
    for (const double share : {0.99, 1.01}) {
      const double aside = 10 * share * steepest[k] / std::numbers::sqrt2;
      const Lane lane =
          lane_of(on_ground(puck(""), fmt::format(R"(, "gravity": [{0}, -10, {0}])", aside)),
                  fmt::format("{} solver.method=direct", cones_of_table[k]));
      EXPECT_EQ(length(acceleration_in_first_step(lane)) > 1e-4, share > 1) << k;
    }
}

constexpr const char* launched_sphere =
    R"({"type": "sphere", "friction": 0.5, "position": [0, 0.5, 0], "velocity": [4, 0, 3]})";

TEST(Sphere, SlidesAndThenRolls) {
  const Lane lane = lane_of(on_ground(launched_sphere));
  EXPECT_GT(state_at(lane, 17).velocity_of(1).linear.x, 2.86);
  EXPECT_THAT(state_at(lane, 18).velocity_of(1).linear, is_about({2.857143, 0, 2.142857}));
  EXPECT_THAT(state_at(lane, 60).position_of(1), is_about({3.010952, 0.5, 2.258214}));
  EXPECT_THAT(state_at(lane_of(on_ground(launched_sphere),
                               "objects.1.velocity=[4,0,0] objects.1.spin=[360,0,0]"),
                       60)
                  .velocity_of(1)
                  .linear,
              is_about({2.857143, 0, 0.8975979}));
}

TEST(Sphere, LiftsOffAsItSlidesUnderTheConvexSolvers) {
  for (const char* method : {"convex-newton", "convex-cg"})
    EXPECT_THAT(state_at(lane_of(on_ground(launched_sphere),
                                 fmt::format("solver.method={} solver.softness=1e-8", method)),
                         1)
                    .velocity_of(1)
                    .linear,
                is_about({3.431111, 1.255556, 2.573333}))
        << method;
}

TEST(SpinningBox, SlowsAsTheClosedFormSays) {
  const std::string plate = on_ground(
      R"({"type": "box", "size": [1, 0.1, 1], "friction": 0.5, "position": [0, 0.05, 0], "spin": [0, 720, 0]})");
  EXPECT_THAT(spin_of(state_at(lane_of(plate, "solver.method=direct"), 12), 1),
              is_about({0, 476.9146, 0}));
  // With a slide too, both motions end together.
  const Lane both = lane_of(plate, "solver.method=direct objects.1.velocity=[3,0,0]");
  EXPECT_GT(std::min(length(state_at(both, 57).velocity_of(1).linear),
                     turning_of(state_at(both, 57).velocity_of(1))),
            0.01);
  EXPECT_LT(fastest_point(state_at(both, 62).velocity_of(1), 1), 1e-6);
  EXPECT_NEAR(state_at(both, 62).position_of(1).x, 1.92, 0.06);
}

TEST(SpinningBox, OnThreeFeetHasTheReferenceMotion) {
  const State state = state_at(
      lane_of(
          on_ground(R"({"type": "hull", "friction": 0.5, "velocity": [3, 0, 0], "spin": [0, 720, 0],
      "points": [[0.6,0,0], [-0.3,0,0.5], [-0.3,0,-0.5], [0.6,0.1,0], [-0.3,0.1,0.5], [-0.3,0.1,-0.5]]})"),
          "solver.method=direct"),
      18);
  EXPECT_THAT(state.position_of(1), is_about({0.8291660, 0.05, -0.0007707}));
  EXPECT_THAT(state.velocity_of(1).linear, is_about({2.453849, 0, -0.0531752}));
  EXPECT_NEAR(spin_of(state, 1).y, 218.3011, 1e-3);
}

/// Its 40 N act at (0.3, 0.1).
std::string table_on(std::span<const Vec2> feet) {
  std::string parts =
      fmt::format(R"({{"type": "sphere", "radius": 3, "position": [0.3, 5, 0.1]}})");
  for (const Vec2 foot : feet)
    parts += fmt::format(R"(, {{"type": "sphere", "radius": 0.001, "position": [{}, 0.001, {}]}})",
                         foot.x, foot.y);
  return on_ground(
      fmt::format(R"({{"type": "compound", "mass": 4, "friction": 0, "parts": [{}]}})", parts));
}

TEST(Table, HasManyAnswersOnFourLegsAndOneOnThree) {
  constexpr std::array feet{Vec2{1, 0.5}, Vec2{1, -0.5}, Vec2{-1, 0.5}, Vec2{-1, -0.5}};
  const Reference four = reference_of(table_on(feet));
  ASSERT_EQ(four.status, Status::multiple);
  const double s = four.c[0] - 15;
  EXPECT_THAT(four.c, near_each({15 + s, 11 - s, 9 - s, 5 + s}, 1e-6));
  EXPECT_THAT(solve_of(lane_of(table_on(feet), "solver.method=convex-newton")).solves[0].final_c,
              near_each({15, 11, 9, 5}, 1));
  EXPECT_EQ(reference_of(table_on(std::span(feet).first(3))).status, Status::unique);
}

TEST(NearestAnswer, IsAQuarterOfTheWeightAwayFromNoForces) {
  for (const char* cone : cones_of_table) {
    const Record record = solve_of(lane_of(on_ground(R"({"type": "box", "position": [0, 0.5, 0]})"),
                                           fmt::format("{} solver.sweeps=300", cone)));
    EXPECT_EQ(record.solves[0].reference.status, Status::multiple) << cone;
    EXPECT_NEAR(record.samples[0].error.value(), 2.5, 1e-5) << cone;
    EXPECT_NEAR(record.samples.back().error.value(), 0, 1e-5) << cone;
  }
}

// Forces that squeeze the ground cancel each other, but beyond the round cone they are no answer.
TEST(NearestAnswer, KeepsWithinTheRoundCone) {
  const Record record =
      solve_of(lane_of(on_ground(R"({"type": "box", "friction": 0.5, "position": [0, 0.5, 0]})")));
  ErrorMeter meter(record.solves[0].problem, record.solves[0].reference);
  Numbers c;
  for (const Contact& contact : record.contacts)
    c.insert(c.end(), {2.5, 2.4 * contact.point.x, 2.4 * contact.point.z});
  // With x for the error, each foot may have 2.5 N, and must lose x of each friction force.
  EXPECT_NEAR(meter.error_of(c).value(), 1.2 - 1.25 / std::numbers::sqrt2, 2e-3);
}

TEST(Lemke, RefusesTheRoundConeAndNamesTheCure) {
  EXPECT_THAT(refusal_of(on_ground(puck("")), "solver.method=lemke"),
              HasSubstr("set solver.friction_cone to polygon"));
  EXPECT_EQ(refusal_of(on_ground(puck("")), "solver.method=lemke solver.friction_cone=polygon"),
            "");
}

TEST(WarmStart, KeepsFrictionAsAVectorWhenTheTangentsJump) {
  // The rule for tangents changes as n_z passes 0.9.
  const auto sphere_on = [](double n_z) {
    const double tilt = to_degrees(std::asin(n_z));
    return lane_of(
        in_3d(fmt::format(
            R"({{"type": "ground", "friction": 9, "rotation": [{}, 0, 0]}}, {{"type": "sphere", "friction": 9, "position": {}}})",
            tilt, json_of(0.5 * Vec3{0, std::sqrt(1 - n_z * n_z), n_z}))),
        "solver.warm_start=true");
  };
  State state = sphere_on(0.9001).start;
  state.memory = state_at(sphere_on(0.8999), 1).memory;
  const auto lane = std::make_shared<const Lane>(sphere_on(0.9001));
  const RecordedSolve solve = record_step({lane, state})->solves[0];
  EXPECT_THAT(solve.problem.c, near_each(solve.final_c, 0.01));
}

}  // namespace
}  // namespace sweeplab
