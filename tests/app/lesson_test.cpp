#include "support/app_driver.hpp"

// Taking a lesson, and writing one.
namespace sweeplab {
namespace {

constexpr const char* lesson_on_a_column =
    R"({"column": {"boxes": 4, "model": "load"}, "solver": {"sweeps": 9}, "lesson": [
  {"text": "", "watch": "picture", "go": {"sweep": 1}, "question": {"ask": "?", "answer": "exact0 column.mass=2"}},
  {"text": "", "set": {"column.model": "delassus", "solver.sweeps": 2}, "go": {"frame": 40}},
  {"text": "", "play": 20}]})";

void give_answer(App& app, const std::string& typed) {
  app.lesson.question.typed = typed;
  app.lesson.check_answer(typed.empty());
  settle(app);
}

void turn_to_next(App& app) {
  app.lesson.go_on();
  settle(app);
}

TEST(TakingALesson, AQuestionIsMarkedAsItIsPrintedWhateverTheSlidersSay) {
  const Scratch scratch;
  const auto app = start_app(scratch, scratch.write("l.json", lesson_on_a_column));
  type_value(*app, "column.boxes", "7");
  EXPECT_TRUE(app->lesson.has_strayed());
  give_answer(*app, "140");
  EXPECT_FALSE(app->lesson.question.right);
  give_answer(*app, "80");
  EXPECT_TRUE(app->lesson.question.right);
  EXPECT_EQ(app->stage.session().record(0)->forces()->reference.c.at(0), 80)
      << "the answer's own run is on show";
}

TEST(TakingALesson, SaveWritesWhatIsOnShowAndLeavesTheOpenQuestionAsItWas) {
  const Scratch scratch;
  const std::string file = scratch.write("l.json", lesson_on_a_column);
  const auto answered = start_app(scratch, file);
  type_value(*answered, "column.boxes", "7");
  give_answer(*answered, "80");
  EXPECT_FALSE(answered->editor.open().unsaved()) << "four boxes are on show again";

  OpenScene open(file);
  open.edit(assigning("column.boxes", "7"));
  open.save_as(file);
  EXPECT_EQ(evaluate_quantity(open.as_printed(), "exact0", 0), 40);
}

TEST(TakingALesson, AnAnswerThatWasShownToAClassIsNotKept) {
  const Scratch scratch;
  const std::string file = scratch.write("l.json", lesson_on_a_column);
  const auto app = start_app(scratch, file);
  app->desk.presenting = true;
  give_answer(*app, "");
  app->update(0);
  app->desk.presenting = false;
  app->update(0);
  EXPECT_TRUE(start_app(scratch, file)->lesson.question_is_open());
}

TEST(TakingALesson, PageUpFinishesNothingAndASkippedOptionalLessonIsNotDue) {
  const Scratch scratch;
  const auto app = start_app(scratch, course()[1].name);
  app->lesson.go_back();
  settle(*app);
  app->update(0);
  EXPECT_EQ(&app->lesson.lesson_due(), course().data());

  const auto optional = std::ranges::find(course(), true, &BuiltIn::is_optional);
  for (auto lesson = course().begin(); lesson != optional; ++lesson)
    app->desk.preferences.finished.push_back(lesson->name);
  EXPECT_EQ(app->lesson.lesson_due().name, optional->name);
  app->desk.preferences.finished.push_back(optional[1].name);
  EXPECT_EQ(app->lesson.lesson_due().name, optional[2].name);
}

TEST(WritingALesson, AQuestionThatIsRewrittenIsAskedAfresh) {
  const Scratch scratch;
  const auto app = start_app(scratch, scratch.write("l.json", lesson_on_a_column));
  give_answer(*app, "80");
  scratch.write("l.json", replaced(lesson_on_a_column, "exact0 column.mass=2", "exact1"));
  app->update(1);
  settle(*app);
  EXPECT_TRUE(app->lesson.question_is_open());
}

TEST(WritingALesson, ACopyThatWouldBeTooLargeToOpenIsNotWritten) {
  const Scratch scratch;
  const Scratch elsewhere;
  scratch.write("big.png", to_png({1, 1, {0, 0, 0}}) + std::string(1'900'000, ' '));
  const std::vector<std::string> steps(14, R"({"text": "", "image": "big.png"})");
  OpenScene open(scratch.write(
      "l.json", fmt::format(R"({{"column": {{}}, "lesson": [{}]}})", joined(steps, ","))));
  EXPECT_THROW(open.save_as(elsewhere.path("l.json")), InputError);
  EXPECT_FALSE(std::filesystem::exists(elsewhere.path("l.json")));
}

