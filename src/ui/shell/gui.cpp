#include "ui/shell/gui.hpp"

#include <cfloat>
#include <utility>

#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "platform/imgui_versions.hpp"
#include "platform/opengl.hpp"

namespace sweeplab::ui {
namespace {

/// The keys that ImGui moves between controls and edits text with.
constexpr auto imgui_keys = std::to_array<std::pair<Key, ImGuiKey>>({
    {Key::space, ImGuiKey_Space},
    {Key::escape, ImGuiKey_Escape},
    {Key::enter, ImGuiKey_Enter},
    {Key::tab, ImGuiKey_Tab},
    {Key::backspace, ImGuiKey_Backspace},
    {Key::insert, ImGuiKey_Insert},
    {Key::del, ImGuiKey_Delete},
    {Key::left, ImGuiKey_LeftArrow},
    {Key::right, ImGuiKey_RightArrow},
    {Key::up, ImGuiKey_UpArrow},
    {Key::down, ImGuiKey_DownArrow},
    {Key::page_up, ImGuiKey_PageUp},
    {Key::page_down, ImGuiKey_PageDown},
    {Key::home, ImGuiKey_Home},
    {Key::end, ImGuiKey_End},
    {Key{'a'}, ImGuiKey_A},
    {Key{'c'}, ImGuiKey_C},
    {Key{'v'}, ImGuiKey_V},
    {Key{'x'}, ImGuiKey_X},
    {Key{'y'}, ImGuiKey_Y},
    {Key{'z'}, ImGuiKey_Z},
});

void set_imgui_key(Key key, bool down) {
  for (const auto& [ours, theirs] : imgui_keys)
    if (ours == key) feed_key(theirs, down);
}

/// ImGui would scroll or change windows with these, which belong to the lesson and the camera.
bool is_kept_from_imgui(const KeyPress& press, bool typing, bool arrows_too) {
  if (press.control && press.key == Key::tab) return true;
  return !typing &&
         (press.key == Key::page_up || press.key == Key::page_down || press.key == Key::home ||
          ((press.control || arrows_too) && press.key >= Key::left && press.key <= Key::down));
}

platform::Window& window_in_use() {
  return *static_cast<platform::Window*>(ImGui::GetIO().BackendPlatformUserData);
}

const char* read_clipboard() {
  static std::string text;
  text = replaced(window_in_use().clipboard(), "\r\n", "\n");
  return text.c_str();
}

void write_clipboard(const char* text) { window_in_use().set_clipboard(text); }

}  // namespace

Gui::Gui(platform::Window& window) : window_(window) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
  io.ConfigMacOSXBehaviors = false;  // Command already arrives as Ctrl.
  io.BackendPlatformUserData = &window;
  prepare_for_input();
  use_clipboard<read_clipboard, write_clipboard>();
  ImGui_ImplOpenGL3_Init(platform::glsl_version);
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::GetIO().BackendPlatformUserData = nullptr;
  ImGui::DestroyContext();
}

void Gui::queue(const Event& event, const TouchGestures::Layout& layout) {
  if (const auto* touch = std::get_if<event::Touched>(&event)) {
    for (Event& translated : gestures_.translate(*touch, layout))
      waiting_.push_back(std::move(translated));
    return;
  }
  // A held key that outran the pictures would carry on after it was let go.
  const auto* pressed = std::get_if<event::Pressed>(&event);
  const auto is_press = [](const Event& other) {
    return std::holds_alternative<event::Pressed>(other);
  };
  if (pressed == nullptr || !pressed->repeat || std::ranges::none_of(waiting_, is_press))
    waiting_.push_back(event);
}

Gui::Intake Gui::feed_press(const KeyPress& press, Fed& fed) {
  const bool typing = ImGui::GetIO().WantTextInput;
  if (typing && !press.control && press.key < Key::escape) return Intake::more;  // Text follows.
  if (fed.text || press.key == fed.released) return Intake::refused;
  fed.keys.push_back(press);
  const KeyPress given =
      press == KeyPress{Key{'z'}, true, true} ? KeyPress{Key{'y'}, false, true} : press;
  if (!is_kept_from_imgui(given, typing, arrows_turn_pages) &&
      std::ranges::count(imgui_keys, given.key, &std::pair<Key, ImGuiKey>::first) > 0) {
    feed_modifiers(given.shift, given.control);
    set_imgui_key(held_ = given.key, true);
  }
  return Intake::last;
}

Gui::Intake Gui::feed(const Event& event, Fed& fed) {
  if (const auto* pressed = std::get_if<event::Pressed>(&event))
    return feed_press(pressed->press, fed);
  if (const auto* typed = std::get_if<event::Typed>(&event)) {
    ImGui::GetIO().AddInputCharactersUTF8(typed->text.c_str());
    fed.text = ImGui::GetIO().WantTextInput;
  } else if (const auto* moved = std::get_if<event::Moved>(&event)) {
    if (!moved->to && fed.pointer) return Intake::refused;
    // A drag carries on outside the window.
    if (moved->to || !ImGui::IsAnyMouseDown())
      feed_pointer(moved->to.value_or(Vec2{-FLT_MAX, -FLT_MAX}));
    fed.pointer = true;
  } else if (const auto* scrolled = std::get_if<event::Scrolled>(&event)) {
    feed_wheel(scrolled->notches);
    fed.pointer = true;
  } else if (const auto* clicked = std::get_if<event::Clicked>(&event)) {
    // A control must see the pointer arrive before it is pressed, and a drag's end before it stops.
    if (fed.text || fed.pointer) return Intake::refused;
    feed_modifiers(clicked->shift, false);
    feed_button(clicked->button, clicked->down);
    return Intake::last;
  }
  return Intake::more;
}

// A frame takes events up to the first key or button that does something other than type, so that
// they keep their order however fast they come.
std::vector<KeyPress> Gui::feed_frame() {
  Fed fed;
  fed.released = std::exchange(held_, Key::none);
  set_imgui_key(fed.released, false);
  feed_modifiers(false, false);
  for (Intake intake = Intake::more; intake == Intake::more && !waiting_.empty();)
    if (intake = feed(waiting_.front(), fed); intake != Intake::refused) waiting_.pop_front();
  return fed.keys;
}

std::vector<KeyPress> Gui::begin_frame(Vec2 size) {
  static const Stopwatch clock;
  std::vector<KeyPress> keys = feed_frame();
  const double now = clock.seconds();
  ImGui::GetIO().DeltaTime = single(std::max(1e-4, now - std::exchange(last_frame_at_, now)));
  ImGui::GetIO().DisplaySize = im(size);
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
  return keys;
}

void Gui::render(Colour background, std::span<const Backdrop> backdrops) {
  window_.set_text_state(ImGui::GetMouseCursor() == ImGuiMouseCursor_TextInput,
                         ImGui::GetIO().WantTextInput);
  ImGui::Render();
  clear_screen(from_im(ImGui::GetIO().DisplaySize), background, backdrops);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace sweeplab::ui
