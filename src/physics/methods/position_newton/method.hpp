#pragma once

#include "physics/methods/method.hpp"

namespace sweeplab {

std::shared_ptr<const Method> position_newton_method();

}  // namespace sweeplab
