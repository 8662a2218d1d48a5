#include "physics/methods/simulation.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

/// Pairs of cards that lean at 20°, with flat ones across them.
std::string house_of_cards(int storeys) {
  const Vec2 leaning = rotation(to_radians(20)) * Vec2{0.02, 0.5};
  const double half_span = 0.02 * std::cos(to_radians(20)) + 0.5 * std::sin(to_radians(20));
  std::string objects = R"({"type": "ground", "friction": 0.8})";
  const auto add = [&](const char* size, double x, double y, int angle) {
    objects += fmt::format(
        R"(, {{"type": "box", "size": {}, "position": [{}, {}], "angle": {}, "mass": 0.1, "friction": 0.8}})",
        size, x, y, angle);
  };
  for (int storey = 0; storey < storeys; ++storey)
    for (int pair = 0; pair < storeys - storey; ++pair) {
      const double x = 0.88 * (pair + storey / 2.0);
      const double floor = storey * (2 * leaning.y + 0.04);
      for (const int side : {-1, 1})
        add("[0.04, 1]", x + side * half_span, floor + leaning.y, 20 * side);
      if (pair > 0) add("[0.878, 0.04]", x - 0.44, floor + 2 * leaning.y + 0.02, 0);
    }
  return fmt::format(R"({{"objects": [{}]}})", objects);
}

/// The frames whose solve ends short of the conditions, which are checked here from A itself.
int frames_missed(const std::string& scene, int frames, const std::string& method = "newton") {
  const Lane lane =
      lane_of(scene, "solver.method=" + method + " solver.sweeps=100 solver.warm_start=false");
  Simulation simulation;
  State state = lane.start;
  int missed = 0;
  for (int frame = 0; frame < frames; ++frame) {
    const int iterations = simulation.advance(lane, state, frame).iterations;
    const Problem& solved = dynamic_cast<const Driver&>(simulation.stepper()).problem();
    missed += iterations < 100 && is_complementary(solved, 1e-8) ? 0 : 1;
  }
  return missed;
}

TEST(Newton, ConvergesOnPilesWithFriction) {
  for (int seed = 0; seed < from_environment("SWEEPLAB_NEWTON_PILES", 3); ++seed)
    EXPECT_LE(
        frames_missed(
            fmt::format(
                R"({{"objects": [{{"type": "pile", "count": {}, "seed": {}, "friction": {}}}]}})",
                20 + 10 * (seed % 4), seed, 0.3 + 0.3 * (seed % 3)),
            200),
        2)
        << seed;
}

TEST(Newton, ConvergesOnFallenDominoesAndAHouseOfCards) {
  EXPECT_LE(frames_missed("dominoes", 600), 6);
  EXPECT_LE(frames_missed(house_of_cards(5), 100), 1);
}

TEST(Newton, ALargePyramidTakesNoMoreIterationsAsItStands) {
  const Lane lane = lane_of(R"({"objects": [{"type": "ground"}, {"type": "pyramid", "base": 64}]})",
                            "solver.method=newton");
  Simulation simulation;
  State state = lane.start;
  for (int frame = 0; frame < 7; ++frame)
    ASSERT_LT(simulation.advance(lane, state, frame).iterations, 25) << frame;
  EXPECT_NEAR(state.bodies.back().position.y, 63.5, 1e-11);
}

TEST(Direct, ConvergesOnSeveralPilesAtOnce) {
  const std::string scene = R"({"objects": [
      {"type": "pile", "count": 25, "seed": 1},
      {"type": "pile", "count": 20, "seed": 2, "position": [20, 0], "mass": 100},
      {"type": "pile", "count": 15, "seed": 3, "position": [40, 0], "friction": 0.9}]})";
  EXPECT_LE(frames_missed(scene, 200, "direct"), 2);
}

}  // namespace
}  // namespace sweeplab
