#pragma once

#include "physics/methods/method.hpp"

namespace sweeplab::ipc {

/// Incremental Potential Contact.
std::shared_ptr<const Method> method();

}  // namespace sweeplab::ipc
