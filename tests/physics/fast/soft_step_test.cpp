#include "physics/fast/soft_step.hpp"

#include <bit>

#include "physics/methods/rows/row_method.hpp"
#include "physics/world/alter.hpp"
#include "support/simd.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

/// Any recorder makes the step take its plain loop.
struct Onlooker final : StepRecorder {
  void begin_solve(const Problem& /*problem*/, const SolveStart& /*start*/) override {}
  void iteration_done(const Problem& /*problem*/, const IterationReport& /*report*/) override {}
};

/// All that a run leaves, and all that is drawn of it.
std::vector<std::uint64_t> bits_of_run(const Lane& lane, int frames, StepRecorder* recorder) {
  Driver driver(*with_rows(*lane.method));
  State state = lane.start;
  std::vector<std::uint64_t> bits;
  const auto keep = [&](std::initializer_list<double> values) {
    for (const double value : values) bits.push_back(std::bit_cast<std::uint64_t>(value));
  };
  for (int frame = 0; frame < frames; ++frame) {
    remove_expired(state, frame * lane.dt);
    driver.take_step(state, lane.settings, recorder);
    for (const auto& [position, angle, velocity] : state.bodies)
      keep({position.x, position.y, angle, velocity.linear.x, velocity.linear.y, velocity.angular});
    for (const OutOfPlane& rest : state.out_of_plane)
      keep({rest.z, rest.vz, rest.spin.x, rest.spin.y, rest.orientation.w, rest.orientation.v.x});
    for (const auto& [key, value] : state.memory.read<LastForces>().rows) {
      bits.push_back(key);
      keep({value});
    }
    if (lane.settings.measures_forces)
      for (const Push& push : driver.pushes(state, lane.dt))
        keep({push.force.x + 0, push.force.y + 0, push.couple.z + 0});
    for (const ContactMark& mark : driver.marks())
      keep({mark.normal_force + 0, mark.friction.x + 0, mark.sliding ? 1.0 : 0.0});
  }
  return bits;
}

void expect_twin_to_agree(const std::string& scene, const std::string& settings, int frames) {
  SCOPED_TRACE(scene + settings);
  Lane lane = lane_of(scene, "solver.method=soft-step " + settings);
  ASSERT_TRUE(lane.start.is_in_space()
                  ? SoftStepTwinInSpace().suits(lane.start, lane.settings.solver)
                  : SoftStepTwin().suits(lane.start, lane.settings.solver));
  for (const bool measures_forces : {false, true}) {
    SCOPED_TRACE(measures_forces ? "with forces" : "without forces");
    lane.settings.measures_forces = measures_forces;
    Onlooker onlooker;
    const std::vector<std::uint64_t> plain = bits_of_run(lane, frames, &onlooker);
    for (const std::int64_t target : SimdChoice::all()) {
      const SimdChoice choice(target);
      EXPECT_TRUE(bits_of_run(lane, frames, nullptr) == plain) << hwy::TargetName(target);
    }
  }
}

TEST(SoftStepTwin, GivesTheBitsOfThePlainLoopAtEveryWidth) {
  Random random(6);
  for (int trial = 0; trial < 8; ++trial)
    expect_twin_to_agree(
        fmt::format(
            R"({{"objects": [
              {{"type": "pile", "count": {}, "seed": {}, "friction": {}, "shapes": ["box", "disc", "L", "star"]}},
              {{"type": "box", "size": [1.5, 0.1], "position": [0, 0.9], "kinematic": true, "spin": 40}},
              {{"type": "disc", "radius": 0.2, "position": [0.3, 12], "velocity": [0, -60], "force": [1, 0], "torque": 2}}]}})",
            5 + random.below(25), trial, trial % 4 * 0.3),
        fmt::format("solver.order={} solver.sweeps={} solver.relax={} solver.push_speed={}",
                    trial % 2 == 0 ? "colored" : "forward", 1 + random.below(5), trial % 3 != 1,
                    random.uniform(0.1, 3)),
        70);
}

