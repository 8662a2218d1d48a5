#include "physics/constraints/joints/joint.hpp"

namespace sweeplab {

// A point of each body is pinned, and the angle is left free. The pin comes last, so that a sweep
// ends with the bodies together.
JointConstraint make_hinge(const JointFrame& frame, const Travel& travel) {
  JointConstraint hinge(JointConstraint::Kind::hinge, frame);
  hinge.allow(JointMeasure::angle, travel);
  hinge.hold(JointMeasure::pin_x);
  hinge.hold(JointMeasure::pin_y);
  return hinge;
}

}  // namespace sweeplab
