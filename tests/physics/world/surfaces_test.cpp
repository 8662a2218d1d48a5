#include "base/random.hpp"
#include "lab/sandbox/keep_state.hpp"
#include "lab/sandbox/object_edits.hpp"
#include "support/probed_run.hpp"

namespace sweeplab {
namespace {

const auto surface_methods = std::to_array<std::string>(
    {"solver.method=pgs", "solver.method=direct", "solver.method=tgs", "solver.method=soft-step",
     "solver.method=xpbd", "solver.method=avbd"});

/// Level as far as x = 1.5, and then rolling downhill.
Polygon random_hills(Random& random) {
  Polygon points{{-4, 0}, {1.5, 0}};
  double slope = 0;
  for (int i = 0; i < 8; ++i) {
    slope = std::clamp(slope + random.uniform(-0.3, 0.25), -0.5, 0.0) - 0.01 * i;
    points.push_back(points.back() + random.uniform(0.5, 3) * direction(slope));
  }
  points.push_back(points.back() + 40 * direction(slope - 0.02));
  return points;
}

std::string outline_json(Polygon points, bool is_solid) {
  if (is_solid) points.insert(points.end(), {{points.back().x, -60}, {points.front().x, -60}});
  std::vector<std::string> items;
  std::ranges::transform(points, std::back_inserter(items), tidy_point);
  return fmt::format(R"({{"type": {}, "friction": 0, "points": {}}})",
                     is_solid ? R"("polygon", "static": true)" : R"("polyline")",
                     json_list_of(items));
}

TEST(Polyline, CarriesASlidingBodyAsTheSameOutlineDoesAsASolid) {
  Random random(27);
  for (int trial = 0; trial < from_environment("SWEEPLAB_OUTLINES", 12); ++trial) {
    Polygon hills = random_hills(random);
    if (trial % 2 == 1) std::ranges::reverse(hills);
    const double speed = random.uniform(1, 4);
    const std::string box = fmt::format(
        R"({{"type": "box", "size": [{}, 0.3], "position": [0, 0.15], "velocity": [{}, 0]}})",
        random.uniform(0.8, 2), speed);
    const std::array riders{
        box,
        fmt::format(
            R"({}, {{"type": "box", "size": [0.4, 0.2], "position": [0, 0.4], "velocity": [{}, 0], "mass": 5}})",
            box, speed),
        fmt::format(
            R"({{"type": "disc", "radius": 0.2, "position": [0, 0.2], "velocity": [{}, 0]}})",
            speed)};
    for (const std::string& method : surface_methods) {
      const auto ride = [&](bool is_solid) {
        return ProbedRun(fmt::format(R"({{"objects": [{}, {}], "probes": ["x1", "vx1"]}})",
                                     outline_json(hills, is_solid), riders[trial % 3]),
                         method, 130);
      };
      SCOPED_TRACE(fmt::format("trial {}, {}", trial, method));
      const ProbedRun on_line = ride(false);
      const ProbedRun on_solid = ride(true);
      EXPECT_NEAR(on_line.last("x1"), on_solid.last("x1"), 0.01 * on_solid.last("x1"));
      // With no friction, and no way but down, only a load that tips can slow it.
      for (const ProbedRun* run : {&on_line, &on_solid}) {
        EXPECT_GT(std::ranges::min((*run)["vx1"]), (trial % 3 == 1 ? 0.6 : 0.9) * speed);
        EXPECT_THAT(run->failures(), testing::IsEmpty());
      }
    }
  }
}

TEST(Polyline, CatchesAChainAsTheSameOutlineDoesAsASolid) {
  Random random(11);
  for (int trial = 0; trial < from_environment("SWEEPLAB_OUTLINES", 12); ++trial) {
    const Polygon hills = random_hills(random);
    const std::string chain =
        fmt::format(R"({{"type": "chain", "links": 12, "link_length": 0.4, "hook": [{}, 0.5]}})",
                    random.uniform(1, 3));
    for (const std::string& method : surface_methods)
      for (const bool is_solid : {false, true}) {
        const Lane lane =
            lane_of(fmt::format(R"({{"objects": [{}, {}]}})", outline_json(hills, is_solid), chain),
                    method);
        const Outcomes run = run_for(lane, 90);
        for (const BodyState& body : std::span(run.state.bodies).last(12)) {
          const auto after = std::ranges::lower_bound(hills, body.position.x, {}, &Vec2::x);
          EXPECT_GT(cross(unit(*after - after[-1]), body.position - after[-1]), -0.01)
              << trial << method << is_solid;
        }
        EXPECT_LT(run.worst.overlap.value(), 0.05) << trial << method << is_solid;
      }
  }
}

std::string chain_over_line(double half_length) {
  return fmt::format(
      R"({{"objects": [{{"type": "polyline", "points": [[{}, 0], [{}, 0]]}},
      {{"type": "chain", "links": 6, "link_length": 0.4, "hook": [0, 0.7], "angle": 50, "end_mass": 5}}], "probes": ["y6"]}})",
      -half_length, half_length);
}

