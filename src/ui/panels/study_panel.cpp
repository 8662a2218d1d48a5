#include "app/files/exports.hpp"
#include "app/running/studies.hpp"
#include "base/text.hpp"
#include "ui/panels/panels.hpp"

namespace sweeplab::ui {
namespace {

void draw_result(Widgets& ui, const Study& study, std::string& plotted, Exports& exports) {
  const Chart chart = study_chart(study, plotted, ui.theme());
  ui.menu(
      {"study/column", chart.title, "What to plot.", study.plan.frames.has_value()},
      [&] {
        for (const char* column :
             {"sweeps_needed", "stretch", "sag", "overlap", "energy", "iterations"})
          if (ui.item({std::string("study/") + column, plot_title(column), ""}, plotted == column))
            plotted = column;
        for (const Study::ProbeColumn& column : study.probe_columns)
          if (ui.item({"study/" + column.name, column.title, ""}, plotted == column.name))
            plotted = column.name;
      },
      Widgets::room());
  ui.sheet([&](Sheet& sheet) { sheet.chart(chart, 340); });
  if (plotted == "sweeps_needed")
    for (const std::string& reason : study.why_no_count()) ui.note(reason);
  ui.gap(4);
  if (ui.button({"study/figure", "Save the plot…", "As SVG or PNG."}))
    exports.write_figure("Save the study's plot", "-study.svg",
                         draw_study_figure(chart, ui.theme()));
  Widgets::flow(ui.button_width("Save as CSV…"));
  if (ui.button({"study/csv", "Save as CSV…", "As \"sweeplab study\" prints it."}))
    exports.write_file("Save the study", "-study.csv",
                       [text = study_csv(study)](const std::filesystem::path&) { return text; });
  if (const auto failed = std::ranges::find_if(
          study.lines, [](const StudyLine& line) { return !line.failure.empty(); });
      failed != study.lines.end())
    ui.paragraph(fmt::format("With {}: {}.", joined(failed->values, ", "), failed->failure),
                 Type::small, ui.theme().alarm);
  for (const Study::Remark& remark : study.remarks())
    ui.paragraph(remark.text, Type::small, remark.is_failure ? ui.theme().alarm : ui.theme().faint);
}

}  // namespace

void draw_study(Widgets& ui, Studies& studies, Exports& exports) {
  StudyForm& form = studies.form;

  ui.note(fmt::format("The study will use the lane {}.", in_quotes(studies.lane_to_study())));
  bool run = false;
  ui.menu(
      {"study/preset", "Choose a study", "Fills in the boxes below, and runs it."},
      [&] {
        int index = 0;
        for (const StudyPreset& preset : studies.presets())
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
    studies.run();
  ui.note(studies.describe_result());
  if (form.result) draw_result(ui, *form.result, form.column, exports);
}

}  // namespace sweeplab::ui
