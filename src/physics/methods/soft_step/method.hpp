#pragma once

#include "physics/methods/method.hpp"

namespace sweeplab {

std::shared_ptr<const Method> soft_step_method();

}  // namespace sweeplab
