#pragma once

#include <box2d/box2d.h>

#include <memory>

#include "physics/world/state.hpp"

namespace sweeplab {

/// The same bodies in Box2D, with sleeping and continuous collision off.
class Box2dPeer {
 public:
  Box2dPeer(const State& state, Vec2 gravity);
  ~Box2dPeer();
  Box2dPeer(const Box2dPeer&) = delete;
  Box2dPeer& operator=(const Box2dPeer&) = delete;

  /// With 8 velocity and 3 position iterations.
  void step(double h);
  double height_of(int body) const;

 private:
  std::unique_ptr<b2World> world_;
  std::vector<b2Body*> bodies_;
};

}  // namespace sweeplab
