#pragma once

#include <vector>

#include "physics/world/state.hpp"

namespace sweeplab {

/// Which bodies keep their places against each other, so that where they are flush they make one
/// surface. All the fixed bodies do, and so do bodies that are welded together.
class Surfaces {
 public:
  static constexpr int none = -1;

  void find(const State& state);

  /// The same number for all the bodies of one surface, or `none`.
  int of(const World& world, int body) const {
    return !labels_.empty() ? labels_[body] : world.bodies[body].fixed() ? 0 : none;
  }
  bool is_welded(int body) const { return !labels_.empty() && labels_[body] != none; }
  /// How far a body is out of its place, by the error that the solver has left in its welds.
  double play_of(int body) const { return plays_.empty() ? 0 : plays_[body]; }

 private:
  // Both are empty if there are no welds.
  std::vector<int> labels_;
  std::vector<double> plays_;
};

}  // namespace sweeplab
