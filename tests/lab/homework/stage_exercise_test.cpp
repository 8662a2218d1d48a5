#include "lab/homework/your_turn.hpp"
#include "support/app_driver.hpp"
#include "support/small_problems.hpp"

namespace sweeplab {
namespace {

TEST(YourTurn, AsksForEachPivotAndSaysWhatIsWrongWithAnother) {
  const Record record = small::solved_by("lemke", small::column);
  const auto verdict = [&](int pivot, const char* typed) {
    return judge_update(record, {pivot, 1}, typed);
  };
  for (const auto& [pivot, line] : {std::pair{1, "0"}, {2, "1"}, {3, " 2 "}, {4, "0"}})
    EXPECT_TRUE(verdict(pivot, line).passes()) << pivot;
  for (const auto& [pivot, typed, reply] : {std::tuple{1, "1", "look for the lowest"},
                                            {2, "2", "is 10, and another line's ratio is less"},
                                            {3, "1", "not positive"},
                                            {2, "7", "one of the tableau's lines"},
                                            {2, "w", "Type one number"}}) {
    EXPECT_FALSE(verdict(pivot, typed).passes());
    EXPECT_THAT(verdict(pivot, typed).explanation, HasSubstr(reply));
  }
  const Record tie =
      small::solved_by("lemke", R"({"matrix": {"A": [[1, 1], [1, 1]], "b": [1, 1]}})");
  EXPECT_TRUE(judge_update(tie, {1, 1}, "0").passes());
  EXPECT_THAT(judge_update(tie, {1, 1}, "0").explanation, HasSubstr("ties with line 1"));
}

TEST(YourTurn, TakesAnAdmmStagesNumbersHoweverTheyAreWritten) {
  const Record record = small::solved_by("admm", small::separating, "solver.admm_rho=1");
  for (const char* typed : {"0.25, 0.75", "0.25 0.75", "0.25,0.75", "(0.25, 0.75)", "[1/4; 3/4]",
                            "0,25; 0,75", "0,25 0,75", "0,25, 0,75", "(3 - 2) / 4, (2 - 0.5) / 2"})
    EXPECT_TRUE(judge_update(record, {1, 1}, typed).passes()) << typed;
  for (const auto& [place, typed, reply] :
       {std::tuple{Place{1, 1}, "0.25", "Type 2 numbers"},
        {Place{1, 1}, "0.75, 0.25", "rows 0 and 1"},
        {Place{1, 1}, "0.25, 0.7", "at row 1,"},
        {Place{3, 2}, "-0.03125, 1.656", "before they are projected"},
        {Place{3, 3}, "-0.03125, 0", "Check the sign"},
        {Place{3, 3}, "0, 0", "at row 0,"}}) {
    EXPECT_FALSE(judge_update(record, place, typed).passes()) << typed;
    EXPECT_THAT(judge_update(record, place, typed).explanation, HasSubstr(reply));
  }
}

TEST(YourTurn, GoesThroughAWholeIterationOfAdmm) {
  App app(OpenScene("one-contact-lets-go", {}, 0), 3);
  settle(app);
  app.stepping.toggle_your_turn();
  for (const char* typed : {"-0.25, 1.75", "0, 1.75", "0.25, 0"}) {
    settle(app);
    app.stepping.turn.typed = typed;
    app.stepping.check_turn(*app.stage.session().record(3), app.stage.session().cursor().place);
    EXPECT_TRUE(app.stepping.turn.right) << typed;
  }
  settle(app);
  EXPECT_EQ(app.stage.session().cursor().place, (Place{2, 1}));
}

}  // namespace

}  // namespace sweeplab
