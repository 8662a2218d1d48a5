#include "physics/methods/ipc/derivatives.hpp"

#include "base/cancel.hpp"

namespace sweeplab::ipc {

void Derivatives::add_at_three(const Mesh& mesh, std::array<int, 3> vertices, const Direction& g,
                               std::span<const Mode> modes, std::span<const Extra> extras) {
  give_way(10);
  // Carry each direction over to the blocks first: the ends of an affine body's edge share theirs.
  constexpr int most_blocks = 8;
  std::array<int, most_blocks> blocks{};
  std::array<std::array<Vec2, most_blocks>, 4> lifted{};
  int used = 0;
  for (int v = 0; v < 3; ++v) {
    const Vertex& vertex = mesh.vertices[vertices[v]];
    for (int k = 0; k < vertex.blocks; ++k) {
      int slot = 0;
      while (slot < used && blocks[slot] != vertex.block + k) ++slot;
      if (slot == used) blocks[used++] = vertex.block + k;
      gradient[vertex.block + k] += vertex.phi(k) * g[v];
      for (int m = 0; m < count(modes); ++m)
        lifted[m][slot] += vertex.phi(k) * modes[m].direction[v];
    }
  }
  for (const Extra& extra : extras) {
    gradient[extra.block] += extra.gradient;
    lifted[0][used] = extra.direction;
    blocks[used++] = extra.block;
  }
  for (int i = 0; i < used; ++i)
    for (int j = i; j < used; ++j) {
      Mat2 sum;
      for (int m = 0; m < count(modes); ++m)
        sum = sum + outer(modes[m].curvature * lifted[m][i], lifted[m][j]);
      hessian.push_back({blocks[i], blocks[j], sum});
    }
}

}  // namespace sweeplab::ipc
