#pragma once

#include <functional>

#include "lab/simulation.hpp"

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
  double contacts = 0;
  double seconds_per_step = 0;

  bool diverged() const;
};

struct MetricInfo {
  std::string_view name;
  std::string_view title;
  std::string_view unit;  ///< "%" marks a ratio that people see multiplied by 100.
  std::optional<double> Metrics::* value;
};

/// The first five are always columns of `simulate`, and the sixth is under ipc.
inline constexpr auto metric_table = std::to_array<MetricInfo>({
    {"energy", "Energy", "J", &Metrics::energy},
    {"overlap", "Overlap", "m", &Metrics::overlap},
    {"stretch", "Stretch", "%", &Metrics::stretch},
    {"sag", "Sag", "m", &Metrics::sag},
    {"iterations", "Iterations", "", &Metrics::iterations},
    {"min_gap", "Least gap", "m", &Metrics::min_gap},
    {"momentum", "Total momentum", "kg m/s", &Metrics::momentum},
    {"coupled_error", "FFD against exact", "m/s", &Metrics::coupled_error},
});
inline std::span<const MetricInfo> simulate_columns(bool ipc) {
  return std::span(metric_table).first(ipc ? 6 : 5);
}
const MetricInfo* metric_named(std::string_view name);

/// Keeps its scratch memory from frame to frame.
class Meter {
 public:
  Metrics measure(const Lane& lane, const State& state, int frame, const FrameReport& report);

 private:
  CollisionDetector detector_;
  std::vector<Contact> contacts_;
};

using FrameVisitor = std::function<void(const State&, const Metrics&, const FrameReport&)>;

/// Visits frame 0, every `every`th frame and the last. A frame that diverges is visited too, and
/// then Diverged is thrown. A report's warning covers the frames that were skipped.
void run_frames(const Lane& lane, int frames, int every, const FrameVisitor& visit);

/// Folds a frame into the worst so far: the least gap, and the largest of everything else.
void keep_worst(Metrics& worst_so_far, const Metrics& frame);

}  // namespace sweeplab
