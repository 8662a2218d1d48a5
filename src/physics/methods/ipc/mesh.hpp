#pragma once

#include <array>

#include "physics/world/state.hpp"

namespace sweeplab::ipc {

/// The unknowns, two at a time: one block for a free node, and three for an affine body (its
/// centre, then the two columns of A). A disc has a fourth, whose x is its angle.
using Unknowns = std::vector<Vec2>;

/// A point that is linear in the unknowns: x = Σ φ_k q_k, with φ = (1) for a node and
/// φ = (1, X₁, X₂) for an affine body. So soft and stiff bodies share every contact formula.
struct Vertex {
  int block = 0;
  int blocks = 0;  ///< 0 if it is fixed.
  Vec2 rest;       ///< X in its body's frame; if it is fixed, where it is.
  int body = 0;
  int group = 0;  ///< The first body of its soft object, or its own shape.
  bool on_surface = true;
  bool can_touch_first = true;  ///< False for a static corner that does not stick out.
  bool kinematic = false;

  bool fixed() const { return blocks == 0; }
  /// Whether a contact can move it.
  bool yields() const { return !fixed() && !kinematic; }
  double phi(int k) const { return k == 0 ? 1 : k == 1 ? rest.x : rest.y; }
  /// How far it moves when the unknowns change by `q`.
  Vec2 moved_by(const Unknowns& q) const {
    return blocks == 0   ? Vec2{}
           : blocks == 1 ? q[block]
                         : q[block] + rest.x * q[block + 1] + rest.y * q[block + 2];
  }
  Vec2 at(const Unknowns& q) const { return fixed() ? rest : moved_by(q); }
};

/// A node with no springs is an edge from itself to itself.
struct Edge {
  int a = 0;
  int c = 0;
  bool bracing = false;
};

/// A free node, or an affine body.
struct Mover {
  int body = 0;
  int block = 0;
  double mass = 0;
  bool affine = false;
  Mat2 second_moment;  ///< ρ ∫ X Xᵀ. With the centroid at the origin, S = diag(mass, this).
  /// A polygon that rolled would lose speed at every corner, and implicit Euler would damp its
  /// turning too. So a disc's outline only stretches, and its material spins within it.
  bool spins = false;

  int spin_block() const { return block + 3; }
  double spin_inertia() const { return second_moment.x.x + second_moment.y.y; }
};

struct Floor {
  HalfPlane plane;
  int body = 0;
};

inline double longest(std::span<const Vec2> vectors) {
  double most = 0;
  for (const Vec2 v : vectors) most = worst(most, dot(v, v));
  return std::sqrt(most);
}

enum class Statics {
  merged,    ///< Into one surface, for contact.
  as_given,  ///< Each with its own closed outline.
};

/// A world as IPC sees it.
struct Mesh {
  explicit Mesh(const State& state, Statics statics = Statics::merged);

  std::shared_ptr<const World> world;
  int blocks = 0;
  std::vector<Mover> movers;
  std::vector<Vertex> vertices;
  std::vector<int> first_vertex;  ///< Of each node, and each shape that moves.
  std::vector<int> spin_blocks;   ///< Of each body, or −1.
  std::vector<Edge> edges;
  std::vector<Floor> floors;

  const Body& body_of(int vertex) const { return world->bodies[vertices[vertex].body]; }
  /// From the spring's end b to its end a, given every vertex.
  Vec2 span_of(const Spring& spring, std::span<const Vec2> x) const {
    return x[first_vertex[spring.a]] - x[first_vertex[spring.b]];
  }
  /// Sets the unknowns of a kinematic body to where it will be, a time after this state.
  void put_on_course(const Mover& mover, const State& state, double time, Unknowns& q) const;

  Unknowns positions(const State& state) const;
  Unknowns velocities(const State& state) const;
  /// Writes positions and velocities back into the state, a time `h` after its own.
  void store(const Unknowns& q, const Unknowns& v, State& state, double h) const;

  void place(const Unknowns& q, std::vector<Vec2>& x) const;
  /// Where every vertex is in a state of this world.
  std::vector<Vec2> vertices_in(const State& state) const;
  void displace(const Unknowns& change, std::vector<Vec2>& moves) const;
  /// The farthest that a change carries the rim of any disc round.
  double longest_spin(const Unknowns& change) const;
};

}  // namespace sweeplab::ipc
