#include "platform/files.hpp"
#include "support/window_driver.hpp"

// What only the Windows program has to get right. "./run test windows" runs these.
namespace sweeplab {
namespace {

class Exe : public testing::Test {
 protected:
  void SetUp() override {
    if (!emulated_program()) GTEST_SKIP() << "SWEEPLAB_EXE is not set";
  }
};

TEST_F(Exe, ComesWithItsDocsAndNotices) {
  const std::filesystem::path folder = path_from_utf8(*emulated_program()).parent_path();
  for (const char* file : {"README.md", "NOTICES.md", "docs/window.md", "scenes/stack.json",
                           "licences/imgui/LICENSE.txt", "licences/glfw/LICENSE.md"})
    EXPECT_TRUE(std::filesystem::is_regular_file(folder / file)) << file;
}

TEST_F(Exe, TakesPathsInAnyScriptAndWritesLineFeeds) {
  const Scratch scratch;
  const std::string scene = scratch.write("Задача 物理/Müller αβγ 😀.json", R"({"column": {}})");
  const std::string states = scratch.path("Задача 物理/حالة.jsonl");
  for (int time = 0; time < 2; ++time) {  // The second replaces the file.
    const Printed run = sweeplab({"simulate", scene, "--frames", "1", "--state", states});
    EXPECT_EQ(run.out, sweeplab_here({"simulate", scene, "--frames", "1"}).out);
    EXPECT_THAT(bytes_of(states), testing::AllOf(HasSubstr("}\n"), Not(HasSubstr("\r"))));
  }
  EXPECT_THAT(sweeplab({"check", scratch.path("物理.json")}).err,
              testing::AllOf(HasSubstr("物理.json: cannot read it"), Not(HasSubstr("\r"))));
}

TEST_F(Exe, SavesReloadsAndKeepsPreferences) {
  const Scratch scratch;
  const std::string name = "Задача 物理/Müller.json";
  const std::string path = scratch.write(name, R"({"column": {"boxes": 3}})");
  const auto height_of_reset = [](WindowDriver& window) {
    const Bounds place = window.place_of("reset");
    return place.high.y - place.low.y;
  };
  double usual = 0;
  {
    WindowDriver window(scratch, path);
    usual = height_of_reset(window);
    window.click("column.boxes/value");
    WindowDriver::send("key 5 Return sleep 0.3 key ctrl+s");
    EXPECT_TRUE(window.shows("Saved"));
    EXPECT_EQ(bytes_of(path), R"({"column": {"boxes": 5}})");
    scratch.write(name, R"({"column": {"boxs": 5}})");
    EXPECT_TRUE(window.shows("unknown key"));
    WindowDriver::send("key ctrl+KP_Add ctrl+KP_Add sleep 1");
    EXPECT_EQ(window.quit(), 0);
  }
  WindowDriver window(scratch, "stack");
  EXPECT_GT(height_of_reset(window), 1.1 * usual);
  WindowDriver::send("key ctrl+0 sleep 1");  // The tests share one Windows user.
}

TEST_F(Exe, AgreesWithTheNativeProgramWhereItFactorises) {
  const std::string cases = read_text_file(SWEEPLAB_SOURCE "/tests/data/factorised-solves.txt");
  for (const std::string_view line : lines_of(trimmed(cases))) {
    SCOPED_TRACE(line);
    const auto parts = words(line);
    const auto last_numbers = [](const Printed& printed) {
      Numbers numbers;
      for (const std::string_view cell : split(lines_of(trimmed(printed.out)).back(), ','))
        if (const auto number = parse_number(cell)) numbers.push_back(*number);
      return Numbers(numbers.begin() + 1, numbers.end());
    };
    const Numbers here = last_numbers(sweeplab_here({parts.begin(), parts.end()}));
    ASSERT_GT(max_abs(here), 0);
    EXPECT_THAT(last_numbers(sweeplab({parts.begin(), parts.end()})),
                near_each(here, 1e-9 * max_abs(here)));
  }
}

}  // namespace
}  // namespace sweeplab
