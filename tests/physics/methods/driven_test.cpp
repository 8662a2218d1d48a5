#include "physics/methods/registry.hpp"
#include "support/support.hpp"
#include "support/weaknesses.hpp"

namespace sweeplab {
namespace {

/// Loads, kinematic bodies and polylines, under every method.
class EveryMethodWithShapes : public testing::TestWithParam<std::string> {
 protected:
  static Lane lane_with(const std::string& objects, const std::string& more = "",
                        const std::string& cure = budget()) {
    // As published, FFD's friction acts against the world, and not against what a body lies on.
    return lane_of(
        fmt::format(R"({{"solver": {{"friction_model": "coulomb"}}, "objects": [{}]}})", objects),
        fmt::format("solver.method={} {} {}", GetParam(), cure, more));
  }
  static bool has(Weakness weakness) { return has_weakness(GetParam(), weakness); }
  /// The manual's cure. `SettlesOnTheForcesUnderABox` shows what happens without it.
  static std::string budget() {
    return has(Weakness::overshoots) ? "solver.omega=0.4 solver.sweeps=40" : "";
  }
};

TEST_P(EveryMethodWithShapes, AcceleratesABodyByItsForceAndTorque) {
  const State after =
      state_at(lane_with(R"({"type": "box", "mass": 2, "force": [6, 20], "torque": 0.1},
      {"type": "disc", "position": [0, 5], "force": [0, 10], "torque": -0.25})",
                         "solver.tolerance=1e-9"),
               60);
  EXPECT_LT(length(after.bodies[0].velocity.linear - Vec2{3, 0}), 1e-6);
  EXPECT_NEAR(after.bodies[0].velocity.angular, 0.1 / (2.0 / 6), 1e-3);
  // A regular polygon of n sides has (2 + cos(2π / n)) / 3 of its circle's inertia.
  const bool polygon = has(Weakness::has_polygons_for_discs);
  EXPECT_NEAR(after.bodies[1].velocity.angular, polygon ? -6 / (2 + std::cos(pi / 16)) : -2, 1e-6);
}

TEST_P(EveryMethodWithShapes, KeepsAKinematicBodyOnCourseAndLetsItPushAndCarry) {
  const Lane lane = lane_with(R"({"type": "ground", "friction": 0},
      {"type": "box", "kinematic": true, "position": [0, 0.3], "velocity": [1, 0], "friction": 0},
      {"type": "disc", "position": [1.2, 0.5], "mass": 5, "friction": 0},
      {"type": "box", "kinematic": true, "size": [4, 0.2], "position": [0, 3], "velocity": [0.5, 0.25]},
      {"type": "disc", "kinematic": true, "position": [9, 0.2], "spin": 200},
      {"type": "box", "size": [0.5, 0.25], "position": [0, 3.225]})");
  int troubles = 0;
  State end;
  run_frames(
      lane, 120, 120, [&](const State& state, const Metrics&, const FrameReport&) { end = state; },
      [&](const Trouble&) { ++troubles; });
  EXPECT_LT(length(end.bodies[1].position - Vec2{2, 0.3}), 1e-6);
  EXPECT_LT(length(end.bodies[3].position - Vec2{1, 3.5}), 1e-6);
  EXPECT_NEAR(to_degrees(end.bodies[4].angle), 400, 1e-6);
  EXPECT_GT(end.bodies[2].position.x, 2.98);
  EXPECT_LT(length(end.bodies[5].velocity.linear - Vec2{0.5, 0.25}), 0.02);
  EXPECT_EQ(troubles, 0);
}

TEST_P(EveryMethodWithShapes, DrivesASmallDiscBeforeAFastThinPlate) {
  const Lane lane = lane_with(
      R"({"type": "box", "size": [0.05, 2], "position": [-1.1, 0], "kinematic": true, "velocity": [30, 0]},
      {"type": "disc", "radius": 0.05})",
      "gravity=0");
  std::vector<TroubleKind> troubles;
  run_frames(
      lane, 10, 1,
      [](const State& state, const Metrics& metrics, const FrameReport&) {
        EXPECT_NEAR(state.bodies[0].position.x, -1.1 + 0.5 * metrics.frame, 1e-6);
        EXPECT_GT(state.bodies[1].position.x, state.bodies[0].position.x);
      },
      [&](const Trouble& trouble) { troubles.push_back(trouble.kind); });
  if (has(Weakness::looks_no_step_ahead))
    EXPECT_THAT(troubles, ElementsAre(TroubleKind::sinks));
  else
    EXPECT_THAT(troubles, ElementsAre());
}

