#pragma once

#include "base/fast/simd.hpp"
#include "physics/constraints/row_memory.hpp"
#include "physics/fast/body_table.hpp"
#include "physics/fast/groups.hpp"
#include "physics/fast/waves.hpp"
#include "physics/problem/colouring.hpp"
#include "physics/settings/shared.hpp"
#include "physics/world/contact.hpp"

namespace sweeplab {

/// The colour that a tie or a face between two bodies takes.
inline int take_colour(BodyColours& colours, const BodyTable& bodies, int a, int b) {
  if (!bodies[a].fixed && !bodies[b].fixed) return colours.take(std::array{a, b});
  if (bodies[a].fixed && bodies[b].fixed) return 0;
  return colours.take(std::array{bodies[a].fixed ? b : a});
}

/// Gives each face in contact a lane in a bundle. The faces of a bundle are of one group, which is
/// a colour or else a wave, and so share no moving body.
class FaceSlots {
 public:
  /// Of one contact.
  struct Slot {
    std::uint64_t key = 0;
    unsigned face = 0;
    int point = 0;

    int bundle() const { return static_cast<int>(face / widest_simd); }
    int lane() const { return static_cast<int>(face % widest_simd); }
  };

  /// Calls `fill(the face's contacts, their slots)` for each face, and then
  /// `leave_empty(slot)` for each lane that is left over. A new bundle is always the next in
  /// number, and starts at lane 0. `colours` has those that the ties have taken.
  void deal(const BodyTable& bodies, std::span<const Contact> contacts, Order order,
            BodyColours colours, const auto& fill, const auto& leave_empty);

  /// One for each contact.
  const std::vector<Slot>& all() const { return slots_; }
  const Groups& bundles() const { return bundles_; }

 private:
  /// Faces with only one point may be kept apart, since their bundles are quicker to sweep.
  unsigned next_face(int group, bool is_apart) {
    if (2 * group >= count(next_faces_)) next_faces_.resize(2 * group + 2);
    unsigned& next = next_faces_[2 * group + int{is_apart}];
    if (next % widest_simd == 0) {
      next = widest_simd * count(groups_);
      groups_.push_back(group);
    }
    return next++;
  }

  std::vector<Slot> slots_;
  std::vector<unsigned> next_faces_;  // Two for each group.
  std::vector<int> groups_;           // Of each bundle.
  Groups bundles_;
};

void FaceSlots::deal(const BodyTable& bodies, std::span<const Contact> contacts, Order order,
                     BodyColours colours, const auto& fill, const auto& leave_empty) {
  const bool by_colour = order == Order::colored;
  BodyWaves waves(by_colour ? 0 : bodies.size());
  slots_.resize(contacts.size());
  next_faces_.clear();
  groups_.clear();
  for (int first = 0, end = 1; first < count(contacts); first = end++) {
    while (end < count(contacts) && contacts[end].manifold == contacts[first].manifold) ++end;
    const int a = contacts[first].a;
    const int b = contacts[first].b;
    const unsigned face =
        by_colour ? next_face(take_colour(colours, bodies, a, b), end == first + 1)
                  : next_face(waves.take(a, !bodies[a].fixed, b, !bodies[b].fixed), false);
    for (int k = first; k < end; ++k)
      slots_[k] = {contact_key(bodies[a].id, bodies[b].id, contacts[k].feature), face, k - first};
    fill(contacts.subspan(first, end - first), std::span(slots_).subspan(first, end - first));
  }
  for (const unsigned next : next_faces_)
    for (unsigned face = next; face % widest_simd != 0; ++face) leave_empty(Slot{.face = face});
  bundles_ = Groups(groups_);
}

}  // namespace sweeplab