TEST(Polyline, HoldsAChainOnTheLineItselfHoweverLongTheLineIs) {
  for (const std::string& method : row_method_settings()) {
    if (method.ends_with("gauss-seidel") || method.ends_with("jacobi"))
      continue;  // Neither settles.
    for (const double half_length : {5.0, 5000.0})
      EXPECT_NEAR(ProbedRun(chain_over_line(half_length), method, 400).last("y6"), 0, 2e-3)
          << method << ", " << half_length;
  }
}

TEST(Polyline, HoldsAChainThatStartsOnItOrIsKeptAfterSinkingIn) {
  for (const char* points : {"[[-5, 0], [5, 0]]", "[[5, 0], [-5, 0]]"})
    EXPECT_NEAR(ProbedRun(chain_over_line(5),
                          replaced(fmt::format("objects.0.points={}", points), " ", "") +
                              " objects.1.hook=[0,0] objects.1.angle=0",
                          60)
                    .last("y6"),
                0, 1e-6);

  const Document document = document_of(chain_over_line(5), "solver.method=soft-step");
  const Lane lane = load_lane(document, 0);
  const State sunk = state_at(lane, 400);
  ASSERT_FALSE(sunk.sunk.empty());
  EXPECT_NEAR(ProbedRun(with_state_kept(document, lane, sunk, 0).text(), "", 60).last("y6"), 0,
              2e-3);
}

TEST(Polyline, HandsASunkPointOnWhereLinesMeet) {
  const auto line = [](const char* points) {
    return fmt::format(R"({{"type": "polyline", "friction": 0, "points": {}}}, )", points);
  };
  for (const std::string& lines :
       {line("[[0, 0], [3, 2]]") + line("[[0, 0], [-3, 2]]"),
        line("[[3, 2], [0, 0]]") + line("[[0, 0], [-1, 3]]"),
        line("[[0, 0], [3, 2], [0, 5], [-3, 2], [0, 0]]"),
        line("[[3, 2], [0, 0]]") + line("[[-3, 2], [3, -2]]"),
        line("[[3, 2], [0.6, 0.4]]") + line("[[-3, 2], [0, 0], [0.6, 0.4]]")})
    for (const char* method :
         {"solver.method=soft-step", "solver.method=avbd", "solver.method=xpbd"}) {
      const Lane lane = lane_of(
          fmt::format(
              R"({{"objects": [{}{{"type": "lattice", "cells": [2, 2], "size": [0.5, 0.5], "position": [0.9, 1.5]}}]}})",
              lines),
          method);
      const State state = state_at(lane, 400);
      for (int i = 0; i < count(state.bodies); ++i)
        EXPECT_GT(state.bodies[i].position.y, state.world->bodies[i].is_point() ? -0.01 : -1)
            << lines << method;
    }
}

