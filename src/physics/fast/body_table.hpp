#pragma once

#include "physics/world/world.hpp"

namespace sweeplab {

/// What the twins read of each body again and again, packed close and kept until the world changes.
class BodyTable {
 public:
  /// A box is any convex shape with four corners. Boxes and discs that are fixed count as others.
  enum class Kind : char { box, disc, other };

  struct Entry {
    InverseMass inverse_mass;
    double radius = 0;
    double friction = 0;
    int id = 0;
    Kind kind = Kind::other;
    bool fixed = false;
    bool is_static = false;
    bool has_arms = false;
    bool has_corners = false;
  };

  /// True if the world is not the one that it held.
  bool follow(const std::shared_ptr<const World>& world);

  int size() const { return count(entries_); }
  const Entry& operator[](int body) const { return entries_[body]; }

 private:
  std::shared_ptr<const World> world_;  // Held, so that no other can take its address.
  std::vector<Entry> entries_;
};

}  // namespace sweeplab
