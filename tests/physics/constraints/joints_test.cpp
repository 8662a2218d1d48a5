#include "lab/session/session.hpp"
#include "physics/constraints/rows.hpp"
#include "physics/methods/registry.hpp"
#include "physics/world/measures.hpp"
#include "support/support.hpp"
#include "support/weaknesses.hpp"

namespace sweeplab {
namespace {

/// A bar of 1 × 0.1 m and 1 kg, joined to the world at the middle of one end.
Lane bar_on(const std::string& joint, const std::string& method = "direct", double degrees = 0) {
  const Vec2 centre = 0.5 * direction(to_radians(degrees));
  return lane_of(
      fmt::format(
          R"({{"objects": [{{"type": "box", "name": "bar", "size": [1, 0.1], "position": [{}, {}], "angle": {}}},
      {{"b": "bar", "at": [0, 0], {}}}]}})",
          centre.x, centre.y, degrees, joint),
      "solver.method=" + method);
}

std::vector<std::string> methods_with_rows() {
  std::vector<std::string> names;
  for (const auto& method : all_methods())
    if (with_rows(*method) != nullptr) names.push_back(method->name);
  return names;
}

TEST(Joints, EachRowIsTheRateOfItsPositionError) {
  Random random(11);
  const auto twist = [&] {
    return Twist{{random.uniform(-1, 1), random.uniform(-1, 1)}, random.uniform(-4, 4)};
  };
  for (
      const char* tie :
      {R"("type": "hinge", "limits": [-20, 50], "motor_speed": 3, "at": [1, 0.2])",
       R"("type": "prismatic", "axis": [2, 1], "limits": [-1, 2], "motor_limit": 3, "at": [1, 0.2])",
       R"("type": "weld", "at": [1, 0.2])",
       R"("type": "link", "slack": true, "anchor_a": [0.3, 0.1], "anchor_b": [0, 0.4])"})
    for (int trial = 0; trial < 20; ++trial) {
      State state =
          lane_of(fmt::format(R"({{"objects": [{{"type": "box", "name": "a", "angle": 10}},
          {{"type": "disc", "name": "b", "position": [3, 1], "angle": 70}}, {{"a": "a", "b": "b", {}}}]}})",
                              tie))
              .start;
      for (BodyState& body : state.bodies) shift(body, twist());
      const std::vector<Twist> way{twist(), twist()};
      const auto moved = [&](double by) {
        State result = state;
        for (const int body : {0, 1}) shift(result.bodies[body], by * way[body]);
        return result;
      };
      for_each_tie(state, [&](const Constraint& constraint, const Ends& ends, const Source&) {
        for (int row = 0; row < constraint.row_count(); ++row)
          EXPECT_NEAR((constraint.position_error({moved(1e-6), 0, 1}, row) -
                       constraint.position_error({moved(-1e-6), 0, 1}, row)) /
                          2e-6,
                      constraint.row(ends, row).times(way), 1e-7)
              << tie << ", row " << row;
      });
    }
}

TEST(Joints, AHingedBarHasThePendulumsPeriodUnderEveryMethod) {
  for (const std::string& method : methods_with_rows()) {
    std::vector<double> crossings;
    double last = 1;
    run_frames(bar_on(R"("type": "hinge", "limits": [-90, 90])", method, -85), 240, 1,
               [&](const State& state, const Metrics& metrics, const FrameReport&) {
                 const double angle = state.bodies[0].angle + pi / 2;
                 if (last > 0 && angle <= 0)
                   crossings.push_back(metrics.time + angle / (last - angle) / 60);
                 last = angle;
               });
    ASSERT_GE(crossings.size(), 2) << method;
    EXPECT_NEAR(crossings[1] - crossings[0], 1.62511, 0.002 * 1.62511) << method;
  }
}

