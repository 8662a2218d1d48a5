#include <GLFW/glfw3.h>

#include "ui/panels.hpp"

namespace sweeplab::ui {
namespace {

struct Shortcut {
  std::string_view keys;
  std::string_view meaning;
  std::vector<KeyPress> presses;
  void (*act)(App&, const KeyPress&);
};

KeyPress shift(int key) { return {key, true, false}; }
KeyPress control(int key) { return {key, false, true}; }

void scale_text(App& app, const KeyPress& press) {
  const double step = (app.text_scale >= 1.5 ? 0.25 : 0.1) * (press.key == GLFW_KEY_MINUS ? -1 : 1);
  app.preferences.text_scale = std::clamp(std::round(20 * (app.text_scale + step)) / 20,
                                          least_text_scale, greatest_text_scale);
  if (press.key == GLFW_KEY_0) app.preferences.text_scale.reset();
  app.save_preferences();
}

void move_camera(App& app, const KeyPress& press) {
  Camera& camera = app.view.camera;
  const auto axis = [&](int more, int less) {
    return press.key == more ? 1.0 : press.key == less ? -1.0 : 0.0;
  };
  camera.centre += 0.1 * length(camera.size) *
                   Vec2{axis(GLFW_KEY_RIGHT, GLFW_KEY_LEFT), axis(GLFW_KEY_UP, GLFW_KEY_DOWN)};
  camera.zoom(std::pow(1.25, axis(GLFW_KEY_EQUAL, GLFW_KEY_MINUS)));
  app.camera_moved = true;
}

void toggle_side(App& app, Side side) { app.side = app.side == side ? Side::inspector : side; }

const std::vector<Shortcut>& shortcuts() {
  static const std::vector<Shortcut> table{
      {"R, S, F",
       "Step a row, a sweep or a frame; back with Shift",
       {{GLFW_KEY_R},
        shift(GLFW_KEY_R),
        {GLFW_KEY_S},
        shift(GLFW_KEY_S),
        {GLFW_KEY_F},
        shift(GLFW_KEY_F)},
       [](App& app, const KeyPress& press) {
         app.step(press.key == GLFW_KEY_R   ? Stride::row
                  : press.key == GLFW_KEY_S ? Stride::sweep
                                            : Stride::frame,
                  !press.shift);
       }},
      {"B or Backspace",
       "Step back",
       {{GLFW_KEY_B}, {GLFW_KEY_BACKSPACE}},
       [](App& app, const KeyPress&) { app.step(app.last_stride, false); }},
      {"Space or P",
       "Play or pause",
       {{GLFW_KEY_SPACE}, {GLFW_KEY_P}},
       [](App& app, const KeyPress& press) {
         // Space presses whichever control the keyboard is on.
         if (press.key == GLFW_KEY_P || !ImGui::GetIO().NavVisible)
           app.session->set_playing(!app.session->playing());
       }},
      {"M",
       "Slow motion",
       {{GLFW_KEY_M}},
       [](App& app, const KeyPress&) { app.session->speed = app.session->speed == 1 ? 0.1 : 1; }},
      {"Home or 0",
       "Reset",
       {{GLFW_KEY_HOME}, {GLFW_KEY_0}},
       [](App& app, const KeyPress&) { app.reset(); }},
      {"Page Down, Page Up",
       "The lesson's next or previous step; with no lesson, a sweep",
       {{GLFW_KEY_PAGE_DOWN}, {GLFW_KEY_PAGE_UP}},
       [](App& app, const KeyPress& press) {
         if (app.lesson().empty())
           app.step(Stride::sweep, press.key == GLFW_KEY_PAGE_DOWN);
         else if (press.key == GLFW_KEY_PAGE_DOWN && question_is_open(app))
           check_answer(app, true);
         else if (press.key == GLFW_KEY_PAGE_DOWN)
           go_on(app);
         else
           app.turn_pages(-1);
       }},
      {"1 to 4",
       "Inspect that lane",
       {{GLFW_KEY_1}, {GLFW_KEY_2}, {GLFW_KEY_3}, {GLFW_KEY_4}},
       [](App& app, const KeyPress& press) {
         app.session->focus = std::min(press.key - GLFW_KEY_1, count(app.scene().lanes) - 1);
       }},
      {"Y",
       "Your turn: type the next force",
       {{GLFW_KEY_Y}},
       [](App& app, const KeyPress&) { toggle_your_turn(app); }},
      {"Z", "Fit the picture", {{GLFW_KEY_Z}}, [](App& app, const KeyPress&) { app.fit_view(); }},
      {"+, −, Ctrl+arrows",
       "Zoom and pan",
       {{GLFW_KEY_EQUAL},
        shift(GLFW_KEY_EQUAL),
        {GLFW_KEY_MINUS},
        control(GLFW_KEY_LEFT),
        control(GLFW_KEY_RIGHT),
        control(GLFW_KEY_UP),
        control(GLFW_KEY_DOWN)},
       move_camera},
      {"F5",
       "Presentation mode; Esc leaves it",
       {{GLFW_KEY_F5}, {GLFW_KEY_ESCAPE}},
       [](App& app, const KeyPress& press) {
         app.presenting = press.key == GLFW_KEY_F5 ? !app.presenting
                                                   : app.presenting && ImGui::GetIO().NavVisible;
       }},
      {"T",
       "Light or dark theme",
       {{GLFW_KEY_T}},
       [](App& app, const KeyPress&) {
         app.preferences.dark = !app.preferences.dark;
         app.save_preferences();
       }},
      {"Ctrl and +, −, 0",
       "Larger, smaller or automatic text",
       {control(GLFW_KEY_EQUAL),
        {GLFW_KEY_EQUAL, true, true},
        control(GLFW_KEY_MINUS),
        control(GLFW_KEY_0)},
       scale_text},
      {"E, U",
       "The scene's text; a study",
       {{GLFW_KEY_E}, {GLFW_KEY_U}},
       [](App& app, const KeyPress& press) {
         toggle_side(app, press.key == GLFW_KEY_E ? Side::editor : Side::study);
       }},
      {"Ctrl+Z, Ctrl+Y",
       "Undo and redo",
       {control(GLFW_KEY_Z), control(GLFW_KEY_Y), {GLFW_KEY_Z, true, true}},
       [](App& app, const KeyPress& press) {
         press == control(GLFW_KEY_Z) ? app.undo() : app.redo();
       }},
      {"Ctrl+O, Ctrl+S",
       "Open; save (under a new name with Shift)",
       {control(GLFW_KEY_O), control(GLFW_KEY_S), {GLFW_KEY_S, true, true}},
       [](App& app, const KeyPress& press) {
         press.key == GLFW_KEY_O ? app.browse() : press.shift ? app.save_as() : app.save();
       }},
      {"Ctrl+Q", "Quit", {control(GLFW_KEY_Q)}, [](App& app, const KeyPress&) { app.quit(); }},
      {"F1 or H", "This help", {{GLFW_KEY_F1}, {GLFW_KEY_H}}, [](App& app, const KeyPress&) {
         app.showing_help = true;
       }}};
  return table;
}

/// While text is being typed, only keys that cannot be meant for it get through.
bool works_while_typing(const KeyPress& press) {
  return press.control
             ? press.key == GLFW_KEY_S || press.key == GLFW_KEY_O || press.key == GLFW_KEY_Q
             : press.key == GLFW_KEY_F1 || press.key == GLFW_KEY_F5;
}

}  // namespace

void handle_keys(App& app) {
  // By now ImGui has already closed a menu that Esc was meant for.
  if (app.had_popup) return;
  for (const KeyPress& press : app.ui.keys) {
    const bool turns_page = app.side != Side::editor &&
                            (press.key == GLFW_KEY_PAGE_DOWN || press.key == GLFW_KEY_PAGE_UP);
    if (ImGui::GetIO().WantTextInput && !works_while_typing(press) && !turns_page) continue;
    for (const Shortcut& shortcut : shortcuts())
      if (std::ranges::count(shortcut.presses, press) > 0)
        app.guarded([&] { shortcut.act(app, press); });
  }
  app.take_changes();
}

std::vector<std::pair<std::string, std::string>> describe_keys() {
  std::vector<std::pair<std::string, std::string>> lines;
  for (const Shortcut& shortcut : shortcuts()) lines.emplace_back(shortcut.keys, shortcut.meaning);
  lines.emplace_back("Arrows, Space, Enter", "Move between controls, press one, type in one");
  return lines;
}

}  // namespace sweeplab::ui
