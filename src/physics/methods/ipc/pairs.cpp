#include "physics/methods/ipc/pairs.hpp"

#include "base/cancel.hpp"
#include "base/errors.hpp"
#include "physics/geometry/ccd.hpp"
#include "physics/world/contact.hpp"

namespace sweeplab::ipc {
namespace {

constexpr std::size_t max_candidates = 30'000'000;

bool may_collide(const Mesh& mesh, int p, const Edge& edge) {
  const Vertex& point = mesh.vertices[p];
  const Vertex& a = mesh.vertices[edge.a];
  if (point.group == a.group &&
      (point.blocks == 3 || !point.on_surface || edge.bracing || p == edge.a || p == edge.c))
    return false;
  return (point.yields() || a.yields() || mesh.vertices[edge.c].yields()) &&
         !mesh.world->share_group(point.body, a.body);
}

const Body& far_body_of(const Mesh& mesh, const Candidate& candidate) {
  return candidate.floor >= 0 ? mesh.world->bodies[mesh.floors[candidate.floor].body]
                              : mesh.body_of(candidate.a);
}

double reach_of(const Mesh& mesh, const Parameters& parameters, int p, int other) {
  const Vertex& point = mesh.vertices[p];
  return point.group == mesh.vertices[other].group
             ? parameters.self_reach[mesh.world->bodies[point.body].object]
             : parameters.d_hat;
}

}  // namespace

double distance_of(const Mesh& mesh, const Candidate& candidate, std::span<const Vec2> x) {
  if (candidate.floor >= 0) return mesh.floors[candidate.floor].plane.height_of(x[candidate.p]);
  return nearest_on_edge(x[candidate.p], x[candidate.a], x[candidate.c]).distance();
}

double friction_of(const Mesh& mesh, const Candidate& candidate) {
  return pair_friction(mesh.body_of(candidate.p), far_body_of(mesh, candidate));
}

void add_pair_push(const Mesh& mesh, const Candidate& candidate, Push::Kind kind, Vec2 at,
                   Vec2 force, std::vector<Push>& pushes) {
  add_with_reaction(
      pushes,
      {kind, mesh.body_of(candidate.p).id, far_body_of(mesh, candidate).id, Push::none, at, force},
      at);
}

const std::vector<Candidate>& PairFinder::find_candidates(const Mesh& mesh, std::span<const Vec2> x,
                                                          std::span<const Vec2> moves,
                                                          double reach) {
  const auto end_of = [&](int v) { return moves.empty() ? x[v] : x[v] + moves[v]; };
  const auto sweep = [&](Bounds box, int v) {
    box.include(x[v]);
    box.include(end_of(v));
    return box;
  };
  boxes_.clear();
  for (const Edge& edge : mesh.edges)
    boxes_.push_back(sweep(sweep({}, edge.a), edge.c).grown(reach));
  hash_.build(boxes_);

  candidates_.clear();
  for (int p = 0; p < count(mesh.vertices); ++p) {
    if (!mesh.vertices[p].can_touch_first) continue;
    hash_.search(sweep({}, p), [&](int e) {
      if (may_collide(mesh, p, mesh.edges[e]))
        candidates_.push_back({p, mesh.edges[e].a, mesh.edges[e].c});
    });
    for (int f = 0; f < count(mesh.floors) && mesh.vertices[p].yields(); ++f)
      if (std::min(mesh.floors[f].plane.height_of(x[p]),
                   mesh.floors[f].plane.height_of(end_of(p))) < reach &&
          !mesh.world->share_group(mesh.vertices[p].body, mesh.floors[f].body))
        candidates_.push_back({p, p, p, f});
    if (candidates_.size() > max_candidates)
      throw InputError(
          "more than 30 million point-edge pairs are in reach of each other; lower dt or d_hat");
  }
  return candidates_;
}

double PairFinder::safe_step(const Mesh& mesh, std::span<const Vec2> x,
                             std::span<const Vec2> moves) const {
  double step = 1;
  for (const auto& [p, a, c, floor] : candidates_) {
    if (floor >= 0) {
      const HalfPlane& plane = mesh.floors[floor].plane;
      step = std::min(step, half_plane_ccd(plane.height_of(x[p]), -dot(plane.normal, moves[p])));
      continue;
    }
    step = safe_fraction({x[p], x[a], x[c]}, {moves[p], moves[a], moves[c]}, step);
  }
  return step;
}

// Near a vertex v, every edge that ends at v would push on p, and a flat floor made of several
// edges would feel bumpy. So for each p and v, (edges at v − 1) point-point barriers are taken
// away. Equal point-point terms are merged first, so that each is projected once.
void PairFinder::find_active(const Mesh& mesh, const Parameters& parameters,
                             std::span<const Vec2> x, std::vector<Pair>& active) {
  active.clear();
  near_vertices_.clear();
  for (const Candidate& candidate : candidates_) {
    const auto [p, a, c, floor] = candidate;
    if (floor >= 0) {
      const double d = distance_of(mesh, candidate, x);
      if (d < parameters.d_hat)
        active.push_back(
            {candidate, 1, parameters.d_hat, d, mesh.floors[floor].plane.normal, {1, 0, 0}});
      continue;
    }
    const Nearest nearest = nearest_on_edge(x[p], x[a], x[c]);
    if (dot(nearest.offset, nearest.offset) >= square(parameters.d_hat)) continue;
    const double reach = reach_of(mesh, parameters, p, a);
    if (nearest.t > 0 && nearest.t < 1 && nearest.distance() < reach)
      active.push_back({candidate,
                        1,
                        reach,
                        nearest.distance(),
                        unit(nearest.offset),
                        {1, nearest.t - 1, -nearest.t}});
    if (length(x[p] - x[a]) < reach) near_vertices_.push_back({p, a, nearest.t == 0 ? 0 : -1});
    if (c != a && length(x[p] - x[c]) < reach)
      near_vertices_.push_back({p, c, nearest.t == 1 ? 0 : -1});
  }

  std::ranges::sort(near_vertices_, {},
                    [](const NearVertex& near) { return std::pair(near.p, near.v); });
  for (int i = 0; i < count(near_vertices_);) {
    const int p = near_vertices_[i].p;
    const int v = near_vertices_[i].v;
    double weight = 1;
    for (; i < count(near_vertices_) && near_vertices_[i].p == p && near_vertices_[i].v == v; ++i)
      weight += near_vertices_[i].weight;
    if (weight != 0 && (mesh.vertices[p].yields() || mesh.vertices[v].yields()))
      active.push_back({{p, v, v},
                        weight,
                        reach_of(mesh, parameters, p, v),
                        length(x[p] - x[v]),
                        unit(x[p] - x[v]),
                        {1, -1, 0}});
  }
}

std::optional<double> least_gap(const Mesh& mesh, const Parameters& parameters,
                                std::span<const Vec2> x) {
  double least = infinity;
  for (const Floor& floor : mesh.floors)
    for (int p = 0; p < count(x); ++p)
      if (mesh.vertices[p].yields() && !mesh.world->share_group(mesh.vertices[p].body, floor.body))
        least = std::min(least, floor.plane.height_of(x[p]));
  // Look ever farther, until nothing nearer can have been missed.
  const double farthest = length(bounds_of(x).size());
  PairFinder finder;
  double reach = parameters.d_hat;
  for (int round = 0; round < 60; ++round, reach *= 4) {
    for (const Candidate& candidate :
         finder.find_candidates(mesh, x, {}, std::clamp(least, 0.0, reach)))
      least = std::min(least, distance_of(mesh, candidate, x));
    if (least <= reach || !(reach < farthest)) break;
  }
  return std::isfinite(least) ? std::optional(least) : std::nullopt;
}

}  // namespace sweeplab::ipc