TEST(TakingALesson, ASliderRunsTheStepAgainFromItsStart) {
  const Scratch scratch;
  const auto app = start_app(scratch, scratch.write("l.json", lesson_on_a_column));
  const auto expect_run_from_start = [&](int frame) {
    EXPECT_EQ(app->stage.session().cursor().frame, frame);
    EXPECT_EQ(app->stage.session().frame().lanes[0].metrics.sag,
              run_for(app->stage.lane(), frame).last.sag);
  };
  turn_to_next(*app);
  type_value(*app, "solver.sweeps", "30");
  expect_run_from_start(40);
  type_value(*app, "column.boxes", "6");
  expect_run_from_start(40);

  turn_to_next(*app);
  app->stage.session().go_to({25});  // As if it had been played with Space.
  settle(*app);
  EXPECT_EQ(app->lesson.frames_to_play(), 0);
  type_value(*app, "solver.sweeps", "30");
  expect_run_from_start(20);
}

TEST(TakingALesson, AnAnswerThatWasShownStaysShownUntilItIsTriedAgain) {
  const Scratch scratch;
  const std::string file = scratch.write("l.json", lesson_on_a_column);
  FakeTab tab;
  {
    const auto first = start_app(scratch, file, &tab);
    give_answer(*first, "");
    first->answer({event::Asked::For::keep_work});
  }
  const auto app = start_app(scratch, file, &tab);
  EXPECT_FALSE(app->lesson.question_is_open());
  EXPECT_THAT(app->lesson.question.feedback, HasSubstr("80"));
  app->lesson.ask_again();
  settle(*app);
  EXPECT_TRUE(app->lesson.question_is_open());
  EXPECT_EQ(app->stage.lane().world().bodies.back().mass, 1);
}

TEST(TakingALesson, ItsEndMarksItDoneAndPageUpLeadsBackThere) {
  const Scratch scratch;
  const auto app = start_app(scratch, course()[0].name);
  EXPECT_FALSE(app->lesson.can_go_back());
  give_answer(*app, "30");
  const int steps = count(app->lesson.steps());
  for (int step = 1; step < steps; ++step) turn_to_next(*app);
  EXPECT_TRUE(app->lesson.has_finished(course()[0]));
  EXPECT_THAT(app->lesson.unanswered(), ElementsAre(3, 5, 6));

  turn_to_next(*app);
  EXPECT_EQ(app->lesson.place_in_course(), &course()[1]);
  app->lesson.go_back();
  settle(*app);
  EXPECT_EQ(app->lesson.place_in_course(), course().data());
  EXPECT_EQ(app->lesson.step(), steps - 1);
}

TEST(TakingALesson, YourTurnStartsAgainIfEveryForceIsExactAlready) {
  const Scratch scratch;
  const auto app = start_app(scratch, "#scene=stack&set=solver.sweeps=9&sweep=4");
  app->stepping.toggle_your_turn();
  settle(*app);
  EXPECT_EQ(app->stage.session().cursor().place, (Place{1, 1}));
}

TEST(WritingALesson, AMarkMovesAndTurnsWithItsBody) {
  const auto scene = scene_of(R"({"gravity": 0, "dt": 1,
    "objects": [{"type": "disc", "position": [9, 9]}, {"type": "box", "name": "Rod", "velocity": [2, 0], "spin": 90}],
    "lesson": [{"text": "", "marks": [{"type": "arrow", "on": "rod", "at": [1, 0], "by": [0, -3], "text": "$v$"},
                                      {"type": "angle", "on": 1, "angles": [0]}]}]})");
  const std::vector<PictureMark> marks = marks_of(scene->section().sections("lesson")[0]);
  ASSERT_EQ(marks.size(), 2);
  const State later = state_at(*scene->lanes[0], 1);
  const PictureMark::Placed arrow = marks[0].place_in(later).value();
  EXPECT_LT(length(arrow.start - Vec2{2, 1}) + length(arrow.end - Vec2{2, -2}), 1e-9);
  EXPECT_NEAR(marks[1].place_in(later).value().last_angle, to_radians(90), 1e-9);
}

