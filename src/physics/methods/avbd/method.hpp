#pragma once

#include "physics/methods/method.hpp"

namespace sweeplab {

std::shared_ptr<const Method> avbd_method();

}  // namespace sweeplab
