#pragma once

#include <atomic>
#include <exception>

namespace sweeplab {

struct Cancelled : std::exception {};

/// Set by a worker thread while it runs a job. Per thread, so that no solver needs a parameter
/// that has nothing to do with its mathematics.
inline thread_local const std::atomic<bool>* cancel_flag = nullptr;

/// Long loops call this once a round.
inline void throw_if_cancelled() {
  if (cancel_flag != nullptr && cancel_flag->load(std::memory_order_relaxed)) throw Cancelled{};
}

}  // namespace sweeplab
