#include "ui/reporter.hpp"

#include "base/text.hpp"
#include "platform/files.hpp"
#include "ui/panels.hpp"

namespace sweeplab::ui {
namespace {

std::string describe_lane(const App& app, int index) {
  constexpr std::size_t most_forces = 100;
  const Shot shot = take_shot(*app.session, index, app.view, app.ui.theme());
  std::vector<std::string> forces;
  for (std::size_t i = 0; shot.rows && i < std::min(shot.rows->c.size(), most_forces); ++i)
    forces.push_back(json_number(shot.rows->c[i]));
  return fmt::format(
      R"({{"label": {}, "method": "{}", "sweeps": {}, "bodies": {}, "energy": {}, "c": [{}]}})",
      json_string(shot.lane->label), shot.lane->method->name, shot.lane->settings.solver.sweeps,
      shot.state.bodies.size(), json_number(*app.session->frame().lanes[index].metrics.energy),
      joined(forces, ", "));
}

}  // namespace

void Reporter::note_draw(double seconds) {
  if (++frames_ > 5)
    slowest_ = std::max(slowest_, seconds);  // The first few load fonts and shaders.
}

void Reporter::write(App& app) {
  if (file_.empty()) return;
  std::vector<std::string> lanes;
  std::vector<std::string> controls;
  std::vector<std::string> texts;
  lanes.reserve(app.scene().lanes.size());
  controls.reserve(app.ui.places.size());
  texts.reserve(app.ui.texts.size());
  for (int i = 0; i < count(app.scene().lanes); ++i) lanes.push_back(describe_lane(app, i));
  for (const auto& [id, area] : app.ui.places)
    controls.push_back(fmt::format("{}: [{:.0f}, {:.0f}, {:.0f}, {:.0f}]", json_string(id),
                                   area.low.x, area.low.y, area.high.x, area.high.y));
  for (const std::string& text : app.ui.texts) texts.push_back(json_string(text));
  const std::string report = fmt::format(
      R"({{"draws": {}, "clock": {}, "slowest_draw": {}, "title": {}, "status": {}, "frame": {}, "time": {}, "playing": {}, "busy": {}, "unsaved": {}, "error": {},)"
      R"( "dark": {}, "camera": {{"size": [{}, {}]}}, "editor": {},)"
      "\n \"lanes\": [{}],\n \"controls\": {{{}}},\n \"texts\": [{}]}}\n",
      frames_, json_number(clock_.seconds()), json_number(slowest_), json_string(app.scene().title),
      json_string(status_text(app)), app.session->cursor().frame,
      json_number(app.session->cursor().frame * app.lane().dt), app.session->playing(), app.busy(),
      app.open.unsaved(), json_string(app.open.error ? app.open.error->what() : ""),
      app.preferences.dark, json_number(app.view.camera.size.x),
      json_number(app.view.camera.size.y), json_string(app.editor_text), joined(lanes, ", "),
      joined(controls, ", "), joined(texts, ", "));
  app.guarded([&] {
    AtomicFile file(path_from_utf8(file_));
    file.write(report);
    file.commit(Durability::none);
  });
}

}  // namespace sweeplab::ui
