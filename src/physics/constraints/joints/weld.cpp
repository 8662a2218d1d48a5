#include "physics/constraints/joints/joint.hpp"

namespace sweeplab {

// All three motions are held, so the two bodies act as one, as far as the solve converges.
JointConstraint make_weld(const JointFrame& frame) {
  JointConstraint weld(JointConstraint::Kind::weld, frame);
  weld.hold(JointMeasure::angle);
  weld.hold(JointMeasure::pin_x);
  weld.hold(JointMeasure::pin_y);
  return weld;
}

}  // namespace sweeplab