TEST(WritingALesson, AMarkOrAnImageThatCannotBeShownIsNamedAndTheLessonStillOpens) {
  const Scratch scratch;
  scratch.write("photo.png", "JFIF");
  scratch.write("cut.png", to_png({9, 9, std::vector<unsigned char>(243, 7)}).substr(0, 45));
  for (const auto& [keys, fault] :
       {std::pair{R"("marks": [{"type": "label", "on": "rdo", "text": "a"}])",
                  "no body is called \"rdo\""},
        {R"("marks": [{"type": "arrow"}])", "say where it ends"},
        {R"("marks": [{"type": "label", "text": "a", "lane": 3}])", "no such lane"},
        {R"("image": "cut.png")", "is damaged"},
        {R"("image": "lost.png")", "there is no file \"lost.png\""},
        {R"("image": "../photo.png")", "in the scene's folder"},
        {R"("image": "photo.png")", "is not a PNG"}}) {
    const std::string file = scratch.write(
        "l.json",
        fmt::format(R"({{"objects": [{{"type": "box"}}], "lesson": [{{"text": "", {}}}]}})", keys));
    EXPECT_THAT(sweeplab({"check", file}).err,
                testing::AllOf(HasSubstr("l.json:1:"), HasSubstr(fault)));
    EXPECT_THAT(start_app(scratch, file)->lesson.slide().fault, HasSubstr(fault));
  }
}

TEST(WritingALesson, AnImageGoesIntoLinksAndFiguresAndFollowsItsFile) {
  const Scratch scratch;
  const Image red{2, 1, {255, 0, 0, 255, 0, 0}};
  scratch.write("photo.png", to_png(red));
  const auto app = start_app(
      scratch,
      scratch.write("l.json", R"({"column": {}, "lesson": [{"text": "", "image": "photo.png"}]})"));
  ASSERT_NE(app->lesson.slide().image, nullptr);
  const auto linked = start_app(scratch, fragment_of(app->editor.open().bookmark({})));
  ASSERT_NE(linked->lesson.slide().image, nullptr);
  EXPECT_EQ(linked->lesson.slide().image->rgb, red.rgb);

  const Canvas sheet =
      draw_slide_sheet(app->stage.session(), app->stage.view, app->lesson.slide(), Look{}, 200);
  EXPECT_THAT(to_svg(sheet), HasSubstr("href=\"data:image/png;base64,iVBORw0KGgo"));
  const Image drawn = rasterise(sheet);
  const std::size_t middle = std::size_t{3} * (drawn.height / 2 * drawn.width + drawn.width / 2);
  EXPECT_THAT(std::span(drawn.rgb).subspan(middle, 3), ElementsAre(255, 0, 0));

  scratch.write("photo.png", to_png({1, 3, std::vector<unsigned char>(9, 0)}));
  app->update(1);
  settle(*app);
  EXPECT_EQ(app->lesson.slide().image->height, 3);
}

TEST(WritingALesson, ThePlotOfAStepThatPlaysIsExportedAsPlayedAndTheCameraKeepsUp) {
  const Scratch scratch;
  const std::string file = scratch.write(
      "l.json",
      R"({"objects": [{"type": "ground"}, {"type": "disc", "position": [0, 1], "velocity": [9, 9]}],
    "lesson": [{"text": "", "watch": "picture", "plot": "energy", "play": 100}]})");
  ASSERT_EQ(sweeplab({"export", file, "--step", "0", "--what", "plot", "-o", scratch.path("p.csv")})
                .status,
            0);
  EXPECT_EQ(std::ranges::count(bytes_of(scratch.path("p.csv")), '\n'), 102);

  const auto app = start_app(scratch, file);
  for (const int frame : {50, 100}) {
    app->stage.session().go_to({frame});
    settle(*app);
    app->take_changes();
    const Vec3 offset = app->stage.session().frame().lanes[0].state.bodies[1].position -
                        app->stage.view.camera.centre;
    EXPECT_LT(std::abs(offset.x) + 0.5, app->stage.view.camera.size.x / 2);
    EXPECT_LT(std::abs(offset.y) + 0.5, app->stage.view.camera.size.y / 2);
  }
}

TEST(Gallery, FindsALessonByATermThatItIntroduces) {
  for (const auto& [sought, name] : {std::pair{"moment of INERTIA", "lesson-turning"},
                                     {"gauss seidel jacobi", "lesson-03-projection"},
                                     {"restitution", "lesson-rod-impact"}}) {
    const auto found = std::ranges::find_if(
        course(), [words = sought](const BuiltIn& lesson) { return lesson.matches(words); });
    ASSERT_NE(found, course().end());
    EXPECT_EQ(found->name, name);
  }
}

}  // namespace
}  // namespace sweeplab
