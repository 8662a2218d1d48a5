#include "lab/session/frame.hpp"

#include "physics/methods/record.hpp"

namespace sweeplab {

std::optional<Grab> grab_in(const State& state, const std::optional<Grab>& grab) {
  return grab && grab->body < count(state.bodies) && !state.world->bodies[grab->body].fixed()
             ? grab
             : std::nullopt;
}

Frame FrameMaker::first(const Scene& scene) {
  Frame frame;
  for (int i = 0; i < count(scene.lanes); ++i)
    frame.lanes.push_back({scene.lanes[i]->start, scene.start_metrics[i], {}, {}, {}});
  return frame;
}

Frame FrameMaker::next(std::span<const std::shared_ptr<const Lane>> lanes, const Frame& last,
                       const std::optional<Grab>& grab, int revision) {
  while (simulations_.size() < lanes.size()) simulations_.emplace_back();
  Frame frame{{}, revision, grab};
  for (int i = 0; i < count(lanes); ++i) {
    const Lane& lane = *lanes[i];
    const LaneFrame& before = last.lanes[i];
    LaneFrame& now = frame.lanes.emplace_back(
        LaneFrame{before.state, before.metrics, {}, before.failure, {}, false, before.watchdog});
    if (!before.failure.empty()) continue;
    const int number = before.metrics.frame;
    const FrameReport report =
        simulations_[i].advance(lane, now.state, number, grab_in(now.state, grab));
    now.metrics = meter_.measure(lane, now.state, number + 1, report);
    if (report.diverged || now.metrics.diverged(unit_of_energy(lane))) {
      now = {before.state, before.metrics, {}, Diverged(lane, number + 1).what(), {},
             false,        before.watchdog};
      continue;
    }
    const Stepper& stepper = simulations_[i].stepper();
    now.marks = stepper.marks();
    now.warning = report.warning;
    now.unfinished = stepper.left_unfinished();
    // What the user does to a run is not the method's doing, so the watch begins anew after it.
    if (grab)
      now.watchdog = Watchdog(now.state, lane.settings, false);
    else if (number == 0 || last.revision != revision)
      now.watchdog = Watchdog(before.state, lane.settings,
                              before.state.world == lane.start.world && number == 0);
    now.watchdog.look(lane, before.state.bodies, now.state, number + 1, meter_.detector, stepper);
    if (!lane.method->own_metrics.empty())
      lane.method->measure_step({lanes[i], before.state, number, 0, Depth::glance}, now.metrics);
  }
  return frame;
}

}  // namespace sweeplab
