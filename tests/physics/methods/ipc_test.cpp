#include "physics/methods/ipc/record.hpp"
#include "physics/world/measures.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

const std::string ground = R"({"type": "ground"})";

/// With the settings of the reference values.
Lane ipc_lane(const std::string& objects, const std::string& assignments = "") {
  return lane_of(
      R"({"gravity": 9.81, "dt": 0.01, "solver": {"method": "ipc", "d_hat": 0.01, "kappa": 1e4, "eps_v": 1e-3, "tolerance": 1e-9}, "objects": [)" +
          objects + "]}",
      assignments);
}
std::string plain_scene(const std::string& objects) {
  return R"({"solver": {"method": "ipc"}, "objects": [)" + objects + "]}";
}

State run_untangled(const Lane& lane, int frames) {
  Simulation simulation;
  State state = lane.start;
  for (int frame = 0; frame < frames; ++frame) {
    EXPECT_FALSE(simulation.advance(lane, state, frame).diverged);
    const auto untangled = is_untangled(state);
    EXPECT_TRUE(untangled) << "at frame " << frame + 1;
    if (!untangled) break;
  }
  return state;
}

TEST(IpcValues, FreeFallSpringAndOscillator) {
  EXPECT_NEAR(
      state_at(ipc_lane(R"({"type": "springs", "nodes": [[0, 0]]})"), 100).bodies[0].position.y,
      -4.95405, 1e-9);
  const std::string spring =
      R"({"type": "springs", "nodes": [[0, 0], [0, -1]], "springs": [[0, 1]], "pinned": [0]})";
  EXPECT_NEAR(state_at(ipc_lane(spring), 1000).bodies[1].position.y, -1.00981, 1e-9);
  const Outcomes oscillator =
      run_for(ipc_lane(spring, "gravity=0 objects.0.stiffness=100 objects.0.velocity=[0,1]"), 100);
  EXPECT_NEAR(*oscillator.last.energy / 0.5, 0.36971121, 1e-8);
}

TEST(IpcValues, RestingGap) {
  const std::string node = ground + R"(, {"type": "springs", "nodes": [[0, 0.02]]})";
  EXPECT_NEAR(*run_for(ipc_lane(node), 500).last.min_gap, 8.3005782e-3, 1e-10);
  EXPECT_NEAR(*run_for(ipc_lane(node, "objects.1.mass=100"), 1500).last.min_gap, 1.2443579e-3,
              1e-10);
}

TEST(IpcValues, SlidingAndCreepOnASlope) {
  const auto on_slope = [](double mu) {
    const Vec2 place = 0.0084 * direction(to_radians(60));
    return ipc_lane(fmt::format(
        R"({{"type": "ground", "angle": -30, "friction": {0}}}, {{"type": "springs", "nodes": [[{1}, {2}]], "friction": {0}}})",
        mu, place.x, place.y));
  };
  EXPECT_NEAR(acceleration_of(on_slope(0.2)), 3.2058582, 1e-7);
  EXPECT_NEAR(length(state_at(on_slope(0.8), 200).bodies[1].velocity.linear), 4.724470e-4, 1e-10);
}

TEST(IpcValues, ASpinningSquareSlowsAsImplicitEulerSays) {
  const Lane lane = ipc_lane(
      fmt::format(R"({{"type": "box", "density": 1, "spin": {}, "affine_stiffness": 1e8}})",
                  to_degrees(10)),
      "gravity=0");
  EXPECT_NEAR(state_at(lane, 100).bodies[0].velocity.angular, 5.770840, 1e-6);
}

TEST(IpcHardInputs, TouchingBodiesGetClearanceAndTheUserIsTold) {
  for (
      const char* objects :
      {R"({"type": "box", "position": [0, 0.5]})", R"({"type": "pyramid", "base": 3})",
       R"({"type": "lattice", "position": [0, 0.5]}, {"type": "disc", "position": [0, 1.5]})",
       R"({"type": "springs", "nodes": [[0, 0], [1, 0], [0.5, 1]], "springs": [[0, 1], [1, 2], [2, 0]]})"}) {
    const Lane lane = lane_of(plain_scene(ground + "," + objects));
    EXPECT_THAT(lane.notice, HasSubstr("clearance"));
    EXPECT_EQ(lane.world().bodies[1].mass, 1);
    run_untangled(lane, 30);
  }
}

