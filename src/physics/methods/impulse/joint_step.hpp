#pragma once

#include "physics/methods/rows/step.hpp"

namespace sweeplab {

/// `impulse_step`, in joint coordinates.
Outcome joint_step(Step& step);

}  // namespace sweeplab
