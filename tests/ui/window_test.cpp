#include "lab/document/templates.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"
#include "support/window_driver.hpp"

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

TEST(Window, StepsAScriptAsItIsTyped) {
  const Scratch scratch;
  WindowDriver window(scratch, "exercise-2-pgs");
  window.click("script/text");
  WindowDriver::send("key ctrl+a sleep 0.2 type c[n]=4");
  EXPECT_TRUE(window.shows("Line 1: there is no c[5]"));
  WindowDriver::send("key BackSpace BackSpace BackSpace sleep 0.2 type --args 1 -- -1]=4");
  EXPECT_TRUE(window.eventually(lane_has("c", "[0, 0, 0, 0, 4]")));
  EXPECT_TRUE(window.shows("0 OF 8 RIGHT"));
  WindowDriver::send("key Escape sleep 0.2 key Home r");
  EXPECT_TRUE(window.shows("Line 1 set it"));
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
  window.click("tool");
  window.click("tool/Drag");
  press_at(0, "mousemove_relative 200 0 sleep 0.5");
  EXPECT_TRUE(window.eventually([](const Value& now) {
    return now.child("frame")->number > 0 && !lane_has("energy", "0")(now);
  }));
}

TEST(Window, OrbitsPullsAndReloadsASceneInSpace) {
  const Scratch scratch;
  scratch.write("rock.obj", "v -1 -1 -1\nv 1 -1 -1\nv 0 1 0\nv 0 -1 1\n");
  WindowDriver window(scratch, scratch.write("scene.json", R"({"dimensions": 3, "gravity": 0,
      "objects": [{"type": "hull", "name": "Rock", "file": "rock.obj"}], "camera": {"size": [6, 6]}})"));
  const auto looks_down_by = [](double degrees) {
    return [=](const Value& now) {
      return std::abs(now.child("camera")->child("pitch")->number - degrees) < 1e-6;
    };
  };
  window.drag_in_picture({2.5, 0}, {2, 0});
  EXPECT_TRUE(window.eventually(
      [](const Value& now) { return now.child("camera")->child("yaw")->number > 35; }));
  window.click("view/top");
  EXPECT_TRUE(window.eventually(looks_down_by(90)));
  WindowDriver::send("key ctrl+shift+Down");
  EXPECT_TRUE(window.eventually(looks_down_by(75)));
  window.click("view/front");
  EXPECT_TRUE(window.eventually(looks_down_by(0)));

  window.drag_in_picture({0, -0.5}, {0, -0.5});
  EXPECT_TRUE(window.shows("Rock"));
  window.drag_in_picture({0, -0.5}, {1, 0});
  EXPECT_TRUE(window.eventually([](const Value& now) {
    return now.child("frame")->number > 0 && !lane_has("energy", "0")(now);
  }));
  scratch.write("rock.obj", "v 0 0\n");
  EXPECT_TRUE(window.shows("objects.0.file: line 1"));
}

TEST(Window, StepsAPairAndFollowsABodyThatIsDragged) {
  const Scratch scratch;
  WindowDriver window(scratch, "two-polygons");
  const auto status_is = [](const char* wanted) {
    return [wanted](const Value& now) { return now.child("status")->text == wanted; };
  };
  window.click("narrow_phase/gjk");
  WindowDriver::send("key s s s");
  EXPECT_TRUE(window.eventually(status_is("frame 0 · move 7 of 7")));
  // Apart, GJK needs no EPA.
  const Vec2 on_triangle = window.place_of("stage").centre() + Vec2{60, -40};
  WindowDriver::send(
      fmt::format("mousemove {:.0f} {:.0f} sleep 0.1 mousedown 1 sleep 0.1 mousemove_relative -- 0 "
                  "-40 sleep 0.2 "
                  "mousemove_relative -- 0 -80 sleep 0.2 mouseup 1",
                  on_triangle.x, on_triangle.y));
  EXPECT_TRUE(window.eventually(status_is("frame 0 · move 5 of 5")));
}

