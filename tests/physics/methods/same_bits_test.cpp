#include "lab/document/sources.hpp"
#include "platform/files.hpp"
#include "support/support.hpp"

// The web page's tests read the same file of hashes, and "./run test windows" runs these on the
// .exe.
namespace sweeplab {
namespace {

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
  // These take several passes a frame, and crowds would add only time.
  if (std::ranges::count(words("xpbd avbd"), method) > 0 &&
      lane_of(scene).world().bodies.size() > 100)
    return std::nullopt;
  // With no projection, this pile explodes, and takes longer than every other case together.
  if (method == "gauss-seidel" && scene == "thousand-bodies") return std::nullopt;
  // The crowds in space are slow under the methods that they were not made for.
  if (const Lane own = lane_of(scene);
      own.world().is_in_space() && own.world().bodies.size() > 100 && own.method->name != method)
    return std::nullopt;
  const Scratch scratch;
  const std::string set = "solver.method=" + method;
  const Printed run = sweeplab({"simulate", scene, "--set", set, "--frames", "120", "--every",
                                "120", "--state", scratch.path("state")});
  if (run.status == 2 || run.err.starts_with("note:")) return std::nullopt;
  EXPECT_TRUE(std::filesystem::exists(path_from_utf8(scratch.path("state"))))
      << scene << " ended with " << run.status << ": " << run.err;
  if (!lane_of(scene).world().moves())
    return "trace " + fingerprint_of(without_errors(sweeplab({"trace", scene, "--set", set}).out));
  return "simulate " +
         fingerprint_of(run.out + read_text_file(path_from_utf8(scratch.path("state"))));
}

class SameBits : public testing::TestWithParam<std::string> {};

TEST_P(SameBits, GivesThePinnedHashOfEveryBuiltInScene) {
  const std::string& method = GetParam();
  const std::string all = read_text_file(SWEEPLAB_SOURCE "/tests/data/state-hashes.txt");
  std::string pinned;
  for (const std::string_view line : lines_of(all))
    if (line.starts_with(method + " ")) pinned += fmt::format("{}\n", line);
  std::string found;
  std::vector<std::string> scenes = built_in_names();
  std::ranges::sort(scenes);
  for (const std::string& scene : scenes)
    if (const auto hash = state_hash(scene, method))
      found += fmt::format("{} {} {}\n", method, scene, *hash);
  if (from_environment("SWEEPLAB_PRINT_HASHES", 0) != 0) std::cerr << found;
  EXPECT_NE(found, "");
  EXPECT_EQ(found, pinned);
}
INSTANTIATE_TEST_SUITE_P(Methods, SameBits,
                         testing::Values("jacobi", "gauss-seidel", "pgs", "block-pgs", "tgs", "ffd",
                                         "soft-step", "xpbd", "avbd"),
                         test_name);

}  // namespace
}  // namespace sweeplab
