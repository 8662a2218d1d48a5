#pragma once

#include "physics/methods/ipc/objective.hpp"

namespace sweeplab::ipc {

/// Newton starts from where the bodies are, so what it leaves undone always slows them. That is
/// lost beside friction, but over many steps it would brake a frictionless slide. This tells
/// whether `direction` would still change the speed of a body with such a contact by a part in
/// 100,000. `moved` is how far the step has gone, and bodies that have gone less than `least` are
/// left out.
bool would_brake_a_slide(const Mesh& mesh, std::span<const Pair> pairs, const Unknowns& moved,
                         const Unknowns& direction, double least);

}  // namespace sweeplab::ipc
