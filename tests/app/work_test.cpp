#include "lab/sandbox/object_list.hpp"
#include "support/app_driver.hpp"

// What a user typed or built is still there later, or they were asked.
namespace sweeplab {
namespace {

constexpr const char* right_pgs =
    "for i = 0, n - 1 do c[i] = math.max(0, c[i] - w(i) / A(i, i)) end";

void open_in(App& app, const std::string& source) {
  app.opener.open(source);
  settle(app);
}

void save_from(App& app) {
  app.saver.save();
  settle(app);
}

void build_disc(App& app, const std::string& name) {
  app.bench.add([name](const Document& document) {
    return with_object(
        document, fmt::format(R"({{"type": "disc", "name": "{}", "position": [9, 9]}})", name));
  });
  settle(app);
}

void leave(std::unique_ptr<App> app) { app->answer({event::Asked::For::terminate}); }

TEST(Work, AnExerciseOpensAgainWithItsOwnScript) {
  for (const bool in_page : {false, true}) {
    const Scratch scratch;
    FakeTab tab;
    auto app = start_app(scratch, "exercise-2-pgs", in_page ? &tab : nullptr);
    EXPECT_TRUE(app->script.is_starter());
    type_script(*app, right_pgs);
    save_from(*app);
    if (!in_page) app->dialogs.file_dialog.value().chosen(path_from_utf8(scratch.path("two")));
    open_in(*app, "exercise-3-sor");
    type_script(*app, "c[0] = (1");
    open_in(*app, "exercise-2-pgs");
    EXPECT_FALSE(app->dialogs.prompt);
    EXPECT_EQ(app->script.typed().text, right_pgs);
    EXPECT_FALSE(app->editor.unsaved() || app->script.is_starter());
    take_offer(*app, "Start again");
    EXPECT_TRUE(app->script.is_starter());
    leave(std::move(app));

    FakeTab next_day;
    app = start_app(scratch, "exercise-3-sor", in_page ? &next_day : nullptr);
    EXPECT_EQ(app->script.typed().text, "c[0] = (1");
    EXPECT_EQ(app->script.faulty_line(), 1);
  }
}

TEST(Work, NeitherRevertedTextNorALaterSliderHidesASolution) {
  const Scratch scratch;
  FakeTab tab;
  auto app = start_app(scratch, "exercise-2-pgs", &tab);
  type_script(*app, "x = (((");
  app->script.revert();
  settle(*app);
  leave(std::move(app));
  FakeTab second;
  app = start_app(scratch, "exercise-2-pgs", &second);
  EXPECT_TRUE(app->script.is_starter());
  type_script(*app, right_pgs);
  save_from(*app);
  open_in(*app, "exercise-2-pgs");
  take_offer(*app, "Start again");
  type_value(*app, "solver.sweeps", "7");
  leave(std::move(app));

  FakeTab third;
  app = start_app(scratch, "exercise-2-pgs", &third);
  EXPECT_EQ(app->script.typed().text, right_pgs);
  EXPECT_EQ(app->messages.notice, "Your own script is back.");
  EXPECT_EQ(app->shelf.list().size(), 3);
}

TEST(Work, AnExerciseThatHasAFileIsAskedAbout) {
  const Scratch scratch;
  const auto app = start_app(scratch, "exercise-2-pgs");
  save_from(*app);
  app->dialogs.file_dialog.value().chosen(path_from_utf8(scratch.path("two")));
  type_script(*app, right_pgs);
  app->quit();
  settle(*app);
  EXPECT_FALSE(app->has_quit());
  answer_prompt(*app, "Save");
  EXPECT_THAT(bytes_of(scratch.path("two.json")), HasSubstr(right_pgs));
}

TEST(Work, AFaultyScriptWaitsWhileItsLaneTriesAnotherMethod) {
  const Scratch scratch;
  auto app = start_app(scratch, "exercise-2-pgs");
  type_script(*app, "mine(((");
  for (const bool restarts : {false, true}) {
    type_value(*app, "solver.method", "pgs");
    if (restarts) {
      leave(std::move(app));
      app = start_app(scratch, "exercise-2-pgs");
      EXPECT_THAT(app->messages.notice, HasSubstr("Press W"));
    }
    EXPECT_FALSE(app->script.lane());
    type_value(*app, "solver.method", "script");
    settle(*app);
    EXPECT_EQ(app->script.typed().text, "mine(((");
    EXPECT_EQ(app->script.faulty_line(), 1);
  }
}

TEST(Work, APageThatIsPostedAgainOpensAtItsNewScene) {
  const Scratch scratch;
  const auto visit = [&](FakeTab& tab, int boxes) {
    tab.made_for =
        fragment_of({Document("week", fmt::format(R"({{"column": {{"boxes": {}}}}})", boxes))});
    return start_app(scratch, "", &tab);
  };
  std::array<FakeTab, 3> tabs;
  auto app = visit(tabs[0], 2);
  type_value(*app, "solver.sweeps", "77");
  leave(std::move(app));
  EXPECT_THAT(visit(tabs[1], 2)->editor.open().authored().text(), HasSubstr("77"));
  app = visit(tabs[2], 6);
  EXPECT_EQ(app->editor.open().authored().text(), R"({"column": {"boxes": 6}})");
  take_offer(*app, "Open the draft");
  EXPECT_THAT(app->editor.open().authored().text(), HasSubstr("77"));
}

TEST(Work, ADownloadIsNotCalledSavedAndKeepsItsDraft) {
  const Scratch scratch;
  FakeTab tab;
  const auto app = start_app(scratch, "stack", &tab);
  type_value(*app, "column.boxes", "11");
  save_from(*app);
  EXPECT_THAT(tab.downloads["stack.json"], HasSubstr(R"("boxes": 11)"));
  EXPECT_THAT(app->messages.notice, Not(HasSubstr("Saved")));
  take_offer(*app, "Copy the text");
  EXPECT_EQ(tab.clipboard, tab.downloads["stack.json"]);
  type_value(*app, "column.boxes", "12");
  open_in(*app, "tower");
  answer_prompt(*app, "Discard them");
  ASSERT_EQ(app->shelf.list().size(), 1);
  EXPECT_EQ(app->shelf.list()[0].draft.text, tab.clipboard);
}

TEST(Work, AFileOfTheSameNameDoesNotTakeThePlaceOfTheOneBeingSaved) {
  const Scratch scratch;
  FakeTab tab;
  const auto app = start_app(scratch, "", &tab);
  open_in(*app, scratch.write("a.json", R"({"column": {"boxes": 2}})"));
  type_value(*app, "column.boxes", "5");
  scratch.write("a.json", R"({"column": {"boxes": 9}})");
  app->update(1);
  open_in(*app, scratch.path("a.json"));
  answer_prompt(*app, "Save");
  EXPECT_EQ(tab.downloads["a.json"], R"({"column": {"boxes": 5}})");
  EXPECT_EQ(app->stage.lane().world().bodies.size(), 10);
}

TEST(Work, ABrokenFileIsOfferedForMending) {
  const Scratch scratch;
  FakeTab tab;
  const auto app = start_app(scratch, "tower", &tab);
  open_in(*app, scratch.write("b.json", R"({"column": {"boxes" 2}})"));
  EXPECT_EQ(app->editor.open().name(), "tower");
  take_offer(*app, "Mend it");
  EXPECT_EQ(app->editor.typed.text, bytes_of(scratch.path("b.json")));
  type_text(*app, R"({"column": {"boxes": 2}})");
  save_from(*app);
  EXPECT_EQ(tab.downloads["b.json"], R"({"column": {"boxes": 2}})");
}

TEST(Work, ALessonKeepsWhatWasBuiltAndLeavesSlidersBehind) {
  const Scratch scratch;
  const std::string path = scratch.write("l.json", R"({"objects": [{"type": "ground"}], "lesson": [
      {"text": "a"}, {"text": "b"}, {"text": "c", "set": {"objects": [{"type": "box"}]}}, {"text": "d"}]})");
  auto app = start_app(scratch, path);
  const auto go_on = [&] {
    app->lesson.go_on();
    settle(*app);
    return app->shelf.list().size();
  };
  type_value(*app, "solver.sweeps", "77");
  EXPECT_EQ(go_on(), 0);
  build_disc(*app, "first");
  EXPECT_EQ(go_on(), 1);
  build_disc(*app, "second");
  EXPECT_EQ(go_on(), 2);
  app->quit();
  settle(*app);
  EXPECT_TRUE(app->has_quit());

