#include "lab/session/timeline.hpp"

namespace sweeplab {
namespace {

constexpr double max_state_bytes = 160e6;
constexpr int max_measured_frames = 36'000;

double bytes_of(const Frame& frame) {
  const auto held = [](const auto&... lists) {
    return (... + (lists.capacity() * sizeof lists[0]));
  };
  std::size_t bytes = 0;
  for (const LaneFrame& lane : frame.lanes)
    bytes += 2 * sizeof lane + lane.state.memory.bytes() + lane.watchdog.bytes() +
             held(lane.state.bodies, lane.state.deformations, lane.state.sunk, lane.state.travels,
                  lane.state.out_of_plane, lane.marks);
  // Each lane holds the scene's tree, which takes some thirty times the memory of its text.
  if (frame.has_new_scene)
    bytes = 2 * bytes + 30 * frame.scene->document.text().size() * (1 + frame.lanes.size());
  return static_cast<double>(bytes);
}

}  // namespace

void Timeline::restart(Frame first) {
  first_ = 0;
  bytes_ = 0;
  frames_.clear();
  histories_.assign(first.lanes.size(), {});
  append(std::make_shared<const Frame>(std::move(first)), 0);
}

void Timeline::append(std::shared_ptr<const Frame> frame, int in_use) {
  for (int i = 0; i < count(frame->lanes); ++i) {
    if (frame->lanes[i].failure.empty()) histories_[i].push_back(frame->lanes[i].metrics);
    if (count(histories_[i]) > max_measured_frames) histories_[i].pop_front();
  }
  bytes_ += bytes_of(*frame);
  frames_.push_back(std::move(frame));
  for (; (bytes_ > max_state_bytes || count(frames_) > max_measured_frames) && first_ < in_use;
       ++first_) {
    bytes_ -= bytes_of(*frames_.front());
    frames_.pop_front();
  }
}

void Timeline::forget_probes() {
  for (auto& history : histories_)
    for (Metrics& metrics : history) metrics.probes.clear();
}

void Timeline::cut_after(int frame) {
  for (; last() > frame; frames_.pop_back()) bytes_ -= bytes_of(*frames_.back());
  for (auto& history : histories_)
    while (!history.empty() && history.back().frame > frame) history.pop_back();
}

}  // namespace sweeplab
