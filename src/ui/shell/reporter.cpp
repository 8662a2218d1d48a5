#include "ui/shell/reporter.hpp"

#include "base/text.hpp"
#include "platform/files.hpp"

namespace sweeplab::ui {
namespace {

std::string describe_lane(const Widgets& ui, const App& app, int index) {
  constexpr std::size_t most_forces = 100;
  const Shot shot = take_shot(app.stage.session(), index, app.stage.view, ui.theme());
  std::vector<std::string> forces;
  for (std::size_t i = 0; i < std::min(shot.rows.c.size(), most_forces); ++i)
    forces.push_back(json_number(shot.rows.c[i]));
  return fmt::format(
      R"({{"label": {}, "method": "{}", "sweeps": {}, "bodies": {}, "energy": {}, "c": [{}]}})",
      json_string(shot.setup->label), shot.setup->method->name,
      shot.setup->settings.solver[setting::sweeps], shot.state.bodies.size(),
      json_number(app.stage.session().frame().lanes[index].metrics.energy.value_or(0)),
      joined(forces, ", "));
}

/// Where the world's origin is on the screen, and the pixels in a metre.
std::string describe_picture(const Shell& shell) {
  if (!shell.viewport) return "null";
  const Vec2 origin = shell.viewport->pixel({});
  return fmt::format(R"({{"origin": [{}, {}], "scale": {}}})", json_number(origin.x),
                     json_number(origin.y), json_number(shell.viewport->scale));
}

std::string describe_lesson(const Shell& shell, const App& app) {
  const Session& session = app.stage.session();
  const bool arrived =
      session.cursor().frame == session.goal().frame && session.record(session.focus) != nullptr;
  std::vector<std::string> cut;
  std::ranges::transform(shell.ui.cut_texts, std::back_inserter(cut), json_string);
  return fmt::format(
      R"({{"scene": {}, "step": {}, "asking": {}, "to_play": {}, "settled": {}, "text_height": {}, "cut": [{}]}})",
      json_string(app.editor.open().document().name()), app.lesson.step(),
      app.lesson.question_is_open(), app.lesson.frames_to_play(),
      arrived && !shell.unsettled && !shell.ui.fonts.out_of_date(),
      json_number(shell.ui.look.zoomed(shell.fit.text).height(Type::body)), joined(cut, ", "));
}

}  // namespace

void Reporter::note_draw(double seconds) {
  if (++frames_ > 5)
    slowest_ = std::max(slowest_, seconds);  // The first few load fonts and shaders.
}

void Reporter::write(const Shell& shell, App& app) {
  if (file_.empty()) return;
  const Widgets& ui = shell.ui;
  std::vector<std::string> lanes;
  std::vector<std::string> controls;
  std::vector<std::string> texts;
  lanes.reserve(app.stage.scene().lanes.size());
  controls.reserve(ui.places.size());
  texts.reserve(ui.texts.size());
  for (int i = 0; i < count(app.stage.scene().lanes); ++i)
    lanes.push_back(describe_lane(ui, app, i));
  for (const auto& [id, area] : ui.places)
    controls.push_back(fmt::format("{}: [{:.0f}, {:.0f}, {:.0f}, {:.0f}]", json_string(id),
                                   area.low.x, area.low.y, area.high.x, area.high.y));
  for (const std::string& text : ui.texts) texts.push_back(json_string(text));
  const std::string report = fmt::format(
      R"({{"draws": {}, "clock": {}, "slowest_draw": {}, "title": {}, "status": {}, "frame": {}, "time": {}, "playing": {}, "busy": {}, "unsaved": {}, "error": {},)"
      R"( "dark": {}, "camera": {{"size": [{}, {}], "yaw": {}, "pitch": {}}}, "picture": {}, "editor": {}, "script": {}, "lesson": {},)"
      "\n \"lanes\": [{}],\n \"controls\": {{{}}},\n \"texts\": [{}]}}\n",
      frames_, json_number(clock_.seconds()), json_number(slowest_),
      json_string(app.stage.scene().title), json_string(app.stage.status()),
      app.stage.session().cursor().frame,
      json_number(app.stage.session().cursor().frame * app.stage.lane().dt),
      app.stage.session().playing(), app.busy(), app.editor.unsaved(),
      json_string(app.messages.error ? app.messages.error->what() : ""), app.desk.preferences.dark,
      json_number(app.stage.view.camera.size.x), json_number(app.stage.view.camera.size.y),
      json_number(to_degrees(app.stage.view.camera.orbit.yaw)),
      json_number(to_degrees(app.stage.view.camera.orbit.pitch)), describe_picture(shell),
      json_string(app.editor.typed.text), json_string(app.editor.typed_script.text),
      describe_lesson(shell, app), joined(lanes, ", "), joined(controls, ", "),
      joined(texts, ", "));
  app.messages.guarded([&] {
    AtomicFile file(path_from_utf8(file_));
    file.write(report);
    file.commit(Durability::none);
  });
}

}  // namespace sweeplab::ui