TEST(IpcHardInputs, OverlapsAreRefusedByName) {
  const std::string first = R"({"type": "box", "name": "first"}, )";
  for (const char* second : {R"("position": [0.5, 0.2])", R"("position": [0.5, 0])",
                             R"("size": [0.2, 0.2])", R"("size": [3, 0.2])", R"("angle": 0)"})
    EXPECT_THAT(
        refusal_of(plain_scene(first + R"({"type": "box", "name": "second", )" + second + "}")),
        testing::AllOf(HasSubstr("\"first\""), HasSubstr("\"second\""), HasSubstr("overlap")));
  EXPECT_THAT(refusal_of(plain_scene(ground + R"(, {"type": "springs", "nodes": [[0, -0.1]]})")),
              HasSubstr("objects.0 (ground) and objects.1 (springs) overlap"));
  EXPECT_THAT(refusal_of(plain_scene(
                  R"({"type": "springs", "nodes": [[0, 0], [0, 0]], "springs": [[0, 1]]})")),
              HasSubstr("objects.0.springs.0: the spring from node 0 to node 1 has zero length"));
  EXPECT_EQ(
      refusal_of(plain_scene(R"({"type": "polygon", "points": [[0, 0], [1, 0], [0, 1], [0, 0]]})")),
      "");
}

TEST(IpcHardInputs, ATinyStepStillFalls) {
  const Lane lane = lane_of(plain_scene(R"({"type": "box", "size": [0.001, 0.001]})"), "dt=1e-4");
  EXPECT_NEAR(state_at(lane, 100).bodies[0].velocity.linear.y, -0.1, 1e-9);
}

TEST(IpcHardInputs, ThinSlabsDoNotDrift) {
  const auto slab = [](double y) {
    return fmt::format(
        R"(, {{"type": "box", "size": [1, 0.01], "position": [0, {}], "friction": 0}})", y);
  };
  const std::string three = ground + slab(0.00501) + slab(0.01502) + slab(0.02503);
  for (const auto& [objects, gravity] :
       {std::pair{ground + slab(0.006), 10}, {three, 10}, {three, 0}})
    for (const BodyState& body :
         run_untangled(lane_of(plain_scene(objects), fmt::format("gravity={}", gravity)), 100)
             .bodies)
      EXPECT_NEAR(body.position.x, 0, 1e-6);
}

TEST(IpcHardInputs, ASlabThinnerThanTheBarrierStaysStill) {
  for (const char* type : {"box", "lattice"}) {
    const Lane lane =
        lane_of(plain_scene(fmt::format(R"({{"type": "{}", "size": [1, 0.001]}})", type)),
                "gravity=0 solver.d_hat=0.01");
    EXPECT_LT(*run_for(lane, 50).worst.energy, 1e-20) << type;
  }
}

TEST(IpcHardInputs, FastAndEndOnApproachesCrossNothing) {
  const Lane end_on = lane_of(
      plain_scene(
          R"({"type": "springs", "nodes": [[-2, 0], [-1, 0]], "springs": [[0, 1]], "velocity": [10, 0]},
      {"type": "springs", "nodes": [[0, 1e-9], [1, -1e-9]], "springs": [[0, 1]], "pinned": [0, 1]})"),
      "gravity=0");
  run_untangled(end_on, 40);
  EXPECT_LT(
      run_untangled(lane_of("bullet", "dt=0.1 objects.1.velocity.0=100"), 10).bodies[1].position.x,
      0);
}

TEST(IpcHardInputs, AnImpossibleToleranceStopsAtRoundOff) {
  const Lane lane = lane_of(
      plain_scene(
          R"({"type": "springs", "nodes": [[0.3, 0.1], [1.7, 0.9]], "springs": [[0, 1]], "stiffness": 1e9, "velocity": [[-5, 3], [5, 1]]})"),
      "solver.tolerance=1e-14 dt=0.001");
  const auto solve = solve_of<ipc::IpcRecord>(lane, 1);
  EXPECT_THAT(solve.warning, HasSubstr("round-off"));
  EXPECT_LT(solve.iterations(), 50);
}

TEST(Ipc, ACappedSolveSaysSoAndCrossesNothing) {
  const Lane lane = lane_of("soft-collision", "solver.sweeps=1 objects.0.velocity=[40,0]");
  EXPECT_GT(run_for(lane, 30).warnings, 0);
  run_untangled(lane, 30);
}

