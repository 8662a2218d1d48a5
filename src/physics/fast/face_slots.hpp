#pragma once

#include "base/fast/simd.hpp"
#include "physics/settings/shared.hpp"
#include "physics/world/contact.hpp"

namespace sweeplab {

/// Gives each contact a place in a list of faces. The faces come in groups that share no moving
/// body, and each group is padded to a whole number of bundles.
class FaceSlots {
 public:
  struct Slot {
    std::uint64_t key = 0;
    int face = 0;
    int point = 0;

    int bundle() const { return face / widest_simd; }
    int lane() const { return face % widest_simd; }
  };

  /// The groups are colours, or else waves. Returns how many bundles they take.
  int find(const World& world, std::span<const Contact> contacts, Order order);

  /// One for each contact.
  const std::vector<Slot>& all() const { return slots_; }
  bool ends_face(int contact) const {
    return contact + 1 == count(slots_) || slots_[contact + 1].point == 0;
  }
  void for_each_empty_face(const auto& visit) const {
    for (const int end : group_ends_)
      for (int face = end; face < padded(end); ++face) visit(Slot{.face = face});
  }

 private:
  std::vector<Slot> slots_;
  std::vector<int> group_ends_;
  std::vector<InverseMass> inverse_masses_;
  std::vector<int> ids_;
};

}  // namespace sweeplab
