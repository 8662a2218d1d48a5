#include "physics/fast/face_slots.hpp"

#include "physics/constraints/row_memory.hpp"
#include "physics/fast/waves.hpp"
#include "physics/problem/colouring.hpp"

namespace sweeplab {

int FaceSlots::find(const World& world, std::span<const Contact> contacts, Order order) {
  inverse_masses_.clear();
  ids_.clear();
  for (const Body& body : world.bodies) {
    inverse_masses_.push_back(body.inverse_mass());
    ids_.push_back(body.id);
  }
  const auto is_fixed = [&](int body) { return inverse_masses_[body].linear == 0; };
  BodyColours colours(count(ids_));
  BodyWaves waves(inverse_masses_);

  // A face first holds the number of its group, while the groups are counted.
  slots_.resize(contacts.size());
  group_ends_.clear();
  for (int k = 0; k < count(contacts); ++k) {
    const Contact& contact = contacts[k];
    Slot& slot = slots_[k];
    slot.key = contact_key(ids_[contact.a], ids_[contact.b], contact.feature);
    slot.point =
        k > 0 && contacts[k - 1].manifold == contact.manifold ? slots_[k - 1].point + 1 : 0;
    if (slot.point > 0) continue;
    const std::array pair{contact.a, contact.b};
    const std::span moving(pair.begin() + int{is_fixed(contact.a)},
                           pair.end() - int{is_fixed(contact.b)});
    slot.face = order == Order::colored ? colours.take(moving) : waves.take(contact.a, contact.b);
    if (slot.face >= count(group_ends_)) group_ends_.resize(slot.face + 1);
    ++group_ends_[slot.face];
  }

  int faces = 0;
  for (int& end : group_ends_) faces += padded(std::exchange(end, faces));
  for (int k = 0; k < count(contacts); ++k)
    slots_[k].face = slots_[k].point > 0 ? slots_[k - 1].face : group_ends_[slots_[k].face]++;
  return faces / widest_simd;
}

}  // namespace sweeplab
