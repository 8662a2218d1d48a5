#include "view/figure/export.hpp"

#include <iostream>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "lab/course/lesson.hpp"
#include "lab/document/open_scene.hpp"
#include "lab/document/page.hpp"
#include "lab/homework/starter.hpp"
#include "platform/files.hpp"
#include "scene/images.hpp"
#include "ui/launch.hpp"
#include "view/figure/animation.hpp"
#include "view/slides/handout.hpp"
#include "view/slides/slide.hpp"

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

ExitStatus export_window(const SceneArguments& scene, const ExportOptions& options) {
  const std::filesystem::path path = path_from_utf8(options.output);
  if (extension_of(path) != ".png" && !(options.frames && extension_of(path) != ".svg"))
    throw InputError(
        fmt::format("{}: the window is exported as .png, or with --frames as .gif or .mp4; for SVG "
                    "use --what scene or --what plot",
                    options.output));
  ExitStatus status = done;
  const ui::Launch launch{scene.scene, scene.assignments, scene.lane, {}, options.present};
  const ui::Photograph photograph{
      {1.0 * options.width.value_or(1600), 1.0 * options.height.value_or(900)},
      options.theme == "dark",
      options.scale,
      options.step};
  ui::photograph(launch, photograph, [&](Session& session, const std::function<Image()>& capture) {
    session.go_to(chosen_cursor(options, options.step ? session.goal() : Cursor{0, 0, solve_end}));
    session.settle();
    if (options.frames) {
      const auto animation = Animation::at(path, length_of(session, *options.frames));
      play_through(session, *options.frames, [&] { animation->add_image(capture()); });
      animation->finish();
    } else {
      write_file_atomically(path, to_png(capture()));
    }
    status = report(session);
  });
  return status;
}

std::filesystem::path html_path(const ExportOptions& options) {
  std::filesystem::path path = path_from_utf8(options.output);
  if (extension_of(path) != ".html" && extension_of(path) != ".htm")
    throw InputError(
        fmt::format("{}: a {} is HTML; end the name in .html", options.output, options.what));
  if (options.frames)
    throw InputError(
        fmt::format("--frames: a {} is not an animation; leave this out", options.what));
  return path;
}

ExitStatus export_handout(const Document& document, const ExportOptions& options) {
  const std::filesystem::path path = html_path(options);
  if (options.step || options.frame > 0 || options.sweep || options.row || !options.player.empty())
    throw InputError(
        "a handout has every step, each at its own place; leave out --step, --frame, --sweep, "
        "--row and --player");
  const Handout handout = handout_of(document);
  std::filesystem::path answers = path;
  answers.replace_filename(
      path_from_utf8(to_utf8(path.stem()) + "-answers" + to_utf8(path.extension())));
  // The user did not name this file, so only one that we wrote is replaced.
  if (std::error_code ignored; !handout.for_lecturer.empty() &&
                               std::filesystem::exists(answers, ignored) &&
                               read_file_bytes(answers).find(answers_mark) == std::string::npos)
    throw InputError(fmt::format(
        "{}: the answers would replace this file; move it, or give the handout another name",
        to_utf8(answers)));
  write_file_atomically(path, handout.for_students);
  if (handout.for_lecturer.empty()) return done;
  write_file_atomically(answers, handout.for_lecturer);
  std::cerr << fmt::format("note: the answers are in {}, which is not for the class\n",
                           to_utf8(answers));
  return done;
}

ExitStatus export_page(const SceneArguments& scene, const ExportOptions& options) {
  const std::filesystem::path path = html_path(options);
  OpenScene open(scene.scene, scene.assignments, scene.lane);
  if (options.step) open.go_to_step(*options.step);

  Bookmark::Opening opening = open.arrival().opening.value_or(Bookmark::Opening{});
  const std::vector<Section> steps = open.scene()->section().sections("lesson");
  for (const Section& step : steps)
    if (step.has("image")) png_named(step.text("image"), open.document().folder());
  if (!open.arrival().opening && !steps.empty())
    opening.lane = steps[open.lesson_step()].integer("lane");
  if (scene.lane > 0) opening.lane = scene.lane;
  if (options.frame > 0 || options.sweep || options.row)
    opening.cursor = chosen_cursor(options, {0, 0, solve_end});
  const std::filesystem::path player =
      options.player.empty() ? usual_player() : path_from_utf8(options.player);
  write_file_atomically(path,
                        page_with(read_text_file(player), to_utf8(player), open.bookmark(opening)));
  return done;
}

