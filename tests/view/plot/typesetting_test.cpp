#include "support/support.hpp"
#include "view/plot/set_formula.hpp"
#include "view/plot/set_prose.hpp"

namespace sweeplab {
namespace {

std::vector<Vec2> places_of(const TypeBox& box, std::string_view text) {
  std::vector<Vec2> places;
  for (const TypeBox::Run& run : box.runs)
    if (run.text == text) places.push_back(run.at);
  return places;
}

TypeBox displayed(std::string_view latex, double room = 1000) {
  return set_display(Look{}, read_formula(latex), Type::formula, room);
}

TEST(Typesetting, StacksFractionsAndShiftsScripts) {
  const TypeBox box = displayed(R"(c_i^k = \frac{a}{b})");
  const auto y = [&](const char* text) { return places_of(box, text).at(0).y; };
  EXPECT_GT(y("i"), y("c"));
  EXPECT_LT(y("k"), y("c"));
  ASSERT_EQ(box.strokes.size(), 1);
  const double bar = box.strokes[0].points[0].y;
  EXPECT_LT(y("a"), bar);
  EXPECT_GT(y("b"), bar);
}

TEST(Typesetting, AlignsEqualsSigns) {
  const auto signs = places_of(displayed(R"(a + b + c &= 1 \\ d &= 2)"), "=");
  ASSERT_EQ(signs.size(), 2);
  EXPECT_NEAR(signs[0].x, signs[1].x, 0.5);
  EXPECT_GT(signs[1].y, signs[0].y);
}

TEST(Typesetting, BreaksOnlyBetweenTerms) {
  const TypeBox box = displayed("y = a x + b x + c x + d x + e x + f x + g x", 150);
  EXPECT_LE(box.width, 150);
  const auto xs = places_of(box, "x");
  ASSERT_EQ(xs.size(), 7);
  EXPECT_GT(xs.back().y, xs.front().y);
  for (int i = 0; i < 7; ++i)
    EXPECT_EQ(places_of(box, std::string(1, static_cast<char>('a' + i))).at(0).y, xs[i].y);
}

TEST(Typesetting, KeepsANumberWithItsUnitAtAnyWidth) {
  for (int room = 90; room < 300; room += 7) {
    const TypeBox box = set_prose(Look{}, read_passages("The box has a mass of $12$ kg, in all."),
                                  Type::body, room);
    const auto unit =
        std::ranges::find_if(box.runs, [](const auto& run) { return run.text.starts_with("kg"); });
    ASSERT_NE(unit, box.runs.end());
    EXPECT_EQ(unit->at.y, places_of(box, "12").at(0).y) << room;
  }
}

TEST(Typesetting, SetsAnyMixtureOfMarksWithinFiniteBounds) {
  const auto pieces = words(
      R"($ $ $$ ** \frac \sqrt \left( \right) \hat { } ^ _ & \\ = + x 12 β ₁ \text \begin{bmatrix} \end{bmatrix} \)");
  Random random(7);
  for (int trial = 0; trial < 3000; ++trial) {
    std::string text = "$$";
    for (int i = random.below(9); i >= 0; --i) text += pieces[random.below(count(pieces))];
    const TypeBox box = set_prose(Look{}, read_passages(text + "$$"), Type::body, 200);
    ASSERT_TRUE(box.width >= 0 && box.width < 2000 && box.height() < 2000) << text;
  }
}

}  // namespace
}  // namespace sweeplab
