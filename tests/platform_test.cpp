#include "base/cancel.hpp"
#include "base/stopwatch.hpp"
#include "lab/latex.hpp"
#include "lab/session.hpp"
#include "lab/task_queue.hpp"
#include "platform/input.hpp"
#include "support.hpp"

namespace sweeplab {
namespace {

TEST(Keys, FollowTheirLabelsOnEveryKeyboard) {
  EXPECT_EQ(key_labelled(U'z', 'y'), Key{'z'});  // German.
  EXPECT_EQ(key_labelled(U'ß', '-'), Key::none);
  EXPECT_EQ(key_labelled(U'A', 'q'), Key{'a'});  // French.
  EXPECT_EQ(key_labelled(U'é', '2'), Key{'2'});
  EXPECT_EQ(key_labelled(U'\'', 'q'), Key::none);  // Dvorak.
  EXPECT_EQ(key_labelled(U'ğ', 'e'), Key::none);   // Turkish, which has its own E.
  EXPECT_EQ(key_labelled(U'ы', 's'), Key{'s'});    // Russian.
  EXPECT_EQ(key_labelled(U'=', 0), Key::plus);
}

TEST(Text, TakesOnlyWellFormedUtf8) {
  for (const std::string_view bad : {"\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82"}) {
    std::size_t at = 0;
    EXPECT_EQ(next_character(bad, at), U'\ufffd');
    EXPECT_EQ(at, 1);
    EXPECT_THAT(valid_utf8(bad), testing::StartsWith("\ufffd"));
  }
  EXPECT_EQ(utf8_from_utf16(u"é\U0001d400"), "é\U0001d400");
  EXPECT_EQ(utf8_from_utf16(std::u16string(1, 0xd800)), std::nullopt);
}

TEST(Notation, SpellsGreekAndSymbolsForPdfLatex) {
  EXPECT_EQ(latex_text("Müller’s β = ½, c₁₂ 中"),
            "Müller's $\\beta$ = $\\frac12$, c$_{1}${}$_{2}$ [U+4E2D]");
  // Every table has a word for each of its characters, and none is left as it was.
  for (char32_t c = 0x180; c < 0x2400; ++c)
    ASSERT_THAT(latex_text(utf8_of(c)),
                testing::Each(testing::AllOf(testing::Ge(' '), testing::Le('~'))));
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

TEST(TaskQueue, GoesOnAfterATaskIsCancelledOrFails) {
  TaskQueue queue({});
  std::vector<std::string> outcomes;
  queue.push("endless", [](const Progress&) -> Worker::Delivery {
    for (const Stopwatch watch; watch.seconds() < 60;) throw_if_cancelled();
    throw InputError("it ran on");
  });
  queue.push("failing", [](const Progress&) -> Worker::Delivery { throw InputError("refused"); });
  queue.push("good", [&](const Progress&) { return [&] { outcomes.emplace_back("done"); }; });
  EXPECT_EQ(queue.name(), "endless");
  queue.cancel();
  for (const Stopwatch watch; queue.busy() && watch.seconds() < 90; std::this_thread::yield()) {
    try {
      queue.deliver();
    } catch (const InputError& error) {
      outcomes.emplace_back(error.what());
    }
  }
  EXPECT_THAT(outcomes, ElementsAre("refused", "done"));
}

}  // namespace
}  // namespace sweeplab
