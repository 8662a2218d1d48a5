#include "ui/launch.hpp"

#include <iostream>

#include "base/files.hpp"
#include "base/platform.hpp"
#include "base/stopwatch.hpp"
#include "ui/frame_pacer.hpp"
#include "ui/panels.hpp"
#include "ui/reporter.hpp"

namespace sweeplab::ui {
namespace {

/// A broken file still gets a window, which shows the fault and waits for it to be put right.
OpenScene open_first(const Launch& launch) {
  try {
    return OpenScene(launch.scene, launch.assignments, launch.lane);
  } catch (const InputError& error) {
    std::error_code ignored;
    if (!launch.assignments.empty() ||
        !std::filesystem::is_regular_file(path_from_utf8(launch.scene), ignored))
      throw;
    std::cerr << error.what() << '\n';
    return OpenScene::awaiting(launch.scene, error);
  }
}

void choose_look(App& app, const Window& window) {
  // Unless a size is chosen, text starts at the monitor's scale and follows the window's size.
  const double fit = std::min(window.size().x / 1600, window.size().y / 900);
  const double automatic = std::clamp(std::round(20 * fit) / 20, 0.85 * window.monitor_scale(),
                                      std::max(greatest_text_scale, window.monitor_scale()));
  app.text_scale = app.preferences.text_scale.value_or(automatic);
  // Any larger, and the controls would leave no room for the picture.
  const double largest =
      std::max(least_text_scale,
               std::floor(20 * std::min(window.size().x / 680, window.size().y / 360)) / 20);
  app.ui.look = {app.themes[app.preferences.dark ? 1 : 0],
                 std::min(app.text_scale * (app.presenting ? 1.3 : 1), largest),
                 app.presenting ? 1.4 : 1};
}

void draw_frame(App& app, Window& window) {
  choose_look(app, window);
  app.ui.fonts.prepare(app.ui.look, window.pixels_per_unit());
  window.begin_frame();
  app.ui.begin_frame(window);
  handle_keys(app);
  draw_window(app);
  if (app.later) app.guarded(std::exchange(app.later, nullptr));
  window.render(app.ui.theme().paper, app.ui.backdrops);
}

}  // namespace

void run(const Launch& launch) {
  keep_freed_memory();
  OpenScene first = open_first(launch);
  Window window;
  App app(std::move(first), launch.lane);
  app.load_preferences();
  app.presenting = launch.present;
  Reporter reporter(launch.report_file);
  app.ui.keep_log = !launch.report_file.empty();

  FramePacer pacer;
  int screenshot_pictures = 0;
  for (Stopwatch since_update; !app.closing;) {
    if (window.wait(pacer.spare_seconds(app.session->playing()))) pacer.note_input();
    if (window.take_close_request()) app.quit();
    for (const std::string& file : std::exchange(window.dropped, {})) app.take_dropped(file);

    const Stopwatch work;
    if (app.update(std::exchange(since_update, {}).seconds()) || app.ui.fonts.out_of_date())
      pacer.note_change();
    app.session->dispatch();
    if (!pacer.take_frame()) continue;

    window.set_full_screen(app.presenting);
    window.set_title((app.open.unsaved() ? "*" : "") + app.scene().title + " – SweepLab");
    draw_frame(app, window);
    if (app.wants_screenshot) pacer.note_change();
    // The third picture is clear of the dialog that asked for it.
    if (app.wants_screenshot && ++screenshot_pictures % 3 == 0)
      app.guarded([&] { std::exchange(app.wants_screenshot, nullptr)(window.capture()); });
    window.show_frame();
    reporter.write(app);
    app.take_changes();
    app.session->dispatch();
    reporter.note_draw(work.seconds());
  }
  window.hide();  // A solve may take a moment to stop.
}

void photograph(const Launch& launch, const Photograph& settings,
                const std::function<void(Session&, const std::function<Image()>&)>& direct) {
  OpenScene scene(launch.scene, launch.assignments, launch.lane);
  Window window(settings.size);
  App app(std::move(scene), launch.lane);
  app.preferences = {settings.dark, settings.scale};
  if (settings.lesson_step) app.turn_pages(*settings.lesson_step);
  while (app.changes.busy()) app.take_changes(60);
  direct(*app.session, [&] {
    for (int frame = 0; frame < 3; ++frame) draw_frame(app, window);
    return window.capture();
  });
}

}  // namespace sweeplab::ui
