#include "physics/constraints/spring_row.hpp"

#include <algorithm>

namespace sweeplab {

bool has_spring_rows(const World& world) {
  for (const Joint& joint : world.joints)
    for (int which = 0; which < joint.constraint->row_count(); ++which)
      if (joint.constraint->drive(which).kind == Drive::Kind::spring) return true;
  return std::ranges::any_of(world.links,
                             [](const Link& link) { return link.elasticity.has_value(); });
}

}  // namespace sweeplab
