#include "physics/methods/meter.hpp"

#include <utility>

#include "physics/world/measures.hpp"

namespace sweeplab {

Metrics Meter::measure(const Setup& setup, const State& state, int frame,
                       const FrameReport& report) {
  Metrics metrics;
  metrics.frame = frame;
  metrics.time = frame * setup.dt;
  metrics.energy = mechanical_energy(state, setup.settings.gravity);
  metrics.stretch = total_stretch(state);
  metrics.sag = sag_since(setup.start, state);
  metrics.iterations = report.iterations;
  metrics.momentum = length(linear_momentum(state));
  metrics.contacts = report.contacts;
  metrics.seconds_per_step = report.seconds_per_step;
  if (!report.diverged) setup.method->measure(state, setup.settings, metrics);
  if (!metrics.overlap) metrics.overlap = report.diverged ? 0 : deepest_overlap(state);
  return metrics;
}

double Meter::deepest_overlap(const State& state) {
  detector_.detect(state, std::vector<double>(state.bodies.size()), contacts_);
  double deepest = 0;
  for (const Contact& contact : contacts_) deepest = std::max(deepest, -contact.gap);
  return deepest;
}

void run_frames(const Setup& setup, int frames, int every, const FrameVisitor& visit) {
  Simulation simulation;
  Meter meter;
  State state = setup.start;
  std::string warning;
  for (int frame = 0; frame <= frames; ++frame) {
    FrameReport report = frame == 0 ? FrameReport{} : simulation.advance(setup, state, frame - 1);
    if (!report.warning.empty()) warning = report.warning;
    if (frame % every != 0 && frame != frames && !report.diverged &&
        !beyond_reason(mechanical_energy(state, setup.settings.gravity)))
      continue;
    report.warning = std::exchange(warning, {});
    const Metrics metrics = meter.measure(setup, state, frame, report);
    visit(state, metrics, report);
    if (report.diverged || metrics.diverged()) throw Diverged(setup, frame);
  }
}

}  // namespace sweeplab
