#include "physics/methods/meter.hpp"

#include <utility>

#include "physics/constraints/joint.hpp"
#include "physics/world/measures.hpp"

namespace sweeplab {

Metrics Meter::measure(const Setup& setup, const State& state, int frame,
                       const FrameReport& report) {
  Metrics metrics;
  metrics.frame = frame;
  metrics.time = frame * setup.dt;
  const double in_joints = energy_in_joints(state);
  metrics.energy = mechanical_energy(state, setup.settings.gravity3()) + in_joints;
  metrics.kinetic = kinetic_energy(state);
  metrics.gravitational = gravitational_energy(state, setup.settings.gravity3());
  metrics.elastic = spring_energy(state) + in_joints;
  metrics.stretch = total_stretch(state);
  metrics.pin_gap = widest_pin_gap(state);
  metrics.sag = sag_since(setup.start, state);
  metrics.iterations = report.iterations;
  if (setup.is_in_joint_coordinates()) metrics.passes = report.passes;
  metrics.momentum = length(linear_momentum(state));
  metrics.contacts = report.contacts;
  metrics.seconds_per_step = report.seconds_per_step;
  if (!report.diverged) setup.method->measure(state, setup.settings, metrics);
  if (!metrics.overlap) metrics.overlap = report.diverged ? 0 : overlap_in(state);
  for (const Probe& probe : setup.probes)
    metrics.probes.push_back(probe.read(
        {state, report.pushes, metrics.kinetic, metrics.gravitational, metrics.elastic}));
  return metrics;
}

double Meter::overlap_in(const State& state) {
  detector.detect(state, std::vector<double>(state.bodies.size()), contacts_);
  return deepest_overlap(contacts_);
}

double unit_of_energy(const Setup& setup) {
  const double size = length(setup.start.bounds3().size());
  double at_stake = 0;
  for (int i = 0; i < count(setup.start.bodies); ++i) {
    const Body& body = setup.world().bodies[i];
    const double height = length(setup.start.position_of(i)) + (std::isfinite(size) ? size : 0);
    at_stake +=
        body.mass *
        (square(fastest_point(setup.start.velocity_of(i), body.radius())) +
         length(setup.start.free_acceleration(i, setup.settings.gravity3()).linear) * height);
  }
  return std::max(1.0, at_stake / 1e10);
}

void run_frames(const Setup& setup, int frames, int every, const FrameVisitor& visit,
                const TroubleVisitor& on_trouble) {
  Simulation simulation;
  simulation.is_watched = static_cast<bool>(on_trouble);
  Meter meter;
  State state = setup.start;
  std::string warning;
  const double energy_unit = unit_of_energy(setup);
  Watchdog watchdog(state, setup.settings, true);
  State before;
  for (int frame = 0; frame <= frames; ++frame) {
    if (on_trouble) before.copy_bodies(state);
    FrameReport report = frame == 0 ? FrameReport{} : simulation.advance(setup, state, frame - 1);
    if (!report.warning.empty()) warning = report.warning;
    if (on_trouble && frame > 0 && !report.diverged)
      std::ranges::for_each(
          watchdog.look({setup, before, state, frame, report.exchanges}, meter.detector),
          on_trouble);
    if (frame % every != 0 && frame != frames && !report.diverged &&
        !beyond_reason(mechanical_energy(state, setup.settings.gravity3()) / energy_unit))
      continue;
    report.warning = std::exchange(warning, {});
    const Metrics metrics = meter.measure(setup, state, frame, report);
    visit(state, metrics, report);
    if (report.diverged || metrics.diverged(energy_unit)) throw Diverged(setup, frame);
  }
}

}  // namespace sweeplab
