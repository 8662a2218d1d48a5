#include "support/support.hpp"

namespace sweeplab {
namespace {

/// In units of the last place. long double has at least as many digits, and on x86 eleven more
/// bits.
double last_places_between(double ours, long double reference) {
  const auto rounded = static_cast<double>(reference);
  return static_cast<double>(std::abs(ours - reference)) /
         (std::nextafter(std::abs(rounded), infinity) - std::abs(rounded));
}

TEST(Elementary, FunctionsAreWithinAHairOfCorrectRounding) {
  const double limit = std::numeric_limits<long double>::digits > 53 ? 0.55 : 1;
  Random random(1);
  for (int i = 0; i < 200'000; ++i) {
    const double size = std::exp2(random.uniform(-35, i % 8 == 0 ? 40 : 4));
    const double x = size * random.uniform(-1, 1);
    const double y = random.uniform(-1, 1);
    const long double wide = x;
    ASSERT_LE(last_places_between(elementary::sin(x), std::sin(wide)), limit) << x;
    ASSERT_LE(last_places_between(elementary::sine_cosine(x).cosine, std::cos(wide)), limit) << x;
    ASSERT_LE(last_places_between(elementary::atan2(y, x), std::atan2(y + 0.0L, wide)), limit) << x;
    ASSERT_LE(last_places_between(elementary::log(std::abs(x)), std::log(std::abs(wide))), limit)
        << x;
  }
}

TEST(Elementary, FunctionsKnowTheirSpecialValues) {
  EXPECT_EQ(elementary::sin(pi), 1.2246467991473532e-16);  // π less the double nearest to it.
  EXPECT_EQ(elementary::sin(pi / 2), 1);
  EXPECT_EQ(elementary::sine_cosine(0).cosine, 1);
  EXPECT_TRUE(std::isnan(elementary::sin(infinity)));
  EXPECT_LE(std::abs(elementary::sin(1e300)), 1);
  EXPECT_EQ(elementary::atan2(1e308, -1e308), 3 * pi / 4);
  EXPECT_EQ(elementary::atan2(-5e-324, 5e-324), -pi / 4);
  EXPECT_EQ(elementary::atan2(0, -1), pi);
  EXPECT_EQ(elementary::log(1), 0);
  for (const double x : {-600.0, -13.8, -0.3466, -1e-9, 0.0, 0.7, 41.0})
    EXPECT_NEAR(elementary::exp(x) / std::exp(x), 1, 1e-13) << x;
  EXPECT_EQ(elementary::log(0), -infinity);
  EXPECT_DOUBLE_EQ(elementary::log(5e-324), -1074 * std::numbers::ln2);
}

}  // namespace

}  // namespace sweeplab
