#include "base/random.hpp"
#include "support/probed_run.hpp"

namespace sweeplab {
namespace {

TEST(ForceProbe, IsTheChangeOfMomentumOverTheFrameBounceAndAll) {
  Random random(2);
  for (const std::string& method : method_names()) {
    if (method == "avbd") continue;  // Its weakness is below.
    for (int trial = 0; trial < 3; ++trial) {
      const ProbedRun run(fmt::format(R"({{"objects": [{{"type": "ground"}},
          {{"type": "disc", "position": [0, {}], "velocity": [0, -5], "restitution": 0.8, "mass": 2}}], "probes": ["vy0", "fy0"]}})",
                                      random.uniform(0.6, 0.7)),
                          "solver.method=" + method, 4);
      EXPECT_GT(run.largest("fy0"), 100) << method;
      for (int frame = 1; frame < 4; ++frame)
        EXPECT_NEAR(run["fy0"][frame], 2 * (60 * (run["vy0"][frame] - run["vy0"][frame - 1]) + 10),
                    method == "ipc" ? 2 : 1e-6)
            << method << ", frame " << frame;
    }
  }
}

TEST(ForceProbe, UnderAvbdIsTheMultiplierAndTheBounce) {
  const ProbedRun run(
      R"({"objects": [{"type": "ground"}, {"type": "disc", "position": [0, 0.55], "velocity": [0, -5], "restitution": 1}],
      "probes": ["vy0", "fy0"]})",
      "solver.method=avbd solver.sweeps=100", 1);
  EXPECT_NEAR(run.last("fy0"), 60 * (run.last("vy0") + 5) + 10, 1);
}

TEST(ForceProbe, UnderFfdIsEmptyForAContactOfAJammedBody) {
  const ProbedRun run(R"({"objects": [{"type": "ground"}, {"type": "stack", "boxes": 2, "mass": 4}],
      "probes": ["contact0", "fy0", "contact0,1"]})",
                      "solver.method=ffd", 200);
  EXPECT_LT(run.probes.contains("contact0") ? count(run["contact0"]) : 0, 100);
  EXPECT_NEAR(run.last("fy0"), 40, 1e-6);
  EXPECT_NEAR(run.last("contact0,1"), 40, 1e-6);
}

TEST(Bounce, OffATurningBatIsThatOfTheMomentOfImpact) {
  Random random(9);
  for (int trial = 0; trial < 20; ++trial) {
    const double spin = random.uniform(300, 1800);
    const double height = random.uniform(0.8, 1.7);
    const ProbedRun run(fmt::format(R"({{"gravity": 0, "objects": [
        {{"type": "box", "size": [4, 0.1], "angle": {}, "spin": {}, "kinematic": true, "friction": 0}},
        {{"type": "disc", "radius": 0.1, "position": [0, {}], "restitution": 1}}], "probes": ["speed1"]}})",
                                    random.uniform(0, 30), spin, height),
                        trial % 2 == 0 ? "solver.method=direct" : "", 24);
    // The face is 0.15 m from the ball's centre, and the ball leaves at twice the face's speed.
    const double expected = 2 * to_radians(spin) * std::sqrt(square(height) - square(0.15));
    const auto struck = std::ranges::find_if(run["speed1"], [](double speed) { return speed > 0; });
    ASSERT_NE(struck, run["speed1"].end());
    EXPECT_NEAR(*struck, expected, 2e-3 * expected) << trial;
  }
}

TEST(Ipc, HasAGapThatFollowsTheBodyAndNotTheFloor) {
  Numbers gaps;
  for (const double width : {4, 4000})
    gaps.push_back(
        ProbedRun(
            fmt::format(
                R"({{"objects": [{{"type": "box", "size": [{}, 1], "position": [0, -0.5], "static": true}},
        {{"type": "box", "size": [0.6, 0.6], "position": [0, 0.4]}}], "probes": ["y1"]}})",
                width),
            "solver.method=ipc", 90)
            .last("y1") -
        0.3);
  EXPECT_GT(gaps[0], 0);
  EXPECT_LT(gaps[0], 1e-3);
  EXPECT_NEAR(gaps[1], gaps[0], 1e-9);
}

TEST(Ipc, KeepsADiscNearlyRigidAsItIsDrivenIntoAWedge) {
  for (const char* start :
       {"objects.1.position=[0.01,4] objects.1.velocity=[0,-22]", "objects.1.position=[0,20]"}) {
    const ProbedRun run(
        R"({"objects": [{"type": "polyline", "points": [[-1, 2.5], [0, 0], [1, 2.5]]},
        {"type": "disc", "radius": 0.15, "mass": 3}], "probes": ["y1", "distortion1"], "solver": {"method": "ipc"}})",
        start, 200);
    EXPECT_NEAR(run.last("y1"), 0.15 * std::hypot(1, 2.5), 0.008) << start;
    EXPECT_LT(run.last("distortion1"), 0.03) << start;
  }
}

}  // namespace
}  // namespace sweeplab
