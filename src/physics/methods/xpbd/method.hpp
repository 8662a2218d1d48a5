#pragma once

#include "physics/methods/method.hpp"

namespace sweeplab {

std::shared_ptr<const Method> xpbd_method();
std::shared_ptr<const Method> pbd_method();

}  // namespace sweeplab
