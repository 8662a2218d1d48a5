#include "physics/methods/simulation.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

class ContactsUnder : public testing::TestWithParam<std::string> {
 protected:
  static Lane lane_with(const std::string& objects, const std::string& more = "") {
    return lane_of(fmt::format(R"({{"objects": [{}]}})", objects),
                   "solver.method=" + GetParam() + " " + more);
  }
};

std::string json_of(Vec2 v) { return fmt::format("[{}, {}]", v.x, v.y); }

/// A static box with a corner at the origin, which sticks out farthest in the direction `out`.
std::string corner_towards(Vec2 out, double size, Random& random) {
  const double angle = std::atan2(out.y, out.x) - random.uniform(0.2, 1.3);
  return fmt::format(
      R"({{"type": "box", "static": true, "size": [{0}, {0}], "position": {1}, "angle": {2}}})",
      size, json_of(rotation(angle) * Vec2{-size / 2, -size / 2}), to_degrees(angle));
}

/// A disc or a box that will pass that corner with this clearance, as a share of its size.
std::string passing(bool disc, Vec2 out, double size, double clearance, double speed,
                    Random& random) {
  const double angle = random.uniform(-pi, pi);
  const Vec2 own = rotation(-angle) * out;
  const double reach = disc ? size / 2 : size / 2 * (std::abs(own.x) + std::abs(own.y));
  const Vec2 start = (reach + clearance * size) * out - random.uniform(4, 5) * size * perp(out);
  return fmt::format(R"({{{}, "position": {}, "velocity": {}, "angle": {}}})",
                     disc ? fmt::format(R"("type": "disc", "radius": {})", size / 2)
                          : fmt::format(R"("type": "box", "size": [{0}, {0}])", size),
                     json_of(start), json_of(speed * perp(out)), to_degrees(angle));
}

TEST_P(ContactsUnder, ABodyThatMissesACornerIsNotTouchedAndOneThatHitsIs) {
  Random random(1);
  for (int trial = 0; trial < 150; ++trial) {
    const double size = std::pow(10, random.uniform(-3, 2));
    const double speed = 60 * size * std::pow(10, random.uniform(-1.3, 0.7));
    const Vec2 out = direction(random.uniform(-pi, pi));
    const bool misses = trial % 3 != 0;
    const double clearance =
        misses ? std::pow(10, random.uniform(-3, -0.5)) : -random.uniform(0.1, 0.3);
    const std::string corner = corner_towards(out, size, random);
    const Lane lane = lane_with(
        corner + ", " + passing(trial % 2 == 0, out, size, clearance, speed, random), "gravity=0");
    const Outcomes run = run_for(lane, 2 + static_cast<int>(600 * size / speed));
    const double change =
        fastest_point(run.state.bodies[1].velocity - lane.start.bodies[1].velocity, size) / speed;
    if (misses)
      EXPECT_LT(change, 1e-9) << trial;
    else
      EXPECT_GT(change, 0.02) << trial;
  }
}

TEST_P(ContactsUnder, ASpinningCornerThatClearsTheGroundIsNotTouched) {
  const Lane lane = lane_with(
      R"({"type": "ground"}, {"type": "box", "position": [0, 0.712], "spin": 1000})", "gravity=0");
  EXPECT_NEAR(to_degrees(state_at(lane, 100).bodies[1].velocity.angular), 1000, 1e-6);
}

TEST_P(ContactsUnder, NothingActsAcrossAGap) {
  const Lane lane =
      lane_with(R"({"type": "ground"}, {"type": "ground", "position": [0, 1.002], "angle": 180},
      {"type": "box", "position": [0, 0.501], "velocity": [8, 0]})",
                "gravity=0");
  EXPECT_NEAR(state_at(lane, 20).bodies[2].velocity.linear.x, 8, 1e-9);
}

INSTANTIATE_TEST_SUITE_P(Rows, ContactsUnder,
                         testing::Values("jacobi", "gauss-seidel", "pgs", "block-pgs", "direct",
                                         "tgs", "newton", "convex-cg", "convex-newton"),
                         test_name);

TEST(Contacts, AGlancingBlowGoesAlongTheLineOfCentres) {
  // They meet when the line between them is at 30°, which is part way through a long step.
  const State after =
      state_at(lane_of(R"({"gravity": 0, "solver": {"method": "direct"}, "objects": [
      {"type": "disc", "friction": 0, "restitution": 1, "position": [-3.1, 0.5], "velocity": [40, 0]},
      {"type": "disc", "friction": 0}]})"),
               10);
  EXPECT_LT(length(after.bodies[1].velocity.linear - 40 * std::cos(pi / 6) * direction(-pi / 6)),
            1e-3);
  EXPECT_NEAR(after.bodies[1].velocity.angular, 0, 1e-9);
}

