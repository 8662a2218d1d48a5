#include "lab/sources.hpp"
#include "platform/files.hpp"
#include "support.hpp"

// The web page's tests read the same file of hashes, and "./run test windows" runs these on the
// .exe.
namespace sweeplab {
namespace {

/// 64-bit FNV-1a.
std::string hash_of(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return fmt::format("{:016x}", hash);
}

/// A trace without its errors, since c* comes from a factorisation.
std::string without_errors(std::string_view trace) {
  std::string text;
  for (const std::string_view line : split(trace, '\n'))
    text += line.substr(std::min(line.size(), line.find(',', line.find(',') + 1)));
  return text;
}

/// Of the bodies after 120 frames or, where nothing moves, of the forces in each sweep. Nothing if
/// the method cannot run the scene.
std::optional<std::string> state_hash(const std::string& scene, const std::string& method) {
  const Scratch scratch;
  const std::string set = "solver.method=" + method;
  const Printed run = sweeplab({"simulate", scene, "--set", set, "--frames", "120", "--every",
                                "120", "--state", scratch.path("state")});
  if (run.status == 2 || run.err.starts_with("note:")) return std::nullopt;
  if (!lane_of(scene).world().moves())
    return "trace " + hash_of(without_errors(sweeplab({"trace", scene, "--set", set}).out));
  return "simulate " + hash_of(run.out + read_text_file(path_from_utf8(scratch.path("state"))));
}

class SameBits : public testing::TestWithParam<std::string> {};

TEST_P(SameBits, GivesThePinnedHashOfEveryBuiltInScene) {
  const std::string& method = GetParam();
  const std::string all = read_text_file(SWEEPLAB_SOURCE "/tests/data/state-hashes.txt");
  std::string pinned;
  for (const std::string_view line : lines_of(all))
    if (line.starts_with(method + " ")) pinned += fmt::format("{}\n", line);
  std::string found;
  for (const std::string& scene : built_in_names())
    if (const auto hash = state_hash(scene, method))
      found += fmt::format("{} {} {}\n", method, scene, *hash);
  if (from_environment("SWEEPLAB_PRINT_HASHES", 0) != 0) std::cerr << found;
  EXPECT_NE(found, "");
  EXPECT_EQ(found, pinned);
}
INSTANTIATE_TEST_SUITE_P(Methods, SameBits,
                         testing::Values("jacobi", "gauss-seidel", "pgs", "block-pgs", "tgs",
                                         "ffd"),
                         [](const auto& test) { return replaced(test.param, "-", "_"); });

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
  EXPECT_EQ(elementary::log(0), -infinity);
  EXPECT_DOUBLE_EQ(elementary::log(5e-324), -1074 * std::numbers::ln2);
}

}  // namespace
}  // namespace sweeplab
