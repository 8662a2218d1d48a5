#pragma once

#include "base/space.hpp"

namespace sweeplab {

/// One force on one body in a step, for a free-body diagram or a probe.
struct Push {
  /// A `jam` is all that stopped a body under FFD, which does not share it out among the contacts.
  enum class Kind { contact, friction, link, joint, spring, solid, jam };
  static constexpr int none = -1;

  Kind kind = Kind::contact;
  int body = 0;    ///< These two are ids, which outlast the removal of other bodies.
  int by = none;   ///< None if it comes from several at once.
  int tie = none;  ///< The id of a link or a joint.
  Vec3 at;
  Vec3 force;
  Vec3 couple = {};
};

/// Adds a push and its reaction, which acts at `other_end`.
inline void add_with_reaction(auto& pushes, const Push& push, const Vec3& other_end) {
  pushes.push_back(push);
  pushes.push_back({push.kind, push.by, push.body, push.tie, other_end, -push.force, -push.couple});
}

}  // namespace sweeplab