TEST(Joints, HoldABarWithTheTorquesOfStatics) {
  for (const char* method : {"direct", "newton", "convex-newton"}) {
    const double tolerance = method == std::string("convex-newton") ? 1e-3 : 1e-6;
    EXPECT_THAT(solve_of(bar_on(R"("type": "hinge", "motor_speed": 0)", method)).solves[0].final_c,
                near_each({5, 0, 10}, tolerance));
    EXPECT_THAT(solve_of(bar_on(R"("type": "weld")", method)).solves[0].final_c,
                near_each({5, 0, 10}, tolerance));
    const Record weak = solve_of(bar_on(R"("type": "hinge", "motor_limit": 3)", method));
    EXPECT_THAT(weak.solves[0].final_c, near_each({3, 0, 7.007481}, tolerance));
    EXPECT_THAT(weak.solves[0].reference.c, near_each({3, 0, 7.007481}, 1e-6));
    EXPECT_NEAR(60 * weak.after.bodies[0].velocity.angular, -5.985037, tolerance);
    EXPECT_NEAR(solve_of(bar_on(R"("type": "hinge", "limits": [-30, 30])", method), 300)
                    .solves[0]
                    .final_c[0],
                4.330127, tolerance);
  }
  EXPECT_EQ(solve_of(bar_on(R"("type": "hinge", "limits": [0, 30], "motor_limit": 9)"))
                .solves[0]
                .reference.status,
            Status::multiple);
}

constexpr const char* driven_wheel = R"({"objects": [{"type": "disc", "name": "wheel"},
    {"type": "hinge", "b": "wheel", "motor_speed": 572.9577951308232, "motor_limit": 0.5}]})";

TEST(Joints, AMotorSpinsAWheelUpAtItsLimit) {
  for (const std::string& method : methods_with_rows()) {
    const Lane lane = lane_of(driven_wheel, "solver.method=" + method);
    const bool drags = has_weakness(method, Weakness::drags_a_motor);
    EXPECT_NEAR(state_at(lane, 60).bodies[0].velocity.angular, drags ? 1.227 : 4,
                drags ? 1e-3 : 1e-6)
        << method;
    EXPECT_NEAR(state_at(lane, drags ? 600 : 160).bodies[0].velocity.angular, 10, 1e-3) << method;
  }
}

TEST(Joints, AMotorsSpeedChangesWithoutARestart) {
  Session session(scene_of(driven_wheel));
  session.go_to({60, 0, solve_end});
  session.settle();
  session.change_scene(scene_of(driven_wheel, "objects.1.motor_speed=0"));
  EXPECT_EQ(session.cursor().frame, 60);
  session.go_to({90, 0, solve_end});
  session.settle();
  EXPECT_NEAR(session.frame().lanes[0].state.bodies[0].velocity.angular, 2, 1e-9);
}

TEST(Joints, ABoxSlidesDownAPrismaticJointToItsLimit) {
  const char* scene = R"({"objects": [{"type": "box", "name": "b"},
      {"type": "prismatic", "b": "b", "axis": [0.8660254037844386, 0.5], "limits": [-1, 1]}]})";
  for (const std::string& method : methods_with_rows()) {
    const Lane lane = lane_of(scene, "solver.method=" + method);
    EXPECT_NEAR(length(state_at(lane, 30).bodies[0].velocity.linear), 2.5, 1e-2) << method;
    EXPECT_THAT(solve_of(lane, 300).solves[0].final_c, near_each({5, 0, 8.660254, 0}, 1e-3))
        << method;
  }
}

TEST(Joints, ARopeOnlyPullsAndASpringGives) {
  const auto hung_by = [](const char* link, const char* settings) {
    return lane_of(
        fmt::format(
            R"({{"objects": [{{"type": "disc", "name": "b", "radius": 0.1, "position": [0, -0.5]}},
        {{"type": "link", "a": [0, 0], "b": "b", {}}}]}})",
            link),
        settings);
  };
  const Lane rope = hung_by(R"("slack": true, "length": 1)", "solver.method=direct");
  Numbers tensions;
  for (const int frame : {0, 17, 18, 19, 20})
    tensions.push_back(solve_of(rope, frame).solves[0].final_c[0]);
  EXPECT_THAT(tensions, near_each({0, 0, 100, 100, 10}, 1e-8));
  for (const char* settings : {"solver.method=direct solver.spring_model=implicit-euler",
                               "solver.method=xpbd solver.substeps=1"})
    EXPECT_NEAR(
        state_at(hung_by(R"("stiffness": 100, "damping": 2)", settings), 30).bodies[0].position.y,
        -0.5984272, 1e-7);
  for (const char* settings : {"solver.method=tgs", "solver.method=soft-step", "solver.method=avbd",
                               "solver.method=position-newton"})
    EXPECT_NEAR(
        state_at(hung_by(R"("stiffness": 100, "damping": 2)", settings), 1200).bodies[0].position.y,
        -0.6, 1e-5)
        << settings;
}

