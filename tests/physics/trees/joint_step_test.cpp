#include "physics/methods/meter.hpp"
#include "physics/methods/registry.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "physics/world/measures.hpp"
#include "support/mechanisms.hpp"

namespace sweeplab {
namespace {

std::string level_chain(int links, double length, const std::string& more = "") {
  return in_joints(fmt::format(
      R"({{"type": "chain", "links": {}, "link_length": {}, "angle": 0{}}})", links, length, more));
}

Numbers end_of(const State& state) {
  return {state.bodies.back().position.x, state.bodies.back().position.y};
}

/// In the last step before a frame.
Numbers tensions_at(const Lane& lane, int frame) {
  Numbers tensions;
  const std::vector<Push> pushes =
      record_step({std::make_shared<const Lane>(lane), state_at(lane, frame - 1), frame - 1,
                   lane.substeps() - 1})
          ->pushes();
  for (int k = 0; k < count(pushes); k += 2) tensions.push_back(length(pushes[k].force));
  return tensions;
}

/// A pendulum's angle from straight down after a second, by the kick and the move of a step of
/// 1/240 s.
double kicked_pendulum(double angle, double frequency_squared) {
  double spin = 0;
  for (int step = 0; step < 240; ++step) {
    spin -= frequency_squared * std::sin(angle) / 240;
    angle += spin / 240;
  }
  return angle;
}

// Each test has the figures of a separate program that takes the same step. With many substeps it
// must come near those of MuJoCo, or of a closed form. That program also scaled its speeds down on
// an upswing, so there it is good to only three digits.
TEST(JointStep, SwingsFourLinksAsTheReferencesDo) {
  const auto after = [](const char* assignments) {
    return end_of(state_at(lane_of(level_chain(4, 1), assignments), 30));
  };
  EXPECT_THAT(after(""), near_each({3.560412, -1.260350}, 1e-6));
  EXPECT_THAT(after("solver.substeps=1"), near_each({3.543506, -1.291589}, 1e-6));
  EXPECT_THAT(after("solver.substeps=16"), near_each({3.564592, -1.252540}, 1e-6));
  EXPECT_THAT(after("solver.substeps=1000"), near_each({3.565981, -1.249937}, 5e-5));
  EXPECT_THAT(tensions_at(lane_of(level_chain(4, 1)), 30),
              near_each({41.22478, 33.48771, 21.50776, 10.73233}, 1e-4));
  EXPECT_THAT(tensions_at(lane_of(level_chain(4, 1), "solver.substeps=1000"), 30),
              near_each({41.58600, 33.85484, 21.74306, 10.84861}, 3e-3));
}

TEST(JointStep, GivesAPendulumThreeTimesItsWeightAtTheBottom) {
  const Lane lane = lane_of(level_chain(1, 1), R"(solver.substeps=500 probes=["tension0"])");
  double largest = 0;
  run_frames(lane, 120, 1, [&](const State&, const Metrics& metrics, const FrameReport&) {
    if (const std::optional<double> tension = metrics.probes[0])
      largest = std::max(largest, *tension);
  });
  EXPECT_NEAR(largest, 30, 0.02);
  EXPECT_THAT(q_after(lane, 120), near_each({-0.5890192}, 1e-4));
  EXPECT_NEAR(length(state_at(lane, 120).bodies.back().velocity.linear), 3.333304, 3e-4);
}

TEST(JointStep, SwingsABarOnACart) {
  const std::string scene = in_joints(listed(
      {R"({"type": "box", "name": "cart", "size": [0.2, 0.2], "position": [0, 0], "mass": 2})",
       bar("bar", {}), R"({"type": "prismatic", "b": "cart", "axis": [1, 0]})",
       hinge("cart", "bar", {})}));
  EXPECT_THAT(q_after(lane_of(scene), 30), near_each({0.2115637, -1.843547}, 1e-3));
  EXPECT_THAT(q_after(lane_of(scene, "solver.substeps=1000"), 30),
              near_each({0.2095431, -1.830980}, 1e-4));
}

TEST(JointStep, KeepsTheEnergyAndBothMomentaOfTwoFloatingBars) {
  const Lane lane =
      lane_of(in_joints(listed({bar("a", {}, 0, {0, 0.5}), bar("b", {1, 0}, 0, {0, 0.5}, 2),
                                hinge("a", "b", {1, 0})}),
                        R"(, "gravity": 0)"));
  EXPECT_THAT(q_after(lane, 60), near_each({0.3182384, 0.6129868, 0.5867468, 1.089947}, 1e-6));
  const State state = state_at(lane, 60);
  double moment = 0;
  for (int i = 0; i < 2; ++i)
    moment += cross(state.bodies[i].position, state.bodies[i].velocity.linear) +
              lane.world().bodies[i].inertia * state.bodies[i].velocity.angular;
  EXPECT_THAT(
      (Numbers{kinetic_energy(state), linear_momentum(state).x, linear_momentum(state).y, moment}),
      near_each({1.418333, 0, 2, 2.668333}, 1e-6));
}

TEST(JointStep, ABrakeThatIsTooWeakSlips) {
  const Record record = solve_of(lane_of(in_joints(
      listed({bar("a", {}), hinge("", "a", {}, R"(, "motor_speed": 0, "motor_limit": 3)")}))));
  EXPECT_NEAR(record.after.bodies[0].velocity.angular / record.setup->settings.h, -5.985037, 1e-6);
  Twist in_hinge;
  for (const Push& push : record.pushes())
    if (push.body == 0) in_hinge += {in_plane(push.force), push.couple.z};
  EXPECT_THAT((Numbers{in_hinge.linear.x, in_hinge.linear.y, in_hinge.angular}),
              near_each({0, 7.007481, 3}, 1e-6));
}

TEST(JointStep, ALimitStopsABarAndHoldsItsTorque) {
  const Lane lane =
      lane_of(in_joints(listed({bar("a", {}), hinge("", "a", {}, R"(, "limits": [-30, 30])")})));
  EXPECT_THAT(solve_of(lane, 120).solves[0].final_c, near_each({4.330127, 0}, 1e-6));
  for (const int frame : {20, 30, 120})
    EXPECT_THAT(q_after(lane, frame), near_each({-pi / 6}, 1e-9));
}

TEST(JointStep, AStrongBrakeDoesNotCreep) {
  const std::string scene =
      in_joints(listed({bar("a", {}), bar("b", {1, 0}), hinge("", "a", {}, R"(, "motor_speed": 0)"),
                        hinge("a", "b", {1, 0})}));
  const Lane lane = lane_of(scene);
  const Numbers q = q_after(lane, 60);
  EXPECT_NEAR(q[0], 0, 1e-6);
  EXPECT_NEAR(q[1], -3.119825, 1e-2);
  EXPECT_NEAR(q[1], kicked_pendulum(pi / 2, 5 / (0.25 + 1.01 / 12)) - pi / 2, 1e-4);
  EXPECT_THAT(solve_of(lane, 60).solves[0].final_c, near_each({7.524843}, 1e-2));
  EXPECT_NEAR(q_after(lane, 600)[0], 0, 1e-3);
  EXPECT_NEAR(q_after(lane_of(scene, "solver.substeps=1000"), 60)[1], -3.128792, 1e-4);
}

TEST(JointStep, AParallelogramIsAPendulumThoughItsCutDrifts) {
  const double angle = std::atan2(-0.8, 0.6);
  const std::string scene = in_joints(listed(
      {bar("left", {}, angle),
       R"({"type": "box", "name": "middle", "size": [2, 0.1], "position": [1.6, -0.8]})",
       bar("right", {2, 0}, angle), hinge("", "left", {}), hinge("left", "middle", {0.6, -0.8}),
       hinge("middle", "right", {2.6, -0.8}), hinge("", "right", {2, 0})}));
  const Lane lane = lane_of(scene);
  EXPECT_EQ(solve_of(lane).solves[0].problem.size(), 2);
  EXPECT_NEAR(q_after(lane, 60)[0], -1.266644, 1e-2);
  EXPECT_NEAR(q_after(lane, 60)[0],
              kicked_pendulum(angle + pi / 2, 20 / (1.5 + 2.02 / 12)) - angle - pi / 2, 1e-4);
  EXPECT_THAT(run_for(lane, 60).last.pin_gap, testing::Optional(DoubleNear(4.8e-6, 0.2e-6)));
  EXPECT_NEAR(q_after(lane_of(scene, "solver.substeps=400"), 60)[0], -1.270146, 1e-4);
}

/// The largest change of energy, as a share of what is lost by coming to hang at rest.
double energy_error_of(const Lane& lane, int frames) {
  double at_stake = 0;
  for (int i = 0; i < count(lane.start.bodies); ++i)
    at_stake += 10 * lane.world().bodies[i].mass * lane.start.bodies[i].position.x;
  double largest = 0;
  run_frames(lane, frames, 1, [&](const State&, const Metrics& metrics, const FrameReport&) {
    largest = worst(largest, std::abs(metrics.kinetic + metrics.gravitational));
    EXPECT_THAT(metrics.stretch, testing::Optional(DoubleNear(0, 1e-12)));
  });
  return largest / at_stake;
}

TEST(JointStep, LongChainsNeitherStretchNorLoseTheirEnergy) {
  EXPECT_LT(energy_error_of(lane_of(level_chain(40, 0.25, R"(, "end_mass": 100)")), 600), 0.03);
  EXPECT_LT(energy_error_of(lane_of(level_chain(20, 0.25)), 600), 0.03);
}

TEST(JointStep, TakesFewPassesWhenQuietAndManyInAWhip) {
  Numbers passes;
  run_frames(lane_of(level_chain(20, 0.25)), 600, 1,
             [&](const State&, const Metrics& metrics, const FrameReport&) {
               if (metrics.passes) passes.push_back(*metrics.passes);
             });
  EXPECT_EQ(passes[1], 16);
  EXPECT_GT(max_abs(passes), 4 * 16);
}

double distance_between(const State& one, const State& other) {
  double largest = 0;
  for (int i = 0; i < count(one.bodies); ++i)
    largest = worst(largest, fastest_point(move_between(one.bodies[i], other.bodies[i]), 1));
  return largest;
}

TEST(JointStep, AndBodyCoordinatesComeToOneMotionAsTheStepShrinks) {
  for (int seed = 1; seed <= from_environment("SWEEPLAB_TREES", 20); ++seed) {
    const auto apart = [&](int substeps) {
      const std::string steps = fmt::format("solver.substeps={}", substeps);
      return distance_between(
          state_at(lane_of(random_tree(seed), steps), 20),
          state_at(lane_of(random_tree(seed), steps + " solver.coordinates=bodies"), 20));
    };
    const double fine = apart(64);
    EXPECT_LT(fine, 0.35 * apart(16)) << seed;
    EXPECT_LT(fine, 5e-3) << seed;
  }
}

TEST(JointStep, ProbesReadTheForcesThatBodyCoordinatesFind) {
  for (int seed = 1; seed <= 12; ++seed) {
    const auto forces = [&](const char* coordinates, int frame) {
      const Record record =
          solve_of(lane_of(random_tree(seed),
                           fmt::format("solver.substeps=200 solver.coordinates={}", coordinates)),
                   frame);
      std::map<std::tuple<Push::Kind, int, int>, Twist> by_tie;
      for (const Push& push : record.pushes())
        by_tie[{push.kind, push.tie, push.body}] += {in_plane(push.force), push.couple.z};
      return by_tie;
    };
    // In the first step, the joints put right the velocities that break them.
    for (const int frame : {0, 5}) {
      auto expected = forces("bodies", frame);
      for (const auto& [key, force] : forces("joints", frame))
        EXPECT_LT(fastest_point(force - expected[key], 1), 0.1 + 0.005 * fastest_point(force, 1))
            << seed << " " << frame;
    }
  }
}

class InJoints : public testing::TestWithParam<std::string> {};

// A bar lies on the ground, and a brake holds up another that is hinged to it.
TEST_P(InJoints, EveryRowSolverHoldsAMechanismAndTheOthersSayWhyNot) {
  const std::string scene = in_joints(listed(
      {R"({"type": "ground"})",
       R"({"type": "box", "name": "foot", "size": [2, 0.2], "position": [0, 0.1], "mass": 2})",
       bar("arm", {0, 0.2}, pi / 3),
       hinge("foot", "arm", {0, 0.2}, R"(, "motor_speed": 0, "motor_limit": 5)")}));
  const Method& method = method_named(GetParam());
  const std::string choice = "solver.method=" + GetParam();
  if (row_solver_of(method) == nullptr) {
    EXPECT_THAT(refusal_of(scene, choice),
                HasSubstr(method.why_not(lane_of(scene).world()).empty()
                              ? "cannot work in joint coordinates, because it"
                              : "cannot run"));
    return;
  }
  const Lane lane = lane_of(scene, choice + (method.goes_by_rows() ? " solver.sweeps=200" : "") +
                                       (GetParam() == "jacobi" ? " solver.omega=0.3" : ""));
  const Record record = solve_of(lane, 60);
  Vec2 from_ground;
  for (const Push& push : record.pushes())
    if (push.by == 0) from_ground += in_plane(push.force);
  EXPECT_NEAR(from_ground.y, 30, 0.05);
  EXPECT_NEAR(record.before.bodies[2].angle, pi / 3, 1e-3);
  EXPECT_LT(widest_pin_gap(record.before), 1e-14);
}

INSTANTIATE_TEST_SUITE_P(Methods, InJoints, testing::ValuesIn(method_names()), test_name);

TEST(JointStep, RefusesTheOptionsThatMoveOneBodyAtATime) {
  EXPECT_THAT(refusal_of(level_chain(2, 1), "solver.correction=ngs"), HasSubstr("set it to split"));
  EXPECT_THAT(refusal_of(level_chain(2, 1), "solver.geometric_stiffness=true"),
              HasSubstr("set it to false"));
}

TEST(JointStep, IsTheDefaultEvenIfAnotherMethodWouldIgnoreFewerKeys) {
  EXPECT_EQ(
      lane_of(level_chain(2, 1), "solver.method=null solver.joint_hertz=100 solver.joint_damping=3")
          .method->name,
      "pgs");
}

TEST(JointStep, IsNeverAdvisedToUseAMethodThatWouldRefuseIt) {
  for (const char* choice : {"solver.method=pgs", "solver.method=direct"}) {
    const Lane lane = lane_of("cut-loop", choice);
    for (const TroubleKind kind : {TroubleKind::gains_energy, TroubleKind::opens,
                                   TroubleKind::overruns, TroubleKind::loses_energy})
      EXPECT_THAT(lane.method->advise(lane, kind).value(),
                  testing::AllOf(HasSubstr("substeps to 16"), Not(HasSubstr("position-newton"))));
  }
  const Lane jacobi = lane_of("cut-loop", "solver.method=jacobi");
  EXPECT_THAT(jacobi.method->advise(jacobi, TroubleKind::gains_energy).value(), HasSubstr("omega"));
}

TEST(JointStep, SplitImpulsesLiftATreeOutOfTheGroundWithoutSpeed) {
  const Lane lane = lane_of(in_joints(listed({R"({"type": "ground"})", bar("a", {0, 0.02}),
                                              bar("b", {1, 0.02}), hinge("a", "b", {1, 0.02})}),
                                      R"(, "gravity": 0)"),
                            "solver.correction=split");
  const Outcomes run = run_for(lane, 30);
  EXPECT_LT(run.last.overlap.value(), 1e-6);
  EXPECT_LT(run.last.kinetic, 1e-12);
}

TEST(JointStep, APendulumBouncesOffAWallByEachRule) {
  for (const char* model : {"limited", "newton", "poisson"}) {
    const Lane lane = lane_of(
        in_joints(
            R"({"type": "disc", "name": "bob", "radius": 0.1, "position": [0, -1], "velocity": [2, 0], "spin": 114.59155902616465, "restitution": 0.5, "friction": 0},
        {"type": "hinge", "b": "bob", "at": [0, 0]}, {"type": "box", "size": [1, 1], "position": [0.6, -1], "static": true})",
            R"(, "gravity": 0)"),
        fmt::format("solver.restitution_model={}", model));
    EXPECT_NEAR(state_at(lane, 1).bodies[0].velocity.angular, -1, 1e-6) << model;
  }
}

TEST(JointStep, ATreeThatLosesItsBaseFallsFreely) {
  const Lane lane = lane_of(in_joints(listed(
      {R"({"type": "box", "name": "post", "size": [0.2, 0.2], "position": [0, 0], "static": true, "remove_at": 0.5})",
       bar("a", {}), bar("b", {1, 0}), hinge("post", "a", {}), hinge("a", "b", {1, 0})})));
  const Vec3 gained = linear_momentum(state_at(lane, 100)) - linear_momentum(state_at(lane, 40));
  EXPECT_THAT((Numbers{gained.x, gained.y}), near_each({0, -20}, 1e-3));
  EXPECT_EQ(q_after(lane, 100).size(), 4);
}

TEST(JointStep, ATieToAKinematicShapeKeepsItsRows) {
  const Lane lane = lane_of(in_joints(
      listed(
          {R"({"type": "box", "name": "tug", "size": [0.2, 0.2], "position": [0, 0], "kinematic": true, "velocity": [1, 0]})",
           bar("a", {}), bar("b", {1, 0}), hinge("tug", "a", {}), hinge("a", "b", {1, 0})}),
      R"(, "gravity": 0)"));
  EXPECT_EQ(solve_of(lane).solves[0].problem.size(), 2);
  EXPECT_THAT(end_of(state_at(lane, 60)), near_each({2.5, 0}, 1e-9));
}

TEST(JointStep, LeavesOutARowThatNoJointCanMove) {
  const std::string taut = in_joints(
      R"({"type": "ground", "position": [0, -2]}, {"type": "chain", "links": 2, "link_length": 1, "angle": -90})");
  EXPECT_EQ(solve_of(lane_of(taut)).solves[0].problem.size(), 0);
  EXPECT_THAT(end_of(state_at(lane_of(taut), 60)), near_each({0, -2}));
}

TEST(JointStep, TheRagdollAndTheCarRunForThirtySeconds) {
  for (const char* scene : {"ragdoll", "car"})
    for (const char* method : {"pgs", "direct"}) {
      const Lane lane =
          lane_of(scene, fmt::format("solver.method={} solver.coordinates=joints", method));
      const Outcomes run = run_for(lane, static_cast<int>(std::lround(30 / lane.dt)));
      EXPECT_LT(run.worst.pin_gap.value(), 1e-12) << scene << " " << method;
      EXPECT_LT(run.worst.overlap.value(), 0.01) << scene << " " << method;
      if (lane.world().joints.size() == 5)
        EXPECT_LT(run.last.kinetic, 1e-3) << method;
      else
        EXPECT_GT(run.state.bodies[6].position.x, 10) << method;
    }
}

}  // namespace
}  // namespace sweeplab
