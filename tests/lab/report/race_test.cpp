#include "lab/report/race.hpp"

#include "support/app_driver.hpp"
#include "support/small_problems.hpp"

namespace sweeplab {
namespace {

Race race_on(const std::string& scene, const std::string& settings, std::string_view methods,
             int frame = 0) {
  const Lane lane = lane_of(scene, settings);
  return run_race(lane, state_at(lane, frame), {parse_racers(methods, lane)});
}

std::vector<int> iterations_to_one_per_cent(const Race& race) {
  std::vector<int> counts;
  counts.reserve(race.entries.size());
  for (const RaceEntry& entry : race.entries)
    counts.push_back(entry.first_at(RaceMeasure::error, 0).value());
  return counts;
}

TEST(Race, FindsTheReferenceIterationsWhateverTheLanesK) {
  constexpr std::string_view methods = "pgs,lemke,admm,apgd,nncg,staggered,direct";
  EXPECT_THAT(iterations_to_one_per_cent(race_on(small::column, "column.boxes=20", methods)),
              ElementsAre(713, 21, 23, 78, 72, 1, 1));
  EXPECT_THAT(iterations_to_one_per_cent(
                  race_on(small::column, "column.boxes=2 column.top_mass=1000", methods)),
              ElementsAre(4608, 3, 29, 192, 166, 1, 1));
  const Race fixed = race_on(small::column, "column.boxes=20 solver.admm_rho=1", "admm");
  EXPECT_THAT(iterations_to_one_per_cent(fixed), ElementsAre(756));
  EXPECT_EQ(fixed.entries[0].label, "admm, admm_rho 1");
}

TEST(Race, GivesEverySolverTheLanesOwnProblemAtThatFrame) {
  const std::string settings = "column.boxes=6 solver.sweeps=3 solver.warm_start=true";
  const Race race = race_on(small::column, settings, "pgs,apgd,newton,lemke", 12);
  const Record lane = solve_of(lane_of(small::column, settings), 12);
  for (int k = 0; k <= 3; ++k)
    EXPECT_EQ(race.entries[0].points[k].error.value(), lane.samples[k].error.value());
  for (const RaceEntry& entry : race.entries) {
    EXPECT_EQ(entry.points[0].error.value(), entry.method->name == "lemke"
                                                 ? max_abs(lane.solves[0].reference.c)
                                                 : lane.samples[0].error.value());
    EXPECT_LT(entry.points.back().error.value(), 1e-6 * race.error_of_no_forces.value());
    EXPECT_EQ(entry.shortfall, "");
    EXPECT_TRUE(std::ranges::is_sorted(entry.points, {}, &RaceEntry::Point::work));
    EXPECT_TRUE(std::ranges::is_sorted(entry.points, {}, &RaceEntry::Point::seconds));
  }
}

TEST(Race, SaysWhyASolverDidNotFinish) {
  const Race race =
      race_on(R"({"matrix": {"A": [[1, -1], [-1, 1]], "b": [2, 1]}})", "", "lemke,pgs,convex-cg");
  EXPECT_EQ(race.measurable(RaceMeasure::error), RaceMeasure::residual);
  EXPECT_THAT(race.entries[0].shortfall, HasSubstr("ray"));
  EXPECT_THAT(race.entries[1].shortfall, HasSubstr("not converged after 20000 sweeps"));
  EXPECT_THAT(race.entries[2].points, testing::IsEmpty());
  EXPECT_NE(race.entries[2].shortfall, "");
  for (const RaceEntry& entry : race.entries)
    EXPECT_FALSE(entry.first_at(RaceMeasure::residual, 0).has_value());
}

TEST(Race, IsACommand) {
  const Scratch scratch;
  const std::string scene = scratch.write("c.json", small::column);
  const Printed raced = sweeplab({"race", scene, "--methods", "PGS, nncg", "--set",
                                  "solver.sweeps=2", "--plot", scratch.path("r.svg")});
  EXPECT_EQ(raced.status, 0);
  EXPECT_EQ(raced.out,
            "method,iteration,work,error,residual\npgs,0,0,30,10\npgs,1,1,20,5\npgs,2,2,15,3.75\n"
            "nncg,0,0,30,10\nnncg,1,1.25,20,5\nnncg,2,2.5,15,3.75\n");
  EXPECT_THAT(bytes_of(scratch.path("r.svg")), HasSubstr(">nncg<"));
  // After k sweeps the error is 20 · 0.75^(k − 1).
  EXPECT_THAT(sweeplab({"race", scene}).err, testing::ContainsRegex("\npgs +16 +48\n"));

  for (const auto& [option, value, complaint] :
       {std::tuple{"--methods", "pgs,lemk", "did you mean \"lemke\""},
        {"--methods", "pgs,", "there is no method called"},
        {"--methods", "tgs", "sets up a problem of its own"},
        {"--methods", "script", "only from a lane that has a script"},
        {"--plot", "r.pdf", ".svg"}}) {
    const Printed refused = sweeplab({"race", scene, option, value});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr(complaint));
  }
  EXPECT_THAT(sweeplab({"race", "bullet"}).err, HasSubstr("has no constraint rows"));
  EXPECT_THAT(sweeplab({"race", scratch.write("d.json", R"({"objects": [{"type": "disc"}]})")}).err,
              HasSubstr("nothing touches"));
}

TEST(Race, RunsBesideTheWindowOnTheBoldLaneAndCanBeCancelled) {
  App app(OpenScene("heavy-on-light", {}, 0), 1);
  app.stage.session().go_to({5, 0, solve_end});
  settle(app);
  app.races.run();
  app.tasks.cancel();
  settle(app);
  EXPECT_EQ(app.races.result(), nullptr);

  app.races.run();
  EXPECT_TRUE(app.tasks.busy());
  settle(app);
  ASSERT_NE(app.races.result(), nullptr);
  EXPECT_EQ(app.races.result()->error_of_no_forces.value(),
            app.stage.session().record(1)->solves[0].error_of_no_forces.value());
  EXPECT_THAT(app.races.describe_result(),
              HasSubstr(fmt::format("\"{}\", at frame 5.", app.stage.lane().label)));
  EXPECT_EQ(app.chart_on_show(theme_named("light")).series.size(), 8U);
  type_value(app, "solver.beta", "0.5");
  EXPECT_THAT(app.races.describe_result(), HasSubstr("before your last change"));
}

}  // namespace

}  // namespace sweeplab