/// Shapes that fall on a floor, with every kind of tie between them.
std::string tangle(Random& random) {
  constexpr int shapes = 9;
  constexpr std::array ties{
      R"("hinge")",
      R"("hinge", "collide": true, "limits": [-20, 10])",
      R"("hinge", "motor_speed": 200, "motor_limit": 5)",
      R"("hinge", "motor_speed": -90, "limits": [-30, 40])",
      R"("hinge", "stiffness": 30, "damping": 1, "target": 20)",
      R"("weld")",
      R"("prismatic", "limits": [-0.1, 0.2], "axis": [1, 2], "motor_limit": 3)",
      R"("link", "anchor_a": [0.1, 0.1])",
      R"("link", "slack": true)",
      R"("link", "stiffness": 200, "damping": 2)"};
  std::vector<std::string> objects{
      R"({"type": "ground"}, {"type": "chain", "links": 5, "hook": [-1, 1]})",
      R"({"type": "lattice", "cells": [2, 1], "size": [0.6, 0.3], "position": [3, 3]})",
      R"({"type": "box", "name": "0", "position": [-1, 3], "kinematic": true, "spin": 50})"};
  for (int i = 1; i <= shapes; ++i) {
    objects.push_back(fmt::format(
        R"({{"type": {}, "name": "{}", "position": [{}, {}], "angle": {}, "mass": {}, "remove_at": {}}})",
        i % 3 == 0 ? R"("disc", "radius": 0.3)" : R"("box", "size": [0.6, 0.3])", i, 0.7 * i,
        random.uniform(0.4, 2), random.uniform(-90, 90), random.uniform(0.5, 4), i == 4 ? 0.5 : 9));
    objects.push_back(fmt::format(R"({{"type": {}, "a": "{}", "b": "{}"}})",
                                  ties[random.below(count(ties))], random.below(i), i));
  }
  return fmt::format(R"({{"objects": [{}]}})", joined(objects, ", "));
}

TEST(SoftStepTwin, GivesThemWithEveryKindOfTie) {
  Random random(9);
  for (int trial = 0; trial < from_environment("SWEEPLAB_MECHANISMS", 12); ++trial)
    expect_twin_to_agree(
        tangle(random),
        fmt::format("solver.order={} solver.sweeps={} solver.relax={}",
                    trial % 2 == 0 ? "colored" : "forward", 1 + random.below(5), trial % 3 != 1),
        60);
}

TEST(SoftStepTwin, GivesThemWhereBodiesBounce) {
  for (const char* model : {"limited", "newton", "poisson"})
    for (const char* objects :
         {R"("objects": [{"type": "pile", "count": 20, "restitution": 0.6, "position": [0, -1]},
             {"type": "chain", "links": 6, "hook": [0, 1]}])",
          R"("dimensions": 3, "objects": [{"type": "pile", "count": 8, "restitution": 0.6}])"})
      expect_twin_to_agree(fmt::format("{{{}}}", objects),
                           fmt::format("solver.order=colored solver.restitution_model={}", model),
                           60);
}

TEST(SoftStepTwin, GivesThemInSpaceToo) {
  Random random(7);
  for (int trial = 0; trial < 8; ++trial)
    expect_twin_to_agree(
        fmt::format(
            R"({{"dimensions": 3, "objects": [
              {{"type": "pile", "count": {}, "seed": {}, "friction": {}, "shapes": ["box", "sphere", "capsule", "L", "star"]}},
              {{"type": "box", "size": [1.5, 0.1, 1], "position": [0, 0.9, 0], "kinematic": true, "spin": [0, 30, 40]}},
              {{"type": "sphere", "radius": 0.2, "position": [0.3, 12, 0], "velocity": [0, -60, 0], "force": [1, 0, 1], "torque": [0, 2, 0]}}]}})",
            5 + random.below(15), trial, trial % 4 * 0.3),
        fmt::format("solver.order={} solver.sweeps={} solver.relax={} solver.push_speed={}",
                    trial % 2 == 0 ? "colored" : "forward", 1 + random.below(5), trial % 3 != 1,
                    random.uniform(0.1, 3)),
        50);
}

TEST(SoftStepTwin, AgreesOnWideGroupsAndOnMoreColoursThanItHasBitsFor) {
  expect_twin_to_agree(R"({"objects": [{"type": "ground"}, {"type": "pyramid", "base": 14}]})",
                       "solver.order=colored", 10);
  expect_twin_to_agree(R"({"objects": [{"type": "ground"},
      {"type": "box", "size": [80, 1], "position": [0, 0.5], "mass": 900},
      {"type": "pyramid", "base": 70, "position": [0, 1]}]})",
                       "solver.order=colored", 1);
}

}  // namespace
}  // namespace sweeplab
