#include "physics/constraints/contact.hpp"

namespace sweeplab {

Motion::Motion(std::span<const BodyState> start, const State& now)
    : start_(start), now_(now.bodies), turns_(start.size()) {
  // A disc's rim stays where it is as the disc turns.
  for (int i = 0; i < count(turns_); ++i)
    if (now.world->bodies[i].form == Form::polygon)
      turns_[i] = rotation(now.bodies[i].angle - start[i].angle) - identity;
}

}  // namespace sweeplab
