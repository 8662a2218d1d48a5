#pragma once

#include <memory>
#include <string>

#include "physics/world/state.hpp"

namespace sweeplab {

/// The same shapes and hinges in whichever Box2D is installed, with sleeping and continuous
/// collision off.
class Box2dPeer {
 public:
  Box2dPeer(const State& state, Vec2 gravity);
  ~Box2dPeer();
  Box2dPeer(const Box2dPeer&) = delete;
  Box2dPeer& operator=(const Box2dPeer&) = delete;

  static std::string version();
  /// Box2D 3 takes 4 substeps. Box2D 2 takes 8 velocity and 3 position iterations.
  void step(double h);
  double height_of(int body) const;

 private:
  struct Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace sweeplab
