#include "base/files.hpp"
#include "base/platform.hpp"
#include "window_driver.hpp"

namespace sweeplab {
namespace {

auto lane_has(const char* key, const std::string& json) {
  return [=](const Value& report) {
    return to_json(*report.child("lanes")->items[0].child(key)) == json;
  };
}

TEST(Window, StepsSlidesReloadsAndSaves) {
  const Scratch scratch;
  const std::string path =
      scratch.write("scene.json", "{\"column\": {}, // mine\n \"label\": \"%s ## <b>\"}");
  WindowDriver window(scratch, path);
  EXPECT_TRUE(window.shows("%s ## <b>"));
  for (const char* forces : {"[10, 5, 2.5]", "[15, 8.75, 4.375]", "[18.75, 11.5625, 5.78125]"}) {
    WindowDriver::send("key s");
    ASSERT_TRUE(window.eventually(lane_has("c", forces)));
  }
  EXPECT_TRUE(window.shows("error 11.25 N"));

  const Bounds slider = window.place_of("solver.sweeps");
  WindowDriver::send(fmt::format(
      "mousemove {0:.0f} {1:.0f} sleep 0.1 mousedown 1 sleep 0.1 mousemove {2:.0f} {1:.0f}",
      slider.centre().x, slider.centre().y, slider.high.x + 20));
  EXPECT_TRUE(window.eventually(lane_has("sweeps", "1000")));  // While it is still held.
  WindowDriver::send("mouseup 1");
  window.click("column.boxes/value");
  WindowDriver::send("key 5 Return");
  EXPECT_TRUE(window.eventually(lane_has("bodies", "6")));
  WindowDriver::send("key ctrl+s");
  EXPECT_TRUE(window.shows("Saved"));
  EXPECT_THAT(read_text_file(path_from_utf8(path)),
              testing::AllOf(HasSubstr("// mine"), HasSubstr("\"sweeps\": 1000")));

  scratch.write("scene.json", R"({"column": {"boxs": 2}})");
  EXPECT_TRUE(window.shows("unknown key"));
  EXPECT_TRUE(window.eventually(lane_has("bodies", "6")));
  scratch.write("scene.json", R"({"column": {"boxes": 2}})");
  EXPECT_TRUE(window.eventually(lane_has("bodies", "3")));
  EXPECT_EQ(window.quit(), 0);
}

TEST(Window, PullsAddsAndRemovesBodies) {
  const Scratch scratch;
  WindowDriver window(
      scratch,
      scratch.write("scene.json",
                    R"({"gravity": 0, "objects": [{"type": "box"}], "camera": {"size": [4, 4]}})"));
  const Vec2 middle = window.place_of("stage").centre() + Vec2{0, 20};
  const auto press_at = [&](double dx, const char* then) {
    WindowDriver::send(
        fmt::format("mousemove {:.0f} {:.0f} sleep 0.1 mousedown 1 sleep 0.1 {} mouseup 1",
                    middle.x + dx, middle.y, then));
  };
  window.click("tool");
  window.click("tool/Disc");
  press_at(-250, "");
  EXPECT_TRUE(window.eventually(lane_has("bodies", "2")));
  window.click("tool");
  window.click("tool/Remove");
  press_at(-250, "");
  EXPECT_TRUE(window.eventually(lane_has("bodies", "1")));
  press_at(0, "mousemove_relative 200 0 sleep 0.5");
  EXPECT_TRUE(window.eventually([](const Value& now) {
    return now.child("frame")->number > 0 && !lane_has("energy", "0")(now);
  }));
}

TEST(Window, TeachesALesson) {
  const Scratch scratch;
  WindowDriver window(scratch,
                      scratch.write("lesson.json", R"({"column": {}, "lesson": [{"text": "First."},
      {"text": "Second.", "set": {"column.boxes": 4}, "question": {"ask": "c0?", "answer": "exact0"}}]})"));
  WindowDriver::send("key Next");
  window.click("answer");
  WindowDriver::send("key 3 0 Return");
  EXPECT_TRUE(window.shows("Not quite"));
  WindowDriver::send("sleep 0.2 key 4 0 Return");
  EXPECT_TRUE(window.shows("Right: the solver gives 40."));
  WindowDriver::send("sleep 0.2 key y");
  EXPECT_TRUE(window.shows("c₀ = ?"));
  WindowDriver::send("sleep 0.2 key 1 0 Return");
  EXPECT_TRUE(window.shows("Right: c₀ = 10."));
}

TEST(Window, SaysWhatWorksWhenThereIsNoDisplay) {
  const Scratch scratch;
  EXPECT_EQ(run_program({"sh", "-c",
                         R"(env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR "$0" 2>"$1")",
                         SWEEPLAB_PROGRAM, scratch.path("said")}),
            2);
  EXPECT_THAT(read_text_file(path_from_utf8(scratch.path("said"))),
              testing::AllOf(HasSubstr("there is no display"), HasSubstr("trace")));
}

/// Whether the monkey may press this. It stays out of the file dialog, and so writes no files.
bool is_harmless(const std::string& id) {
  return !id.starts_with("file/") && !id.starts_with("scene/thousand");
}

std::string random_action(Random& random, const Value& report) {
  const auto& controls = report.child("controls")->items;
  if (report.child("controls")->child("file/name") != nullptr) return "key Escape";
  const int kind = random.below(100);
  if (kind < 2 || controls.size() < 6) {
    const bool tiny = controls.size() >= 6 && kind == 0;
    return fmt::format("mousemove 5 5 key Escape search --class sweeplab windowsize {} {}",
                       tiny ? 10 + random.below(400) : 1024, tiny ? 10 + random.below(300) : 768);
  }
  if (kind < 40) {
    const auto keys = words(
        "r s f r s f b shift+s shift+f p p Home Next Prior 1 2 3 4 y z e u t m Escape Escape "
        "ctrl+z ctrl+y ctrl+minus ctrl+0 Down Right Left Return F1 minus");
    return fmt::format("key --delay 0 {}", keys[random.below(count(keys))]);
  }
  const bool in_menu = std::ranges::any_of(controls, [](const Value& control) {
    return control.key.starts_with("scene/") || control.key.starts_with("method/");
  });
  const Value* control = &controls[random.below(count(controls))];
  if (kind < 50 && !in_menu)
    control = report.child("controls")->child(kind < 44 ? "picker" : "solver.method");
  if (control == nullptr || !is_harmless(control->key) || control->key == "text/300")
    return "click 5";
  const auto between = [&](int low, int high, double beyond) {
    return std::max(0.0, random.uniform(control->items[low].number - beyond,
                                        control->items[high].number + beyond));
  };
  const std::string press = fmt::format("mousemove {:.0f} {:.0f} mousedown 1 sleep 0.02",
                                        between(0, 2, 0), between(1, 3, 0));
  return press + (kind < 80 ? " mouseup 1"
                            : fmt::format(" mousemove {:.0f} {:.0f} sleep 0.02 mouseup 1",
                                          between(0, 2, 200), between(1, 3, 0)));
}

TEST(Window, SurvivesAMonkey) {
  const Scratch scratch;
  WindowDriver window(scratch, "four-solvers");
  Random random(from_environment("SWEEPLAB_MONKEY_SEED", 1));
  std::set<std::string> scenes;
  for (int action = 0; action < from_environment("SWEEPLAB_MONKEY_ACTIONS", 500); ++action) {
    ASSERT_TRUE(window.running()) << "after " << action << " actions";
    const Value report = window.report();
    scenes.insert(report.child("title")->text);
    // A number that is not one is drawn as a dash.
    for (const Value& text : report.child("texts")->items)
      ASSERT_THAT(words(text.text), testing::Each(Not(testing::AnyOf("–", "nan", "-nan", "inf"))))
          << to_json(report);
    WindowDriver::send(random_action(random, report));
  }
  std::cout << "visited " << scenes.size() << " scenes; the slowest redraw took "
            << window.report().child("slowest_draw")->number << " s\n";
  EXPECT_EQ(window.quit(), 0);
}

}  // namespace
}  // namespace sweeplab
