
#include "app/app.hpp"
#include "base/text.hpp"
#include "lab/report/notation.hpp"
#include "ui/panels/panels.hpp"

namespace sweeplab::ui {
namespace {

namespace fs = std::filesystem;

constexpr int most_copied_rows = 200;

void list_figures(Widgets& ui, App& app) {
  for (const Subject subject : {Subject::scene, Subject::plot})
    for (const std::string extension : {".svg", ".png"}) {
      const std::string title =
          fmt::format("{} as {}", subject == Subject::scene ? "Picture" : "Plot",
                      capitals(extension.substr(1)));
      if (!ui.item(
              {"export/" + folded(title), title + "…", "A clean figure for a slide or a handout."}))
        continue;
      const FigureSpec spec = app.exports.figure_spec(subject, ui.look);
      Canvas canvas = subject == Subject::scene ? draw_figure(app.stage.session(), spec)
                                                : Canvas(spec.look, {{}, spec.size});
      if (subject == Subject::plot) draw_titled_chart(canvas, app.chart_on_show(ui.theme()));
      app.exports.write_figure(
          title, (subject == Subject::scene ? "-picture" : "-plot") + extension, std::move(canvas));
    }
  if (ui.item({"export/inspector", "Arithmetic as SVG…",
               "The update, the matrix and the sweeps, typeset."}))
    app.exports.write_figure("Arithmetic as SVG", "-arithmetic.svg",
                             draw_slide_sheet(app.stage.session(), app.stage.view,
                                              app.lesson.slide(), {ui.theme()}, 560));
  if (ui.item({"export/handout", "Handout…",
               "The lesson's text, figures and questions, as HTML to print."}))
    app.exports.write_handout();
  if (ui.item({"export/answers", "Answers and notes…",
               "The handout's answers, and the speaker's notes, as HTML to print.",
               !app.lesson.steps().empty()}))
    app.exports.write_answers();
  if (ui.item({"export/window", "Window as PNG…", "All that is on the screen."}))
    app.exports.write_screenshot();
}

void list_animations(Widgets& ui, App& app) {
  const auto offer = [&](Control control, const std::string& ending) {
    const std::string title = std::exchange(control.label, control.label + "…");
    control.tip = "From the start to this frame, or 180 frames. " + control.tip;
    if (ui.item(control)) app.exports.write_animation(title, ending, ui.look);
  };
  offer({"export/animation", "Animation as GIF", "It loops."}, ".gif");
  offer({"export/frames", "Animation as numbered PNGs", "One picture for each frame."},
        "-frames.png");
  if (app.host.browser == nullptr)
    offer({"export/film", "Animation as MP4", "It needs ffmpeg."}, ".mp4");
}

void list_data(Widgets& ui, App& app) {
  if (ui.item({"export/points", "Plot's points as CSV…", "A line for each point of each curve."}))
    app.exports.write_file(
        "Plot as CSV", "-plot.csv",
        [chart = app.chart_on_show(ui.theme())](const fs::path&) { return chart_csv(chart); });
  if (ui.item({"export/trace", "This solve as CSV…",
               "A line for each sweep, as \"sweeplab trace\" prints it.",
               !app.stage.lane().method->trace_columns.empty()}))
    app.exports.write_trace();
}

void list_starters(Widgets& ui, App& app) {
  for (const auto& [language, id, name] : {std::tuple{Language::python, "python", "Python"},
                                           {Language::notebook, "notebook", "Jupyter"},
                                           {Language::matlab, "matlab", "MATLAB or Octave"}})
    if (ui.item({fmt::format("export/starter/{}", id), fmt::format("Starter for {}…", name),
                 "A program with this scene's numbers, and a part for you to fill in."}))
      app.homework.write_starter(language);
}

void list_sharing(Widgets& ui, App& app) {
  if (ui.item({"copy/link", "Copy link",
               "To the web page, with this scene, its settings and this place in the solve."}))
    app.messages.guarded([&] { app.sharing.copy_link(); });
  if (ui.item({"copy/embed", "Copy HTML to embed it",
               "The same link, in a frame for a page of your course site."}))
    app.messages.guarded([&] { app.sharing.copy_embedding(); });
  if (ui.item({"export/page", "Web page with this scene…",
               "All of SweepLab in one file, which opens at this place."}))
    app.messages.guarded([&] { app.sharing.write_page(); });
}

void list_copies(Widgets& ui, App& app) {
  const Record* record = app.stage.session().record(app.stage.session().focus);
  const bool able =
      forces_of(record) != nullptr && record->forces()->problem.size() <= most_copied_rows;
  for (const bool table : {false, true})
    for (const Notation notation : {Notation::latex, Notation::numpy}) {
      const std::string what = fmt::format("{} as {}", table ? "sweep table" : "A and b",
                                           notation == Notation::latex ? "LaTeX" : "NumPy");
      if (!ui.item(
              {"copy/" + folded(what), "Copy " + what,
               fmt::format("To the clipboard; for systems of up to {} rows.", most_copied_rows),
               able}) ||
          !able)
        continue;
      const Place place = app.stage.session().cursor().place;
      const std::string text =
          table ? sweeps_as(notation, *record, place == solve_start ? Place::all : place.iteration)
                : system_as(notation,
                            *record
                                 ->rows_at(place == solve_end ? Place{record->solving_iterations()}
                                                              : place)
                                 .problem,
                            app.stage.scene().title);
      app.sharing.copy(text, fmt::format("Copied the {}.", replaced(what, "A and b", "system")));
    }
}

}  // namespace

void draw_export_menu(Widgets& ui, App& app, double width) {
  ui.menu(
      {"export", "Export", "Links, figures, animations, tables and matrices."},
      [&] {
        list_sharing(ui, app);
        ui.gap(8);
        list_figures(ui, app);
        list_animations(ui, app);
        list_data(ui, app);
        ui.gap(8);
        list_copies(ui, app);
        ui.gap(8);
        list_starters(ui, app);
      },
      width);
}

}  // namespace sweeplab::ui
