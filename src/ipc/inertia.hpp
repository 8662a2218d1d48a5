#pragma once

#include "ipc/derivatives.hpp"

namespace sweeplab::ipc {

/// ½ (q − y)ᵀ M (q − y), where y is where the bodies would go if nothing but gravity acted.
double inertia_energy(const Mesh& mesh, const Unknowns& q, const Unknowns& y);
void add_inertia(const Mesh& mesh, const Unknowns& q, const Unknowns& y, Derivatives& out);

}  // namespace sweeplab::ipc
