#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace sweeplab {

/// What is measured of each frame. docs/commands.md defines each.
struct Metrics {
  int frame = 0;
  double time = 0;
  std::optional<double> energy;
  std::optional<double> overlap;
  std::optional<double> stretch;
  std::optional<double> sag;
  std::optional<double> iterations;
  std::optional<double> min_gap;
  std::optional<double> momentum;
  std::optional<double> coupled_error;
  std::optional<double> pin_gap;
  std::optional<double> passes;
  double kinetic = 0;  ///< These three add up to the energy.
  double gravitational = 0;
  double elastic = 0;
  std::vector<std::optional<double>> probes;  ///< One for each of the setup's.
  double contacts = 0;
  double seconds_per_step = 0;

  bool diverged(double energy_unit) const;
};

struct MetricInfo {
  std::string_view name;
  std::string_view title;
  std::string_view unit;  ///< "%" marks a ratio that people see multiplied by 100.
  std::optional<double> Metrics::* value;
  bool general = true;  ///< Whether every method measures it.
  bool printed = true;  ///< Whether it is a column of `simulate`, where it is measured.
};

inline constexpr auto metric_table = std::to_array<MetricInfo>({
    {"energy", "Energy", "J", &Metrics::energy},
    {"overlap", "Overlap", "m", &Metrics::overlap},
    {"stretch", "Stretch", "%", &Metrics::stretch},
    {"sag", "Sag", "m", &Metrics::sag},
    {"iterations", "Iterations", "", &Metrics::iterations},
    {"min_gap", "Least gap", "m", &Metrics::min_gap, false},
    {"momentum", "Total momentum", "kg m/s", &Metrics::momentum, true, false},
    {"coupled_error", "FFD against exact", "m/s", &Metrics::coupled_error, false, false},
    {"pin_gap", "Widest joint gap", "m", &Metrics::pin_gap, true, false},
    {"passes", "Passes to coast", "", &Metrics::passes, false, false},
});

/// Null if there is none.
const MetricInfo* metric_named(std::string_view name);

/// Folds a frame into the worst so far: the least gap, and the largest of everything else.
void keep_worst(Metrics& worst_so_far, const Metrics& frame);

}  // namespace sweeplab