TEST(Joints, JoinedShapesCollideOnlyIfAsked) {
  const char* scene =
      R"({"objects": [{"type": "box", "name": "a"}, {"type": "box", "name": "b", "position": [0.6, 0]},
      {"type": "hinge", "a": "a", "b": "b"}]})";
  EXPECT_THAT(solve_of(lane_of(scene)).contacts, testing::IsEmpty());
  EXPECT_THAT(solve_of(lane_of(scene, "objects.2.collide=true")).contacts, Not(testing::IsEmpty()));
}

TEST(Joints, BadOnesAreRefusedWithTheCure) {
  const char* scene =
      R"({"objects": [{"type": "box", "name": "arm"}, {"type": "prismatic", "b": "arm"}]})";
  EXPECT_THAT(refusal_of(scene, "objects.1.b=amr"), HasSubstr("did you mean \"arm\""));
  EXPECT_THAT(refusal_of(scene, "objects.1.limits=[3,-1]"), HasSubstr("write [-1, 3]"));
  EXPECT_THAT(refusal_of(scene, "objects.1.axis=[0,0]"), HasSubstr("no direction"));
  EXPECT_THAT(refusal_of(scene, "objects.1.a=arm"), HasSubstr("same object"));
  for (const char* method : {"solver.method=ffd", "solver.method=ipc"})
    EXPECT_THAT(refusal_of(scene, method), HasSubstr("a joint needs constraint rows"));
}

TEST(Joints, TheBuiltInMachinesHoldTogetherForHalfAMinute) {
  for (const auto& [scene, smallest_part] :
       {std::pair{"ragdoll", 0.34}, {"car", 0.3}, {"hinged-bridge", 0.52}})
    for (const char* method : {"soft-step", "xpbd", "avbd", "newton"}) {
      const Lane lane = lane_of(scene, fmt::format("solver.method={}", method));
      EXPECT_LT(run_for(lane, static_cast<int>(30 / lane.dt)).worst.pin_gap.value(),
                0.01 * smallest_part)
          << scene << " " << method;
    }
}

/// Five boxes and seven joints, so that there are loops and rows that say the same.
std::string random_mechanism(Random& random) {
  std::vector<std::string> objects;
  objects.reserve(12);
  const auto point = [&] {
    return fmt::format("[{}, {}]", random.uniform(-2, 2), random.uniform(-2, 2));
  };
  for (int i = 0; i < 5; ++i)
    objects.push_back(fmt::format(
        R"({{"type": "box", "name": "{}", "position": [{}, {}], "size": [0.6, 0.3], "mass": {}}})",
        i, i - 2, random.uniform(-2, 2), random.uniform(0.5, 4)));
  constexpr std::array kinds{R"("hinge")", R"("hinge", "limits": [-30, 40])",
                             R"("hinge", "motor_speed": 60, "motor_limit": 5)", R"("weld")",
                             R"("prismatic", "limits": [-0.5, 0.5], "axis": [1, 2])"};
  for (int i = 0; i < 7; ++i) {
    const int b = i % 5;
    const int a = random.below(b + 1) - 1;
    objects.push_back(fmt::format(R"({{"type": {}, {} "b": "{}", "at": {}}})",
                                  kinds[random.below(5)],
                                  a < 0 ? "" : fmt::format(R"("a": "{}",)", a), b, point()));
  }
  return fmt::format(R"({{"objects": [{}]}})", joined(objects, ", "));
}

TEST(Joints, RandomMechanismsStayFiniteAndConvergedSolvesAreRight) {
  Random random(2);
  for (int trial = 0; trial < from_environment("SWEEPLAB_MECHANISMS", 30); ++trial) {
    const std::string scene = random_mechanism(random);
    for (const char* name : {"pgs", "tgs", "direct", "newton", "convex-newton", "soft-step", "xpbd",
                             "avbd", "position-newton"}) {
      const Lane lane = lane_of(scene, fmt::format("solver.method={}", name));
      Driver driver(*with_rows(*lane.method));
      const bool claims = name == std::string("direct") || name == std::string("newton") ||
                          name == std::string("position-newton");
      State state = lane.start;
      for (int step = 0; step < 60; ++step) {
        const StepReport report = driver.take_step(state, lane.settings, nullptr);
        ASSERT_FALSE(has_diverged(state)) << name << " at step " << step << ": " << scene;
        if (!claims || report.warning) continue;
        if (name == std::string("position-newton"))
          ASSERT_LT(widest_pin_gap(state), 1e-6) << scene;
        else
          ASSERT_TRUE(is_complementary(driver.problem(), 1e-6))
              << name << " at step " << step << ": " << scene;
      }
    }
  }
}

}  // namespace
}  // namespace sweeplab