/// Tiles of many widths and depths, whose tops are in the line through the origin at this angle.
std::string tiles(Random& random, double angle, double overlap) {
  std::string objects;
  double left = -2;
  while (left < 16) {
    const Vec2 size{random.uniform(0.3, 2), std::pow(10, random.uniform(-2, 0.2))};
    objects += fmt::format(
        R"({{"type": "box", "static": true, "friction": 0, "size": {}, "position": {}, "angle": {}}}, )",
        json_of(size), json_of(rotation(angle) * Vec2{left + size.x / 2, -size.y / 2}),
        to_degrees(angle));
    left += size.x * (1 - overlap);
  }
  return objects;
}

class FloorUnder : public ContactsUnder {};

TEST_P(FloorUnder, FlushShapesAreOneFloor) {
  Random random(2);
  for (int trial = 0; trial < 24; ++trial) {
    const double angle = trial % 3 == 0 ? 0 : random.uniform(-1, 1);
    const double speed = random.uniform(0.5, 9);
    const std::string floor = tiles(random, angle, trial % 4 == 3 ? 0.3 : 0);
    const Lane lane = lane_with(
        floor + fmt::format(R"({{"type": "{}", "position": {}, "angle": {}, "velocity": {}}})",
                            trial % 2 == 0 ? "box" : "disc",
                            json_of(rotation(angle) * Vec2{0, 0.5}), to_degrees(angle),
                            json_of(speed * direction(angle))),
        replaced("gravity=" + json_of(rotation(angle) * Vec2{0, -10}), " ", ""));
    const Twist end = state_at(lane, 90).bodies.back().velocity;
    EXPECT_NEAR(dot(end.linear, direction(angle)), speed, 2e-3 * speed) << trial;
  }
}

TEST_P(FloorUnder, FrictionIsTheSameOnTilesAsOnOneSlab) {
  const auto speed_after = [](const std::string& floor) {
    return state_at(
               lane_with(
                   R"({"type": "box", "position": [-1, 0.5], "velocity": [4, 0], "friction": 0.3}, )" +
                   floor),
               40)
        .bodies[0]
        .velocity.linear.x;
  };
  EXPECT_NEAR(
      speed_after(R"({"type": "box", "static": true, "size": [4, 1], "position": [-2, -0.5]},
                             {"type": "box", "static": true, "size": [4, 1], "position": [2, -0.5]})"),
      speed_after(R"({"type": "box", "static": true, "size": [8, 1], "position": [0, -0.5]})"),
      0.1);
}

TEST_P(FloorUnder, AWallOrARealStepStillStopsABody) {
  const std::string floor =
      R"({"type": "box", "static": true, "size": [20, 1], "position": [0, -0.5]}, )";
  for (const char* obstacle :
       {R"("size": [1, 2], "position": [3, 1])", R"("size": [1, 2], "position": [3, 0.7])",
        R"("size": [1, 1], "position": [3, -0.45])"}) {
    const Lane lane = lane_with(floor + fmt::format(R"({{"type": "box", "static": true, {}}},
        {{"type": "box", "size": [1, 0.4], "position": [0, 0.2], "velocity": [2, 0], "friction": 0}})",
                                                    obstacle));
    EXPECT_LT(state_at(lane, 120).bodies[2].position.x, 2.02) << obstacle;
  }
}

INSTANTIATE_TEST_SUITE_P(Methods, FloorUnder,
                         testing::Values("pgs", "direct", "tgs", "newton", "convex-newton", "ffd",
                                         "ipc"),
                         test_name);

TEST(Contacts, ABodyThatIsStruckDoesNotCrossAWallInTheSameStep) {
  Random random(3);
  for (int trial = 0; trial < 60; ++trial) {
    std::string objects =
        R"({"type": "box", "static": true, "size": [0.02, 9], "position": [0.01, 0]})";
    const char* shape = trial % 2 == 0 ? R"("type": "disc", "radius": 0.1)"
                                       : R"("type": "box", "size": [0.2, 0.2])";
    double x = 0;
    for (int waiting = 0; waiting <= trial % 4; ++waiting)
      objects +=
          fmt::format(R"(, {{{}, "position": [{}, 0]}})", shape, x -= random.uniform(0.22, 0.5));
    objects += fmt::format(R"(, {{{}, "position": [{}, 0], "velocity": [{}, 0], "mass": 10}})",
                           shape, x - random.uniform(1, 3), random.uniform(20, 150));
    const Lane lane = lane_of(fmt::format(R"({{"gravity": 0, "objects": [{}]}})", objects),
                              std::array{"solver.method=direct", "solver.method=newton",
                                         "solver.sweeps=3000"}[trial % 3]);
    run_frames(lane, 20, 1, [&](const State& state, const Metrics&, const FrameReport&) {
      for (const BodyState& body : std::span(state.bodies).subspan(1))
        ASSERT_LT(body.position.x, -0.1 + 2e-3) << trial;
    });
  }
}

