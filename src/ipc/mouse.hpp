#pragma once

#include "ipc/derivatives.hpp"
#include "world/grab.hpp"

namespace sweeplab::ipc {

/// The mouse is one more energy, a spring of finite stiffness, so it can never force a crossing.
class MouseSpring {
 public:
  /// No pull at all.
  MouseSpring() = default;
  MouseSpring(const Mesh& mesh, const Unknowns& q, const Grab& grab, double scene_size);

  /// In joules.
  double energy(const Unknowns& q) const {
    return stiffness_ * square(length(held_.at(q) - target_)) / 2;
  }
  void add(const Unknowns& q, double scale, Derivatives& out) const {
    out.add_at_vertex(held_, scale * stiffness_ * (held_.at(q) - target_),
                      (scale * stiffness_) * identity);
  }

 private:
  Vertex held_;
  Vec2 target_;
  double stiffness_ = 0;
};

}  // namespace sweeplab::ipc
