#include "lab/session/frame.hpp"

#include "base/stopwatch.hpp"
#include "physics/methods/record.hpp"
#include "physics/world/measures.hpp"
#include "platform/parallel.hpp"

namespace sweeplab {
namespace {

Poise poise_of(const Lane& lane, const State& before, const LaneFrame& now) {
  constexpr double slight_error = 0.02;         // Of the smallest part, or of a chain's length.
  constexpr double slight_speed = 0.01;         // Of the smallest part, in a second.
  constexpr double slight_acceleration = 2e-3;  // Of gravity.
  const World& world = *now.state.world;
  double size = infinity;
  for (const Body& body : world.bodies) size = std::min(size, body.thickness());
  for (const Link& link : world.links)
    if (link.length > 0) size = std::min(size, link.length);
  if (!std::isfinite(size) || before.bodies.size() != now.state.bodies.size())
    return Poise::strained;

  const double g = length(lane.settings.gravity3());
  bool rests = g > 0;
  for (int i = 0; rests && i < count(world.bodies); ++i) {
    const Twist3 velocity = now.state.velocity_of(i);
    const double radius = world.bodies[i].radius();
    rests =
        fastest_point(velocity, radius) < slight_speed * size &&
        fastest_point(velocity - before.velocity_of(i), radius) < slight_acceleration * g * lane.dt;
  }
  if (rests) return Poise::at_rest;

  double stretch = 0;  // A spring is meant to stretch, and a rope to go slack.
  double rest_length = 0;
  for (const Link& link : world.links) {
    const double own = link.elasticity ? 0 : stretch_of(now.state, link);
    stretch += link.length * (link.is_rope ? std::max(0.0, own) : std::abs(own));
    rest_length += link.length;
  }
  const double error = std::max(now.metrics.overlap.value_or(0), now.metrics.pin_gap.value_or(0));
  return error <= slight_error * size && stretch <= slight_error * rest_length ? Poise::held
                                                                               : Poise::strained;
}

}  // namespace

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
  simulation.is_watched = true;
  const FrameReport report = simulation.advance(*lane, now.state, number, grab_in(now.state, grab));
  now.metrics = meter.measure(*lane, now.state, number + 1, report);
  if (report.diverged || now.metrics.diverged(unit_of_energy(*lane)))
    return {before.state, before.metrics, {}, Diverged(*lane, number + 1).what(), {},
            false,        before.watchdog};

  const Stepper& stepper = simulation.stepper();
  now.marks = stepper.marks();
  now.warning = report.warning;
  now.last_retried =
      report.retries.empty() ? before.last_retried : RetriedFrame{number, report.retries[0]};
  now.unfinished = stepper.left_unfinished();
  now.poise = poise_of(*lane, before.state, now);
  // What the user does to a run is not the method's doing, so the watch begins anew after it.
  if (grab)
    now.watchdog = before.watchdog.resumed(now.state, *lane);
  else if (number == 0)
    now.watchdog = Watchdog(before.state, lane->settings, before.state.world == lane->start.world);
  else if (settings_changed)
    now.watchdog = before.watchdog.resumed(before.state, *lane);
  now.watchdog.look({*lane, before.state, now.state, number + 1, report.exchanges}, meter.detector);
  if (!lane->method->own_metrics.empty())
    lane->method->measure_step({lane, before.state, number, 0, Depth::glance}, now.metrics);
  return now;
}

Frame FrameMaker::next(const std::shared_ptr<const Scene>& scene, const Frame& last,
                       const std::optional<Grab>& grab, int revision) {
  constexpr double worth_a_thread = 3e-4;  // Seconds.
  const std::vector<std::shared_ptr<const Lane>>& lanes = scene->lanes;
  while (makers_.size() < lanes.size()) makers_.emplace_back();
  const auto slow_lanes =
      std::count_if(makers_.begin(), makers_.begin() + count(lanes),
                    [](const LaneMaker& m) { return m.seconds > worth_a_thread; });
  Frame frame{std::vector<LaneFrame>(lanes.size()),
              revision,
              grab,
              scene,
              scene != last.scene,
              last.swing,
              last.travel};
  for_each_in_parallel(
      count(lanes),
      [&](int i) {
        const Stopwatch watch;
        frame.lanes[i] = makers_[i].next(lanes[i], last.lanes[i], grab, last.revision != revision);
        makers_[i].seconds = watch.seconds();
      },
      slow_lanes > 1 ? usable_threads() : 1);
  // One body that rolls away from a pile is not worth losing the pile for.
  constexpr int most_followed = 30;
  for (const LaneFrame& lane : frame.lanes) {
    const World& world = *lane.state.world;
    if (world.hangs_freely())
      frame.swing.include(lane.state.bounds3());
    else if (world.content == Content::objects &&
             std::ranges::none_of(world.objects,
                                  [](const Object& one) { return one.bin.has_value(); }) &&
             std::ranges::count_if(world.bodies, &Body::has_shape) <= most_followed)
      frame.travel.include(lane.state.bounds3());
  }
  return frame;
}

}  // namespace sweeplab
