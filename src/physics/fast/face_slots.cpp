#include "physics/fast/face_slots.hpp"

#include <numeric>

namespace sweeplab {

void FaceSlots::sort_bundles() {
  starts_.assign(next_faces_.size() / 2 + 1, 0);
  for (const int group : groups_) ++starts_[group];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  order_.resize(groups_.size());
  for (int bundle = count(groups_) - 1; bundle >= 0; --bundle)
    order_[--starts_[groups_[bundle]]] = bundle;
}

}  // namespace sweeplab
