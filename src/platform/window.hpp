#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "platform/input.hpp"

namespace sweeplab::platform {

/// The system's window or the page's canvas, with its OpenGL context. There is one at a time.
class Window {
 public:
  enum class Visibility { shown, hidden };
  /// Throws InputError if there is no display, or no OpenGL 3.3 or WebGL 2.
  explicit Window(Visibility visibility);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// One turn of the main loop. It returns how many seconds may pass before the next if nothing
  /// happens, or nothing to end the loop.
  using Turn = std::function<std::optional<double>()>;
  /// On the desktop this returns when the loop ends. In a page it returns at once, and the browser
  /// calls for each turn, so `turn` must own all that it uses.
  static void take_turns(Turn turn);
  /// Brings the next turn forward. Any thread may call it.
  static void wake();

  std::vector<Event> take_events();
  void show_frame();
  void hide();

  /// In the screen's own pixels.
  Vec2 size() const;
  /// How many of those make one of the points that the system lays windows out in.
  double pixels_per_point() const;
  /// How much larger than usual the system wants text, in points.
  double monitor_scale() const;

  void set_title(const std::string& title);
  void set_full_screen(bool full);
  /// Whether the pointer is over text, and whether text is being typed.
  void set_text_state(bool pointing, bool typing);
  std::string clipboard() const;
  void set_clipboard(const std::string& text);

 private:
  struct Native;
  std::unique_ptr<Native> native_;
};

}  // namespace sweeplab::platform
