#pragma once

#include "physics/geometry/spatial_hash.hpp"
#include "physics/methods/ipc/parameters.hpp"
#include "physics/world/push.hpp"

namespace sweeplab::ipc {

/// Vertex p against the edge (a, c), against the vertex a if c = a, or against a floor.
struct Candidate {
  int p = 0;
  int a = 0;
  int c = 0;
  int floor = -1;

  std::array<int, 3> vertices() const { return {p, a, c}; }
};

/// The gap; negative only under a floor.
double distance_of(const Mesh& mesh, const Candidate& candidate, std::span<const Vec2> x);

/// The pair's μ.
double friction_of(const Mesh& mesh, const Candidate& candidate);

/// Adds a force on the pair's point, and its reaction.
void add_pair_push(const Mesh& mesh, const Candidate& candidate, Push::Kind kind, Vec2 at,
                   Vec2 force, std::vector<Push>& pushes);

/// A candidate within the barrier's reach, measured.
struct Pair : Candidate {
  double weight = 1;
  double reach = 0;  ///< d̂
  double d = 0;
  Vec2 n;                     ///< From the edge to the point.
  std::array<double, 3> w{};  ///< ∇d = w ⊗ n, over (p, a, c).
};

class PairFinder {
 public:
  /// The broad phase: all that could come within `reach` as x goes to x + moves (which may be
  /// empty).
  const std::vector<Candidate>& find_candidates(const Mesh& mesh, std::span<const Vec2> x,
                                                std::span<const Vec2> moves, double reach);

  /// The fraction of the moves that is sure to cross nothing.
  double safe_step(const Mesh& mesh, std::span<const Vec2> x, std::span<const Vec2> moves) const;

  /// Those of the last candidates that the barrier acts on at x.
  void find_active(const Mesh& mesh, const Parameters& parameters, std::span<const Vec2> x,
                   std::vector<Pair>& active);

 private:
  SpatialHash hash_;
  std::vector<Bounds> boxes_;
  std::vector<Candidate> candidates_;
  struct NearVertex {
    int p;
    int v;
    int weight;
  };
  std::vector<NearVertex> near_vertices_;
};

/// The smallest gap of any pair that can collide; nothing if there is no such pair.
std::optional<double> least_gap(const Mesh& mesh, const Parameters& parameters,
                                std::span<const Vec2> x);

}  // namespace sweeplab::ipc
