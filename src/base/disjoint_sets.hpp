#pragma once

#include <numeric>
#include <vector>

namespace sweeplab {

/// Numbers from 0, in sets that can be joined. Each points to another of its set, and in the end to
/// one that points to itself: the set's root.
class DisjointSets {
 public:
  explicit DisjointSets(int size = 0) { reset(size); }

  /// Each number is alone again.
  void reset(int size) {
    next_.resize(size);
    std::iota(next_.begin(), next_.end(), 0);
  }
  int root_of(int member) {
    while (next_[member] != member) member = next_[member] = next_[next_[member]];
    return member;
  }
  /// The second's root stays.
  void join(int first, int second) {
    const int root = root_of(second);
    next_[root_of(first)] = root;
  }

 private:
  std::vector<int> next_;
};

}  // namespace sweeplab
