#include "lab/course/lesson.hpp"
#include "lab/document/built_in.hpp"
#include "scene/markup/passages.hpp"
#include "support/window_driver.hpp"

namespace sweeplab {
namespace {

/// The whole course, on a projector of this size, with Page Down alone.
class Lecture {
 public:
  explicit Lecture(Vec2 screen)
      : screen_(screen), window_(scratch_, course().front().name, {"--present"}) {
    WindowDriver::send(
        fmt::format("mousemove 0 0 search --onlyvisible --class sweeplab windowsize {} {}",
                    screen.x, screen.y));
  }

  void give() {
    for (const BuiltIn& lesson : course()) {
      const Scene scene = load_scene(document_of(lesson.name));
      int index = 0;
      for (const Section& step : scene.section().sections("lesson")) {
        SCOPED_TRACE(fmt::format("{}, step {}", lesson.name, index + 1));
        ASSERT_NO_FATAL_FAILURE(give_step(lesson.name, index++, step));
      }
    }
    WindowDriver::send("key Escape sleep 0.3");
    window_.click("picker");
    EXPECT_TRUE(window_.eventually([](const Value& now) {
      return std::ranges::count(now.child("texts")->items, "done", &Value::text) > 0;
    }));
  }

 private:
  void give_step(const std::string& lesson, int index, const Section& step) {
    const bool asks = step.has("question");
    const int play = step.integer("play");
    const auto rests = [&](bool asking, int to_play) {
      return window_.eventually([&](const Value& now) {
        seen_ = now;
        const Value& state = *now.child("lesson");
        const auto is = [](const Value* flag) { return to_json(*flag) == "true"; };
        return state.child("scene")->text == lesson && state.child("step")->number == index &&
               is(state.child("asking")) == asking && state.child("to_play")->number == to_play &&
               is(state.child("settled")) && !is(now.child("busy")) && !is(now.child("playing")) &&
               place("lesson").high == screen_;
      });
    };
    ASSERT_TRUE(rests(asks, play));
    const int first_frame = cursor_of(step).frame;
    EXPECT_EQ(seen_.child("frame")->number, first_frame);
    expect_in_view(step["text"].text);
    if (asks) expect_in_view(step.section("question").text("ask"));
    WindowDriver::send("key Next");
    if (!asks && play == 0) return;

    ASSERT_TRUE(rests(false, 0));
    if (play > 0) {
      EXPECT_EQ(seen_.child("frame")->number, first_frame + play);
    }
    expect_in_view(asks ? step.section("question").text("explain") : step["text"].text);
    WindowDriver::send("key Next");
  }

  Bounds place(const char* control) const {
    const Value* found = seen_.child("controls")->child(control);
    if (found == nullptr) return {};
    const std::vector<Value>& at = found->items;
    return {{at[0].number, at[1].number}, {at[2].number, at[3].number}};
  }

  void expect_in_view(const std::string& marked_up) const {
    EXPECT_THAT(seen_.child("texts")->items,
                testing::Contains(testing::Field(
                    &Value::text, as_text(read_passages(read_prose(marked_up).text)))));
    EXPECT_EQ(to_json(*seen_.child("lesson")->child("cut")), "[]");
    EXPECT_GE(seen_.child("lesson")->child("text_height")->number, screen_.y / 45);
    EXPECT_EQ(seen_.child("error")->text, "");
    const Bounds screen{{}, screen_};
    const Bounds part = place("part");
    EXPECT_TRUE(screen.contains(part.low) && screen.contains(part.high));
    EXPECT_GE(part.size().x * part.size().y, screen_.x * screen_.y / 3);
  }

  Vec2 screen_;
  Scratch scratch_;
  WindowDriver window_;
  Value seen_;
};

// CMake gives each of these a display of its own size.
TEST(WholeLecture, 1024x768) { Lecture({1024, 768}).give(); }
TEST(WholeLecture, 1920x1080) { Lecture({1920, 1080}).give(); }

}  // namespace
}  // namespace sweeplab
