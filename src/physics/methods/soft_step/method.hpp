#pragma once

#include "physics/methods/method.hpp"
#include "physics/methods/rows/step.hpp"

namespace sweeplab {

Outcome soft_step(Step& step);

std::shared_ptr<const Method> soft_step_method();

}  // namespace sweeplab
