#pragma once

#include "physics/methods/method.hpp"

namespace sweeplab::ffd {

/// Fast Frictional Dynamics.
std::shared_ptr<const Method> method();

}  // namespace sweeplab::ffd
