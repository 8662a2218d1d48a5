#include "scene/objects/single_shape.hpp"

#include <fmt/format.h>

namespace sweeplab {

double mass_of_single(const Section& object, double bulk, const Twist3& velocity,
                      const Twist3& load) {
  if (object.has("mass") && object.has("density"))
    object.refuse("density", "mass is given too; keep only one of them");
  if (object.flag("static") && object.flag("kinematic"))
    object.refuse("kinematic", "static is given too; keep only one of them");
  if (object.flag("static") && velocity != Twist3())
    object.refuse(
        "static",
        "a static shape cannot move; remove its velocity and spin, or make it kinematic instead");
  for (const char* key : {"static", "kinematic"}) {
    if (!object.flag(key)) continue;
    if (load != Twist3())
      object.refuse(key,
                    fmt::format("no force can move a {} shape; remove its force and torque", key));
    return 0;
  }
  return object.has("density") ? object.number("density") * bulk : object.number("mass");
}

int places_across_bin(const Section& pile, double width, double cell) {
  const int across = static_cast<int>(std::min(width / cell + 1e-9, pile.number("count")));
  if (across < 1)
    pile.refuse("width", fmt::format("the bin is narrower than the bodies; make it at least {:.3g}",
                                     1.01 * cell));
  return across;
}

}  // namespace sweeplab
