#include "lab/report/notation.hpp"

#include "lab/report/latex.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

TEST(Notation, CopiesMatricesAsLatexAndNumpy) {
  const Record solve = solve_of(lane_of("two-by-two"));
  EXPECT_THAT(system_as(Notation::latex, solve.solves[0].problem, "50% \\x ##"),
              testing::AllOf(HasSubstr("50\\% \\textbackslash{}x \\#\\#"),
                             HasSubstr("2 & 1 \\\\\n  1 & 2")));
  EXPECT_THAT(sweeps_as(Notation::numpy, solve, 1), HasSubstr("[1, 2.5, 1.75, 1.1666"));
}

TEST(Notation, SpellsGreekAndSymbolsForPdfLatex) {
  EXPECT_EQ(latex_text("Müller’s β = ½, c₁₂ 中"),
            "Müller's $\\beta$ = $\\frac12$, c$_{1}${}$_{2}$ [U+4E2D]");
  // Every table has a word for each of its characters, and none is left as it was.
  for (char32_t c = 0x180; c < 0x2400; ++c)
    ASSERT_THAT(latex_text(utf8_of(c)),
                testing::Each(testing::AllOf(testing::Ge(' '), testing::Le('~'))));
}

}  // namespace

}  // namespace sweeplab
