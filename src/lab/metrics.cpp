#include "lab/metrics.hpp"

#include <utility>

#include "ipc/orthogonality.hpp"
#include "ipc/start.hpp"
#include "world/measures.hpp"

namespace sweeplab {
namespace {

void measure_ipc(const Lane& lane, const State& state, Metrics& metrics) {
  const ipc::Mesh mesh(state);
  *metrics.energy += ipc::orthogonality_energy(mesh, lane.ipc, mesh.positions(state));
  metrics.min_gap = ipc::least_gap(mesh, lane.ipc, mesh.vertices_in(state));
  for (const ipc::Intersection& found : ipc::find_intersections(state, 0))
    metrics.overlap = std::max(*metrics.overlap, found.depth);
}

}  // namespace

bool Metrics::diverged() const {
  return std::ranges::any_of(simulate_columns(false), [&](const MetricInfo& info) {
    return beyond_reason((this->*info.value).value_or(0));
  });
}

const MetricInfo* metric_named(std::string_view name) {
  const auto found = std::ranges::find(metric_table, name, &MetricInfo::name);
  return found == metric_table.end() ? nullptr : &*found;
}

Metrics Meter::measure(const Lane& lane, const State& state, int frame, const FrameReport& report) {
  Metrics metrics;
  metrics.frame = frame;
  metrics.time = frame * lane.dt;
  metrics.energy = mechanical_energy(state, lane.settings.gravity);
  metrics.overlap = 0;
  metrics.stretch = total_stretch(state);
  metrics.sag = sag_since(lane.start, state);
  metrics.iterations = report.iterations;
  metrics.momentum = length(linear_momentum(state));
  metrics.contacts = report.contacts;
  metrics.seconds_per_step = report.seconds_per_step;
  if (report.diverged) return metrics;
  if (lane.method->family == Family::ipc) {
    measure_ipc(lane, state, metrics);
  } else {
    detector_.detect(state, std::vector<double>(state.bodies.size()), contacts_);
    for (const Contact& contact : contacts_)
      metrics.overlap = std::max(*metrics.overlap, -contact.gap);
  }
  return metrics;
}

void run_frames(const Lane& lane, int frames, int every, const FrameVisitor& visit) {
  Simulation simulation;
  Meter meter;
  State state = lane.start;
  std::string warning;
  for (int frame = 0; frame <= frames; ++frame) {
    FrameReport report = frame == 0 ? FrameReport{} : simulation.advance(lane, state, frame - 1);
    if (!report.warning.empty()) warning = report.warning;
    if (frame % every != 0 && frame != frames && !report.diverged &&
        !beyond_reason(mechanical_energy(state, lane.settings.gravity)))
      continue;
    report.warning = std::exchange(warning, {});
    const Metrics metrics = meter.measure(lane, state, frame, report);
    visit(state, metrics, report);
    if (report.diverged || metrics.diverged()) throw Diverged(lane, frame);
  }
}

void keep_worst(Metrics& worst_so_far, const Metrics& frame) {
  for (const MetricInfo& info : metric_table) {
    std::optional<double>& kept = worst_so_far.*info.value;
    if (const std::optional<double> value = frame.*info.value)
      kept = !kept                             ? *value
             : info.value == &Metrics::min_gap ? std::min(*kept, *value)
                                               : worst(*kept, *value);
  }
}

}  // namespace sweeplab
