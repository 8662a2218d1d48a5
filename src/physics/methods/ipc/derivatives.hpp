#pragma once

#include "physics/methods/ipc/mesh.hpp"

namespace sweeplab::ipc {

/// Collects the gradient and Hessian of the energy, over the unknowns.
class Derivatives {
 public:
  /// Stands for itself and, off the diagonal, for its transpose at (column, row).
  struct Block {
    int row = 0;
    int column = 0;
    Mat2 value;
  };
  Unknowns gradient;
  std::vector<Block> hessian;
  bool project = true;  ///< Whether each element's negative curvature is left out.

  void reset(int blocks) {
    gradient.assign(blocks, {});
    hessian.clear();
  }

  /// The gradient `g` and Hessian `h` of a function of one vertex. The chain rule is all there is
  /// to it: a vertex is linear in the unknowns, so there is no second-order term.
  void add_at_vertex(const Vertex& vertex, Vec2 g, const Mat2& h) {
    if (vertex.blocks == 1) {  // A node is its own unknown.
      gradient[vertex.block] += g;
      hessian.push_back({vertex.block, vertex.block, h});
      return;
    }
    for (int k = 0; k < vertex.blocks; ++k) {
      gradient[vertex.block + k] += vertex.phi(k) * g;
      for (int l = k; l < vertex.blocks; ++l)
        hessian.push_back(
            {vertex.block + k, vertex.block + l, (vertex.phi(k) * vertex.phi(l)) * h});
    }
  }

  /// A vector over the three vertices of a pair or a triangle.
  using Direction = std::array<Vec2, 3>;
  struct Mode {
    double curvature = 0;
    Direction direction{};
  };
  /// One more unknown that the function depends on.
  struct Extra {
    int block = 0;
    Vec2 gradient;
    Vec2 direction;  ///< Its part of the first mode.
  };
  /// The gradient `g` and the Hessian Σ curvature · direction directionᵀ of a function of three
  /// vertices. There are at most four modes.
  void add_at_three(const Mesh& mesh, std::array<int, 3> vertices, const Direction& g,
                    std::span<const Mode> modes, std::span<const Extra> extras = {});
};

/// w ⊗ v
inline Derivatives::Direction spread(const std::array<double, 3>& w, Vec2 v) {
  return {w[0] * v, w[1] * v, w[2] * v};
}

}  // namespace sweeplab::ipc
