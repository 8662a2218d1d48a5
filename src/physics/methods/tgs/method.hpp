#pragma once

#include "physics/methods/method.hpp"

namespace sweeplab {

/// Temporal Gauss-Seidel.
std::shared_ptr<const Method> tgs_method();

}  // namespace sweeplab
