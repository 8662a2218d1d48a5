#include "lab/session/frame.hpp"

#include "base/stopwatch.hpp"
#include "physics/methods/record.hpp"
#include "platform/parallel.hpp"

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

LaneFrame FrameMaker::LaneMaker::next(const std::shared_ptr<const Lane>& lane,
                                      const LaneFrame& before, const std::optional<Grab>& grab,
                                      bool settings_changed) {
  LaneFrame now{before.state, before.metrics, {}, before.failure, {}, false, before.watchdog};
  if (!before.failure.empty()) return now;

  const int number = before.metrics.frame;
  const FrameReport report = simulation.advance(*lane, now.state, number, grab_in(now.state, grab));
  now.metrics = meter.measure(*lane, now.state, number + 1, report);
  if (report.diverged || now.metrics.diverged(unit_of_energy(*lane)))
    return {before.state, before.metrics, {}, Diverged(*lane, number + 1).what(), {},
            false,        before.watchdog};

  const Stepper& stepper = simulation.stepper();
  now.marks = stepper.marks();
  now.warning = report.warning;
  now.unfinished = stepper.left_unfinished();
  // What the user does to a run is not the method's doing, so the watch begins anew after it.
  if (grab)
    now.watchdog = Watchdog(now.state, lane->settings, false);
  else if (number == 0 || settings_changed)
    now.watchdog = Watchdog(before.state, lane->settings,
                            before.state.world == lane->start.world && number == 0);
  now.watchdog.look(*lane, before.state.bodies, now.state, number + 1, meter.detector, stepper);
  if (!lane->method->own_metrics.empty())
    lane->method->measure_step({lane, before.state, number, 0, Depth::glance}, now.metrics);
  return now;
}

Frame FrameMaker::next(std::span<const std::shared_ptr<const Lane>> lanes, const Frame& last,
                       const std::optional<Grab>& grab, int revision) {
  constexpr double worth_a_thread = 3e-4;  // Seconds.
  while (makers_.size() < lanes.size()) makers_.emplace_back();
  const auto slow_lanes =
      std::count_if(makers_.begin(), makers_.begin() + count(lanes),
                    [](const LaneMaker& m) { return m.seconds > worth_a_thread; });
  Frame frame{std::vector<LaneFrame>(lanes.size()), revision, grab};
  for_each_in_parallel(
      count(lanes),
      [&](int i) {
        const Stopwatch watch;
        frame.lanes[i] = makers_[i].next(lanes[i], last.lanes[i], grab, last.revision != revision);
        makers_[i].seconds = watch.seconds();
      },
      slow_lanes > 1 ? usable_threads() : 1);
  return frame;
}

}  // namespace sweeplab
