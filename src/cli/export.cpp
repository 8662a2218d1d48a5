#include "figure/export.hpp"

#include <iostream>

#include "base/files.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "figure/animation.hpp"
#include "lab/lesson.hpp"
#if SWEEPLAB_GUI
#include "ui/launch.hpp"
#endif

namespace sweeplab::cli {
namespace {

Cursor chosen_cursor(const ExportOptions& options, Cursor cursor) {
  if (options.frame > 0) cursor.frame = options.frame;
  if (options.sweep || options.row)
    cursor.place = {options.sweep.value_or(1), options.row ? *options.row + 1 : Place::all};
  return cursor;
}

ExitStatus report(const Session& session) {
  if (session.stopped_because.empty()) return done;
  std::cerr << session.stopped_because << '\n';
  return failed;
}

ExitStatus export_window([[maybe_unused]] const SceneArguments& scene,
                         [[maybe_unused]] const ExportOptions& options) {
#if SWEEPLAB_GUI
  const std::filesystem::path path = path_from_utf8(options.output);
  if (extension_of(path) != ".png" && !(options.frames && extension_of(path) != ".svg"))
    throw InputError(
        fmt::format("{}: the window is exported as .png, or with --frames as .gif or .mp4; for SVG "
                    "use --what scene or --what plot",
                    options.output));
  ExitStatus status = done;
  const ui::Launch launch{scene.scene, scene.assignments, scene.lane, {}, false};
  const ui::Photograph photograph{
      {1.0 * options.width.value_or(1600), 1.0 * options.height.value_or(900)},
      options.theme == "dark",
      options.scale,
      options.step};
  ui::photograph(launch, photograph, [&](Session& session, const std::function<Image()>& capture) {
    session.go_to(chosen_cursor(options, options.step ? session.goal() : Cursor{0, 0, solve_end}));
    session.settle();
    if (options.frames) {
      Animation animation(path, playing_rate(session));
      play_through(session, *options.frames, [&] { animation.add(capture()); });
      animation.finish();
    } else {
      write_file_atomically(path, to_png(capture()));
    }
    status = report(session);
  });
  return status;
#else
  throw InputError(
      "--what window: this SweepLab was built without its window; use --what scene or --what plot");
#endif
}

}  // namespace

ExitStatus export_figure(const SceneArguments& scene, const ExportOptions& options) {
  const Document document = scene.document();
  const Lane lane = load_lane(document, scene.lane);
  const std::vector<Section> steps = lane.scene().sections("lesson");
  if (options.step && *options.step >= count(steps))
    throw InputError(fmt::format("--step {}: the lesson has {}, counted from 0", *options.step,
                                 counted(count(steps), "step")));
  if (options.what == "window") return export_window(scene, options);

  Session session(std::make_shared<const Scene>(
      load_scene(options.step ? at_lesson_step(document, *options.step) : document)));
  FigureSpec spec{options.what == "plot" ? Subject::plot : Subject::scene,
                  {1.0 * options.width.value_or(1200), 1.0 * options.height.value_or(675)},
                  {theme_named(options.theme), options.scale},
                  opening_view(session.scene()),
                  opening_plot(session.scene())};
  Cursor cursor{0, 0, options.frames && !lane.world().moves() ? solve_start : solve_end};
  session.focus = std::min(scene.lane, count(session.scene().lanes) - 1);
  if (options.step) {
    spec.plot.adopt(steps[*options.step]);
    cursor = cursor_of(steps[*options.step]);
  }
  session.go_to(chosen_cursor(options, cursor));
  session.settle();

  const std::filesystem::path path = path_from_utf8(options.output);
  if (options.frames) {
    Animation animation(path, playing_rate(session));
    play_through(session, *options.frames, [&] { animation.add(draw_figure(session, spec)); });
    animation.finish();
  } else if (extension_of(path) == ".csv") {
    write_file_atomically(path, chart_csv(chart_of(session, spec.plot, spec.look.theme)));
  } else {
    save_figure(draw_figure(session, spec), path);
  }
  return report(session);
}

}  // namespace sweeplab::cli
