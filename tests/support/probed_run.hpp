#pragma once

#include <map>
#include <string>
#include <vector>

#include "physics/methods/meter.hpp"
#include "physics/methods/registry.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "support/support.hpp"

namespace sweeplab {

/// A watched run, with each probe's values from frame 1 on. One that is empty is left out.
struct ProbedRun {
  ProbedRun(const std::string& scene, const std::string& assignments, int frames) {
    const Lane lane = lane_of(scene, assignments);
    run_frames(
        lane, frames, 1,
        [&](const State&, const Metrics& metrics, const FrameReport& report) {
          warnings += report.warning.empty() ? 0 : 1;
          for (int i = 0; i < count(lane.probes) && metrics.frame > 0; ++i)
            if (const std::optional<double> value = metrics.probes[i])
              probes[lane.probes[i].name].push_back(*value);
        },
        [&](const Trouble& trouble) { troubles.push_back(trouble); });
  }

  const Numbers& operator[](const std::string& probe) const { return probes.at(probe); }
  double last(const std::string& probe) const { return probes.at(probe).back(); }
  double largest(const std::string& probe) const { return max_abs(probes.at(probe)); }

  bool has(TroubleKind kind) const {
    return std::ranges::count(troubles, kind, &Trouble::kind) > 0;
  }
  /// The headlines, without numerical damping.
  std::vector<std::string> failures() const {
    std::vector<std::string> lines;
    for (const Trouble& trouble : troubles)
      if (trouble.is_failure()) lines.push_back(trouble.headline());
    return lines;
  }

  std::map<std::string, Numbers> probes;
  std::vector<Trouble> troubles;
  int warnings = 0;
};

/// As assignments, such as "solver.method=pgs".
inline std::vector<std::string> row_method_settings() {
  std::vector<std::string> settings;
  for (const auto& method : all_methods())
    if (with_rows(*method) != nullptr && !runs_script(*method) && method->name.find("own") != 0)
      settings.push_back("solver.method=" + method->name);
  return settings;
}

}  // namespace sweeplab
