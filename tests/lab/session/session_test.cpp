#include "lab/session/session.hpp"

#include "scene/markup/formula.hpp"
#include "support/support.hpp"
#include "view/records/record_view.hpp"

namespace sweeplab {
namespace {

void step(Session& session, Stride stride, bool forwards = true) {
  session.step(stride, forwards);
  session.settle();
}

TEST(Session, SteppingPlayingAndResetGiveTheSameBits) {
  constexpr int frames = 3;
  for (const auto& [name, settings] :
       {std::pair{"sequential-simultaneous",
                  "objects.0.links=4 solver.sweeps=2 solver.order=random solver.warm_start=true "
                  "solver.substeps=2"},
        {"soft-under-heavy", "dt=0.05"},
        {"ffd-stack", ""},
        {"slope", "solver.method=newton"},
        {"slope", "solver.method=tgs solver.sweeps=3"}}) {
    const auto scene = scene_of(name, settings);
    const State expected = state_at(*scene->lanes[0], frames);
    Session session(scene);
    for (int moves = 0; moves < 5000 && session.cursor().frame < frames; ++moves)
      step(session, Stride::row);
    EXPECT_EQ(session.frame().lanes[0].state.bodies, expected.bodies) << name;
    // The solve that was stepped through is the one that made the frame.
    for (int moves = 0; moves < 2 && session.cursor().frame == frames; ++moves)
      step(session, Stride::row, false);
    ASSERT_EQ(session.cursor().frame, frames - 1);
    EXPECT_EQ(session.record(0)->after.bodies, expected.bodies) << name;

    session.reset();
    session.set_playing(true);
    for (int ticks = 0; ticks < 60'000 && session.cursor().frame < frames; ++ticks) {
      session.dispatch();
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      session.update(0.007);
    }
    EXPECT_EQ(session.timeline().at(frames)->lanes[0].state.bodies, expected.bodies) << name;
  }
}

TEST(Session, ExplainsAnUpdateAsTheBlackboardDoes) {
  Session session(scene_of("stack"));
  for (int row = 0; row < 5; ++row) step(session, Stride::row);
  const Place place = session.cursor().place;
  EXPECT_EQ(describe_place(*session.record(0), place), "sweep 2 of 3 · row 1");
  const auto as_read = [](const Explanation& explanation) {
    return as_text(read_formula(joined(explanation.formula, R"(\\)")));
  };
  EXPECT_EQ(as_read(explain_move(*session.record(0), place)),
            "c₁ ← max(0, c₂ + m g)\n= max(0, 10 + 10) = 20");
  const Explanation engine = explain_move(*session.record(1), place);
  EXPECT_THAT(as_read(engine), HasSubstr("max(0, (0 + 15 + 2.5) / 2) = 8.75"));
  EXPECT_THAT(engine.notes,
              ElementsAre("$c_{0}$ is new: from this sweep.", "$c_{2}$ is stale: from sweep 1."));
}

TEST(Session, SettingsCarryOnAndObjectsRestart) {
  Session session(scene_of("hanging-chain"));
  session.go_to({20, 0, solve_end});
  session.settle();
  session.change_scene(scene_of("hanging-chain", "solver.sweeps=50"));
  EXPECT_EQ(session.cursor().frame, 20);
  session.change_scene(scene_of("hanging-chain", "objects.0.links=5"));
  EXPECT_EQ(session.cursor().frame, 0);
}

TEST(Session, PausesAndSaysWhyWhenALaneDiverges) {
  Session session(scene_of("fault-explicit-euler"));
  session.go_to({600, 0, solve_end});
  session.settle();
  EXPECT_LT(session.cursor().frame, 600);
  EXPECT_THAT(session.stopped_because, HasSubstr(fmt::format("diverged at frame {}: explicit Euler",
                                                             session.cursor().frame)));
}

TEST(Session, CancelsASolveUntilItIsAskedForAgain) {
  Session session(std::make_shared<const Scene>(load_scene(document_of(
      R"({"objects": [{"type": "chain", "links": 50000}], "solver": {"sweeps": 1000000}})"))));
  session.go_to({1, 0, solve_end});
  session.dispatch();
  EXPECT_TRUE(session.busy());
  session.cancel();
  session.settle();
  EXPECT_FALSE(session.busy());
  EXPECT_EQ(session.goal().frame, 0);
  session.step(Stride::sweep, true);
  session.dispatch();
  EXPECT_TRUE(session.busy());
}

TEST(Timeline, ForgetsOldStatesButNotTheirMeasures) {
  const auto scene = scene_of("thousand-bodies");
  Timeline timeline;
  timeline.restart(FrameMaker::first(*scene));
  const auto frame = timeline.at(0);
  for (int i = 0; i < 20'000; ++i) timeline.append(frame, timeline.last());
  EXPECT_LT((timeline.last() - timeline.first()) * 1000 * sizeof(BodyState), 200e6);
  EXPECT_EQ(timeline.history(0).size(), 20'001);
}

}  // namespace
}  // namespace sweeplab
