#include "ui/shell/keys.hpp"

namespace sweeplab::ui {
namespace {

struct Shortcut {
  std::string_view keys;
  std::string_view meaning;
  std::vector<KeyPress> presses;
  void (*act)(App&, const KeyPress&);
  bool for_presenting = false;  // Then it has its keys to itself, and otherwise does nothing.
};

constexpr KeyPress quit_key{Key{'q'}, false, true};

KeyPress shift(Key key) { return {key, true, false}; }
KeyPress control(Key key) { return {key, false, true}; }

void scale_text(App& app, const KeyPress& press) {
  app.desk.scale_text(press.key == Key{'0'} ? 0 : press.key == Key::minus ? -1 : 1);
}

void move_camera(App& app, const KeyPress& press) {
  Camera& camera = app.stage.view.camera;
  const auto axis = [&](Key more, Key less) {
    return press.key == more ? 1.0 : press.key == less ? -1.0 : 0.0;
  };
  const Vec2 way{axis(Key::right, Key::left), axis(Key::up, Key::down)};
  if (press.shift && way != Vec2{})
    return app.stage.orbit_by(to_radians(15) * way.x, to_radians(15) * way.y);
  camera.pan(0.1 * length(camera.size) * way);
  camera.zoom(std::pow(1.25, axis(Key::plus, Key::minus)));
  app.stage.camera_moved = true;
}

void turn_page(App& app, const KeyPress& press) {
  const bool forwards =
      press.key == Key::page_down || press.key == Key::right || press.key == Key::down;
  if (app.lesson.steps().empty())
    app.stepping.step(Stride::sweep, forwards);
  else if (forwards)
    app.lesson.do_next();
  else
    app.lesson.go_back();
}

const std::vector<Shortcut>& shortcuts() {
  static const std::vector<Shortcut> table{
      {"R, S, F",
       "Step a row, a sweep or a frame; back with Shift",
       {{Key{'r'}}, shift(Key{'r'}), {Key{'s'}}, shift(Key{'s'}), {Key{'f'}}, shift(Key{'f'})},
       [](App& app, const KeyPress& press) {
         app.stepping.step(press.key == Key{'r'}   ? Stride::row
                           : press.key == Key{'s'} ? Stride::sweep
                                                   : Stride::frame,
                           !press.shift);
       }},
      {"B or Backspace",
       "Step back. While you build, Backspace deletes what is selected",
       {{Key{'b'}}, {Key::backspace}},
       [](App& app, const KeyPress& press) {
         // This is the key that a Mac calls "delete".
         if (press.key == Key::backspace && app.bench.is_building_on_selection())
           return app.bench.delete_selection();
         app.stepping.step_back();
       }},
      {"Space or P",
       "Play or pause",
       {{Key::space}, {Key{'p'}}},
       [](App& app, const KeyPress& press) {
         // Space presses whichever control the keyboard is on.
         if (press.key == Key{'p'} || !ImGui::GetIO().NavVisible)
           app.stage.session().set_playing(!app.stage.session().playing());
       }},
      {"M",
       "Slow motion",
       {{Key{'m'}}},
       [](App& app, const KeyPress&) {
         app.stage.session().set_speed(app.stage.session().speed() == 1 ? 0.1 : 1);
       }},
      {"Home or 0",
       "Reset",
       {{Key::home}, {Key{'0'}}},
       [](App& app, const KeyPress&) { app.stepping.reset(); }},
      {"Page Down, Page Up",
       "The lesson's next or previous step; with no lesson, a sweep",
       {{Key::page_down}, {Key::page_up}},
       turn_page},
      {"1 to 4",
       "Inspect that lane",
       {{Key{'1'}}, {Key{'2'}}, {Key{'3'}}, {Key{'4'}}},
       [](App& app, const KeyPress& press) {
         app.stage.focus_on(static_cast<int>(press.key) - '1');
       }},
      {"Y",
       "Your turn: type the next force",
       {{Key{'y'}}},
       [](App& app, const KeyPress&) { app.stepping.toggle_your_turn(); }},
      {"Z",
       "Fit the picture",
       {{Key{'z'}}},
       [](App& app, const KeyPress&) { app.stage.fit_view(); }},
      {"+, −, Ctrl+arrows",
       "Zoom and pan",
       {{Key::plus},
        shift(Key::plus),
        {Key::minus},
        control(Key::left),
        control(Key::right),
        control(Key::up),
        control(Key::down)},
       move_camera},
      {"Ctrl+Shift+arrows",
       "In 3D, go round the scene",
       {{Key::left, true, true},
        {Key::right, true, true},
        {Key::up, true, true},
        {Key::down, true, true}},
       move_camera},
      {"Shift+Z",
       "In 3D, look from the front, the top or the side",
       {shift(Key{'z'})},
       [](App& app, const KeyPress&) { app.stage.look_from_next_side(); }},
      {"X",
       "Enlarge the picture, then the plot, then the matrix; Esc goes back",
       {{Key{'x'}}},
       [](App& app, const KeyPress&) { app.desk.enlarge_next(); }},
      {"F5",
       "Presentation mode; Esc leaves it",
       {{Key::f5}, {Key::escape}},
       [](App& app, const KeyPress& press) {
         if (press.key == Key::escape && app.hand.let_go()) return;
         if (press.key == Key::escape && std::exchange(app.desk.enlarged, std::nullopt)) return;
         app.desk.presenting = press.key == Key::f5
                                   ? !app.desk.presenting
                                   : app.desk.presenting && ImGui::GetIO().NavVisible;
       }},
      {"Arrows",
       "Presenting: as Page Down and Page Up",
       {{Key::left}, {Key::right}, {Key::up}, {Key::down}},
       turn_page,
       true},
      {"B or full stop",
       "Presenting: blank the screen, until the next key",
       {{Key{'b'}}, {Key::full_stop}, shift(Key::full_stop)},
       [](App& app, const KeyPress&) { app.desk.blanked = true; },
       true},
      {"L",
       "Presenting: make the pointer a spotlight",
       {{Key{'l'}}},
       [](App& app, const KeyPress&) { app.desk.spotlight = !app.desk.spotlight; },
       true},
      {"T",
       "Light or dark theme",
       {{Key{'t'}}},
       [](App& app, const KeyPress&) {
         app.desk.preferences.dark = !app.desk.preferences.dark;
         app.desk.save_preferences();
       }},
      {"Ctrl and +, −, 0",
       "Larger, smaller or automatic text",
       {control(Key::plus), {Key::plus, true, true}, control(Key::minus), control(Key{'0'})},
       scale_text},
      {"E, U",
       "The scene's text; a study",
       {{Key{'e'}}, {Key{'u'}}},
       [](App& app, const KeyPress& press) {
         app.desk.toggle_side(press.key == Key{'e'} ? Side::editor : Side::study);
       }},
      {"C",
       "Compare the solvers, in a race on this frame's rows",
       {{Key{'c'}}},
       [](App& app, const KeyPress&) { app.races.run(); }},
      {"I, J",
       "Step the collision detection; step a tree's recursions",
       {{Key{'i'}}, {Key{'j'}}},
       [](App& app, const KeyPress& press) {
         app.stepping.toggle_prelude(press.key == Key{'i'} ? Prelude::broad_phase
                                                           : Prelude::mass_matrix);
       }},
      {"N, D",
       "A new scene; the tools for building",
       {{Key{'n'}}, {Key{'d'}}},
       [](App& app, const KeyPress& press) {
         press.key == Key{'n'} ? app.start_new(templates[0]) : app.bench.toggle_panel();
       }},
      {"K",
       "Keep this state: make the scene start as it is now",
       {{Key{'k'}}},
       [](App& app, const KeyPress&) { app.bench.keep_state(); }},
      {"Ctrl+A, Ctrl+D, Delete",
       "Select every object; duplicate or delete what is selected",
       {control(Key{'a'}), control(Key{'d'}), {Key::del}},
       [](App& app, const KeyPress& press) {
         if (press.key == Key{'a'} && app.bench.tool() == Tool::select) app.bench.select_all();
         if (press.key == Key{'d'}) app.bench.duplicate_selection();
         if (press.key == Key::del) app.bench.delete_selection();
       }},
      {"W",
       "Write your own solver",
       {{Key{'w'}}},
       [](App& app, const KeyPress&) {
         app.desk.side == Side::script ? app.desk.show(Side::slide) : app.script.open();
       }},
      {"Ctrl+Z, Ctrl+Y",
       "Undo and redo",
       {control(Key{'z'}), control(Key{'y'}), {Key{'z'}, true, true}},
       [](App& app, const KeyPress& press) {
         press == control(Key{'z'}) ? app.editor.undo() : app.editor.redo();
       }},
      {"Ctrl+O, Ctrl+S",
       "Open; save (under a new name with Shift)",
       {control(Key{'o'}), control(Key{'s'}), {Key{'s'}, true, true}},
       [](App& app, const KeyPress& press) {
         press.key == Key{'o'} ? app.opener.browse()
         : press.shift         ? app.saver.save_as()
                               : app.saver.save();
       }},
      {"O",
       "The gallery of lessons, scenes and drafts",
       {{Key{'o'}}},
       [](App& app, const KeyPress&) { app.open_gallery(); }},
      {"V",
       "Show or hide the speaker's notes",
       {{Key{'v'}}},
       [](App& app, const KeyPress&) { app.desk.shows_notes = !app.desk.shows_notes; }},
      {"G",
       "The glossary",
       {{Key{'g'}}},
       [](App& app, const KeyPress&) { app.dialogs.help = Help{true}; }},
      {"Ctrl+Q", "Quit", {quit_key}, [](App& app, const KeyPress&) { app.quit(); }},
      {"F1 or H", "This help", {{Key::f1}, {Key{'h'}}}, [](App& app, const KeyPress&) {
         app.dialogs.help.emplace();
       }}};
  return table;
}

/// While text is being typed, only keys that cannot be meant for it get through.
bool works_while_typing(const KeyPress& press) {
  return press.control ? press.key == Key{'s'} || press.key == Key{'o'} || press.key == Key{'q'}
                       : press.key == Key::f1 || press.key == Key::f5;
}

/// A value that is being typed goes into the scene first. If it is refused, nothing more is done.
void act_once_entered(App& app, const std::function<void()>& action) {
  app.messages.error.reset();
  app.dialogs.later = [&app, action] {
    app.editor.push({.then = [&app, action] {
      if (!app.messages.error) action();
    }});
  };
}

}  // namespace

void handle_keys(Shell& shell, App& app) {
  // By now ImGui has already closed a menu that Esc was meant for.
  if (shell.had_popup) return;
  // A key that presenting takes must not reach a slider.
  std::erase_if(shell.ui.keys, [&](const KeyPress& press) {
    if (std::exchange(app.desk.blanked, false)) return true;
    const bool turns_page = app.desk.side != Side::editor && app.desk.side != Side::script &&
                            (press.key == Key::page_down || press.key == Key::page_up);
    if (ImGui::GetIO().WantTextInput && !works_while_typing(press) && !turns_page) return false;
    const Shortcut* chosen = nullptr;
    for (const Shortcut& shortcut : shortcuts())
      if (std::ranges::count(shortcut.presses, press) > 0 &&
          (shortcut.for_presenting ? app.desk.presenting : chosen == nullptr))
        chosen = &shortcut;
    if (chosen != nullptr && press.control && shell.ui.enter_typed_value())
      act_once_entered(app, [&app, chosen, press] { chosen->act(app, press); });
    else if (chosen != nullptr)
      app.messages.guarded([&] { chosen->act(app, press); });
    return chosen != nullptr && chosen->for_presenting;
  });
  app.take_changes();
}

KeyHelp describe_keys(const Host& host) {
  KeyHelp lines;
  for (const Shortcut& shortcut : shortcuts())
    if (host.browser == nullptr || shortcut.presses.front() != quit_key)
      lines.emplace_back(shortcut.keys, shortcut.meaning);
  lines.emplace_back("Arrows, Space, Enter", "Move between controls, press one, type in one");
  return lines;
}

}  // namespace sweeplab::ui
