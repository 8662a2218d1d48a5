#include "physics/fast/soft_step.hpp"

#include <bit>

#include "physics/methods/rows/row_method.hpp"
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
    driver.take_step(state, lane.settings, recorder);
    for (const auto& [position, angle, velocity] : state.bodies)
      keep({position.x, position.y, angle, velocity.linear.x, velocity.linear.y, velocity.angular});
    for (const OutOfPlane& rest : state.out_of_plane)
      keep({rest.z, rest.vz, rest.spin.x, rest.spin.y, rest.orientation.w, rest.orientation.v.x});
    for (const auto& [key, value] : state.memory.read<LastForces>().rows) {
      bits.push_back(key);
      keep({value});
    }
    for (const ContactMark& mark : driver.marks())
      keep({mark.normal_force + 0, mark.friction.x + 0, mark.sliding ? 1.0 : 0.0});
  }
  return bits;
}

void expect_twin_to_agree(const std::string& scene, const std::string& settings, int frames) {
  SCOPED_TRACE(scene + settings);
  const Lane lane = lane_of(scene, "solver.method=soft-step " + settings);
  ASSERT_TRUE(SoftStepTwin::suits(lane.world(), lane.settings.solver));
  Onlooker onlooker;
  const std::vector<std::uint64_t> plain = bits_of_run(lane, frames, &onlooker);
  for (const std::int64_t target : SimdChoice::all()) {
    const SimdChoice choice(target);
    EXPECT_TRUE(bits_of_run(lane, frames, nullptr) == plain) << hwy::TargetName(target);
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
