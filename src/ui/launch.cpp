#include "ui/launch.hpp"

#include <iostream>

#include "base/files.hpp"
#include "base/stopwatch.hpp"
#include "ui/panels.hpp"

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
  window.render(app.ui.theme().paper);
}

}  // namespace

void run(const Launch& launch) {
  constexpr double frame_time = 1.0 / 60;
  constexpr double disk_interval = 0.2;
  OpenScene first = open_first(launch);
  Window window;
  App app(std::move(first), launch.lane);
  app.load_preferences();
  app.presenting = launch.present;
  Reporter reporter(launch.report_file);
  app.ui.keep_log = !launch.report_file.empty();

  // ImGui takes a few frames to settle after anything happens. Then the loop only sleeps, apart
  // from one late frame for a tooltip.
  int frames_owed = 0;
  bool tooltip_owed = false;
  Stopwatch since_update;
  Stopwatch since_frame;
  Stopwatch since_input;
  while (!app.closing) {
    const bool lively = frames_owed > 0 || app.session->playing();
    if (window.wait(lively ? frame_time - since_frame.seconds() : disk_interval))
      std::tie(frames_owed, tooltip_owed, since_input) = std::tuple(3, true, Stopwatch{});
    if (window.take_close_request()) app.unless_unsaved([&] { app.closing = true; });
    for (const std::string& file : std::exchange(window.dropped, {})) app.take_dropped(file);
    const Stopwatch work;
    if (app.update(std::exchange(since_update, {}).seconds()) || app.ui.fonts.out_of_date())
      frames_owed = std::max(frames_owed, 2);
    if (tooltip_owed && since_input.seconds() > 0.6)
      std::tie(frames_owed, tooltip_owed) = std::pair(2, false);
    app.session->dispatch();
    if (frames_owed == 0 ||
        (since_frame.seconds() < 0.9 * frame_time && since_input.seconds() > frame_time))
      continue;

    --frames_owed;
    since_frame = {};
    window.set_full_screen(app.presenting);
    window.set_title((app.open.unsaved() ? "*" : "") + app.scene().title + " – SweepLab");
    draw_frame(app, window);
    if (app.wants_screenshot && frames_owed == 0)
      app.guarded([&] { std::exchange(app.wants_screenshot, nullptr)(window.capture()); });
    app.follow_scene();
    app.session->dispatch();
    window.show_frame();
    reporter.write(app, work.seconds());
  }
}

void photograph(const Launch& launch, const Photograph& settings,
                const std::function<void(Session&, const std::function<Image()>&)>& direct) {
  OpenScene scene(launch.scene, launch.assignments, launch.lane);
  Window window(settings.size);
  App app(std::move(scene), launch.lane);
  app.preferences = {settings.dark, settings.scale};
  if (settings.lesson_step) app.go_to_step(*settings.lesson_step);
  direct(*app.session, [&] {
    for (int frame = 0; frame < 3; ++frame) draw_frame(app, window);
    return window.capture();
  });
}

}  // namespace sweeplab::ui
