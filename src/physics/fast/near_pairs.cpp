#include "physics/fast/near_pairs.hpp"

namespace sweeplab {

bool NearPairs::holds(std::span<const Bounds> boxes) const {
  return std::ranges::equal(boxes, larger_, [](const Bounds& box, const Bounds& larger) {
    return is_usable(larger) ? larger.contains(box.low) && larger.contains(box.high)
                             : !is_usable(box);
  });
}

// A list is worth making only once the boxes have stayed put from one call to the next.
bool NearPairs::find_pairs(std::span<const Bounds> boxes, std::vector<std::pair<int, int>>& pairs) {
  constexpr double leeway = 0.05;  // Of a box's shorter side.
  if (!holds(boxes)) {
    has_list_ = false;
    larger_.resize(boxes.size());
    std::ranges::transform(boxes, larger_.begin(), [](const Bounds& box) {
      return box.grown(leeway * std::min(box.size().x, box.size().y));
    });
    return strips_.find_pairs(boxes, pairs);
  }
  has_list_ = has_list_ || strips_.find_pairs(larger_, near_);
  if (!has_list_) return false;

  pairs.resize(near_.size());
  int found = 0;
  for (const auto& pair : near_) {
    pairs[found] = pair;
    found += int{boxes[pair.first].overlaps(boxes[pair.second])};
  }
  pairs.resize(found);
  return true;
}

}  // namespace sweeplab