ExitStatus export_starter(const SceneArguments& scene, const ExportOptions& options) {
  const std::filesystem::path path = path_from_utf8(options.output);
  const Language language = language_of(path);
  if (options.step || options.frames || options.sweep || options.row || !options.player.empty())
    throw InputError(
        "a starter has the whole of one task; leave out --step, --frames, --sweep, --row and "
        "--player");
  const HomeworkTask task(scene.for_homework().load(Purpose::run),
                          options.names_frame ? std::optional(options.frame) : std::nullopt);
  const std::string starter = starter_for(task, language);
  // A student fills a starter in where it is, and may then repeat the command.
  if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored) &&
                               std::filesystem::file_size(path, ignored) > 0 &&
                               read_file_bytes(path) != starter)
    throw InputError(
        fmt::format("{}: this file may hold your work, so it was left alone; choose another name, "
                    "or delete it first",
                    options.output));
  write_file_atomically(path, starter);
  return done;
}

}  // namespace

ExitStatus export_figure(const SceneArguments& scene, const ExportOptions& options) {
  scene.check_is_not_an_input("--output", options.output);
  if (options.what == "starter") return export_starter(scene, options);
  const Document document = scene.document();
  const Lane lane = load_lane(document, scene.lane);
  const std::vector<Section> steps = lane.scene().sections("lesson");
  if (options.step && *options.step >= count(steps))
    throw InputError(fmt::format("--step {}: the lesson has {}, counted from 0", *options.step,
                                 counted(count(steps), "step")));
  if (options.what == "page") return export_page(scene, options);
  if (options.what == "handout") return export_handout(document, options);
  if (!options.player.empty() || extension_of(path_from_utf8(options.output)) == ".html")
    throw InputError(
        "a player and an .html file are for a web page; add --what page, or --what handout");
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
    spec.view = view_at_step(session.scene(), steps[*options.step]);
    spec.plot.adopt(steps[*options.step]);
    if (options.what == "inspector" && scene.lane == 0)
      session.focus =
          std::min(steps[*options.step].integer("lane"), count(session.scene().lanes) - 1);
    // Until a step has been played, its plot is empty.
    const bool plays = options.what == "plot" && !options.frames && !options.names_frame;
    cursor = plays ? end_of_step(steps[*options.step]) : cursor_of(steps[*options.step]);
  }
  session.go_to(chosen_cursor(options, cursor));
  session.settle();

  const std::filesystem::path path = path_from_utf8(options.output);
  if (options.what == "inspector") {
    if (options.frames)
      throw InputError("--frames: the inspector is not an animation; leave this out");
    save_figure(
        draw_slide_sheet(session, spec.view,
                         options.step ? Slide(session.scene(), steps[*options.step]) : Slide(),
                         spec.look, options.width ? spec.size.x : spec.look.px(560)),
        path);
  } else if (options.frames) {
    const auto animation = Animation::at(path, length_of(session, *options.frames));
    play_through(session, *options.frames,
                 [&] { animation->add_drawing(draw_figure(session, spec)); });
    animation->finish();
  } else if (extension_of(path) == ".csv") {
    write_file_atomically(path, chart_csv(chart_of(session, spec.plot, spec.look.theme)));
  } else if (extension_of(path) == ".gif" || extension_of(path) == ".mp4") {
    throw InputError(fmt::format(
        "{}: an animation needs a length; add --frames, such as --frames 120", options.output));
  } else {
    save_figure(draw_figure(session, spec), path);
  }
  return report(session);
}

}  // namespace sweeplab::cli
