#pragma once

#include "platform/input.hpp"

namespace sweeplab::platform {

/// From the arguments of GLFW's key callback.
KeyPress key_press_of(int key, int scancode, int modifiers);

}  // namespace sweeplab::platform
