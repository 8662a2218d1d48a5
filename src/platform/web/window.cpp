#include "platform/window.hpp"

#include <emscripten/emscripten.h>
#include <emscripten/html5_webgl.h>

#include <array>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "platform/web/page.hpp"

namespace sweeplab::platform {
namespace {

std::vector<Event> events;
Window::Turn turn_in_use;

constexpr auto named_keys = std::to_array<std::pair<std::string_view, Key>>({
    {"Escape", Key::escape},
    {"Enter", Key::enter},
    {"Tab", Key::tab},
    {"Backspace", Key::backspace},
    {"Insert", Key::insert},
    {"Delete", Key::del},
    {"ArrowLeft", Key::left},
    {"ArrowRight", Key::right},
    {"ArrowUp", Key::up},
    {"ArrowDown", Key::down},
    {"PageUp", Key::page_up},
    {"PageDown", Key::page_down},
    {"Home", Key::home},
    {"End", Key::end},
    {"F1", Key::f1},
    {"F5", Key::f5},
});

/// From a KeyboardEvent's `key`, which is a name or a character, and its `code`, such as "KeyR".
Key key_of(std::string_view name, std::string_view code) {
  for (const auto& [known, key] : named_keys)
    if (known == name) return key;
  std::size_t end = 0;
  const char32_t label = name.empty() ? 0 : next_character(name, end);
  if (end < name.size()) return Key::none;
  const bool has_us_label = code.starts_with("Key") || code.starts_with("Digit");
  return key_labelled(label, has_us_label ? folded(code).back() : '\0');
}

}  // namespace

// input.js calls these before each turn.
extern "C" {

EMSCRIPTEN_KEEPALIVE void sweeplab_pressed(const char* name, const char* code, bool shift,
                                           bool control, bool repeat) {
  if (const Key key = key_of(name, code); key != Key::none)
    events.emplace_back(event::Pressed{{key, shift, control}, repeat});
}
EMSCRIPTEN_KEEPALIVE void sweeplab_typed(const char* text) {
  events.emplace_back(event::Typed{text});
}
EMSCRIPTEN_KEEPALIVE void sweeplab_moved(double x, double y) {
  events.emplace_back(event::Moved{Vec2{x, y}});
}
EMSCRIPTEN_KEEPALIVE void sweeplab_left() { events.emplace_back(event::Moved{}); }
EMSCRIPTEN_KEEPALIVE void sweeplab_clicked(event::Clicked::Button button, bool down, bool shift) {
  events.emplace_back(event::Clicked{button, down, shift});
}
EMSCRIPTEN_KEEPALIVE void sweeplab_scrolled(double x, double y) {
  events.emplace_back(event::Scrolled{{x, y}});
}
EMSCRIPTEN_KEEPALIVE void sweeplab_touched(event::Touched::Phase phase, int finger, double x,
                                           double y) {
  events.emplace_back(event::Touched{phase, finger, {x, y}});
}
EMSCRIPTEN_KEEPALIVE void sweeplab_asked(event::Asked::For what, const char* text) {
  events.emplace_back(event::Asked{what, text});
}

EMSCRIPTEN_KEEPALIVE void sweeplab_turn() {
  if (const std::optional<double> seconds = turn_in_use()) page_schedule_turn(*seconds);
}
}

struct Window::Native {};

Window::Window(Visibility visibility) {
  EmscriptenWebGLContextAttributes wanted;
  emscripten_webgl_init_context_attributes(&wanted);
  wanted.majorVersion = 2;
  wanted.alpha = wanted.depth = wanted.antialias = false;
  const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context =
      visibility == Visibility::shown ? emscripten_webgl_create_context("#screen", &wanted) : 0;
  if (context == 0)
    throw InputError(
        "SweepLab needs WebGL 2, and this browser has none, or has it switched off. Turn on "
        "graphics acceleration in its settings, or use a current Chrome, Edge, Firefox or Safari.");
  emscripten_webgl_make_context_current(context);
  events.emplace_back(event::Asked{});
}

Window::~Window() = default;

void Window::take_turns(Turn turn) {
  turn_in_use = std::move(turn);
  wake();
}

void Window::wake() { page_schedule_turn(0); }

std::vector<Event> Window::take_events() { return std::exchange(events, {}); }
void Window::show_frame() { page_show_frame(); }
void Window::hide() { page_set_full_screen(false); }

Vec2 Window::size() const { return {1.0 * page_width(), 1.0 * page_height()}; }
double Window::pixels_per_point() const { return page_pixel_ratio(); }
double Window::monitor_scale() const { return 1; }

void Window::set_title(const std::string& title) { page_set_title(title.c_str()); }
void Window::set_full_screen(bool full) { page_set_full_screen(full); }
void Window::set_text_state(bool pointing, bool typing) { page_set_text_state(pointing, typing); }
std::string Window::clipboard() const { return take_text(page_clipboard()); }
void Window::set_clipboard(const std::string& text) { page_copy(text.c_str(), ""); }

}  // namespace sweeplab::platform