  app = start_app(scratch, path);
  take_offer(*app, "Open the draft");
  EXPECT_EQ(app->lesson.step(), 2);
  EXPECT_EQ(app->stage.lane().world().objects.back().name, "second");
}

TEST(Work, AnEditThatAReloadDisplacedIsOfferedAndDoesNotOverwriteUnasked) {
  const Scratch scratch;
  const std::string path = scratch.write("s.json", R"({"column": {"boxes": 2}})");
  auto app = start_app(scratch, path);
  type_value(*app, "column.boxes", "5");
  scratch.write("s.json", R"({"column": {"boxes": 17}})");
  app->update(1);
  settle(*app);
  app->quit();
  settle(*app);
  ASSERT_TRUE(app->has_quit());

  app = start_app(scratch, path);
  take_offer(*app, "Open the draft");
  save_from(*app);
  EXPECT_THAT(bytes_of(path), HasSubstr("17"));
  answer_prompt(*app, "Replace it");
  EXPECT_EQ(bytes_of(path), R"({"column": {"boxes": 5}})");
  EXPECT_THAT(app->shelf.list(), testing::IsEmpty());

  // One's own save is no outside change.
  type_value(*app, "column.boxes", "6");
  save_from(*app);
  app->editor.undo();
  save_from(*app);
  EXPECT_EQ(bytes_of(path), R"({"column": {"boxes": 5}})");
}

