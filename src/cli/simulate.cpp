#include <iostream>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "lab/report/tables.hpp"
#include "lab/session/lane.hpp"
#include "physics/methods/meter.hpp"
#include "platform/files.hpp"

namespace sweeplab::cli {

ExitStatus simulate(const SceneArguments& scene, const SimulateOptions& options) {
  constexpr int most_warnings = 3;
  const Lane lane = scene.load(Purpose::run);
  const MetricColumns columns = metric_columns({&lane.method, 1});
  std::optional<AtomicFile> states;
  scene.check_is_not_an_input("--state", options.state_file);
  if (!options.state_file.empty()) states.emplace(path_from_utf8(options.state_file));

  ExitStatus status = done;
  int warnings = 0;
  std::cout << metrics_header(columns, lane.probes);
  try {
    run_frames(
        lane, options.frames, options.every,
        [&](const State& state, const Metrics& metrics, const FrameReport& report) {
          std::cout << metrics_line(metrics, columns);
          if (states) states->write(state_line(state, metrics.frame));
          if (!report.warning.empty() && ++warnings <= most_warnings)
            std::cerr << fmt::format("warning: by frame {}: {}\n", metrics.frame, report.warning);
        },
        [](const Trouble& trouble) {
          std::cerr << fmt::format("{}: {}\n", trouble.severity(), trouble.in_full());
        });
  } catch (const Diverged& diverged) {
    std::cerr << diverged.what() << '\n';
    status = failed;
  }
  if (warnings > most_warnings)
    std::cerr << fmt::format("warning: and the like in {}\n",
                             counted(warnings - most_warnings, "more printed frame"));
  if (states) states->commit();
  return status;
}

}  // namespace sweeplab::cli