TEST_P(EveryMethodWithShapes, TurnsADiscByAKinematicOneThatSpins) {
  const State end = state_at(
      lane_with(
          R"({"type": "disc", "kinematic": true, "radius": 10, "position": [0, -10], "spin": -3},
      {"type": "disc", "radius": 0.2, "position": [0, 0.2]})"),
      20);
  const Twist& rider = end.bodies[1].velocity;
  EXPECT_NEAR(rider.linear.x + 0.2 * rider.angular, to_radians(30), 0.03);
}

TEST_P(EveryMethodWithShapes, BouncesABallOffAKinematicBat) {
  const auto speed_with = [](double restitution) {
    const Lane lane = lane_with(R"({"type": "box", "kinematic": true, "velocity": [3, 0]},
        {"type": "disc", "position": [1.52, 0]})",
                                fmt::format("gravity=0 objects.1.restitution={}", restitution));
    return state_at(lane, 30).bodies[1].velocity.linear.x;
  };
  if (has(Weakness::never_bounces))
    EXPECT_NEAR(speed_with(0.5), speed_with(0), 1e-9);
  else
    EXPECT_NEAR(speed_with(0.5), 4.5, 0.1);
}

TEST_P(EveryMethodWithShapes, LetsGoOfADiscThatIsLifted) {
  const State end = state_at(
      lane_with(R"({"type": "ground"}, {"type": "disc", "position": [0, 0.5], "force": [0, 12]})"),
      60);
  EXPECT_NEAR(end.bodies[1].velocity.linear.y, has(Weakness::pulls) ? 0 : 2, 0.2);
}

TEST_P(EveryMethodWithShapes, RestsBodiesOnEitherSideOfAPolyline) {
  for (const char* points :
       {"[[-3, 2], [-1, 0], [0, 0], [1, 0], [3, 2]]", "[[3, 2], [1, 0], [-1, 0], [-3, 2]]"}) {
    const Lane lane = lane_with(fmt::format(R"({{"type": "polyline", "points": {}}},
        {{"type": "disc", "radius": 0.2, "position": [0.5, 0.5]}}, {{"type": "box", "size": [0.4, 0.4], "position": [-0.3, 0.4]}},
        {{"type": "disc", "radius": 0.2, "position": [0, -0.5], "force": [0, 20]}})",
                                            points));
    const State end = state_at(lane, 120);
    EXPECT_LT(length(end.bodies[1].position - Vec2{0.5, 0.2}), 0.01) << points;
    EXPECT_NEAR(end.bodies[2].position.y, 0.2, 0.01) << points;
    EXPECT_NEAR(state_at(lane, 60).bodies[3].position.y, -0.2, 0.01) << points;
    // The box and the lower disc come at each other, so they have a contact across the line. If
    // that pulls, it draws the disc along.
    EXPECT_EQ(length(end.bodies[3].position - Vec2{0, -0.2}) > 0.01, has(Weakness::pulls))
        << points;
  }
}

TEST_P(EveryMethodWithShapes, TripsNothingAtTheJointsOfAPolyline) {
  std::vector<std::string> points;
  for (int i = -2; i <= 24; ++i)
    points.push_back(fmt::format("[{}, {}]", 0.5 * i, 0.002 * std::sin(1.3 * i)));
  Random random(3);
  for (int trial = 0; trial < 6; ++trial) {
    const double speed = random.uniform(1, 6);
    const State end = state_at(
        lane_with(fmt::format(
            R"({{"type": "polyline", "friction": 0, "points": [{}]}},
        {{"type": {}, "position": [0, 0.203], "velocity": [{}, 0]}})",
            joined(points, ", "),
            trial % 2 == 0 ? R"("box", "size": [0.4, 0.4])" : R"("disc", "radius": 0.2)", speed)),
        90);
    EXPECT_NEAR(end.bodies[1].velocity.linear.x, speed, 0.05 * speed) << trial;
    EXPECT_NEAR(end.bodies[1].position.y, 0.2, 0.02) << trial;
  }
}

