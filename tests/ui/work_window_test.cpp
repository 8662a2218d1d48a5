#include "platform/system.hpp"
#include "support/window_driver.hpp"

// What only the real window can lose: typing that has not been entered, and all of it at a signal.
namespace sweeplab {
namespace {

auto reports(const char* key, const std::string& text) {
  return [=](const Value& report) { return report.child(key)->text == text; };
}

TEST(Window, SavesAValueThatWasTypedAndNotEntered) {
  const Scratch scratch;
  const std::string path = scratch.write("s.json", R"({"column": {"boxes": 3}})");
  WindowDriver window(scratch, path);
  window.click("column.boxes/value");
  WindowDriver::send("key minus 4 sleep 0.2 key ctrl+s");
  EXPECT_TRUE(window.eventually(
      [](const Value& now) { return now.child("error")->text.starts_with("column.boxes: "); }));
  WindowDriver::send("key ctrl+a 1 2 sleep 0.2 key ctrl+s");
  EXPECT_TRUE(window.shows("Saved"));
  EXPECT_EQ(bytes_of(path), R"({"column": {"boxes": 12}})");
}

TEST(Window, StepsThroughIndentingAndRevertingAScript) {
  const Scratch scratch;
  WindowDriver window(
      scratch,
      scratch.write(
          "s.json",
          R"({"column": {}, "solver": {"method": "script", "script": ["x = 1", "y = 2"]}})"));
  window.click("script/text");
  WindowDriver::send("key ctrl+a Tab");
  EXPECT_TRUE(window.eventually(reports("script", "  x = 1\n  y = 2")));
  WindowDriver::send("key ctrl+End Return z");
  EXPECT_TRUE(window.shows("Line 3"));
  window.click("script/revert");
  EXPECT_TRUE(window.eventually(reports("script", "  x = 1\n  y = 2\n  ")));
  WindowDriver::send("key ctrl+z");
  EXPECT_TRUE(window.eventually(reports("script", "  x = 1\n  y = 2\n  z")));
}

TEST(Window, OffersTheWorkThatASignalCutShort) {
  for (const char* signal : {"-TERM", "-KILL"}) {
    const Scratch scratch;
    const std::string path = scratch.write("s.json", R"({"column": {}})");
    {
      WindowDriver window(scratch, path);
      WindowDriver::send("key e");
      window.click("editor/text");
      WindowDriver::send("key x");
      ASSERT_TRUE(window.shows("Line 1 has a fault"));
      // A kill gives no notice, so it may lose the last quarter of a second.
      if (std::string_view(signal) == "-KILL") WindowDriver::send("sleep 2");
      ASSERT_EQ(
          platform::run_program(
              {"sh", "-c",
               R"sh(kill "$0" "$(xdotool search --onlyvisible --class sweeplab getwindowpid)")sh",
               signal}),
          0);
      for (int waits = 0; waits < 300 && window.running(); ++waits) WindowDriver::send("sleep 0.1");
      ASSERT_FALSE(window.running());
    }
    WindowDriver window(scratch, path);
    window.click("offer");
    EXPECT_TRUE(window.eventually(reports("editor", "{\"column\": {}}x"))) << signal;
  }
}

TEST(Window, BuildsOneHingeForADoubleClickAndDeletesWithBackspace) {
  const Scratch scratch;
  WindowDriver window(
      scratch,
      scratch.write("s.json", R"({"objects": [{"type": "box"}], "camera": {"size": [4, 4]}})"));
  const auto has_bodies = [&](int bodies) {
    return window.eventually([=](const Value& now) {
      return now.child("busy")->number == 0 &&
             now.child("lanes")->items[0].child("bodies")->number == bodies;
    });
  };
  WindowDriver::send("key d");
  window.click("build/Hinge");
  const Value picture = *window.report().child("picture");
  const Vec2 middle = to_point(*picture.child("origin"));
  WindowDriver::send(
      fmt::format("mousemove {:.0f} {:.0f} sleep 0.2 click --repeat 2 --delay 120 1 sleep 1",
                  middle.x, middle.y));
  EXPECT_TRUE(has_bodies(2));  // The world's end of a hinge counts as a body.
  WindowDriver::send("key BackSpace");
  EXPECT_TRUE(has_bodies(1));
}

}  // namespace
}  // namespace sweeplab