TEST(Polyline, IsAWallForAPointThatHasSunkIntoTheFloorUnderIt) {
  for (const std::string& method : row_method_settings()) {
    if (!refusal_of(R"({"objects": [{"type": "lattice"}]})", method).empty()) continue;
    const ProbedRun run(
        R"({"gravity": [4, -10], "objects": [{"type": "ground", "friction": 0}, {"type": "polyline", "points": [[1, 0], [1, 3]]},
        {"type": "lattice", "cells": [1, 1], "size": [0.5, 0.5], "position": [0, 0.25]}], "probes": ["x2"]})",
        method, 300);
    EXPECT_NEAR(run.last("x2"), 1, 5e-3) << method;
  }
}

TEST(Polyline, LetsAChainFallOffItsEnd) {
  const ProbedRun run(
      R"({"objects": [{"type": "polyline", "points": [[1.7, 0], [3, 0]], "friction": 0},
      {"type": "chain", "links": 8, "hook": [0, 0.1]}], "probes": ["y8"]})",
      "solver.method=soft-step", 200);
  EXPECT_LT(std::ranges::min(run["y8"]), -1.5);
}

TEST(WeldedTiles, MakeOneSurfaceUnlessTheyHaveAStep) {
  const auto speed_after = [](const std::string& method, bool in_a_row, double step) {
    std::string tiles;
    for (int i = 0; i < 5; ++i)
      tiles += fmt::format(
          R"(, {{"type": "box", "name": "t{0}", "size": [0.8, 0.3], "position": [{1}, {2}], "mass": 4}}, {{"type": "weld", "b": "t{0}"{3}}})",
          i, 0.8 * i, i == 2 ? step : 0,
          in_a_row && i % 2 == 1 ? fmt::format(R"(, "a": "t{}")", i - 1) : "");
    return ProbedRun(
               fmt::format(
                   R"({{"objects": [{{"type": "box", "size": [0.6, 0.3], "position": [0, 0.3], "velocity": [1.5, 0], "friction": 0}}{}], "probes": ["vx0"]}})",
                   tiles),
               method, 110)
        .last("vx0");
  };
  for (const std::string& method : surface_methods) {
    for (const bool in_a_row : {false, true})
      EXPECT_NEAR(speed_after(method, in_a_row, 0), 1.5, 0.03) << method << in_a_row;
    EXPECT_LT(speed_after(method, false, 0.05), 0.5) << method;
  }
}

TEST(Groups, LetTheirObjectsPassUnderEveryMethod) {
  const char* scene = R"({"objects": [{"type": "ground"},
      {"type": "box", "size": [3, 0.5], "position": [0, 1], "static": true, "group": "Ghosts"},
      {"type": "disc", "radius": 0.3, "position": [-1, 1.2], "group": " ghosts"},
      {"type": "disc", "radius": 0.3, "position": [1, 1.6], "group": "others"}], "probes": ["y1", "y2"]})";
  for (const std::string& method : method_names()) {
    const ProbedRun run(scene, "solver.method=" + method, 120);
    EXPECT_NEAR(run.last("y1"), 0.3, 0.01) << method;
    EXPECT_NEAR(run.last("y2"), 1.55, 0.01) << method;
    EXPECT_THAT(run.failures(), testing::IsEmpty()) << method;
  }
}

TEST(Groups, LeaveTheBodiesOfOneObjectAndACoveredShapeSolid) {
  for (const char* method : {"solver.method=direct", "solver.method=ipc"}) {
    EXPECT_NEAR(
        ProbedRun(
            R"({"objects": [{"type": "ground"}, {"type": "stack", "group": "a"}], "probes": ["y2"]})",
            method, 60)
            .last("y2"),
        2.5, 0.02);
    EXPECT_NEAR(ProbedRun(R"({"objects": [{"type": "ground", "group": "a"},
        {"type": "box", "size": [4, 1], "position": [0, -2], "static": true},
        {"type": "disc", "position": [0, 1], "group": "a"}], "probes": ["y1"]})",
                          method, 90)
                    .last("y1"),
                -1, 0.02);
  }
}

}  // namespace
}  // namespace sweeplab
