#include "physics/methods/ipc/pairs.hpp"
#include "physics/methods/ipc/start.hpp"

namespace sweeplab::ipc {
namespace {

constexpr std::size_t most_reported = 10'000;

bool is_fixed(const Mesh& mesh, const Edge& edge) {
  return !mesh.vertices[edge.a].yields() && !mesh.vertices[edge.c].yields();
}

void find_crossings(const Mesh& mesh, std::span<const Vec2> x, double closest,
                    std::vector<Intersection>& found) {
  std::vector<Bounds> boxes;
  boxes.reserve(mesh.edges.size());
  for (const Edge& edge : mesh.edges) boxes.push_back(bounds_of(std::array{x[edge.a], x[edge.c]}));
  SpatialHash hash;
  hash.build(boxes);
  for (int i = 0; i < count(mesh.edges) && found.size() < most_reported; ++i)
    hash.search(boxes[i], [&](int j) {
      const Edge& e = mesh.edges[i];
      const Edge& f = mesh.edges[j];
      if (i < j && mesh.vertices[e.a].group != mesh.vertices[f.a].group &&
          !(is_fixed(mesh, e) && is_fixed(mesh, f)) &&
          !mesh.world->share_group(mesh.vertices[e.a].body, mesh.vertices[f.a].body) &&
          segments_cross(x[e.a], x[e.c], x[f.a], x[f.c], closest))
        found.push_back({mesh.vertices[e.a].body, mesh.vertices[f.a].body});
    });
}

/// Shapes and lattices have an inside. A web of springs is only its edges.
void find_nesting(const Mesh& mesh, std::span<const Vec2> x, double closest,
                  std::vector<Intersection>& found) {
  const World& world = *mesh.world;
  std::vector<std::vector<Edge>> outlines(world.bodies.size());
  std::vector<Bounds> boxes(world.bodies.size());
  for (const Edge& edge : mesh.edges) {
    const int group = mesh.vertices[edge.a].group;
    if (world.objects[world.bodies[group].object].weave == Weave::web) continue;
    outlines[group].push_back(edge);
    boxes[group].include(bounds_of(std::array{x[edge.a], x[edge.c]}));
  }
  SpatialHash hash;
  hash.build(boxes);
  for (int p = 0; p < count(x) && found.size() < most_reported; ++p)
    hash.search({x[p], x[p]}, [&](int group) {
      if (group == mesh.vertices[p].group || world.share_group(mesh.vertices[p].body, group) ||
          (!mesh.vertices[p].yields() && world.bodies[group].shape && world.bodies[group].fixed()))
        return;
      bool inside = false;
      double depth = infinity;
      for (const Edge& edge : outlines[group]) {
        inside = inside != ray_crosses(x[p], x[edge.a], x[edge.c]);
        depth = std::min(depth, nearest_on_edge(x[p], x[edge.a], x[edge.c]).distance());
      }
      if (inside && depth > closest) found.push_back({mesh.vertices[p].body, group, depth});
    });
}

}  // namespace

std::vector<Intersection> find_intersections(const State& state, double closest) {
  const Mesh mesh(state, Statics::as_given);
  const std::vector<Vec2> x = mesh.vertices_in(state);
  std::vector<Intersection> found;
  PairFinder finder;
  for (const Candidate& candidate : finder.find_candidates(mesh, x, {}, closest))
    if (const double d = distance_of(mesh, candidate, x); d <= closest)
      found.push_back({mesh.vertices[candidate.p].body,
                       candidate.floor >= 0 ? mesh.floors[candidate.floor].body
                                            : mesh.vertices[candidate.a].body,
                       std::max(0.0, -d)});
  find_nesting(mesh, x, closest, found);
  find_crossings(mesh, x, closest, found);
  return found;
}

}  // namespace sweeplab::ipc
