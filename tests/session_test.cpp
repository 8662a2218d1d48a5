#include "lab/session.hpp"

#include <future>

#include "figure/explain.hpp"
#include "lab/assignments.hpp"
#include "lab/change_queue.hpp"
#include "lab/open_scene.hpp"
#include "lab/preferences.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"
#include "support.hpp"

namespace sweeplab {
namespace {

std::shared_ptr<const Scene> scene_of(const std::string& name,
                                      const std::string& assignments = "") {
  return std::make_shared<const Scene>(load_scene(document_of(name, assignments)));
}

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
    EXPECT_EQ(session.inspection(0)->after.bodies, expected.bodies) << name;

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
  EXPECT_EQ(describe_place(*session.inspection(0), place), "sweep 2 of 3 · row 1");
  EXPECT_THAT(explain_move(*session.inspection(0), place).formula,
              ElementsAre("c₁ ← max(0, c₂ + m g)", "   = max(0, 10 + 10) = 20"));
  const Explanation engine = explain_move(*session.inspection(1), place);
  EXPECT_THAT(engine.formula.back(), HasSubstr("max(0, (0 + 15 + 2.5) / 2) = 8.75"));
  EXPECT_THAT(engine.notes, ElementsAre("c₀ is new: from this sweep.", "c₂ is stale: from sweep 1.",
                                        "The projection did not act."));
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

TEST(Timeline, ForgetsOldStatesButNotTheirMeasures) {
  const auto scene = scene_of("thousand-bodies");
  Timeline timeline;
  timeline.restart(FrameMaker::first(*scene));
  const auto frame = timeline.at(0);
  for (int i = 0; i < 20'000; ++i) timeline.append(frame, timeline.last());
  EXPECT_LT((timeline.last() - timeline.first()) * 1000 * sizeof(BodyState), 200e6);
  EXPECT_EQ(timeline.history(0).size(), 20'001);
}

auto setting(const char* path, const char* json) {
  return [=](const Document& document) { return with_setting(document, 0, path, json); };
}

TEST(OpenScene, KeepsTheLastGoodSceneAndOtherPeoplesEdits) {
  const Scratch scratch;
  const std::string path = scratch.write("s.json", "{\"column\": {} // mine\n}");
  OpenScene open(path);
  ASSERT_TRUE(open.edit(setting("solver.sweeps", "5")));
  EXPECT_FALSE(open.edit(setting("solver.beta", "99")));
  EXPECT_TRUE(open.unsaved());
  open.save_as(open.path());
  EXPECT_THAT(read_text_file(open.path()),
              testing::AllOf(HasSubstr("// mine"), HasSubstr("\"sweeps\": 5")));
  EXPECT_FALSE(open.check_disk());

  scratch.write("s.json", "{\"column\": {\"box");
  EXPECT_TRUE(open.check_disk() && open.error && open.newer_on_disk());
  std::filesystem::remove(open.path());
  EXPECT_TRUE(open.check_disk() && open.error);
  EXPECT_EQ(open.scene()->lanes[0]->settings.solver.sweeps, 5);

  scratch.write("s.json", R"({"column": {"boxes": 7}})");
  EXPECT_TRUE(open.check_disk() && !open.error && !open.newer_on_disk());
  EXPECT_EQ(open.scene()->lanes[0]->world().bodies.size(), 8);
  open.undo();
  EXPECT_EQ(open.scene()->lanes[0]->settings.solver.sweeps, 5);
  open.redo();
  EXPECT_FALSE(open.unsaved());
}

TEST(OpenScene, NeverUndoesBackToTheStandInForABrokenFile) {
  const Scratch scratch;
  OpenScene open = OpenScene::awaiting(scratch.write("s.json", "{,"), InputError("broken"));
  EXPECT_TRUE(open.is_stand_in() && open.newer_on_disk());
  scratch.write("s.json", R"({"column": {"boxes": 7}})");
  ASSERT_TRUE(open.check_disk());
  EXPECT_FALSE(open.is_stand_in() || open.error || open.can_undo());
}

TEST(OpenScene, SavesALessonWithoutItsStepsChanges) {
  const Scratch scratch;
  OpenScene open(scratch.write(
      "l.json",
      R"({"column": {}, "lesson": [{"text": "a"}, {"text": "b", "set": {"column.boxes": 8}}]})"));
  ASSERT_TRUE(open.stage(1));
  EXPECT_FALSE(open.unsaved());
  ASSERT_TRUE(open.edit(setting("solver.sweeps", "5")));
  open.save_as(open.path());
  const Lane saved = lane_of(read_text_file(open.path()));
  EXPECT_EQ(saved.world().bodies.size(), 4);
  EXPECT_EQ(saved.settings.solver.sweeps, 5);
  EXPECT_EQ(open.scene()->lanes[0]->world().bodies.size(), 9);
}

TEST(ChangeQueue, KeepsTheOrderAndSkipsWhatADragHasPassed) {
  OpenScene open("stack");
  ChangeQueue changes({});
  std::promise<void> release;
  std::vector<int> made;
  const auto sweeps = [&] { return open.scene()->lanes[0]->settings.solver.sweeps; };
  changes.push({[held = release.get_future().share()](OpenScene&) {
    held.wait();
    return true;
  }});
  for (const auto& [json, gesture] :
       {std::pair{"4", "drag"}, {"5", "drag"}, {"-1", ""}, {"6", "drag"}})
    changes.push(
        {[change = setting("solver.sweeps", json)](OpenScene& scene) { return scene.edit(change); },
         [&] { made.push_back(sweeps()); }, gesture});
  changes.push(
      {[](OpenScene&) -> bool { throw InputError("no such file"); }, [&] { made.push_back(0); }});

  EXPECT_FALSE(changes.deliver(open, 0.001));
  EXPECT_EQ(sweeps(), 3);
  release.set_value();
  while (changes.busy()) changes.deliver(open, 60);
  EXPECT_THAT(made, ElementsAre(5, 6));
  EXPECT_EQ(sweeps(), 6);
  ASSERT_TRUE(open.error);
  EXPECT_STREQ(open.error->what(), "no such file");
}

TEST(ChangeQueue, FinishesOneActionBeforeTheNextAndLosesNoMessage) {
  OpenScene open("stack");
  ChangeQueue changes({});
  std::string order;
  const auto noting = [&](char letter) {
    return ChangeQueue::Change{.then = [&order, letter] { order += letter; }};
  };
  changes.push({.then = [&] {
    changes.push(noting('a'));
    changes.push({.then = [&] { changes.forget_scene(); }});
  }});
  changes.push(noting('x'));
  changes.push({.then = noting('b').then, .suits_any_scene = true});
  changes.deliver(open, -1);  // Starts the first, and does not wait for it.
  open.error = InputError("the export failed");
  while (changes.busy()) changes.deliver(open, 60);
  EXPECT_EQ(order, "ab");
  EXPECT_EQ(open.error, InputError("the export failed"));
}

TEST(Files, AKillInTheMiddleOfAWriteChangesNothing) {
  const Scratch scratch;
  const std::string path = scratch.write("kept", "old");
  // The limit on a file's size kills the program part way through.
  EXPECT_NE(
      platform::run_program(
          {"sh", "-c",
           R"(ulimit -c 0; ulimit -f 8; exec "$0" simulate pyramid --frames 99 --every 9 --state "$1" >/dev/null)",
           SWEEPLAB_PROGRAM, path}),
      0);
  EXPECT_EQ(read_text_file(path_from_utf8(path)), "old");
  // The unfinished copy beside it shows that the write had begun.
  EXPECT_EQ(
      std::distance(std::filesystem::directory_iterator(path_from_utf8(scratch.path(""))), {}), 2);
}

TEST(Files, AFailedOrUnfinishedWriteChangesNothing) {
  const Scratch scratch;
  const auto path = path_from_utf8(scratch.write("kept", "old"));
  AtomicFile(path).write("never committed");
  std::filesystem::permissions(path, std::filesystem::perms::owner_read);
  EXPECT_THROW(write_file_atomically(path, "new"), InputError);
  EXPECT_THROW(write_file_atomically(path / "below a file", "new"), InputError);
  EXPECT_EQ(read_text_file(path), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(path.parent_path()), {}), 1);
}

TEST(Preferences, PersistAndSurviveCorruption) {
  const Scratch scratch;
  const auto path = path_from_utf8(scratch.path("new/preferences.json"));
  const Preferences chosen{true, 1.5};
  chosen.save(path);
  EXPECT_EQ(Preferences::load(path), chosen);
  scratch.write("new/preferences.json", R"({"text_scale": 1e9})");
  EXPECT_THROW(Preferences::load(path), InputError);
  EXPECT_EQ(Preferences::load(path), Preferences{});
  EXPECT_THAT(read_text_file(path_from_utf8(scratch.path("new/preferences.json.bad"))),
              HasSubstr("1e9"));
}

}  // namespace
}  // namespace sweeplab