TEST(Window, BuildsADoublePendulumOverAStackWithTheMouseAlone) {
  const Scratch scratch;
  WindowDriver window(scratch, "stack");
  window.click("picker");
  window.click("new-scene");
  int bodies = 0;
  const auto draw = [&](const std::string& tool, Vec2 from, Vec2 to) {
    window.click("build/" + tool);
    window.drag_in_picture(from, to);
    EXPECT_TRUE(window.eventually(lane_has("bodies", std::to_string(++bodies)))) << tool;
  };
  draw("Ground", {0, 0}, {0, 0});
  for (const double y : {0.0, 0.6, 1.2}) draw("Box", {-0.4, y}, {0.4, y + 0.6});
  draw("Box", {0, 4}, {1.4, 4});
  draw("Box", {1.4, 4}, {2.8, 4});
  draw("Hinge", {0, 4}, {0, 4});  // The world's end of a hinge counts as a body.
  window.drag_in_picture({1.4, 4}, {1.4, 4});
  window.click("build/Probe");
  window.drag_in_picture({2.2, 4}, {2.2, 4});
  window.click("probe/angle4");
  window.click("save");
  window.click("file/choose");
  EXPECT_TRUE(window.shows("Saved"));

  const Lane saved = lane_of(bytes_of(scratch.path("untitled.json")));
  ASSERT_EQ(saved.world().joints.size(), 2);
  ASSERT_EQ(saved.probes.size(), 1);
  const auto expect_the_saved_run = [&] {
    window.click("play");
    EXPECT_TRUE(
        window.eventually([](const Value& now) { return now.child("frame")->number > 60; }));
    window.click("play");
    EXPECT_TRUE(window.eventually([](const Value& now) {
      return now.child("playing")->number + now.child("busy")->number == 0;
    }));
    const Value report = window.report();
    const Metrics expected = run_for(saved, static_cast<int>(report.child("frame")->number)).last;
    EXPECT_TRUE(lane_has("energy", json_number(*expected.energy))(report));
    EXPECT_TRUE(window.shows(with_unit(*expected.probes[0], "°", 3)));
    EXPECT_NE(*expected.probes[0], 0);
  };
  expect_the_saved_run();

  for (int edits = 0; edits < 9; ++edits) window.click("build/undo");
  window.click("tools");
  window.click("editor");
  EXPECT_TRUE(window.eventually([](const Value& now) {
    return now.child("editor")->text == templates[0].document().text();
  }));

  window.click("picker");
  window.click("open");
  window.click("file/name");
  WindowDriver::send("type untitled.json");
  window.click("file/choose");
  window.click("prompt/1");
  EXPECT_TRUE(window.eventually(lane_has("bodies", "7")));
  expect_the_saved_run();
  EXPECT_EQ(window.quit(), 0);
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
  EXPECT_TRUE(window.shows("Right. The solver gives 40."));
  WindowDriver::send("sleep 0.2 key y");
  EXPECT_TRUE(window.shows("c₀ = ?"));
  WindowDriver::send("sleep 0.2 key 1 0 Return");
  EXPECT_TRUE(window.shows("Right: c₀ = 10."));
}

TEST(Window, AsksBeforeMendedTextReplacesAnOutsideChange) {
  const Scratch scratch;
  const std::string path = scratch.write("scene.json", R"({"column": {"boxes": 3}})");
  WindowDriver window(scratch, path);
  WindowDriver::send("key e");
  window.click("editor/text");
  WindowDriver::send("key x");
  EXPECT_TRUE(window.shows("Line 1 has a fault"));
  scratch.write("scene.json", R"({"column": {"boxes": 66}})");
  EXPECT_TRUE(window.eventually(lane_has("bodies", "67")));
  WindowDriver::send("key ctrl+shift+s");
  EXPECT_TRUE(window.shows("Save it as it is"));
  window.click("prompt/cancel");
  window.click("editor/text");
  WindowDriver::send("key BackSpace");
  EXPECT_TRUE(window.shows("This text replaces changes"));
  WindowDriver::send("key ctrl+s");
  EXPECT_TRUE(window.shows("has been changed by something else"));
  EXPECT_EQ(bytes_of(path), R"({"column": {"boxes": 66}})");
}

TEST(Window, EnlargesOnePartAndDragsItsDividers) {
  const Scratch scratch;
  WindowDriver window(scratch, "stack");
  const auto comes_to = [&](const char* control, int edge, double least) {
    return window.eventually([&](const Value& now) {
      const Value* place = now.child("controls")->child(control);
      return place != nullptr && place->items[edge].number >= least;
    });
  };
  const Vec2 line = window.place_of("divider/plot/line").centre();
  WindowDriver::send(
      fmt::format("mousemove {0:.0f} {1:.0f} sleep 0.1 mousedown 1 sleep 0.1 mousemove {0:.0f} "
                  "{2:.0f} sleep 0.1 mouseup 1",
                  line.x, line.y, line.y + 100));
  EXPECT_TRUE(comes_to("divider/plot/line", 3, line.y + 95));
  WindowDriver::send("key x");
  EXPECT_TRUE(comes_to("stage", 2, 1600));
  WindowDriver::send("key x x");
  EXPECT_TRUE(window.shows("THE ROWS"));
  WindowDriver::send("key Escape");
  EXPECT_TRUE(comes_to("divider/plot/line", 3, line.y + 95));
  WindowDriver::send("key g");
  EXPECT_TRUE(window.shows("Additive CCD"));
}

