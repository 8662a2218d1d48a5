#include "view/figure/shot.hpp"

#include "support/support.hpp"
#include "view/charts/charts.hpp"
#include "view/figure/stage.hpp"

namespace sweeplab {
namespace {

TEST(Shot, GivesTheGapOfTheIterateOnShow) {
  Session session(scene_of(
      R"({"dt": 0.1, "objects": [{"type": "ground"}, {"type": "springs", "nodes": [[0, 0.5]], "velocity": [0, -20]}]})"));
  for (const int iteration : {0, 1, 2}) {
    session.go_to({0, 0, {iteration, Place::all}});
    session.settle();
    const Shot shot = take_shot(session, 0, {}, {});
    const double height = shot.state.bodies[1].position.y;
    EXPECT_EQ(height < 0.5, iteration > 0);
    EXPECT_EQ(shot.status, "gap " + with_unit(height, "m", 2));
  }
}

Shot shot_at_end(const std::string& scene, const std::string& assignments, int frame,
                 bool for_print = false) {
  Session session(scene_of(scene, assignments));
  session.go_to({frame, 0, solve_end});
  session.settle();
  const Shot shot =
      take_shot(session, 0, {.camera = {}, .overlays = {}, .for_print = for_print}, {});
  return {.colour = {},
          .state = {},
          .place = {},
          .status = shot.status,
          .warning = shot.warning,
          .alarming = shot.alarming};
}

TEST(Shot, GivesAnUnfinishedSolvesErrorAndKeepsRedForFailures) {
  // After three sweeps, c₁ is 11.25 N short of forces that reach 30 N.
  const Shot unfinished = shot_at_end(R"({"column": {}})", "solver.sweeps=3", 0);
  EXPECT_EQ(unfinished.warning, "unfinished: forces off by 38%");
  EXPECT_FALSE(unfinished.alarming);
  EXPECT_EQ(shot_at_end(R"({"column": {}})", "solver.sweeps=3", 0, true).warning, "");
  EXPECT_EQ(shot_at_end(R"({"column": {}})", "solver.sweeps=16", 0).warning, "");
  EXPECT_FALSE(shot_at_end("tall-column", "solver.method=newton solver.sweeps=1", 0).alarming);

  EXPECT_TRUE(shot_at_end(R"({"matrix": {"A": [[1, -1], [-1, 1]], "b": [1, 1]}})",
                          "solver.method=direct", 0)
                  .alarming);
  const Shot crushed = shot_at_end("four-solvers", "", 30, true);
  EXPECT_THAT(crushed.warning, HasSubstr("sank at frame"));
  EXPECT_TRUE(crushed.alarming);
}

TEST(Shot, FindsNoFaultWithARunThatHolds) {
  for (const char* scene : {"hinged-bridge", "car", "pyramid"})
    for (const int frame : {20, 150}) EXPECT_EQ(shot_at_end(scene, "", frame).warning, "") << scene;
  EXPECT_THAT(shot_at_end("hanging-chain", "", 60).warning, HasSubstr("forces off by"));
}

TEST(Shot, SaysThatAStackAtRestHoldsItsWeightEvenInPlay) {
  Session session(scene_of(R"({"column": {"boxes": 4, "mass": 2}})"));
  session.go_to({300, 0, solve_end});
  session.settle();
  session.set_playing(true);
  for (int ticks = 0; ticks < 60'000 && session.record(0)->frame <= 300; ++ticks) {
    session.dispatch();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    session.update(1e-3);
  }
  Canvas canvas({}, {{}, {600, 500}});
  draw_stage(canvas, canvas.area(), session, opening_view(session.scene()));
  EXPECT_THAT(to_svg(canvas), testing::AllOf(HasSubstr("= 80 N, the weight"),
                                             HasSubstr("the rest of c* would undo the overlap"),
                                             Not(HasSubstr("off by"))));
}

TEST(Shot, FindsNoFaultWithAJointedBodyInFreeFall) {
  for (const char* method : {"soft-step", "pgs", "xpbd", "avbd"})
    for (int frame = 0; frame < 4; ++frame)
      EXPECT_THAT(shot_at_end("ragdoll", fmt::format("solver.method={}", method), frame).warning,
                  Not(HasSubstr("off by")))
          << method << ", frame " << frame;
}

TEST(Shot, SaysWhenTheErrorIsToTheNearestAnswer) {
  EXPECT_THAT(shot_at_end("three-feet", "solver.sweeps=0", 0).status,
              HasSubstr("to nearest c* 10.00 N"));
  Session session(scene_of("three-feet"));
  session.settle();
  const Chart chart = chart_of(session, {}, {});
  EXPECT_THAT(chart.title, HasSubstr("nearest"));
  EXPECT_THAT(chart.x_label, HasSubstr("nearest"));
  EXPECT_THAT(measure_wording(session, "error").tab, HasSubstr("nearest"));
}

}  // namespace

}  // namespace sweeplab
