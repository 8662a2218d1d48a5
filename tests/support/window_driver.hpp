#pragma once

#include "support/support.hpp"

namespace sweeplab {

/// Runs the real program on the present X display, and works it with xdotool.
class WindowDriver {
 public:
  WindowDriver(const Scratch& scratch, const std::string& scene,
               const std::vector<std::string>& options = {});
  ~WindowDriver();
  WindowDriver(const WindowDriver&) = delete;
  WindowDriver& operator=(const WindowDriver&) = delete;

  /// Arguments for xdotool, separated by spaces.
  static void send(const std::string& commands);
  void click(const std::string& control);
  /// Between two points of the world, in the lane with the focus. If they are the same, it clicks.
  void drag_in_picture(Vec2 from, Vec2 to) const;
  /// Waits until the control is on the screen and has stopped moving.
  Bounds place_of(const std::string& control);

  /// What the window last wrote to its --report file.
  Value report() const;
  testing::AssertionResult eventually(const std::function<bool(const Value&)>& holds) const;
  /// Whether some text on the screen comes to contain this.
  testing::AssertionResult shows(const std::string& text) const;

  bool running() const { return status_ < 0; }
  /// Closes it from the keyboard, discarding any changes, and returns its exit status.
  int quit();

 private:
  std::string report_file_;
  std::atomic<int> status_ = -1;
  std::thread program_;
};

}  // namespace sweeplab
