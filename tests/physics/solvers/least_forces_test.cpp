#include "base/random.hpp"
#include "physics/solvers/conditions.hpp"
#include "support/probed_run.hpp"

namespace sweeplab {
namespace {

struct Mechanism {
  std::vector<std::string> objects;
  std::vector<std::string> probes;

  void join(const std::string& members) {
    probes.push_back(fmt::format(R"("joint_force{}")", probes.size()));
    objects.push_back("{" + members + "}");
  }
  std::string scene() const {
    return fmt::format(R"({{"objects": [{}], "probes": [{}]}})", joined(objects, ", "),
                       joined(probes, ", "));
  }
};

/// Two boxes that are pinned together in several places, and tumble onto the ground.
Mechanism riveted_boxes(Random& random) {
  const double spin = random.uniform(-200, 200);
  Mechanism boxes{{R"({"type": "ground"})"}, {}};
  for (const double side : {-0.5, 0.5})
    boxes.objects.push_back(fmt::format(
        R"({{"type": "box", "name": "{}", "size": [1, 0.5], "position": [{}, 2], "spin": {}, "velocity": [0, {}], "mass": {}}})",
        side < 0 ? "a" : "b", side, spin, side * to_radians(spin), random.uniform(0.3, 5)));
  for (int pins = 2 + random.below(3); pins > 0; --pins)
    boxes.join(fmt::format(R"("type": "{}", "a": "a", "b": "b", "at": [{}, {}])",
                           random.below(3) == 0 ? "weld" : "hinge", random.uniform(-0.3, 0.3),
                           1.5 + 0.2 * pins));
  return boxes;
}

/// A locomotive's coupling rod, on more cranks than it needs.
Mechanism parallel_cranks(Random& random, bool is_driven) {
  const int cranks = 3 + random.below(3);
  const double degrees = random.uniform(25, 80);
  const double size = random.uniform(0.4, 0.9);
  const Vec2 arm = size * direction(to_radians(degrees));
  Mechanism linkage{
      {fmt::format(
          R"({{"type": "box", "name": "rod", "size": [{}, 0.05], "position": [{}, {}], "group": "g"}})",
          cranks - 1, arm.x + (cranks - 1) / 2.0, arm.y)},
      {}};
  for (int i = 0; i < cranks; ++i) {
    linkage.objects.push_back(fmt::format(
        R"({{"type": "box", "name": "c{}", "size": [{}, 0.05], "position": [{}, {}], "angle": {}, "group": "g"}})",
        i, size, i + arm.x / 2, arm.y / 2, degrees));
    linkage.join(fmt::format(R"("type": "hinge", "b": "c{0}", "at": [{0}, 0]{1})", i,
                             i == 0 && is_driven ? R"(, "motor_speed": 110)" : ""));
    linkage.join(fmt::format(R"("type": "hinge", "a": "c{}", "b": "rod", "at": [{}, {}])", i,
                             i + arm.x, arm.y));
  }
  return linkage;
}

double largest_joint_force(const ProbedRun& run) {
  double largest = 0;
  for (const auto& [name, values] : run.probes) largest = worst(largest, max_abs(values));
  return largest;
}

TEST(RedundantJoints, HaveForcesNearThoseOfTheConvexSolver) {
  Random random(3);
  for (int trial = 0; trial < from_environment("SWEEPLAB_REDUNDANT", 12); ++trial) {
    const std::string scene =
        (trial % 2 == 0 ? riveted_boxes(random) : parallel_cranks(random, trial % 4 == 1)).scene();
    const double soft = largest_joint_force(ProbedRun(scene, "solver.method=convex-newton", 240));
    for (const std::string method : {"direct", "newton", "position-newton"}) {
      SCOPED_TRACE(fmt::format("trial {}, {}", trial, method));
      const ProbedRun run(scene, "solver.method=" + method, 240);
      EXPECT_LT(largest_joint_force(run), 5 * soft);
      EXPECT_THAT(run.failures(), testing::IsEmpty());
      EXPECT_EQ(run.warnings, 0);
    }
  }
}

TEST(RedundantJoints, HaveAnExactAnswerThatIsSaneToo) {
  Random random(8);
  const Lane lane = lane_of(riveted_boxes(random).scene(), "solver.method=direct");
  for (int frame = 0; frame < 90; frame += 3) {
    const Record record = solve_of(lane, frame);
    ASSERT_TRUE(record.solves[0].reference.has_answer()) << frame;
    EXPECT_LT(max_abs(record.solves[0].reference.c), 3 * max_abs(record.solves[0].final_c) + 1)
        << frame;
    EXPECT_LT(record.samples.back().velocity_error.value(), 1e-3) << frame;
  }
}

TEST(RedundantJoints, ThatContradictEachOtherShareTheLoadAndAreReported) {
  const ProbedRun run(
      R"({"objects": [{"type": "disc", "name": "w", "radius": 0.1, "position": [0, -1], "mass": 3},
      {"type": "link", "a": [0, 0], "b": "w", "length": 0.95}, {"type": "link", "a": [0, 0], "b": "w", "length": 1.05}],
      "probes": ["y0", "tension0", "tension1"]})",
      "solver.method=direct", 120);
  EXPECT_NEAR(run.last("y0"), -1, 2e-3);
  EXPECT_NEAR(run.last("tension0"), 15, 0.1);
  EXPECT_NEAR(run.last("tension1"), 15, 0.1);
  EXPECT_EQ(run.warnings, 120);
}

TEST(LeastForces, LeaveATrueLeverAndAHeavyLoadExact) {
  // Two links at an angle α below the level: each pulls with m g / (2 sin α).
  for (const double degrees : {1.0, 0.1, 0.02})
    for (const double mass : {1.0, 1e7}) {
      const std::string scene = fmt::format(
          R"({{"objects": [{{"type": "disc", "name": "w", "radius": 0.1, "position": [0, {}], "mass": {}}},
          {{"type": "link", "a": [-1, 0], "b": "w"}}, {{"type": "link", "a": [1, 0], "b": "w"}}], "probes": ["tension0"]}})",
          -std::tan(to_radians(degrees)), mass);
      for (const std::string method : {"direct", "newton", "position-newton"})
        EXPECT_NEAR(ProbedRun(scene, "solver.method=" + method, 30).last("tension0") /
                        (5 * mass / std::sin(to_radians(degrees))),
                    1, 1e-4)
            << degrees << "°, " << method;
    }
}

TEST(Convergence, IsJudgedAgainstTheLoadSoThatRunawayForcesCannotPass) {
  // The first two rows add up to 0 ≥ 4.
  const std::string scene =
      R"({"matrix": {"A": [[9000, -9000, 30], [-9000, 9000, -30], [30, -30, 200]], "b": [1, 3, 1]}})";
  for (const char* method : {"solver.method=direct", "solver.method=newton"}) {
    const Record record = solve_of(lane_of(scene, method));
    EXPECT_THAT(record.warning, HasSubstr("contradict")) << method;
    EXPECT_LT(max_abs(record.solves[0].final_c), 1) << method;
    EXPECT_EQ(record.solves[0].reference.status, Status::none);
  }
  Problem problem = *lane_of(scene).world().problem;
  problem.set_forces({1e11, 1e11, 0.005});
  EXPECT_GT(relative_residual(problem), tolerances::converged);
  EXPECT_THAT(convergence_warning(problem), HasSubstr("ran away"));
}

}  // namespace
}  // namespace sweeplab
