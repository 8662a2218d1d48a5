#pragma once

#include "physics/methods/ffd/resolve.hpp"
#include "physics/methods/record.hpp"
#include "physics/world/collision.hpp"

namespace sweeplab::ffd {

/// A step of FFD. Its iterations are the five phases, and the fourth goes body by body.
class FfdRecord final : public Record {
 public:
  explicit FfdRecord(const RecordRequest& request);

  /// Up to this many contacts, even a glance compares with the exact answer.
  static constexpr int most_contacts_at_a_glance = 40;

  /// It has the twists of space, whichever the world is.
  struct BodyRecord {
    int body = 0;
    std::vector<BodyRow<InSpace>> rows;
    Resolution<InSpace> resolution;
    std::optional<Twist3> exact;  ///< Its velocity if all the contacts were solved together.
    InverseMass3 root = {};  ///< M^(−1/2). In the plane, its spin has the same about every axis.
  };
  static constexpr int phases = 5;
  static constexpr int resolution_phase = 4;
  State halfway;
  double cell_size = 0;
  std::vector<std::pair<int, int>> pairs;
  std::vector<BodyRecord> bodies;       ///< Those that have rows.
  std::optional<double> coupled_error;  ///< The worst body's, in m/s.

 private:
  template <class Dimensions>
  void take_step(Depth depth);

  int count_moves(int phase) const override {
    return phase == resolution_phase ? count(bodies) : 1;
  }
  State bodies_within(Place place) const override {
    return place.iteration == phases ? after : halfway;
  }
};

}  // namespace sweeplab::ffd
