#include "lab/frame.hpp"

#include "lab/inspection.hpp"

namespace sweeplab {
namespace {

std::vector<ContactMark> marks_after_step(const Lane& lane, Simulation& simulation) {
  if (lane.method->family == Family::ipc) return {};
  if (lane.method->family != Family::ffd)
    return contact_marks(simulation.rigid().problem(), simulation.rigid().contacts(),
                         simulation.rigid().problem().c);
  std::vector<ContactMark> marks;
  marks.reserve(simulation.ffd().contacts().size());
  for (const Contact& contact : simulation.ffd().contacts())
    marks.push_back({contact.point, contact.normal, contact.gap});
  return marks;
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

Frame FrameMaker::next(std::span<const std::shared_ptr<const Lane>> lanes, const Frame& last,
                       const std::optional<Grab>& grab) {
  while (simulations_.size() < lanes.size()) simulations_.emplace_back();
  Frame frame{{}, last.revision, grab};
  for (int i = 0; i < count(lanes); ++i) {
    const Lane& lane = *lanes[i];
    const LaneFrame& before = last.lanes[i];
    LaneFrame& now =
        frame.lanes.emplace_back(LaneFrame{before.state, before.metrics, {}, before.failure, {}});
    if (!before.failure.empty()) continue;
    const int number = before.metrics.frame;
    const FrameReport report =
        simulations_[i].advance(lane, now.state, number, grab_in(now.state, grab));
    now.metrics = meter_.measure(lane, now.state, number + 1, report);
    if (report.diverged || now.metrics.diverged()) {
      now = {before.state, before.metrics, {}, Diverged(lane, number + 1).what(), {}};
      continue;
    }
    now.marks = marks_after_step(lane, simulations_[i]);
    now.warning = lane.method->goes_by_rows()
                      ? convergence_warning(simulations_[i].rigid().problem())
                      : report.warning;
    if (lane.method->family == Family::ffd && report.contacts <= 40)
      now.metrics.coupled_error =
          inspect(lanes[i], before.state, number, 0, Depth::glance).ffd()->coupled_error;
  }
  return frame;
}

}  // namespace sweeplab
