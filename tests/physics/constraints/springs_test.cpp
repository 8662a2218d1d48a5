#include "base/random.hpp"
#include "physics/methods/probe.hpp"
#include "support/probed_run.hpp"

namespace sweeplab {
namespace {

/// A weight of 2 kg, let go 0.2 m from where its spring is at rest.
std::string weight_on_spring(double stiffness, double damping = 0) {
  return fmt::format(
      R"({{"gravity": 0, "objects": [{{"type": "disc", "name": "w", "radius": 0.1, "position": [3.2, 0], "mass": 2}},
      {{"type": "link", "a": [0, 0], "b": "w", "length": 3, "stiffness": {}, "damping": {}}}], "probes": ["x0"]}})",
      stiffness, damping);
}

/// In the last two seconds.
double late_amplitude(const Numbers& values, double centre) {
  double largest = 0;
  for (const double value : std::span(values).last(120))
    largest = std::max(largest, std::abs(value - centre));
  return largest;
}

TEST(Newmark, KeepsTheAmplitudeOfASpringThatTheStepResolves) {
  for (const double k : {20.0, 300.0, 2000.0, 7000.0})
    for (const char* method : {"", "solver.method=direct", "solver.method=tgs"}) {
      SCOPED_TRACE(fmt::format("k = {}, {}", k, method));
      const ProbedRun run(weight_on_spring(k), method, 600);
      EXPECT_GT(late_amplitude(run["x0"], 3), 0.99 * 0.2);
      EXPECT_LT(late_amplitude(run["x0"], 3), 0.2 * std::sqrt(1 + k / 2 / 3600 / 4) + 1e-9);
      EXPECT_THAT(run.troubles, testing::IsEmpty());
    }
}

TEST(Newmark, HasThePeriodAndTheDecayOfTheBlackboard) {
  const ProbedRun free(weight_on_spring(50), "", 600);
  EXPECT_NEAR(period_of(free["x0"]).value() / 60, 2 * pi / 5, 2e-3);
  // ω = 5 and ζ = 0.05. A run starts half a step early, since its first v belongs to that time.
  const ProbedRun damped(weight_on_spring(50, 1), "", 300);
  const double omega = 5 * std::sqrt(1 - square(0.05));
  for (int frame = 30; frame <= 300; frame += 30) {
    const double t = (frame + 0.5) / 60;
    EXPECT_NEAR(
        damped["x0"][frame - 1] - 3,
        0.2 * std::exp(-0.25 * t) * (std::cos(omega * t) + 0.25 / omega * std::sin(omega * t)),
        2e-3)
        << frame;
  }
}

TEST(Newmark, LeavesAStiffSpringOrDamperToImplicitEuler) {
  for (const double k : {2e4, 1e6, 1e9, 1e13}) {
    const ProbedRun run(weight_on_spring(k), "", 300);
    EXPECT_LT(run.largest("x0"), 3.2) << k;
    EXPECT_LT(late_amplitude(run["x0"], 3), 1e-9) << k;
  }
  const ProbedRun crept(weight_on_spring(1000, 1e4), "", 120);
  EXPECT_TRUE(std::ranges::is_sorted(crept["x0"], std::greater{}));
  EXPECT_NEAR(crept.last("x0") - 3, 0.2 * std::exp(-0.2), 1e-3);
}

TEST(Newmark, NeverLetsAnElasticRopeThrowItsLoadHigher) {
  for (const double k : {50, 500, 2000, 4000, 7000}) {
    const ProbedRun run(
        fmt::format(
            R"({{"objects": [{{"type": "disc", "name": "d", "radius": 0.1, "position": [0, -0.3]}},
        {{"type": "link", "a": [0, 0], "b": "d", "stiffness": {}, "slack": true, "length": 1.2}}], "probes": ["y0"]}})",
            k),
        "", 1200);
    EXPECT_LT(std::ranges::max(run["y0"]), -0.3) << k;
    EXPECT_THAT(run.failures(), testing::IsEmpty()) << k;
  }
}

TEST(SpringModel, CanBeImplicitEulerWhichIsReported) {
  const ProbedRun run(weight_on_spring(50), "solver.spring_model=implicit-euler", 600);
  EXPECT_NEAR(late_amplitude(run["x0"], 3), 0.2 * std::pow(1 + 25.0 / 3600, -490 / 2.0), 3e-3);
  ASSERT_EQ(count(run.troubles), 1);
  EXPECT_THAT(run.troubles[0].advice, HasSubstr("set solver.spring_model to newmark"));
}

TEST(Newmark, KeepsAnAngularSpringSwingingAboutItsHinge) {
  // A small bob on an arm has next to no inertia of its own. About the hinge it has 1.00125 kg m².
  const ProbedRun run(
      R"({"gravity": 0, "objects": [{"type": "disc", "name": "bob", "radius": 0.05, "position": [1, 0]},
      {"type": "hinge", "b": "bob", "at": [0, 0], "stiffness": 36, "target": 3}], "probes": ["joint_angle0", "elastic"]})",
      "solver.method=direct", 600);
  EXPECT_NEAR(late_amplitude(run["joint_angle0"], 3), 3, 0.05);
  EXPECT_NEAR(period_of(run["joint_angle0"]).value() / 60, 2 * pi * std::sqrt(1.00125 / 36), 3e-3);
  EXPECT_NEAR(run.largest("elastic"), 18 * square(to_radians(3)), 1e-3);
}

const char* const weight_on_no_length =
    R"({"objects": [{"type": "disc", "name": "w", "radius": 0.1, "position": [0, 0], "velocity": [1, 0], "mass": 2},
    {"type": "link", "a": [0, 0], "b": "w", "length": 0, "stiffness": 50}], "probes": ["x0", "y0", "tension0", "length0"]})";

TEST(ZeroLengthSpring, IsTwoOscillatorsThatKnowNothingOfEachOther) {
  const ProbedRun run(weight_on_no_length, "", 600);
  EXPECT_NEAR(late_amplitude(run["x0"], 0), 0.2, 2e-3);
  EXPECT_NEAR(late_amplitude(run["y0"], -0.4), 0.4, 2e-3);
  EXPECT_NEAR(period_of(run["x0"]).value(), period_of(run["y0"]).value(), 1e-3);
  EXPECT_THAT(run.troubles, testing::IsEmpty());
}

TEST(ZeroLengthSpring, HangsByTheWeightOverItsStiffnessUnderEveryMethod) {
  for (const std::string& method : row_method_settings()) {
    SCOPED_TRACE(method);
    const ProbedRun run(weight_on_no_length, "objects.1.damping=15 " + method, 500);
    EXPECT_NEAR(run.last("x0"), 0, 1e-4);
    EXPECT_NEAR(run.last("length0"), 0.4, 1e-4);
    EXPECT_NEAR(run.last("tension0"), 20, 1e-2);
  }
  EXPECT_THAT(refusal_of(weight_on_no_length, "objects.1.stiffness=null"),
              HasSubstr("objects.1.length: the link has no length"));
}

}  // namespace
}  // namespace sweeplab
