#include "physics/constraints/joints/joint.hpp"

namespace sweeplab {

// b slides along an axis that is fixed in a, and does not turn against it.
JointConstraint make_prismatic(const JointFrame& frame, const Travel& travel) {
  JointConstraint slider(JointConstraint::Kind::prismatic, frame);
  slider.allow(JointMeasure::along, travel);
  slider.hold(JointMeasure::across);
  slider.hold(JointMeasure::angle);
  return slider;
}

}  // namespace sweeplab
