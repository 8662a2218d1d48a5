#pragma once

#include <functional>

#include "physics/methods/simulation.hpp"
#include "physics/world/collision.hpp"

namespace sweeplab {

/// Measures frames. It keeps its scratch memory from one to the next.
class Meter {
 public:
  Metrics measure(const Setup& setup, const State& state, int frame, const FrameReport& report);

 private:
  double deepest_overlap(const State& state);

  CollisionDetector detector_;
  std::vector<Contact> contacts_;
};

using FrameVisitor = std::function<void(const State&, const Metrics&, const FrameReport&)>;

/// Visits frame 0, every `every`th frame and the last. A frame that diverges is visited too, and
/// then Diverged is thrown. A report's warning covers the frames that were skipped.
void run_frames(const Setup& setup, int frames, int every, const FrameVisitor& visit);

}  // namespace sweeplab
