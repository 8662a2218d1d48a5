#pragma once

#include <atomic>
#include <exception>

// How a long job stays out of the window's way. These are globals, so that no solver needs a
// parameter that has nothing to do with its mathematics.
namespace sweeplab {

struct Cancelled : std::exception {};

/// Set by a worker while it runs a job.
inline thread_local const std::atomic<bool>* cancel_flag = nullptr;

/// Where there are no threads, jobs take turns on the window's own. Elsewhere this never changes.
struct Turns {
  /// About this many rows, bodies or pixels go by between looks at the clock.
  static constexpr int items_between_looks = 2000;
  void (*look_at_clock)() = nullptr;
  int items_until_look = 0;
  double seconds_away = 0;  ///< How long the present job has spent waiting for its turn.
};
inline Turns turns;

/// Lets the window have its turn, if that is due. `items` is the work done since the last call.
inline void give_way(int items = Turns::items_between_looks) {
  if (turns.look_at_clock == nullptr) return;
  turns.items_until_look -= items;
  if (turns.items_until_look > 0) return;
  turns.items_until_look = Turns::items_between_looks;
  turns.look_at_clock();
}

/// Long loops call this once a round, at a point where they can safely be abandoned.
inline void throw_if_cancelled(int items = Turns::items_between_looks) {
  give_way(items);
  if (cancel_flag != nullptr && cancel_flag->load(std::memory_order_relaxed)) throw Cancelled{};
}

}  // namespace sweeplab
