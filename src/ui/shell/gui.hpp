#pragma once

#include <deque>

#include "platform/window.hpp"
#include "ui/widgets/touch.hpp"
#include "view/render/screen.hpp"

namespace sweeplab::ui {

/// Dear ImGui, joined to a window. Its own back ends for input know keys by their place rather than
/// their label, and know nothing of touch, so the events are fed in here.
class Gui {
 public:
  explicit Gui(platform::Window& window);
  ~Gui();
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;

  void queue(const Event& event, const TouchGestures::Layout& layout);
  /// Whether input is waiting for a frame.
  bool has_input() const { return !waiting_.empty() || held_ != Key::none; }

  /// Returns the key that this frame is to act on, if any.
  std::vector<KeyPress> begin_frame(Vec2 size);
  void render(Colour background, std::span<const Backdrop> backdrops);

  bool arrows_turn_pages = false;  ///< Then they do not move between controls.

 private:
  /// What one frame has been given so far.
  struct Fed {
    Key released = Key::none;
    bool text = false;
    bool pointer = false;
    std::vector<KeyPress> keys;
  };
  /// Whether an event was taken, and whether the frame can take another after it.
  enum class Intake { more, last, refused };
  std::vector<KeyPress> feed_frame();
  Intake feed(const Event& event, Fed& fed);
  Intake feed_press(const KeyPress& press, Fed& fed);

  platform::Window& window_;
  TouchGestures gestures_;
  std::deque<Event> waiting_;
  Key held_ = Key::none;  // ImGui sees each press as one frame down.
  double last_frame_at_ = 0;
};

}  // namespace sweeplab::ui
