# Each file in constraints/joints/ defines the JointType of its own name, and this lists them.
file(GLOB joints CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/physics/constraints/joints/*.cpp")
list(TRANSFORM joints REPLACE "^.*/(.*)\\.cpp$" "\\1")
list(JOIN joints ", " names)
list(JOIN joints ", &joints::" addresses)
file(CONFIGURE OUTPUT joint_types.cpp @ONLY CONTENT [[
#include "physics/constraints/joint.hpp"

namespace sweeplab::joints {
extern const JointType @names@;  // NOLINT(readability-redundant-declaration)
}

std::vector<const sweeplab::JointType*>& sweeplab::joint_types() {
  static std::vector<const JointType*> all{&joints::@addresses@};
  return all;
}
]])
target_sources(sweeplab_physics PRIVATE "${PROJECT_BINARY_DIR}/joint_types.cpp")
