#include "base/text.hpp"
#include "platform/files.hpp"
#include "scene/fields.hpp"
#include "ui/panels.hpp"

namespace sweeplab::ui {
namespace {

struct Preset {
  std::string name;
  std::array<std::string, 2> variations;
  std::string frames;
};

std::vector<Preset> presets_for(const Lane& lane) {
  std::vector<Preset> presets;
  const std::string n = count_path(lane);
  if (!n.empty()) presets.push_back({"Sweeps against N", {n + "=3,5,10,20,40", ""}, ""});
  if (n.ends_with("boxes") || n.ends_with("links"))
    presets.push_back(
        {"Sweeps against mass ratio",
         {n.substr(0, n.size() - 5) + (n.ends_with("boxes") ? "top_mass" : "end_mass") +
              "=3,10,30,100,300,1000",
          ""},
         ""});
  if (lane.world().moves())
    presets.push_back(
        {lane.world().links.empty() ? "Sag against K and β" : "Stretch against K and β",
         {"solver.sweeps=2,4,10,20,50", "solver.beta=0.1,0.2,0.5"},
         "300"});
  if (lane.method->uses("omega"))
    presets.push_back({"Sweeps against ω", {"solver.omega=0.6,0.8,1,1.2,1.4,1.6,1.8,1.9", ""}, ""});
  return presets;
}

void start(App& app) {
  StudyPlan plan{{}, app.session->focus, 0.01, {}};
  for (const std::string& text : app.study.variations)
    if (!trimmed(text).empty()) plan.variations.push_back(parse_variation(text));
  if (plan.variations.empty())
    throw InputError("the study varies nothing; choose one from the list, or type PATH=V1,V2");
  if (!trimmed(app.study.frames).empty()) {
    const double frames = parse_number(app.study.frames).value_or(-1);
    if (frames < 0 || frames > max_frames)
      throw InputError(
          fmt::format("frames: give a number from 0 to {}, or leave it empty", max_frames));
    plan.frames = static_cast<int>(frames);
  }
  app.open.error.reset();
  app.start_task(
      "Running the study",
      [&app, plan, document = app.open.document()](const Progress& progress) -> Worker::Delivery {
        return [&app, result = run_study(document, plan, progress)] {
          app.study.result = result;
          app.study.column = main_column(result);
        };
      });
}

void draw_result(App& app) {
  Widgets& ui = app.ui;
  const Study& study = *app.study.result;
  const Chart chart = study_chart(study, app.study.column, ui.theme());
  ui.menu(
      {"study/column", chart.title, "What to plot.", study.plan.frames.has_value()},
      [&] {
        for (const char* column :
             {"sweeps_needed", "stretch", "sag", "overlap", "energy", "iterations"})
          if (ui.item({std::string("study/") + column, plot_title(column), ""},
                      app.study.column == column))
            app.study.column = column;
      },
      Widgets::room());
  draw_small_chart(ui, chart, 340);
  if (ui.button({"study/figure", "Save the plot…", "As SVG or PNG."}))
    app.export_file("Save the study's plot", ".svg",
                    [canvas = draw_study_figure(study, app.study.column, ui.theme())](
                        const std::filesystem::path& path) { return encode_figure(canvas, path); });
  Widgets::flow(ui.button_width("Save as CSV…"));
  if (ui.button({"study/csv", "Save as CSV…", "As \"sweeplab study\" prints it."}))
    app.export_file("Save the study", ".csv",
                    [text = study_csv(study)](const std::filesystem::path&) { return text; });
  if (const auto failed = std::ranges::find_if(
          study.lines, [](const StudyLine& line) { return !line.failure.empty(); });
      failed != study.lines.end())
    ui.paragraph(fmt::format("With {}: {}.", joined(failed->values, ", "), failed->failure),
                 Type::small, ui.theme().alarm);
}

}  // namespace

void draw_study(App& app) {
  Widgets& ui = app.ui;
  StudyForm& form = app.study;
  if (panel_heading(ui, "STUDY · " + capitals(app.lane().label))) app.side = Side::inspector;
  bool run = false;
  ui.menu(
      {"study/preset", "Choose a study", "Fills in the boxes below, and runs it."},
      [&] {
        int index = 0;
        for (const Preset& preset : presets_for(app.lane()))
          if (ui.item({fmt::format("study/preset/{}", index++), preset.name, ""}))
            std::tie(form.variations, form.frames, run) =
                std::tuple(preset.variations, preset.frames, true);
      },
      Widgets::room());
  run = ui.text_box(
            {"study/first", "along x, as column.boxes=3,5,10", "A path and the values to give it."},
            form.variations[0], Widgets::room()) ||
        run;
  run = ui.text_box({"study/second", "a curve for each, as solver.method=pgs,jacobi",
                     "A second path, if you like."},
                    form.variations[1], Widgets::room()) ||
        run;
  run = ui.text_box({"study/frames", "frames to run, if any",
                     "With frames, the study also gives the worst stretch, sag and so on."},
                    form.frames, Widgets::room() - ui.button_width("Run") - ui.look.px(8)) ||
        run;
  ImGui::SameLine();
  if (ui.button({"study/run", "Run", "Run every combination."}, Emphasis::primary) || run)
    app.guarded([&] { start(app); });
  if (form.result) draw_result(app);
}

}  // namespace sweeplab::ui
