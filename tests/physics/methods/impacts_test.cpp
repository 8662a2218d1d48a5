#include "physics/world/measures.hpp"
#include "support/mechanisms.hpp"

// Closed forms for a thin rod of 1 m and 1 kg, which leans right with its lower tip on the ground.
namespace sweeplab {
namespace {

struct ThinRod {
  double degrees = 60;
  Vec2 velocity = {0, -1};
  double mu = 0;
  double restitution = 0;
  double gravity = 0;
  std::string assignments = {};

  /// Its ends come to points, so that it has one contact. It is given a thin rod's inertia.
  Record step() const {
    Lane lane = lane_of(
        fmt::format(
            R"({{"gravity": {}, "dt": 1e-5, "solver": {{"method": "direct", "bounce_threshold": 0}}, "objects": [
            {{"type": "ground", "friction": {}}},
            {{"type": "polygon", "points": [[-0.5, 0], [0, -0.01], [0.5, 0], [0, 0.01]], "position": [0, {}],
              "angle": {}, "velocity": [{}, {}], "friction": {}, "restitution": {}}}]}})",
            gravity, mu, std::sin(to_radians(degrees)) / 2, degrees, velocity.x, velocity.y, mu,
            restitution),
        assignments);
    auto world = std::make_shared<World>(lane.world());
    world->bodies[1].inertia = 1.0 / 12;
    lane.start.world = world;
    return solve_of(lane);
  }
};

Numbers impulses_in(const Record& record) {
  if (!record.impulse_parts.empty()) return record.total_impulses();
  Numbers impulses = record.solves[0].final_c;
  for (double& impulse : impulses) impulse *= record.setup->settings.h;
  return impulses;
}

Twist velocity_after(const Record& record) { return record.after.bodies[1].velocity; }

double tip_rises_at(const Record& record) {
  return planar(record.solves[0].problem).j[0].times({}, velocity_after(record));
}

TEST(Impact, TheTipHasTheEffectiveMassOfTheFormula) {
  const Problem problem = ThinRod{.mu = 1}.step().solves[0].problem;
  EXPECT_THAT((Numbers{problem.entry(0, 0), problem.entry(0, 1), problem.entry(1, 1)}),
              near_each({1.75, -1.299038, 3.25}, 1e-6));
  EXPECT_NEAR(1 / ThinRod{.degrees = 90}.step().solves[0].problem.entry(0, 0), 1, 1e-9);
  EXPECT_NEAR(1 / ThinRod{.degrees = 2}.step().solves[0].problem.entry(0, 0), 0.25, 3e-4);
}

TEST(Impact, WithNoFrictionEveryRuleGivesTheSameBounce) {
  const Record stopped = ThinRod{}.step();
  EXPECT_THAT(impulses_in(stopped), near_each({0.5714286}, 1e-6));
  EXPECT_NEAR(velocity_after(stopped).angular, -1.714286, 1e-6);
  EXPECT_NEAR(kinetic_energy(stopped.after), 0.5 * 3 / 7, 1e-9);
  for (const std::string model : {"limited", "newton", "poisson"}) {
    const Record bounced =
        ThinRod{.restitution = 1, .assignments = "solver.restitution_model=" + model}.step();
    EXPECT_THAT(impulses_in(bounced), near_each({2 * 0.5714286}, 1e-6)) << model;
    EXPECT_NEAR(velocity_after(bounced).angular, -2 * 1.714286, 1e-6) << model;
    EXPECT_NEAR(velocity_after(bounced).linear.y, 0.1428571, 1e-6) << model;
  }
}

TEST(Impact, TheTipSticksIfThereIsFrictionEnough) {
  const Record stuck = ThinRod{.mu = 0.39971}.step();
  EXPECT_THAT(impulses_in(stuck), near_each({0.8125, 0.3247595}, 1e-6));
  EXPECT_NEAR(velocity_after(stuck).angular, -0.75, 1e-6);
  EXPECT_NEAR(kinetic_energy(stuck.after), 0.09375, 1e-6);
  const Numbers sliding = impulses_in(ThinRod{.mu = 0.39969}.step());
  EXPECT_NEAR(sliding[1], 0.39969 * sliding[0], 1e-12);
}