TEST(Ipc, CollisionsKeepMomentum) {
  const Lane lane = lane_of("soft-collision",
                            R"(objects.1={"type":"box","position":[1,0.3],"angle":20,"mass":2})");
  const State after = run_untangled(lane, 150);
  EXPECT_GT(after.bodies.back().velocity.linear.x, 0.5);
  EXPECT_LT(length(linear_momentum(after) - linear_momentum(lane.start)) / 4.5,
            ipc::parameters_of(lane.settings).tolerance);
}

TEST(Ipc, TheMouseCannotForceACrossing) {
  const Lane lane = lane_of("bullet", "objects.1.velocity.0=0");
  Simulation simulation;
  State state = lane.start;
  for (int frame = 0; frame < 120; ++frame) {
    simulation.advance(lane, state, frame, Grab{1, {}, {1000, 0, 0}});
    ASSERT_TRUE(is_untangled(state));
  }
  EXPECT_THAT(state.bodies[1].position.x, testing::AllOf(testing::Gt(-0.3), testing::Lt(0)));
}

TEST(IpcFaults, EachSwitchFailsBesideTheProperMethod) {
  EXPECT_LT(state_at(lane_of("fault-no-ccd"), 10).bodies[1].position.x, 0);
  EXPECT_GT(state_at(lane_of("fault-no-ccd", "", 1), 10).bodies[1].position.x, 5);

  EXPECT_EQ(solve_of<ipc::IpcRecord>(lane_of("fault-no-projection")).stop, ipc::Stop::converged);
  const auto uphill = solve_of<ipc::IpcRecord>(lane_of("fault-no-projection", "", 1));
  EXPECT_EQ(uphill.stop, ipc::Stop::uphill);
  EXPECT_GT(uphill.history.back().search.slope, 0);

  EXPECT_LT(solve_of<ipc::IpcRecord>(lane_of("fault-gradient-descent")).iterations(), 10);
  const auto crawling = solve_of<ipc::IpcRecord>(lane_of("fault-gradient-descent", "", 1));
  EXPECT_EQ(crawling.stop, ipc::Stop::iteration_cap);
  EXPECT_GT(*crawling.samples.back().error, 0.3 * *crawling.samples[0].error);

  EXPECT_LT(*run_for(lane_of("fault-explicit-euler"), 600).worst.energy, 1e-6);
  EXPECT_THROW(run_for(lane_of("fault-explicit-euler", "", 1), 600), Diverged);
}

/// Six bodies of mixed kinds, thrown at each other in a corner.
std::string random_scene(Random& random) {
  const double size = std::pow(10, random.uniform(-3, 2));
  const double speed = std::pow(10, random.uniform(-1, 2));
  std::string objects = fmt::format(
      R"({{"type": "ground"}}, {{"type": "ground", "angle": -80, "position": [{}, 0]}})",
      -4 * size);
  for (int i = 0; i < 6; ++i) {
    const int row = i / 3;
    const Vec2 place = size * Vec2{1.6 * (i % 3 - 1), 0.8 + 1.6 * row};
    const Vec2 velocity =
        speed * unit(Vec2{random.uniform(-1, 1), random.uniform(-1, 0.5)} - place / size);
    const std::array kinds{
        fmt::format(R"("type": "box", "size": [{}, {}])", size, size * random.uniform(0.05, 1)),
        fmt::format(R"("type": "disc", "radius": {})", size / 2),
        fmt::format(
            R"("type": "polygon", "points": [[-{0}, -{0}], [{0}, -{0}], [{0}, {0}], [0, -{1}], [-{0}, {0}]])",
            size / 2, size / 5),
        fmt::format(R"("type": "lattice", "cells": [2, 2], "size": [{0}, {0}], "stiffness": {1})",
                    size, std::pow(10, random.uniform(2, 6))),
        fmt::format(
            R"("type": "solid", "cells": [2, 3], "size": [{0}, {0}], "young": {1}, "poisson": {2})",
            size, std::pow(10, random.uniform(2, 6)), random.uniform(0, 0.49))};
    const int kind = random.below(count(kinds));
    const double mass = std::pow(10, random.uniform(-1, 1));
    objects += fmt::format(
        R"(, {{{}, "position": [{}, {}], "angle": {}, "velocity": [{}, {}], "{}": {}, "friction": {}}})",
        kinds[kind], place.x, place.y, random.uniform(0, 360), velocity.x, velocity.y,
        kind == 4 ? "density" : "mass", kind == 4 ? mass / square(size) : mass,
        random.uniform(0, 1));
  }
  return fmt::format(R"({{"dt": {}, "solver": {{"method": "ipc"}}, "objects": [{}]}})",
                     std::pow(10, random.uniform(-3, -1)), objects);
}

