#include "platform/desktop/window_keys.hpp"

#include <GLFW/glfw3.h>

#include <array>

#include "base/text.hpp"

namespace sweeplab::platform {
namespace {

constexpr auto named_keys = std::to_array<std::pair<int, Key>>({
    {GLFW_KEY_SPACE, Key::space},
    {GLFW_KEY_ESCAPE, Key::escape},
    {GLFW_KEY_ENTER, Key::enter},
    {GLFW_KEY_TAB, Key::tab},
    {GLFW_KEY_BACKSPACE, Key::backspace},
    {GLFW_KEY_INSERT, Key::insert},
    {GLFW_KEY_DELETE, Key::del},
    {GLFW_KEY_LEFT, Key::left},
    {GLFW_KEY_RIGHT, Key::right},
    {GLFW_KEY_UP, Key::up},
    {GLFW_KEY_DOWN, Key::down},
    {GLFW_KEY_PAGE_UP, Key::page_up},
    {GLFW_KEY_PAGE_DOWN, Key::page_down},
    {GLFW_KEY_HOME, Key::home},
    {GLFW_KEY_END, Key::end},
    {GLFW_KEY_F1, Key::f1},
    {GLFW_KEY_F5, Key::f5},
    {GLFW_KEY_KP_ENTER, Key::enter},
    {GLFW_KEY_KP_ADD, Key::plus},
    {GLFW_KEY_KP_SUBTRACT, Key::minus},
});

/// GLFW numbers a printing key by the capital in its place on a US keyboard.
Key key_of(int key, int scancode) {
  for (const auto& [code, named] : named_keys)
    if (code == key) return named;
  if (key < 0 || key >= GLFW_KEY_ESCAPE) return Key::none;
  const bool letter = key >= GLFW_KEY_A && key <= GLFW_KEY_Z;
  const auto us_label = static_cast<char>(letter ? key - GLFW_KEY_A + 'a' : key < 128 ? key : 0);
  const char* name = glfwGetKeyName(key, scancode);
  std::size_t start = 0;
  return key_labelled(name != nullptr && *name != 0 ? next_character(name, start) : 0, us_label);
}

}  // namespace

KeyPress key_press_of(int key, int scancode, int modifiers) {
  // Windows reports AltGr as Ctrl and Alt, and it is for typing, not for shortcuts.
  const bool control =
      (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0 && (modifiers & GLFW_MOD_ALT) == 0;
  return {key_of(key, scancode), (modifiers & GLFW_MOD_SHIFT) != 0, control};
}

}  // namespace sweeplab::platform
