#include <sstream>

#include "base/files.hpp"
#include "base/text.hpp"
#include "figure/animation.hpp"
#include "lab/notation.hpp"
#include "lab/trace.hpp"
#include "ui/panels.hpp"

namespace sweeplab::ui {
namespace {

namespace fs = std::filesystem;

constexpr int most_copied_rows = 200;

FigureSpec figure_spec(const App& app, Subject subject) {
  return {subject, {1200, 675}, {app.ui.theme(), 1, app.ui.look.line_weight}, app.view, app.plot};
}

void say_written(App& app, const fs::path& path) { app.open.notice = "Wrote " + to_utf8(path); }

/// Asks for a file, has `write` fill it, and says so.
void export_to(App& app, const std::string& title, const std::string& extension,
               const std::function<void(const fs::path&)>& write) {
  app.ask_for_file(title, extension, [&app, write](const fs::path& path) {
    write(path);
    say_written(app, path);
  });
}

void export_animation(App& app, const fs::path& path) {
  const Lane& lane = app.lane();
  const int frames = !lane.world().moves()             ? std::min(lane.settings.solver.sweeps, 200)
                     : app.session->cursor().frame > 0 ? app.session->cursor().frame
                                                       : 180;
  app.start_task(
      "Drawing the animation",
      [&app, path, frames, scene = app.open.scene(),
       spec = figure_spec(app, Subject::scene)](const Progress& progress) -> Worker::Delivery {
        Session session(scene);
        session.settle();
        Animation animation(path, playing_rate(session));
        int done = 0;
        play_through(session, frames, [&] {
          animation.add(draw_figure(session, spec));
          progress(done++, frames);
        });
        animation.finish();
        return [&app, path, done] {
          app.open.notice = fmt::format("Wrote {} as {}", counted(done, "frame"), to_utf8(path));
        };
      });
}

void export_trace(App& app, const fs::path& path) {
  const int focus = app.session->focus;
  app.start_task(
      "Writing the solve",
      [&app, path, lane = app.scene().lanes[focus],
       state = app.session->frame().lanes[focus].state](const Progress&) -> Worker::Delivery {
        std::ostringstream text;
        write_trace(text, lane, state, TraceDetail::sweeps);
        write_file_atomically(path, text.str());
        return [&app, path] { say_written(app, path); };
      });
}

void list_files(App& app) {
  Widgets& ui = app.ui;
  for (const Subject subject : {Subject::scene, Subject::plot})
    for (const std::string extension : {".svg", ".png"}) {
      const std::string title =
          fmt::format("{} as {}", subject == Subject::scene ? "Picture" : "Plot",
                      capitals(extension.substr(1)));
      if (!ui.item(
              {"export/" + folded(title), title + "…", "A clean figure for a slide or a handout."}))
        continue;
      export_to(app, title, extension, [&app, subject](const fs::path& path) {
        const FigureSpec spec = figure_spec(app, subject);
        Canvas canvas = subject == Subject::scene ? draw_figure(*app.session, spec)
                                                  : Canvas(spec.look, {{}, spec.size});
        if (subject == Subject::plot) draw_titled_chart(canvas, chart_on_show(app));
        save_figure(canvas, path);
      });
    }
  if (ui.item({"export/window", "Window as PNG…", "All that is on the screen."}))
    app.ask_for_file("Window as PNG", ".png", [&app](const fs::path& path) {
      app.wants_screenshot = [&app, path](const Image& image) {
        write_file_atomically(path, to_png(image));
        say_written(app, path);
      };
    });
  if (ui.item({"export/animation", "Animation…",
               "From the start to this frame, or 180 frames. End the name in .gif or .mp4 (these "
               "need ffmpeg), or .png for numbered pictures."}))
    app.ask_for_file("Animation: .gif, .mp4 or numbered .png", ".gif",
                     [&app](const fs::path& path) { export_animation(app, path); });
  if (ui.item({"export/points", "Plot's points as CSV…", "A line for each point of each curve."}))
    export_to(app, "Plot as CSV", ".csv", [&app](const fs::path& path) {
      write_file_atomically(path, chart_csv(chart_on_show(app)));
    });
  if (ui.item({"export/trace", "This solve as CSV…",
               "A line for each sweep, as \"sweeplab trace\" prints it.",
               app.lane().method->family != Family::ffd}))
    app.ask_for_file("This solve as CSV", ".csv",
                     [&app](const fs::path& path) { export_trace(app, path); });
}

void list_copies(App& app) {
  const Inspection* inspection = app.session->inspection(app.session->focus);
  const bool able = inspection != nullptr && inspection->rows() != nullptr &&
                    inspection->rows()->problem.size() <= most_copied_rows;
  for (const bool table : {false, true})
    for (const Notation notation : {Notation::latex, Notation::numpy}) {
      const std::string what = fmt::format("{} as {}", table ? "sweep table" : "A and b",
                                           notation == Notation::latex ? "LaTeX" : "NumPy");
      if (!app.ui.item(
              {"copy/" + folded(what), "Copy " + what,
               fmt::format("To the clipboard; for systems of up to {} rows.", most_copied_rows),
               able}))
        continue;
      const Place place = app.session->cursor().place;
      const std::string text =
          table ? sweeps_as(notation, *inspection,
                            place == solve_start ? Place::all : place.iteration)
                : system_as(notation, *rows_at(*inspection, place).problem, app.scene().title);
      ImGui::SetClipboardText(text.c_str());
      app.open.notice = "Copied the " + replaced(what, "A and b", "system");
    }
}

}  // namespace

void draw_export_menu(App& app, double width) {
  app.ui.menu(
      {"export", "Export", "Figures, animations, tables and matrices."},
      [&] {
        list_files(app);
        app.ui.gap(8);
        list_copies(app);
      },
      width);
}

}  // namespace sweeplab::ui