TEST(Work, ASliderThatPassesThroughAnOlderDraftLeavesIt) {
  const Scratch scratch;
  const auto app = start_app(scratch, "stack");
  type_value(*app, "column.boxes", "5");
  open_in(*app, "stack");
  answer_prompt(*app, "Keep a draft");
  EXPECT_THAT(app->messages.notice, HasSubstr("You have a draft"));
  app->desk.presenting = true;
  app->update(0);
  EXPECT_EQ(app->messages.notice, "");
  for (const char* boxes : {"4", "5", "6"}) {
    type_value(*app, "column.boxes", boxes);
    app->keeper.keep_now();
  }
  EXPECT_EQ(app->shelf.list().size(), 2);
}

TEST(Work, WhereNothingCanBeStoredTheUserIsWarnedAndAsked) {
  const Scratch scratch;
  scratch.write("store", "a file, where the folder should be");
  FakeTab tab;
  const auto page = start_app(scratch, "stack", &tab);
  type_text(*page, "{ half");
  page->answer({event::Asked::For::keep_work});
  EXPECT_TRUE(tab.at_risk);
  EXPECT_THAT(page->keeper.warning(), HasSubstr("No draft can be kept"));

  const auto desktop = start_app(scratch, "stack");
  type_text(*desktop, "{ half");
  desktop->editor.revert(desktop->editor.typed);
  desktop->quit();
  settle(*desktop);
  EXPECT_FALSE(desktop->has_quit());
  answer_prompt(*desktop, "Quit even so");
  EXPECT_TRUE(desktop->has_quit());
}

TEST(Work, AValueFromTheCommandLineIsShownAsChangedButIsNotWork) {
  const Scratch scratch;
  App app(OpenScene(scratch.write("s.json", R"({"column": {}})"),
                    std::vector<std::string>{"gravity=2"}),
          0);
  EXPECT_TRUE(app.editor.unsaved());
  app.quit();
  settle(app);
  EXPECT_TRUE(app.has_quit());
}

TEST(Work, ProgressAndAnswersOfTwoWindowsAddUp) {
  const Scratch scratch;
  const auto older = start_app(scratch, "lesson-01-stack");
  const auto newer = start_app(scratch, "lesson-01-stack");
  const auto answer = [](App& app, const char* typed) {
    app.lesson.question.typed = typed;
    app.lesson.check_answer(false);
    settle(app);
  };
  answer(*newer, "3 * 10");
  newer->desk.preferences.finished = {"lesson-02-delassus"};
  newer->desk.preferences.text_scale = 1.5;
  newer->desk.save_preferences();
  answer(*older, "7");
  older->desk.preferences.dark = true;
  older->desk.preferences.finished = {"lesson-soft"};
  older->desk.save_preferences();

  const auto later = start_app(scratch, "lesson-01-stack");
  EXPECT_EQ(later->desk.preferences,
            (Preferences{true, 1.5, "", {"lesson-02-delassus", "lesson-soft"}}));
  EXPECT_EQ(later->lesson.question.typed, "3 * 10");
  EXPECT_FALSE(later->lesson.question_is_open());
  later->desk.presenting = true;
  later->update(0);
  EXPECT_TRUE(later->lesson.question_is_open());
  EXPECT_EQ(later->lesson.question.feedback, "");
  EXPECT_FALSE(start_app(scratch, "lesson-01-stack")->lesson.question_is_open());
}

// Commit 02ae9d5 wrote these files, which must never be edited.
std::string stored_by_release(const std::string& name) {
  return SWEEPLAB_SOURCE "/tests/data/stored-by-02ae9d5/" + name;
}

TEST(Work, WhatTheFirstReleaseStoredOpensWhole) {
  const Scratch scratch;
  const std::string text = bytes_of(stored_by_release("scene.json"));
  scratch.write("store/preferences.json", bytes_of(stored_by_release("preferences.json")));
  scratch.write("store/draft-old.json", bytes_of(stored_by_release("draft.json")));

  const auto app = start_app(scratch, stored_by_release("scene.json"));
  EXPECT_EQ(app->desk.preferences, (Preferences{true, 0.95, "", {"lesson-01-stack"}}));
  EXPECT_EQ(app->editor.open().authored().text(), text);
  EXPECT_EQ(app->stage.status(), "frame 12 · sweep 1 of 7 · row 6");

  open_in(*app, std::string(trimmed(bytes_of(stored_by_release("link.txt")))));
  EXPECT_EQ(app->editor.open().authored().text(), text);
  EXPECT_EQ(app->stage.lane().method->name, "script");
  EXPECT_EQ(app->stage.status(), "frame 12 · sweep 3 of 7 · row 0");
  EXPECT_EQ(app->stage.plot.name, "probes");

  ASSERT_EQ(app->shelf.list().size(), 1);
  app->opener.open(app->shelf.list()[0]);
  settle(*app);
  const std::string edited = replaced(text, R"("links": 6)", R"("links": 9)");
  EXPECT_EQ(app->editor.open().authored().text(), edited);
  EXPECT_EQ(app->editor.typed.text, edited + "oops é");
  EXPECT_TRUE(app->editor.open().unsaved() && app->editor.typed.fault);
}

}  // namespace
}  // namespace sweeplab
