#pragma once

#include <functional>

#include "physics/fast/collision.hpp"
#include "physics/methods/simulation.hpp"
#include "physics/methods/watch/watchdog.hpp"

namespace sweeplab {

/// Measures frames. It keeps its scratch memory from one to the next.
class Meter {
 public:
  Metrics measure(const Setup& setup, const State& state, int frame, const FrameReport& report);

  DetectorTwin detector;  ///< For a watchdog to borrow.

 private:
  double overlap_in(const State& state);

  std::vector<Contact> contacts_;
};

/// What divergence is judged in: joules, unless the scene is so large that it starts near the
/// limit.
double unit_of_energy(const Setup& setup);

using TroubleVisitor = std::function<void(const Trouble&)>;
using FrameVisitor = std::function<void(const State&, const Metrics&, const FrameReport&)>;

/// Visits frame 0, every `every`th frame and the last. A frame that diverges is visited too, and
/// then Diverged is thrown. A report's warning covers the frames that were skipped. With
/// `on_trouble`, every frame is watched.
void run_frames(const Setup& setup, int frames, int every, const FrameVisitor& visit,
                const TroubleVisitor& on_trouble = {});

}  // namespace sweeplab
