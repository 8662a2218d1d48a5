#include "physics/methods/simulation.hpp"
#include "physics/world/measures.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

class BouncesUnder : public testing::TestWithParam<std::string> {
 protected:
  static Lane lane_with(const std::string& objects, const std::string& more = "") {
    return lane_of(fmt::format(R"({{"objects": [{}]}})", objects),
                   "solver.method=" + GetParam() + " " + more);
  }
};

TEST_P(BouncesUnder, AnElasticBallKeepsItsHeight) {
  for (
      const char* floor :
      {R"({"type": "ground"})",
       R"({"type": "ground"}, {"type": "box", "size": [4, 1], "position": [0, 0.5], "mass": 50})"}) {
    const Lane lane = lane_with(fmt::format(
        R"({}, {{"type": "disc", "radius": 0.2, "position": [0, 4.37], "restitution": 1}})",
        floor));
    double apex = 0;
    run_frames(lane, 1800, 1, [&](const State& state, const Metrics& metrics, const FrameReport&) {
      if (metrics.frame > 1680) apex = std::max(apex, state.bodies.back().position.y);
    });
    EXPECT_NEAR(apex, 4.37, 0.02) << floor;
  }
}

TEST_P(BouncesUnder, NoneIsLost) {
  Random random(1);
  for (int trial = 0; trial < 60; ++trial) {
    // Every other ball arrives at the very end of a step.
    const double first = 0.5 + (trial % 2 == 0 ? 0.1 * random.below(9) : random.uniform(0, 1));
    const double second = first + random.uniform(0, 0.2);
    const double e = random.uniform(0.3, 1);
    const State end = state_at(lane_with(fmt::format(R"({{"type": "ground", "friction": 0}},
        {{"type": "ground", "angle": -90, "friction": 0}},
        {{"type": "disc", "position": [{1}, {0}], "velocity": [-6, -6], "restitution": {2}}},
        {{"type": "disc", "position": [30, {0}], "velocity": [0, -6], "restitution": 1}})",
                                                     first, second, e),
                                         "gravity=0"),
                               20);
    EXPECT_LT(length(end.bodies[2].velocity.linear - 6 * e * Vec2{1, 1}), 1e-3) << trial;
    EXPECT_NEAR(end.bodies[3].velocity.linear.y, 6, 1e-3) << trial;
  }
}

INSTANTIATE_TEST_SUITE_P(Rows, BouncesUnder,
                         testing::Values("pgs", "direct", "tgs", "newton", "convex-newton"),
                         test_name);

/// What symplectic Euler keeps in flight: the energy with each velocity taken half a step on.
double energy_kept(State state, const StepSettings& settings) {
  for (BodyState& body : state.bodies) body.velocity.linear += settings.h / 2 * settings.gravity;
  return mechanical_energy(state, settings.gravity);
}

void expect_no_gain(const std::string& objects, const char* method, int frames) {
  // β would add energy of its own.
  const Lane lane = lane_of(fmt::format(R"({{"objects": [{}]}})", objects),
                            fmt::format("solver.beta=0 solver.method={}", method));
  double mass = 0;
  for (const Body& body : lane.world().bodies) mass += body.mass;
  // A body that comes to rest has half a step's fall in that measure.
  const double slack = mass * square(lane.settings.h * 10);
  double last = infinity;
  run_frames(lane, frames, 1, [&](const State& state, const Metrics& metrics, const FrameReport&) {
    const double energy = energy_kept(state, lane.settings);
    ASSERT_LE(energy, last + slack) << "frame " << metrics.frame << " of " << objects;
    last = energy;
  });
}

TEST(Bounces, NeverCreateEnergy) {
  Random random(2);
  for (int trial = 0; trial < 45; ++trial) {
    const char* method = std::array{"direct", "newton", "pgs"}[trial % 3];
    const double e = trial % 2 == 0 ? 1 : random.uniform(0.5, 1);
    expect_no_gain(
        fmt::format(R"({{"type": "ground"}}, {{"type": "box", "size": [2, 0.2], "position": [0, 3],
        "angle": {}, "velocity": [{}, 0], "friction": {}, "restitution": {}}})",
                    random.uniform(-90, 90), random.uniform(-5, 5), random.uniform(0, 2), e),
        method, 200);
    if (trial >= 9) continue;
    expect_no_gain(
        fmt::format(
            R"({{"type": "pile", "count": 12, "shapes": ["box", "disc"], "seed": {}, "restitution": {}}})",
            trial, e),
        method, 200);
    expect_no_gain(
        fmt::format(
            R"({{"type": "ground"}}, {{"type": "disc", "radius": 0.2, "position": [0, 0.6], "restitution": {}}},
        {{"type": "box", "size": [2, 1], "position": [0, 2], "mass": {}}})",
            e, random.uniform(2, 8)),
        method, 200);
  }
}

TEST(Bounces, ABallAtRestStaysAtRestWithNoThreshold) {
  const Lane lane = lane_of(
      R"({"objects": [{"type": "ground"}, {"type": "disc", "position": [0, 1], "restitution": 0.5}]})",
      "solver.bounce_threshold=0");
  for (const int frame : {300, 301})
    EXPECT_NEAR(state_at(lane, frame).bodies[1].velocity.linear.y, 0, 1e-9);
}

}  // namespace
}  // namespace sweeplab
