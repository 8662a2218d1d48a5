#include <iostream>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"
#include "view/figure/export.hpp"

namespace sweeplab::cli {
namespace {

void show_progress(int finished, int total) {
  constexpr int width = 30;
  const std::string bar = fmt::format(
      "[{:<{}}] {} of {}", std::string(width * finished / total, '#'), width, finished, total);
  std::cerr << '\r' << (finished < total ? bar : std::string(bar.size(), ' ') + '\r') << std::flush;
}

void check_column(const std::string& column, const SceneArguments& scene) {
  std::vector<std::string> known{"sweeps_needed"};
  for (const MetricInfo& info : metric_table)
    if (info.printed) known.emplace_back(info.name);
  if (std::ranges::count(known, column) > 0) return;
  for (const auto& own : probe_columns_of(load_lane(scene.document(), scene.lane).probes))
    known.push_back(own.name);
  if (std::ranges::count(known, column) == 0)
    throw InputError(fmt::format("--column {}: there is no such column; {}", in_quotes(column),
                                 suggestion(column, known)));
}

}  // namespace

ExitStatus study(const SceneArguments& scene, const StudyOptions& options) {
  if (!options.plot_file.empty()) check_figure_name(path_from_utf8(options.plot_file));
  scene.check_is_not_an_input("--plot", options.plot_file);
  StudyPlan plan{{}, scene.lane, options.tolerance, options.frames};
  for (const std::string& text : options.variations)
    plan.variations.push_back(parse_variation(text));
  if (!options.plotted_column.empty()) check_column(options.plotted_column, scene);
  const Study result = run_study(
      scene.document(), plan, platform::standard_error_is_terminal() ? show_progress : Progress{});
  std::cout << study_csv(result);
  if (!options.frames || options.plotted_column == "sweeps_needed")
    for (const std::string& reason : result.why_no_count()) std::cerr << "note: " << reason << '\n';
  for (const Study::Remark& remark : result.remarks())
    std::cerr << (remark.is_failure ? "warning: " : "note: ") << remark.text << '\n';
  if (!options.plot_file.empty()) {
    const std::string column =
        options.plotted_column.empty() ? main_column(result) : options.plotted_column;
    const Theme theme = theme_named("light");
    const Chart chart = study_chart(result, column, theme);
    if (!chart.has_points()) std::cerr << "warning: --plot: " << chart.if_empty << '\n';
    save_figure(draw_study_figure(chart, theme), path_from_utf8(options.plot_file));
  }
  ExitStatus status = done;
  for (const StudyLine& line : result.lines) {
    if (line.failure.empty()) continue;
    std::cerr << fmt::format("with {}: {}\n", joined(line.values, ", "), line.failure);
    status = failed;
  }
  return status;
}

}  // namespace sweeplab::cli
