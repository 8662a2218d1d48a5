#pragma once

#include <algorithm>
#include <cmath>

namespace sweeplab {

/// Turns the time that passes into frames, or sweeps, that are due.
class PlayClock {
 public:
  bool running() const { return running_; }
  void set_running(bool running) { running_ = running; }
  void forget_time_passed() { owed_ = 0; }

  /// How many of the `available` frames of length `dt` to move on by.
  int take_frames(double seconds, double dt, int available) {
    // A slow scene plays slowly; it does not run up a debt.
    owed_ = std::min(owed_ + seconds * speed / dt, std::max(2.0, 0.1 * speed / dt));
    const int frames = std::min(static_cast<int>(owed_), available);
    owed_ -= frames;
    return frames;
  }

  /// Whether to move on by a sweep, if one is `available`.
  bool take_sweep(double seconds, bool available) {
    constexpr double sweeps_a_second = 2;
    owed_ += seconds * speed * sweeps_a_second;
    if (owed_ < 1 || !available) return false;
    owed_ = 0;
    return true;
  }

  /// The frames that will have fallen due after this many more pictures.
  int frames_due_after(int pictures, double dt) const {
    return static_cast<int>(std::min(std::ceil(owed_ + pictures / 60.0 * speed / dt), 1e5));
  }

  double speed = 1;  ///< Against real time.

 private:
  bool running_ = false;
  double owed_ = 0;
};

}  // namespace sweeplab
