#pragma once

#include "physics/methods/ipc/energies/energy.hpp"

namespace sweeplab::ipc {

// Each is defined in the file of its name.
std::unique_ptr<Energy> make_inertia();
std::unique_ptr<Energy> make_springs();
std::unique_ptr<Energy> make_damping();
std::unique_ptr<Energy> make_solid();
std::unique_ptr<Energy> make_orthogonality();
std::unique_ptr<Energy> make_barrier();
std::unique_ptr<Energy> make_friction();
std::unique_ptr<Energy> make_mouse();

/// The terms of E.  A place in this list is all that an energy needs.
inline std::vector<std::unique_ptr<Energy>> make_energies() {
  std::vector<std::unique_ptr<Energy>> energies;
  for (const auto make : {make_inertia, make_springs, make_damping, make_solid, make_orthogonality,
                          make_barrier, make_friction, make_mouse})
    energies.push_back(make());
  return energies;
}

}  // namespace sweeplab::ipc
