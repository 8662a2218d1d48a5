#include "physics/methods/ipc/coasting.hpp"

#include <map>

namespace sweeplab::ipc {

bool would_brake_a_slide(const Mesh& mesh, std::span<const Pair> pairs, const Unknowns& moved,
                         const Unknowns& direction, double least) {
  struct Sums {  // Each is weighted by mass.
    double mass = 0;
    Vec2 moved;
    Vec2 left;
  };
  std::map<int, Sums> sliders;
  for (const Pair& pair : pairs)
    if (friction_of(mesh, pair) == 0)
      for (const int v : {pair.p, pair.a}) sliders[mesh.vertices[v].group];
  for (const Mover& mover : mesh.movers) {
    const auto slider = sliders.find(mesh.vertices[mesh.first_vertex[mover.body]].group);
    if (slider == sliders.end()) continue;
    slider->second.mass += mover.mass;
    slider->second.moved += mover.mass * moved[mover.block];
    slider->second.left += mover.mass * direction[mover.block];
  }
  return std::ranges::any_of(sliders, [&](const auto& slider) {
    const Sums& sums = slider.second;
    return length(sums.moved) > sums.mass * least &&
           std::abs(dot(sums.left, sums.moved)) > 1e-5 * dot(sums.moved, sums.moved);
  });
}

}  // namespace sweeplab::ipc
