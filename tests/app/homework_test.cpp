#include "support/app_driver.hpp"
#include "support/solutions.hpp"

namespace sweeplab {
namespace {

const HomeworkChecker::Checked& dropped(App& app, const std::string& path) {
  app.answer({event::Asked::For::open, path});
  settle(app);
  return app.homework.checked.value();
}

void play_to(App& app, int frame) {
  app.stage.session().go_to({frame});
  settle(app);
}

constexpr const char* lua_jacobi =
    "local r = {} for i = 0, n - 1 do r[i] = w(i) end for i = 0, n - 1 do c[i] = math.max(0, c[i] "
    "- r[i] / A(i, i)) end";

TEST(HomeworkInTheWindow, IsComparedWithTheAssignmentWhateverIsOnShow) {
  const Scratch scratch;
  // The second is a student's scene from the first release, which has no mark of being homework.
  for (const std::string scene :
       {"homework-column",
        SWEEPLAB_SOURCE "/tests/data/stored-by-02ae9d5/assignment/students/kilo-once-1.json"}) {
    const std::string right = scratch.write("right.csv", sweeplab({"trace", scene}).out);
    const std::string jacobi = scratch.write(
        "jacobi.csv", sweeplab({"trace", scene, "--set", "solver.method=jacobi"}).out);
    App app(OpenScene(scene), 0);
    app.script.open();
    settle(app);
    type_script(app, lua_jacobi);
    EXPECT_EQ(app.stage.session().focus, 1);
    EXPECT_THAT(dropped(app, jacobi).verdict.slips, ElementsAre("stale values"));
    play_to(app, 20);
    EXPECT_TRUE(dropped(app, right).verdict.passes());
    EXPECT_THAT(app.homework.checked.value().basis, HasSubstr("pgs at frame 0"));
  }
}

TEST(HomeworkInTheWindow, IgnoresSlidersAndStartsAScriptBlank) {
  const Scratch scratch;
  const std::string scene = scratch.write(
      "s.json", R"({"column": {}, "solver": {"method": "jacobi"}, "homework": {"frame": 3}})");
  App app(OpenScene(scene), 0);
  type_value(app, "column.boxes", "5");
  type_value(app, "solver.method", "pgs");
  EXPECT_TRUE(dropped(app, scratch.write("t.csv", sweeplab({"trace", scene, "--frame", "3"}).out))
                  .verdict.passes());
  app.script.open();
  settle(app);
  EXPECT_TRUE(app.script.review().value().result.value().verdict.has_not_begun());
  type_script(app, lua_jacobi);
  EXPECT_EQ(app.script.review().value().method, "jacobi");
  EXPECT_TRUE(app.script.review().value().result.value().verdict.passes());
}

TEST(HomeworkInTheWindow, IsStillTheSameAfterThePageIsReloaded) {
  const Scratch scratch;
  FakeTab tab;
  auto app = start_app(scratch, "homework-column", &tab);
  type_value(*app, "solver.sweeps", "3");
  app->answer({event::Asked::For::keep_work});
  app = start_app(scratch, "", &tab);
  EXPECT_EQ(app->stage.lane().settings.solver[setting::sweeps], 3);
  const std::string three = sweeplab({"trace", "homework-column", "--set", "solver.sweeps=3"}).out;
  EXPECT_EQ(dropped(*app, scratch.write("t.csv", three)).verdict.kind, Verdict::Kind::unfinished);
}

TEST(HomeworkInTheWindow, GivesEachDroppedFileItsOwnVerdict) {
  const Scratch scratch;
  App app(OpenScene("homework-column"), 0);
  const std::string trace = sweeplab({"trace", "homework-column"}).out;
  for (const char* name : {"out.txt", "output", "run.log"}) {
    EXPECT_TRUE(dropped(app, scratch.write(name, "# Mine\n" + trace)).verdict.passes()) << name;
    EXPECT_EQ(app.homework.checked.value().file, name);
    EXPECT_FALSE(dropped(app, scratch.write("notes.txt", "no numbers")).verdict.passes());
    EXPECT_EQ(app.homework.checked.value().file, "notes.txt");
  }
  EXPECT_EQ(dropped(app, scratch.write("t.json", "[[1, 2, 3, 4, 5, 6]]")).verdict.first_wrong_sweep,
            1);
  EXPECT_EQ(dropped(app, scratch.write("mine.py", solutions::pgs)).verdict.kind,
            Verdict::Kind::not_run);
  app.answer(
      {event::Asked::For::open, scratch.write("scene.txt", R"({"title": "Mine", "column": {}})")});
  settle(app);
  EXPECT_EQ(app.stage.scene().title, "Mine");
  EXPECT_FALSE(app.homework.checked);
}

TEST(HomeworkInTheWindow, SavesWhatCanBeHandedIn) {
  const Scratch scratch;
  FakeTab tab;
  const auto app = start_app(scratch, "exercise-1-jacobi", &tab);
  type_script(*app, lua_jacobi);
  app->saver.save_script();
  app->saver.save();
  settle(*app);
  if (app->dialogs.question_box) app->dialogs.question_box->accept("exercise-1-jacobi.json");
  settle(*app);
  for (const char* name : {"exercise-1-jacobi.lua", "exercise-1-jacobi.json"})
    EXPECT_EQ(sweeplab({"verify", "exercise-1-jacobi", scratch.write(name, tab.downloads.at(name))})
                  .status,
              0)
        << name;
}

}  // namespace
}  // namespace sweeplab