TEST_P(EveryMethodWithShapes, HoldsParticlesOnAPolyline) {
  int ran = 0;
  for (const char* soft :
       {R"({"type": "lattice", "cells": [2, 1], "size": [1, 0.3], "position": [0.7, 0.6]})",
        R"({"type": "chain", "hook": [0, 0.6], "links": 8})"}) {
    const std::string objects =
        fmt::format(R"({{"type": "polyline", "points": [[-3, 1], [0.5, 0], [3, 0.3]]}}, {})", soft);
    const Lane by_default = lane_of(fmt::format(R"({{"objects": [{}]}})", objects));
    if (!method_named(GetParam()).why_not(by_default.world()).empty()) continue;
    ++ran;
    const State end = state_at(lane_with(objects), 180);
    for (const BodyState& body : std::span(end.bodies).subspan(1)) EXPECT_GT(body.position.y, 0);
  }
  EXPECT_EQ(ran == 0, has(Weakness::has_no_particles));
}

constexpr const char* pushed_box = R"({"type": "ground"},
    {"type": "box", "size": [2, 0.5], "position": [0, 0.25], "mass": 2, "force": [3, 0]})";

TEST_P(EveryMethodWithShapes, SettlesOnTheForcesUnderABox) {
  double stray = 0;
  run_frames(lane_with(pushed_box, R"(probes=["contact0"])", ""), 180, 1,
             [&](const State&, const Metrics& metrics, const FrameReport&) {
               if (metrics.frame > 120)
                 stray = std::max(stray, std::abs(metrics.probes[0].value() - 20));
             });
  if (has(Weakness::overshoots) || has(Weakness::jitters))
    EXPECT_GT(stray, 2);
  else
    EXPECT_LT(stray, 0.1);
}

TEST_P(EveryMethodWithShapes, MeasuresTheForcesOnABoxThatIsPushedButDoesNotSlide) {
  const Lane lane = lane_with(pushed_box, R"(probes=["contact0","friction0","fx0","fy0"])");
  Numbers means(4);
  run_frames(lane, 180, 1, [&](const State&, const Metrics& metrics, const FrameReport&) {
    for (int i = 0; i < 4 && metrics.frame > 120; ++i) means[i] += *metrics.probes[i] / 60;
  });
  // A probe sees only one of a frame's steps.
  EXPECT_THAT(means, near_each({20, 3, -3, 20}, has(Weakness::jitters) ? 0.4 : 0.1));
}

INSTANTIATE_TEST_SUITE_P(Registered, EveryMethodWithShapes, testing::ValuesIn(method_names()),
                         test_name);

TEST(Kinematic, AndLoadsAndPolylinesAreRefusedWhereTheyMeanNothing) {
  const auto refusal = [](const char* object) {
    return refusal_of(fmt::format(R"({{"objects": [{}]}})", object));
  };
  EXPECT_THAT(refusal(R"({"type": "box", "static": true, "kinematic": true})"),
              HasSubstr("keep only one"));
  EXPECT_THAT(refusal(R"({"type": "box", "kinematic": true, "torque": 1})"),
              HasSubstr("remove its force and torque"));
  EXPECT_THAT(refusal(R"({"type": "polyline", "points": [[1, 1], [1, 1]]})"),
              HasSubstr("give two different points"));
  EXPECT_THAT(refusal(R"({"type": "polyline", "points": [[0, 0], [2, 0], [1, 0]]})"),
              HasSubstr("points.2: the line turns straight back"));
}

TEST(Kinematic, ABodyOnAHingeIsCarriedAlong) {
  for (const char* method :
       {"pgs", "direct", "tgs", "soft-step", "xpbd", "avbd", "position-newton"}) {
    const Outcomes run = run_for(
        lane_of(
            R"({"objects": [{"type": "disc", "name": "wheel", "kinematic": true, "velocity": [1, 0], "spin": 45},
        {"type": "box", "name": "bar", "size": [0.1, 1], "position": [0.5, -0.5]}, {"type": "hinge", "a": "wheel", "b": "bar", "at": [0.5, 0]}]})",
            fmt::format("solver.method={}", method)),
        120);
    EXPECT_LT(length(run.state.to_world(1, {0, 0.5}) - Vec2{2, 0.5}), 0.01) << method;
  }
}

}  // namespace
}  // namespace sweeplab
