#pragma once

#include "physics/world/state.hpp"

namespace sweeplab {

/// The same bodies in Bullet, with no sleeping. They must be grounds and single boxes.
class BulletPeer {
 public:
  BulletPeer(const State& state, const Vec3& gravity);
  ~BulletPeer();
  BulletPeer(const BulletPeer&) = delete;
  BulletPeer& operator=(const BulletPeer&) = delete;

  /// With its default solver, which makes 10 warm sweeps.
  void step(double h);
  double height_of(int body) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace sweeplab