TEST(Impact, NewtonsRuleGainsEnergyWherePoissonsDoesNot) {
  for (const std::string method : {"direct", "pgs solver.sweeps=100", "lemke", "newton"}) {
    const auto by = [&](const std::string& model) {
      return ThinRod{
          .velocity = {0.5, -1},
          .mu = 0.5,
          .restitution = 1,
          .assignments = fmt::format("solver.restitution_model={} solver.method={}", model, method)}
          .step();
    };
    EXPECT_THAT(impulses_in(by("newton")), near_each({1.462620, 0.4307691}, 1e-6)) << method;
    EXPECT_NEAR(kinetic_energy(by("newton").after), 0.7326923, 1e-6) << method;

    const Record poisson = by("poisson");
    EXPECT_THAT(poisson.impulse_parts[0].impulses, near_each({0.6501202, 0.1060095}, 1e-6))
        << method;
    EXPECT_THAT(impulses_in(poisson), near_each({1.300240, 0.3658652}, 1e-6)) << method;
    EXPECT_NEAR(tip_rises_at(poisson), 0.8001480, 1e-6) << method;
    EXPECT_NEAR(kinetic_energy(poisson.after), 0.5865385, 1e-6) << method;
    EXPECT_LE(kinetic_energy(by("limited").after), 0.625 + 1e-9) << method;
  }
}

TEST(Impact, AtOneContactEachRuleMeetsItsOwnLawAndPoissonsNeverGains) {
  Random random(5);
  int gains_by_newton = 0;
  for (int trial = 0; trial < 200; ++trial) {
    ThinRod rod{random.uniform(15, 165),
                {random.uniform(-2, 2), -1},
                random.uniform(0.05, 1),
                random.uniform(0.7, 1)};
    rod.assignments = "solver.restitution_model=newton";
    const Record newton = rod.step();
    rod.assignments = "solver.restitution_model=poisson";
    const Record poisson = rod.step();
    EXPECT_NEAR(tip_rises_at(newton), rod.restitution, 1e-8) << trial;
    EXPECT_GE(impulses_in(poisson)[0],
              (1 + rod.restitution) * poisson.impulse_parts[0].impulses[0] - 1e-9)
        << trial;
    for (const Record* record : {&newton, &poisson})
      EXPECT_LE(std::abs(impulses_in(*record)[1]), rod.mu * impulses_in(*record)[0] + 1e-9)
          << trial;
    EXPECT_LE(kinetic_energy(poisson.after), kinetic_energy(poisson.before) + 1e-9) << trial;
    gains_by_newton += kinetic_energy(newton.after) > kinetic_energy(newton.before) ? 1 : 0;
  }
  EXPECT_GT(gains_by_newton, 0);
}

TEST(Impact, UnderGravityABallComesBackToItsHeightByEveryRule) {
  for (const std::string model : {"newton", "poisson"})
    for (const std::string method : {"pgs", "tgs", "soft-step", "avbd"}) {
      const std::string ball =
          R"({"objects": [{"type": "ground"}, {"type": "disc", "position": [0, 2.5], "restitution": 0.8}]})";
      const auto height = [&](const std::string& rule) {
        return state_at(lane_of(ball, fmt::format("solver.restitution_model={} solver.method={}",
                                                  rule, method)),
                        68)
            .bodies[1]
            .position.y;
      };
      EXPECT_NEAR(height(model), 0.5 + 2 * square(0.8), 0.02) << model << " " << method;
    }
}