TEST(Window, AnswersWhileAStepNeverSeemsToEnd) {
  const Scratch scratch;
  WindowDriver window(
      scratch,
      scratch.write(
          "slow.json",
          R"({"objects": [{"type": "chain", "links": 50000}], "solver": {"sweeps": 1000000}})"));
  WindowDriver::send("key p");
  EXPECT_TRUE(window.shows("Pause"));
  WindowDriver::send("key p");
  window.click("cancel");
  EXPECT_TRUE(window.shows("The solve was cancelled"));
  WindowDriver::send("key p");
  window.click("solver.sweeps/value");
  WindowDriver::send("key 2 Return");
  EXPECT_TRUE(window.eventually([](const Value& now) { return now.child("frame")->number > 0; }));
  WindowDriver::send("sleep 0.2 key ctrl+z");
  EXPECT_TRUE(window.eventually(lane_has("sweeps", "1000000")));
  window.click("picker");
  window.click("gallery/course");
  window.click("scene/lesson-01-stack");
  EXPECT_TRUE(window.shows("LESSON"));
  EXPECT_EQ(window.quit(), 0);
}

TEST(Window, IsExportedWithTheProjectorsLayoutOnRequest) {
  const Scratch scratch;
  std::vector<std::string> arguments{"export", "lesson-01-stack",    "--what", "window",
                                     "-o",     scratch.path("w.png")};
  ASSERT_EQ(sweeplab(arguments).status, 0);
  const std::string for_student = bytes_of(scratch.path("w.png"));
  arguments.emplace_back("--present");
  ASSERT_EQ(sweeplab(arguments).status, 0);
  EXPECT_TRUE(bytes_of(scratch.path("w.png")) != for_student);
}

class WindowWithLayout : public testing::TestWithParam<const char*> {
 protected:
  void SetUp() override { ASSERT_EQ(platform::run_program({"setxkbmap", GetParam()}), 0); }
  void TearDown() override { platform::run_program({"setxkbmap", "us"}); }
};

TEST_P(WindowWithLayout, FollowsTheKeysLabels) {
  const Scratch scratch;
  WindowDriver window(scratch, scratch.write("scene.json", R"({"column": {"boxes": 3}})"));
  WindowDriver::send("key ctrl+apostrophe key ctrl+KP_Add");
  EXPECT_TRUE(window.eventually([&](const Value&) {
    return bytes_of(scratch.path("config/sweeplab/preferences.json")).find("1.1") !=
           std::string::npos;
  }));
  WindowDriver::send("key e");
  window.click("editor/text");
  WindowDriver::send("key --delay 0 ctrl+a BackSpace");
  EXPECT_TRUE(window.shows("the file is empty"));
  WindowDriver::send("key --delay 0 ctrl+z");
  EXPECT_TRUE(window.shows("Changes apply as you type"));
  EXPECT_EQ(window.quit(), 0);
}
INSTANTIATE_TEST_SUITE_P(Window, WindowWithLayout, testing::Values("de", "fr", "us(dvorak)"));

TEST(Window, FollowsALinkAndCopiesOneToTheSamePlace) {
  const Scratch scratch;
  WindowDriver window(scratch, "#scene=stack&lane=1&sweep=2");
  EXPECT_TRUE(window.shows("sweep 2 of"));
  WindowDriver::send("key r");
  window.click("tools");
  window.click("page-address");
  window.click("question/text");
  WindowDriver::send("key ctrl+a type https://host/p.html");
  window.click("question/ok");
  window.click("export");
  window.click("copy/link");
  EXPECT_TRUE(window.shows("Copied a link"));
  WindowDriver::send("key u");
  window.click("study/first");
  WindowDriver::send("key ctrl+v Return");  // The study's complaint quotes what was pasted.
  EXPECT_TRUE(window.shows("https://host/p.html#scene=stack&lane=1&frame=0&sweep=3&row=0"));
}

TEST(Window, SaysWhatWorksWhenThereIsNoDisplay) {
  const Scratch scratch;
  EXPECT_EQ(platform::run_program(
                {"sh", "-c", R"(env -u DISPLAY -u WAYLAND_DISPLAY -u XDG_RUNTIME_DIR "$0" 2>"$1")",
                 SWEEPLAB_PROGRAM, scratch.path("said")}),
            2);
  EXPECT_THAT(read_text_file(path_from_utf8(scratch.path("said"))),
              testing::AllOf(HasSubstr("there is no display"), HasSubstr("trace")));
}

}  // namespace
}  // namespace sweeplab
