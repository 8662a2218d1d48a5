#include "base/random.hpp"
#include "support/probed_run.hpp"
#include "support/weaknesses.hpp"

namespace sweeplab {
namespace {

/// A bar that lies along x, and is joined to the world at the origin.
std::string jointed_bar(double length, double centre, double mass, double spin,
                        const std::string& joint) {
  return fmt::format(
      R"({{"objects": [{{"type": "box", "name": "bar", "size": [{}, 0.1], "position": [{}, 0], "mass": {}, "spin": {}, "velocity": [0, {}]}},
      {{"b": "bar", "at": [0, 0], {}}}], "probes": ["joint_angle0", "joint_spin0", "joint_travel0", "joint_speed0", "joint_torque0"]}})",
      length, centre, mass, spin, to_radians(spin) * centre, joint);
}

/// Undamped, Jacobi overshoots on a joint, whose rows all hold one body.
std::string tamed(const std::string& method) {
  return method + (method.ends_with("jacobi") ? " solver.omega=0.4 solver.sweeps=40" : "");
}

TEST(Limit, StopsAnyMotor) {
  Random random(5);
  for (int trial = 0; trial < from_environment("SWEEPLAB_LIMITS", 12); ++trial) {
    const bool slides = trial % 3 == 2;
    const double length = random.uniform(0.5, 2);
    const double mass = random.uniform(0.3, 5);
    const double limit = slides ? random.uniform(0.2, 1) : random.uniform(20, 100);
    const double speed = (trial % 4 < 2 ? 1 : -1) * limit * random.uniform(1, 4);
    const std::string scene = jointed_bar(
        length, length * random.uniform(0, 0.5), mass, 0,
        fmt::format(R"("type": "{}", "limits": [{}, {}], "motor_speed": {}{})",
                    slides ? "prismatic" : "hinge", -limit, limit, speed,
                    trial % 2 == 0 ? ""
                                   : fmt::format(R"(, "motor_limit": {})",
                                                 mass * std::pow(10, random.uniform(2, 6)))));
    const std::string probe = slides ? "joint_travel0" : "joint_angle0";
    for (const std::string& method : row_method_settings()) {
      SCOPED_TRACE(fmt::format("trial {}, {}", trial, method));
      const ProbedRun run(scene, tamed(method), 120);
      EXPECT_NEAR(run.last(probe), std::copysign(limit, speed), slides ? 2e-3 : 0.2);
      EXPECT_LT(run.largest(probe), limit + (slides ? 0.01 : 2));
      EXPECT_THAT(run.failures(), testing::IsEmpty());
      // A motor and the limit that it has reached are the same row twice.
      const bool creeps =
          has_weakness(method.substr(method.find('=') + 1), Weakness::creeps_on_redundant_rows);
      EXPECT_LE(run.warnings, creeps ? 3 : 0);
    }
  }
}

TEST(Limit, DoesNotRebound) {
  Random random(6);
  for (int trial = 0; trial < from_environment("SWEEPLAB_LIMITS", 12); ++trial) {
    const double length = random.uniform(0.5, 3);
    const double spin = (trial % 2 == 0 ? 1 : -1) * random.uniform(100, 900);
    const std::string scene =
        jointed_bar(length, length * random.uniform(0, 0.5), random.uniform(0.2, 200), spin,
                    R"("type": "hinge", "limits": [-70, 70])");
    for (const std::string& method : row_method_settings()) {
      SCOPED_TRACE(fmt::format("trial {}, {}", trial, method));
      const ProbedRun run(scene, "gravity=0 " + tamed(method), 90);
      EXPECT_NEAR(run.largest("joint_angle0"), 70, 5);  // More would be reported.
      const bool drifts =
          has_weakness(method.substr(method.find('=') + 1), Weakness::drifts_off_a_limit);
      EXPECT_LT(std::abs(run.last("joint_spin0") / spin), drifts ? 0.05 : 0.005);
    }
  }
}

TEST(Limit, LetsAJointFallAwayAtOnce) {
  // About the hinge, I = 0.3341667 and the weight's torque is 5 N·m.
  const ProbedRun run(jointed_bar(1, 0.5, 1, 0, R"("type": "hinge", "limits": [-90, 0])"),
                      "solver.method=direct", 1);
  EXPECT_NEAR(to_radians(run.last("joint_spin0")), -5 / 0.3341667 / 60, 1e-6);
}

TEST(Limit, BringsInAJointThatStartsOutsideItGently) {
  for (const std::string& method : row_method_settings()) {
    SCOPED_TRACE(method);
    const std::string settings = "gravity=0 solver.push_speed=2 " + tamed(method);
    const ProbedRun slid(jointed_bar(1, 0, 3, 0, R"("type": "prismatic", "limits": [0.7, 3])"),
                         settings, 300);
    EXPECT_LE(slid.largest("joint_speed0"), 2 + 1e-6);
    EXPECT_NEAR(slid.last("joint_travel0"), 0.7, 0.05);
    const ProbedRun turned(jointed_bar(1, 0.5, 1, 0, R"("type": "hinge", "limits": [-170, -40])"),
                           settings, 300);
    EXPECT_LE(to_radians(turned.largest("joint_spin0")), 2);
    EXPECT_NEAR(turned.last("joint_angle0"), -40, 3);
    EXPECT_THAT(slid.failures(), testing::IsEmpty());
    EXPECT_THAT(turned.failures(), testing::IsEmpty());
  }
}