TEST(Ipc, RandomScenesEndUntangled) {
  for (int seed = 0; seed < from_environment("SWEEPLAB_IPC_SCENES", 12); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    run_untangled(lane_of(random_scene(random), seed % 3 == 2 ? "solver.integrator=bdf2" : ""), 20);
  }
}

TEST(Ipc, ADiscRollsAsACircleDoes) {
  for (const char* floor :
       {R"({"type": "ground"})",
        R"({"type": "box", "static": true, "size": [80, 1], "position": [30, -0.3]})"})
    for (const double speed : {0.6, 3.0, 9.0}) {
      const Lane lane = lane_of(fmt::format(R"({{"solver": {{"method": "ipc"}}, "objects": [{},
          {{"type": "disc", "radius": 0.3, "position": [0, 0.52], "velocity": [{}, 0]}}]}})",
                                            floor, speed));
      // Sliding turns into rolling at two thirds of the speed, which then lasts.
      EXPECT_NEAR(state_at(lane, 360).bodies[1].velocity.linear.x, 2 * speed / 3, 0.01 * speed)
          << floor;
    }
  const double rolling = 20.0 / 3 * std::sin(to_radians(20));
  EXPECT_NEAR(acceleration_of(
                  lane_of(slope_scene(20, 0.6, R"("type": "disc")", 0.503), "solver.method=ipc")),
              rolling, 0.01 * rolling);
}

TEST(Ipc, TheDefaultsDoNotBrakeASlideOverBodiesThatMove) {
  const Lane lane = lane_of(R"({"solver": {"method": "ipc"}, "objects": [{"type": "ground"},
      {"type": "box", "size": [30, 1], "position": [10, 0.5], "mass": 100},
      {"type": "box", "position": [0, 1.5], "velocity": [1, 0], "friction": 0}]})");
  EXPECT_NEAR(state_at(lane, 300).bodies[2].velocity.linear.x, 1, 0.005);
}

TEST(Ipc, SaysWhenBodiesStartWithinTheBarriersReach) {
  const std::string scene =
      R"({"gravity": 0, "solver": {"method": "ipc"}, "objects": [{"type": "ground"},
      {"type": "box", "position": [0, 0.5002]}]})";
  EXPECT_THAT(lane_of(scene).notice, HasSubstr("lower solver.d_hat"));
  EXPECT_EQ(lane_of(scene, "solver.d_hat=1e-4").notice, "");
}

TEST(Ipc, AFineLatticeBalancesItsForcesInFewIterations) {
  const Lane lane = lane_of(R"({"dt": 0.01, "solver": {"method": "ipc"}, "objects": [
      {"type": "ground"}, {"type": "lattice", "cells": [39, 39], "size": [2, 2], "mass": 0.0125,
       "stiffness": 5000, "position": [0, 1], "velocity": [6, 0], "friction": 0.3}]})");
  const State before = state_at(lane, 12);
  State state = before;
  EXPECT_LE(Simulation().advance(lane, state, 12).iterations, 9);  // Projected Newton takes 12.

  std::vector<Vec2> unbalanced;
  unbalanced.reserve(state.bodies.size());
  for (int i = 0; i < count(state.bodies); ++i)
    unbalanced.push_back(0.0125 *
                         (lane.settings.gravity -
                          (state.bodies[i].velocity - before.bodies[i].velocity).linear / lane.dt));
  for (const Spring& spring : state.world->springs) {
    const Vec2 span = state.bodies[spring.b].position - state.bodies[spring.a].position;
    unbalanced[spring.a] += spring.stiffness * (length(span) - spring.length) * unit(span);
    unbalanced[spring.b] -= spring.stiffness * (length(span) - spring.length) * unit(span);
  }
  for (int i = 0; i < count(state.bodies); ++i) {
    if (state.bodies[i].position.y < 0.02) continue;  // The ground holds these up.
    ASSERT_LT(length(unbalanced[i]), 1e-3) << i;
  }
}

}  // namespace
}  // namespace sweeplab
