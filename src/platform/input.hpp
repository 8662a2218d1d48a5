#pragma once

#include <optional>
#include <string>
#include <variant>

#include "base/math.hpp"

// What the user does, in the same terms on every system. Places are in pixels from the top left.
namespace sweeplab {

/// A letter or a digit is its own lower-case character: `Key{'r'}`.
enum class Key : char32_t {
  none = 0,
  space = ' ',
  plus = '+',
  minus = '-',
  full_stop = '.',
  escape = 0x100,
  enter,
  tab,
  backspace,
  insert,
  del,
  left,
  right,
  up,
  down,
  page_up,
  page_down,
  home,
  end,
  f1,
  f5,
};

/// The shortcut that a printing key stands for. `label` is what it types in the user's layout, and
/// `us_label` what the key in its place types on a US keyboard, or 0.
Key key_labelled(char32_t label, char us_label);

struct KeyPress {
  Key key = Key::none;
  bool shift = false;
  bool control = false;  ///< Or Command.
  bool operator==(const KeyPress&) const = default;
};

inline constexpr KeyPress escape_key{Key::escape};

namespace event {

struct Pressed {
  KeyPress press;
  bool repeat = false;  ///< Because the key is being held.
};
struct Typed {
  std::string text;
};
struct Moved {
  std::optional<Vec2> to;  ///< Nothing if the pointer has left.
};
struct Clicked {
  enum Button { left, right, middle };
  Button button = left;
  bool down = false;
  bool shift = false;
};
struct Scrolled {
  Vec2 notches;  ///< Positive towards the top left.
};
struct Touched {
  enum class Phase { began, moved, ended };
  Phase phase = Phase::began;
  int finger = 0;
  Vec2 at;
};
/// Something for the program as a whole, rather than for a control.
struct Asked {
  enum class For {
    redraw,
    close,
    open,         ///< `text` is a file that was dropped, or a link.
    chosen_file,  ///< `text` is the answer to the browser's file picker.
    leave_full_screen,
    complaint,  ///< `text` says what the system refused to do.
    news,       ///< `text` says what it has done.
    keep_work,  ///< The page is about to be hidden or left.
    terminate,  ///< The program must end now, with no question.
  };
  For what = For::redraw;
  std::string text = {};
};

}  // namespace event

using Event = std::variant<event::Pressed, event::Typed, event::Moved, event::Clicked,
                           event::Scrolled, event::Touched, event::Asked>;

}  // namespace sweeplab