TEST(Impact, OneFrictionlessContactBouncesAlikeWhateverElseItsImpulseDid) {
  const std::string ground = R"({"type": "ground", "friction": 0}, )";
  const std::string lever =
      ground +
      R"({"type": "box", "name": "bar", "size": [1, 0.1], "position": [0.5, 0.5], "restitution": 1},
                                        {"type": "hinge", "b": "bar", "at": [0, 0.5]})";
  const std::string ceiling = R"({"type": "ground", "angle": 180, "friction": 0},
                                 {"type": "disc", "position": [0, -0.5], "velocity": [0, 1.1], "restitution": 1})";
  for (const auto& [objects, assignments] : std::vector<std::pair<std::string, std::string>>{
           {ground + R"({"type": "disc", "position": [0, 2], "restitution": 0.9})",
            "solver.speculative=false"},
           {lever, "solver.method=direct"},
           {lever, "solver.coordinates=joints"},
           {ceiling, "solver.method=tgs"},
           {ceiling, "solver.method=soft-step"}}) {
    const std::string scene = fmt::format(R"({{"objects": [{}]}})", objects);
    const std::string start = assignments + " solver.restitution_model=";
    const auto energy_by = [&](const char* model) {
      return run_for(lane_of(scene, start + model), 60).last.energy.value();
    };
    EXPECT_NEAR(energy_by("poisson"), energy_by("newton"), 1e-3) << assignments;
  }
}

/// What a blow of 1 N s draws from a bar's hinge, along the blow.
double drawn_from_hinge(double distance, const std::string& width) {
  const Record record = solve_of(lane_of(fmt::format(
      R"({{"gravity": 0, "solver": {{"method": "direct"}}, "objects": [
          {{"type": "box", "name": "bar", "size": [1, {}], "position": [0.5, 0], "velocity": [0, 1], "spin": {}}},
          {{"type": "hinge", "b": "bar", "at": [0, 0]}}]}})",
      width, to_degrees((distance - 0.5) * 12 / (1 + square(parse_number(width).value()))))));
  return impulses_in(record)[1];
}

TEST(Impact, ABlowAtTheCentreOfPercussionSparesTheHinge) {
  EXPECT_NEAR(drawn_from_hinge(2.0 / 3, "0.0001"), 0, 1e-7);
  EXPECT_NEAR(drawn_from_hinge(0.6683333, "0.1"), 0, 1e-7);
  EXPECT_NEAR(drawn_from_hinge(1, "0.0001"), 0.5, 1e-7);
  EXPECT_NEAR(drawn_from_hinge(0.5, "0.0001"), -0.25, 1e-7);
}

/// What a unit normal force, with its sliding friction, does to the tip's upward acceleration.
double painleve_bracket(double degrees, double mu) {
  const Problem problem = ThinRod{.degrees = degrees, .mu = mu}.step().solves[0].problem;
  return problem.entry(0, 0) + mu * problem.entry(0, 1);
}

TEST(Impact, PainlevesParadoxNeedsFrictionEnough) {
  EXPECT_NEAR(painleve_bracket(60, 1.347151), 0, 1e-6);
  EXPECT_NEAR(painleve_bracket(60, 2), -0.8480762, 1e-6);
  EXPECT_NEAR(painleve_bracket(63.43495, 4.0 / 3), 0, 1e-9);
  for (const double degrees : {63.0, 64.0}) EXPECT_GT(painleve_bracket(degrees, 4.0 / 3), 0);
  for (const double degrees : {37.37737, 79.18768})
    EXPECT_NEAR(painleve_bracket(degrees, 2), 0, 1e-6);
  EXPECT_NEAR((ThinRod{.velocity = {-1, 0}, .mu = 1, .gravity = 10}.step().solves[0].final_c[0]),
              22.17482, 1e-5);
}

TEST(Impact, AStepOnVelocitiesStopsPainlevesRodWithAnImpulse) {
  for (const std::string step : {"dt=1e-7", "dt=1e-8 solver.method=lemke"}) {
    const Record record =
        ThinRod{.velocity = {-1, 0}, .mu = 2, .gravity = 10, .assignments = step}.step();
    EXPECT_THAT(impulses_in(record), near_each({0.3247595, 0.4375}, 2e-6)) << step;
    EXPECT_NEAR(kinetic_energy(record.after), 0.28125, 2e-6) << step;
  }
}

}  // namespace
}  // namespace sweeplab
