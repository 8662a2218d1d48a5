#pragma once

#include <deque>

#include "lab/session/frame.hpp"

namespace sweeplab {

/// The frames so far. Its memory is bounded: old states are forgotten first, and old measurements
/// much later.
class Timeline {
 public:
  void restart(Frame first);
  /// `in_use` is a frame that must not be forgotten.
  void append(std::shared_ptr<const Frame> frame, int in_use);
  /// Forgets everything after a frame.
  void cut_after(int frame);
  /// For when the scene has other probes.
  void forget_probes();
  /// Replaces the last frame.
  void amend(Frame frame) { frames_.back() = std::make_shared<const Frame>(std::move(frame)); }

  int first() const { return first_; }
  int last() const { return first_ + count(frames_) - 1; }
  const std::shared_ptr<const Frame>& at(int frame) const { return frames_[frame - first_]; }
  /// One lane's measurements, in order, ending at the last frame or where it diverged.
  const std::deque<Metrics>& history(int lane) const { return histories_[lane]; }

 private:
  int first_ = 0;
  double bytes_ = 0;
  std::deque<std::shared_ptr<const Frame>> frames_;
  std::vector<std::deque<Metrics>> histories_;
};

}  // namespace sweeplab
