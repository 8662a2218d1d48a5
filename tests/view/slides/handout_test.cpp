#include "support/support.hpp"

namespace sweeplab {
namespace {

TEST(Handout, HasEachStepsTextFigureAndQuestionWithTheAnswersApart) {
  const Scratch scratch;
  const std::string scene = scratch.write("l.json", R"({"title": "<script>", "column": {"boxes": 4},
    "lesson": [
      {"text": "A box weighs {10|b0} N & $\\frac{a}{b}$.", "watch": "picture"},
      {"text": "Second.", "watch": "picture", "question": {"ask": "And <c>?", "answer": "exact0", "explain": "Four boxes."}}]})");
  ASSERT_EQ(sweeplab({"export", scene, "--what", "handout", "-o", scratch.path("h.html")}).status,
            0);
  const std::string html = bytes_of(scratch.path("h.html"));
  const std::size_t answers = html.find("<h1>Answers");
  ASSERT_NE(answers, std::string::npos);
  EXPECT_THAT(html.substr(0, answers),
              testing::AllOf(HasSubstr("weighs 10 N &amp; "), HasSubstr(R"(aria-label="a / b")"),
                             HasSubstr("And &lt;c&gt;?"), Not(HasSubstr("<script"))));
  const std::size_t second = html.find("<h2>Step 2");
  EXPECT_THAT(html.substr(0, second),
              testing::AllOf(HasSubstr("<figure><svg"), HasSubstr("of 40 N")));
  EXPECT_THAT(
      html.substr(second, answers - second),
      testing::AllOf(HasSubstr("<figure><svg"), Not(HasSubstr("40 N")), Not(HasSubstr("Four"))));
  EXPECT_THAT(html.substr(answers), HasSubstr("gives 40. Four boxes."));
}

TEST(Handout, NeedsAnHtmlFile) {
  const Scratch scratch;
  const Printed refused =
      sweeplab({"export", "lesson-01-stack", "--what", "handout", "-o", scratch.path("h.png")});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr(".html"));
}

}  // namespace
}  // namespace sweeplab