TEST(Limit, DoesNotDragBeforeItIsReached) {
  const std::string scene =
      R"({"gravity": 0.05, "objects": [{"type": "box", "name": "b", "size": [0.004, 0.0004], "position": [0.002, 0], "mass": 1e-5},
      {"type": "hinge", "b": "b", "at": [0, 0], "limits": [-50, 50]}], "probes": ["joint_angle0"]})";
  EXPECT_NEAR(ProbedRun(scene, "solver.method=avbd", 12).last("joint_angle0"),
              ProbedRun(scene, "solver.method=avbd objects.1.limits=null", 12).last("joint_angle0"),
              1e-9);
  EXPECT_NEAR(ProbedRun(scene, "solver.method=avbd", 90).last("joint_angle0"), -50, 0.1);
}

TEST(Brake, HoldsWithinItsStrengthAndSlipsBeyondIt) {
  // The weight's torque is 18 N·m.
  const auto braked = [](double strength) {
    return jointed_bar(1.8, 0.9, 2, 0,
                       fmt::format(R"("type": "hinge", "motor_limit": {})", strength));
  };
  for (const std::string& method : row_method_settings()) {
    SCOPED_TRACE(method);
    const ProbedRun held(braked(27), tamed(method), 600);
    EXPECT_LT(held.largest("joint_angle0"), 0.5);
    EXPECT_NEAR(held.last("joint_angle0"), held["joint_angle0"][300], 2e-3);
    EXPECT_NEAR(held.last("joint_torque0"), 18, 0.01);
    EXPECT_LT(ProbedRun(braked(9), tamed(method), 300).last("joint_angle0"), -55);
  }
}

TEST(Arm, ComesToRestOnItsLimitsOrItsBrakes) {
  const auto arm = [](const char* shoulder, const char* elbow) {
    return fmt::format(
        R"({{"objects": [{{"type": "box", "name": "a", "size": [1, 0.1], "position": [0.5, 0]}},
        {{"type": "box", "name": "b", "size": [1, 0.1], "position": [1.5, 0]}},
        {{"type": "hinge", "b": "a", "at": [0, 0], {}}}, {{"type": "hinge", "a": "a", "b": "b", "at": [1, 0], {}}}],
        "probes": ["joint_angle0", "joint_torque0"]}})",
        shoulder, elbow);
  };
  for (const auto& [scene, angle] : {std::pair(arm(R"("limits": [-35, 35], "motor_speed": 70)",
                                                   R"("limits": [-15, 15], "motor_speed": -50)"),
                                               35),
                                     {arm(R"("motor_limit": 60)", R"("motor_limit": 20)"), 0}})
    for (const std::string method :
         {"pgs", "direct", "tgs", "soft-step", "xpbd", "avbd", "position-newton"}) {
      const ProbedRun run(scene, "solver.method=" + method, 900);
      const auto [least, most] = std::ranges::minmax(std::span(run["joint_torque0"]).last(120));
      EXPECT_NEAR(run.last("joint_angle0"), angle, 2) << method << angle;
      EXPECT_LT(most - least, 0.05 * most) << method << angle;
    }
}

TEST(Limit, HoldsABarThatIsStruckAgainstIt) {
  for (const std::string method :
       {"pgs", "direct", "tgs", "soft-step", "xpbd", "pbd", "avbd", "position-newton"})
    EXPECT_LT(
        std::abs(
            ProbedRun(
                R"({"gravity": 0, "objects": [{"type": "box", "name": "a", "size": [1, 0.1], "position": [0.5, 0]},
        {"type": "hinge", "b": "a", "at": [0, 0], "limits": [0, 90]},
        {"type": "disc", "radius": 0.1, "position": [0.7, 1], "velocity": [0, -4]}], "probes": ["joint_spin0"]})",
                "solver.method=" + method, 60)
                .last("joint_spin0")),
        3)
        << method;
}

TEST(Servo, HoldsItsTargetLessTheLoadOverItsStiffness) {
  for (const std::string& method : row_method_settings()) {
    SCOPED_TRACE(method);
    // At rest k (target − q) = m g r cos q, and these numbers make q = 60°.
    const ProbedRun hinge(
        jointed_bar(1, 0.5, 1, 0,
                    fmt::format(R"("type": "hinge", "stiffness": 20, "damping": 3, "target": {})",
                                60 + to_degrees(2.5 / 20))),
        tamed(method), 600);
    EXPECT_NEAR(hinge.last("joint_angle0"), 60, 0.1);
    EXPECT_NEAR(hinge.last("joint_torque0"), 2.5, 0.01);
    const ProbedRun slider(
        jointed_bar(
            1, 0, 2, 0,
            R"("type": "prismatic", "axis": [0, 1], "stiffness": 100, "damping": 20, "target": 0.5)"),
        tamed(method), 600);
    EXPECT_NEAR(slider.last("joint_travel0"), 0.3, 1e-3);
    EXPECT_THAT(hinge.failures(), testing::IsEmpty());
    EXPECT_THAT(slider.failures(), testing::IsEmpty());
  }
}

TEST(Servo, IsStoppedByALimitAndNeedsAStiffness) {
  const std::string scene = jointed_bar(
      1, 0.5, 1, 0,
      R"("type": "hinge", "stiffness": 50, "damping": 4, "target": 80, "limits": [-30, 30])");
  for (const std::string& method : row_method_settings())
    EXPECT_NEAR(ProbedRun(scene, tamed(method), 300).last("joint_angle0"), 30, 1.5) << method;
  EXPECT_THAT(refusal_of(scene, "objects.1.stiffness=null"),
              HasSubstr("objects.1.target: nothing pulls"));
}

}  // namespace
}  // namespace sweeplab
