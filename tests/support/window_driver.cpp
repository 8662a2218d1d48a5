#include "support/window_driver.hpp"

#include "base/stopwatch.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"

namespace sweeplab {

WindowDriver::WindowDriver(const Scratch& scratch, const std::string& scene,
                           const std::vector<std::string>& options)
    : report_file_(scratch.write("report.json", "{}")) {
  // It starts in the scratch folder and keeps its preferences there. timeout bounds its life.
  const char* other_build = std::getenv("SWEEPLAB_PROGRAM");
  std::vector<std::string> command{"env",
                                   "-C",
                                   scratch.path(""),
                                   "XDG_CONFIG_HOME=" + scratch.path("config"),
                                   "timeout",
                                   std::to_string(from_environment("SWEEPLAB_WINDOW_SECONDS", 240)),
                                   other_build != nullptr ? other_build : SWEEPLAB_PROGRAM};
  if (emulated_program()) {
    command.back() = "wine";
    command.push_back(*emulated_program());
  }
  command.insert(command.end(), {scene, "--report", report_file_});
  command.insert(command.end(), options.begin(), options.end());
  program_ =
      std::thread([this, command] { status_ = platform::run_program(command).value_or(127); });
  EXPECT_TRUE(shows("Reset"));
  // Wine leaves room for a title bar, which would shift every click.
  send("mousemove 700 200 search --onlyvisible --class sweeplab windowmove 0 0 windowfocus");
}

WindowDriver::~WindowDriver() {
  quit();
  program_.join();
}

namespace {

bool run_xdotool(const std::string& commands) {
  const auto parts = words(commands);
  std::vector<std::string> arguments{"xdotool"};
  arguments.insert(arguments.end(), parts.begin(), parts.end());
  return platform::run_program(arguments) == 0;
}

std::string click_at(Vec2 point) {
  return fmt::format("mousemove {:.0f} {:.0f} sleep 0.1 mousedown 1 sleep 0.1 mouseup 1 sleep 0.1",
                     point.x, point.y);
}

}  // namespace

void WindowDriver::send(const std::string& commands) {
  EXPECT_TRUE(run_xdotool(commands)) << commands;
}

Bounds WindowDriver::place_of(const std::string& control) {
  Bounds place;
  EXPECT_TRUE(eventually([&](const Value& now) {
    const Value* found = now.child("controls")->child(control);
    if (found == nullptr) return false;
    const Bounds before = std::exchange(place, {{found->items[0].number, found->items[1].number},
                                                {found->items[2].number, found->items[3].number}});
    return before.low == place.low;
  })) << control;
  return place;
}

void WindowDriver::click(const std::string& control) {
  const Bounds place = place_of(control);
  if (!place.empty()) send(click_at(place.centre()));
}

void WindowDriver::drag_in_picture(Vec2 from, Vec2 to) const {
  const Value picture = *report().child("picture");
  const auto move_to = [&](Vec2 point) {
    const Vec2 pixel = to_point(*picture.child("origin")) +
                       picture.child("scale")->number * Vec2{point.x, -point.y};
    return fmt::format("mousemove {:.0f} {:.0f} sleep 0.1", pixel.x, pixel.y);
  };
  send(fmt::format("{} mousedown 1 sleep 0.1 {} mouseup 1 sleep 0.1", move_to(from), move_to(to)));
}

Value WindowDriver::report() const {
  return parse_json(read_text_file(path_from_utf8(report_file_)));
}

testing::AssertionResult WindowDriver::eventually(
    const std::function<bool(const Value&)>& holds) const {
  for (const Stopwatch watch; watch.seconds() < 30 && running();
       std::this_thread::sleep_for(std::chrono::milliseconds(50)))
    if (const Value now = report(); !now.items.empty() && holds(now))
      return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the window reports " << to_json(report());
}

testing::AssertionResult WindowDriver::shows(const std::string& text) const {
  return eventually([&](const Value& now) {
    return std::ranges::any_of(now.child("texts")->items, [&](const Value& shown) {
      return shown.text.find(text) != std::string::npos;
    });
  });
}

int WindowDriver::quit() {
  for (int attempt = 0; attempt < 20 && running(); ++attempt) {
    // This fails harmlessly if the window has just gone. The keys are sent apart from it, or such a
    // failure could leave one held down for the next test.
    run_xdotool(
        "mouseup 1 mousemove 700 200 search --onlyvisible --class sweeplab windowsize 1600 900");
    run_xdotool("sleep 0.1 key Escape Escape ctrl+q");
    std::this_thread::sleep_for(std::chrono::milliseconds(400 + 200 * attempt));
    const Value now = report();
    const Value* controls = now.child("controls");
    const Value* discard =
        controls == nullptr
            ? nullptr
            : controls->child(controls->child("prompt/1") != nullptr ? "prompt/1" : "prompt/0");
    if (discard != nullptr)
      run_xdotool(click_at({discard->items[0].number + 10, discard->items[1].number + 10}));
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
  }
  return status_;
}

}  // namespace sweeplab
