#include <sstream>

#include "base/text.hpp"
#include "figure/animation.hpp"
#include "lab/notation.hpp"
#include "lab/page.hpp"
#include "lab/trace.hpp"
#include "platform/files.hpp"
#include "ui/panels.hpp"

namespace sweeplab::ui {
namespace {

namespace fs = std::filesystem;

constexpr int most_copied_rows = 200;

FigureSpec figure_spec(const App& app, Subject subject) {
  return {subject, {1200, 675}, {app.ui.theme(), 1, app.ui.look.line_weight}, app.view, app.plot};
}

void export_animation(App& app, const fs::path& path) {
  const Lane& lane = app.lane();
  const int frames = !lane.world().moves()             ? std::min(lane.settings.solver.sweeps, 200)
                     : app.session->cursor().frame > 0 ? app.session->cursor().frame
                                                       : 180;
  app.start_export(path, [path, frames, scene = app.open.scene(),
                          spec = figure_spec(app, Subject::scene)](const Progress& progress) {
    Session session(scene);
    session.settle();
    const auto animation = Animation::at(path, length_of(session, frames));
    int done = 0;
    play_through(session, frames, [&] {
      animation->add_drawing(draw_figure(session, spec));
      progress(done++, frames);
    });
    return animation->finish();
  });
}

void export_window(App& app, const fs::path& path) {
  app.wants_screenshot = [&app, path](Image image) {
    app.start_export(path,
                     [path, shot = std::make_shared<Image>(std::move(image))](const Progress&) {
                       write_file_atomically(path, to_png(*shot));
                       return std::vector{path};
                     });
  };
}

void export_trace(App& app) {
  const int focus = app.session->focus;
  app.export_file("This solve as CSV", ".csv",
                  [lane = app.scene().lanes[focus],
                   state = app.session->frame().lanes[focus].state](const fs::path&) {
                    std::ostringstream text;
                    write_trace(text, lane, state, TraceDetail::sweeps);
                    return text.str();
                  });
}

void export_page(App& app) {
  const std::string player =
      app.browser != nullptr ? app.browser->html() : read_text_file(usual_player());
  app.export_file("Web page with this scene", ".html",
                  [player, open = app.open, opening = app.opening_here()](const fs::path&) {
                    return page_with(player, "the web page", open.bookmark(opening));
                  });
}

void list_figures(App& app) {
  for (const Subject subject : {Subject::scene, Subject::plot})
    for (const std::string extension : {".svg", ".png"}) {
      const std::string title =
          fmt::format("{} as {}", subject == Subject::scene ? "Picture" : "Plot",
                      capitals(extension.substr(1)));
      if (!app.ui.item(
              {"export/" + folded(title), title + "…", "A clean figure for a slide or a handout."}))
        continue;
      const FigureSpec spec = figure_spec(app, subject);
      Canvas canvas = subject == Subject::scene ? draw_figure(*app.session, spec)
                                                : Canvas(spec.look, {{}, spec.size});
      if (subject == Subject::plot) draw_titled_chart(canvas, chart_on_show(app));
      app.export_file(title, extension, [canvas = std::move(canvas)](const fs::path& path) {
        return encode_figure(canvas, path);
      });
    }
  if (app.ui.item({"export/window", "Window as PNG…", "All that is on the screen."}))
    app.ask_for_file("Window as PNG", ".png",
                     [&app](const fs::path& path) { export_window(app, path); });
}

void list_animations(App& app) {
  const auto offer = [&](Control control, const std::string& extension) {
    const std::string title = std::exchange(control.label, control.label + "…");
    control.tip = "From the start to this frame, or 180 frames. " + control.tip;
    if (app.ui.item(control))
      app.ask_for_file(title, extension,
                       [&app](const fs::path& path) { export_animation(app, path); });
  };
  offer({"export/animation", "Animation as GIF", "It loops."}, ".gif");
  offer({"export/frames", "Animation as numbered PNGs", "One picture for each frame."}, ".png");
  if (app.browser == nullptr)
    offer({"export/film", "Animation as MP4", "It needs ffmpeg."}, ".mp4");
}

void list_data(App& app) {
  Widgets& ui = app.ui;
  if (ui.item({"export/points", "Plot's points as CSV…", "A line for each point of each curve."}))
    app.export_file("Plot as CSV", ".csv",
                    [chart = chart_on_show(app)](const fs::path&) { return chart_csv(chart); });
  if (ui.item({"export/trace", "This solve as CSV…",
               "A line for each sweep, as \"sweeplab trace\" prints it.",
               app.lane().method->family != Family::ffd}))
    export_trace(app);
}

void list_sharing(App& app) {
  if (app.ui.item({"copy/link", "Copy link",
                   "To the web page, with this scene, its settings and this place in the solve."}))
    app.guarded([&] { app.copy_link(); });
  if (app.ui.item({"export/page", "Web page with this scene…",
                   "All of SweepLab in one file, which opens at this place."}))
    app.guarded([&] { export_page(app); });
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
      {"export", "Export", "Links, figures, animations, tables and matrices."},
      [&] {
        list_sharing(app);
        app.ui.gap(8);
        list_figures(app);
        list_animations(app);
        list_data(app);
        app.ui.gap(8);
        list_copies(app);
      },
      width);
}

}  // namespace sweeplab::ui
