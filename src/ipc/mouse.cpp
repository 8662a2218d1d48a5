#include "ipc/mouse.hpp"

namespace sweeplab::ipc {

MouseSpring::MouseSpring(const Mesh& mesh, const Unknowns& q, const Grab& grab, double scene_size)
    : held_(mesh.vertices[mesh.first_vertex[grab.body]]) {
  constexpr double frequency = 15;  // rad/s, for the whole of a soft body.
  if (held_.blocks == 3) held_.rest = grab.anchor;
  for (const Mover& mover : mesh.movers)
    if (mesh.vertices[mesh.first_vertex[mover.body]].group == held_.group)
      stiffness_ += mover.mass * square(frequency);
  // Limiting the stretch limits the force, however far away the pointer goes.
  const Vec2 pull = grab.target - held_.at(q);
  target_ = held_.at(q) + std::min({length(pull), 0.5, scene_size / 4}) * unit(pull);
}

}  // namespace sweeplab::ipc
