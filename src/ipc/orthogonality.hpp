#pragma once

#include "ipc/derivatives.hpp"
#include "ipc/parameters.hpp"

namespace sweeplab::ipc {

/// ‖AᵀA − I‖, which is zero for a rotation.
inline double distortion(const Mat2& a) {
  return std::sqrt(squared_norm(transpose(a) * a - identity));
}

/// Σ κ_A · area · ‖AᵀA − I‖², in joules. Infinite if a body is inside out, since a mirror image
/// would otherwise cost nothing.
double orthogonality_energy(const Mesh& mesh, const Parameters& parameters, const Unknowns& q);
void add_orthogonality(const Mesh& mesh, const Parameters& parameters, const Unknowns& q,
                       double scale, Derivatives& out);

}  // namespace sweeplab::ipc