TEST(Contacts, APlankThatIsSpunByAWallDoesNotSwingThroughIt) {
  Random random(4);
  for (int trial = 0; trial < 100; ++trial) {
    const Lane lane =
        lane_of(fmt::format(R"({{"gravity": 0, "solver": {{"method": "direct"}}, "objects": [
        {{"type": "box", "static": true, "size": [0.02, 200], "position": [0.01, 0]}},
        {{"type": "box", "size": [0.3, 0.03], "position": [{}, 0], "angle": {}, "velocity": [{}, 0], "friction": {}}}]}})",
                            -random.uniform(1, 2), random.uniform(-90, 90), random.uniform(10, 100),
                            random.uniform(0, 1)));
    const Outcomes run = run_for(lane, 15);
    EXPECT_LT(run.state.bodies[1].position.x, 0) << trial;
    EXPECT_LT(*run.worst.overlap, 0.01) << trial;
  }
}

TEST(Contacts, APendulumClearsWhatOnlyItsTangentWouldStrike) {
  for (const char* method : {"pgs", "direct", "convex-newton"})
    for (const double x : {-0.6, -0.5, -0.4, 0.0, 0.5}) {
      const std::string pendulum = R"({"type": "chain", "links": 1, "link_length": 3})";
      const auto run = [&](const std::string& objects) {
        return lane_of(fmt::format(R"({{"objects": [{}]}})", objects),
                       fmt::format("solver.method={}", method));
      };
      double lowest = 0;
      run_frames(run(pendulum), 90, 1, [&](const State& state, const Metrics&, const FrameReport&) {
        lowest = std::min(lowest, state.bodies.back().position.y);
      });
      const State beside =
          state_at(run(fmt::format(R"({{"type": "box", "static": true, "position": [{}, {}]}}, {})",
                                   x, lowest - 0.502, pendulum)),
                   90);
      EXPECT_LT(length(beside.bodies.back().position -
                       state_at(run(pendulum), 90).bodies.back().position),
                1e-6)
          << method << " " << x;
    }
}

TEST(Contacts, TheRecordedSolveIsTheOneThatWasKept) {
  const Lane lane = lane_of(R"({"gravity": 0, "solver": {"method": "direct"}, "objects": [
      {"type": "ground", "angle": 90}, {"type": "disc", "radius": 0.1, "position": [-0.3, 0]},
      {"type": "disc", "radius": 0.1, "position": [-0.6, 0], "velocity": [50, 0]}]})");
  const Record record = solve_of(lane);
  // The first contact is of the waiting disc, which had no reason to look for the wall.
  EXPECT_EQ(record.contacts.at(0).b, 1);
  EXPECT_GT(record.solves[0].final_c.at(0), 0);
  EXPECT_EQ(record.after.bodies, state_at(lane, 1).bodies);
}

// Lengths and gravity are scaled together, so the motion should be the same in proportion.
TEST(Contacts, AScaledSceneMovesAlike) {
  const auto run = [](const char* method, double scale, double mass) {
    const Lane lane = lane_of(
        fmt::format(R"({{"gravity": {0}, "objects": [{{"type": "ground"}},
        {{"type": "box", "static": true, "size": [{1}, {1}], "position": [0, {2}]}},
        {{"type": "box", "size": [{1}, {2}], "position": [{4}, {3}], "angle": 10, "mass": {6}}},
        {{"type": "disc", "radius": {4}, "position": [0, {5}], "mass": {6}}}]}})",
                    10 * scale, scale, scale / 2, 1.5 * scale, scale / 8, 2.2 * scale, mass),
        fmt::format("solver.method={}", method));
    const State end = run_for(lane, 40).state;
    return Numbers{end.bodies[2].position.y / scale, end.bodies[3].position.y / scale};
  };
  for (const char* method :
       {"pgs", "block-pgs", "tgs", "direct", "newton", "convex-newton", "convex-cg"})
    for (const auto& [scale, mass] : {std::pair{1e-8, 1e-9}, {1e-5, 1e9}, {1e4, 1e-9}, {1e8, 1e9}})
      EXPECT_THAT(run(method, scale, mass), near_each(run(method, 1, 1), 1e-3))
          << method << " " << scale;
}

TEST(Contacts, ATinyBodyRestsOnTheGroundUnderOrdinaryGravity) {
  for (const char* method :
       {"block-pgs", "direct", "newton", "convex-newton", "convex-cg", "ffd", "ipc"})
    for (const double size : {1e-3, 1e-4, 2e-6}) {
      const Lane lane = lane_of(fmt::format(R"({{"objects": [{{"type": "ground"}},
          {{"type": "box", "size": [{0}, {0}], "position": [0, 0.7]}}]}})",
                                            size),
                                fmt::format("solver.method={}", method));
      EXPECT_NEAR(state_at(lane, 120).bodies[1].position.y / size, 0.5, 0.1)
          << method << " " << size;
    }
}

}  // namespace
}  // namespace sweeplab
