#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "plot/canvas.hpp"

struct GLFWwindow;

namespace sweeplab::ui {

/// A key as GLFW names it, with letters following the keyboard's layout.
struct KeyPress {
  int key = 0;
  bool shift = false;
  bool control = false;
  bool operator==(const KeyPress&) const = default;
};

extern const KeyPress escape_key;

/// A plain area under everything else. Clearing it costs a software renderer far less than drawing
/// it.
struct Backdrop {
  Bounds area;
  Colour colour;
};

/// The operating system's window, with its OpenGL and ImGui contexts.
class Window {
 public:
  /// With a size, the window stays hidden and draws to a picture of that size. Throws InputError if
  /// there is no display or no OpenGL 3.3.
  explicit Window(std::optional<Vec2> hidden_size = {});
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  /// Sleeps until something happens, for at most `seconds`. True if there was input.
  bool wait(double seconds);
  /// Ends a wait, from any thread.
  static void wake();

  void begin_frame();
  void render(Colour background, std::span<const Backdrop> backdrops);
  /// What was just rendered.
  Image capture() const;
  void show_frame();
  void hide();

  Vec2 size() const;
  double pixels_per_unit() const;
  double monitor_scale() const;
  void set_title(const std::string& title);
  void set_full_screen(bool full);
  /// True once for each time that the user asks.
  bool take_close_request();

  std::vector<KeyPress> keys;        ///< Pressed since the last frame.
  std::vector<std::string> dropped;  ///< Files dropped on the window; the reader clears this.

 private:
  /// A key's change or, if `character` is set, a character.
  struct KeyEvent {
    int key, scancode, action, modifiers;
    unsigned character;
  };
  void create(Vec2 size);
  void listen();
  void forward_key_events();

  GLFWwindow* handle_ = nullptr;
  std::optional<Vec2> hidden_size_;
  std::deque<KeyEvent> key_events_;
  bool had_input_ = true;
  std::string title_;
  std::array<int, 4> windowed_place_{};
};

}  // namespace sweeplab::ui
