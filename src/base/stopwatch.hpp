#pragma once

#include <chrono>
#include <utility>

#include "base/cancel.hpp"

namespace sweeplab {

/// In a job that takes turns with the window, it runs only during the job's own.
class Stopwatch {
 public:
  double seconds() const { return now() - start_; }
  /// The seconds so far. It then starts again.
  double lap() {
    const double before = std::exchange(start_, now());
    return start_ - before;
  }

 private:
  static double now() {
    const auto time = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double>(time).count() - turns.seconds_away;
  }

  double start_ = now();
};

}  // namespace sweeplab
