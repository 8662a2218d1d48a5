#include "physics/methods/ipc/start.hpp"

#include <map>
#include <set>

#include "base/text.hpp"
#include "physics/methods/ipc/pairs.hpp"

namespace sweeplab::ipc {
namespace {

bool is_between_bodies(const Mesh& mesh, const Candidate& candidate) {
  return candidate.floor >= 0 ||
         mesh.vertices[candidate.p].group != mesh.vertices[candidate.a].group;
}

/// The shapes, and first nodes of soft objects, that are within `touching` of something else.
std::set<int> touching_groups(const State& state, double touching) {
  const Mesh mesh(state, Statics::as_given);
  const std::vector<Vec2> x = mesh.vertices_in(state);
  std::set<int> groups;
  PairFinder finder;
  for (const Candidate& candidate : finder.find_candidates(mesh, x, {}, touching))
    if (std::abs(distance_of(mesh, candidate, x)) <= touching && is_between_bodies(mesh, candidate))
      groups.insert({mesh.vertices[candidate.p].group, mesh.vertices[candidate.a].group});
  return groups;
}

/// The least gap between different bodies, apart from those that are about to be given clearance.
double narrowest_gap(const State& state, const std::set<int>& touching, double reach) {
  const Mesh mesh(state, Statics::as_given);
  const std::vector<Vec2> x = mesh.vertices_in(state);
  const auto gets_clearance = [&](int v) {
    return mesh.vertices[v].yields() && touching.contains(mesh.vertices[v].group);
  };
  double least = infinity;
  PairFinder finder;
  for (const Candidate& candidate : finder.find_candidates(mesh, x, {}, reach))
    if (is_between_bodies(mesh, candidate) && !gets_clearance(candidate.p) &&
        !gets_clearance(candidate.a))
      least = std::min(least, distance_of(mesh, candidate, x));
  return least;
}

/// As far in as asked, or less if the shape is too thin for that.
Shape inset_shape(const Shape& shape, double distance) {
  Shape smaller = shape;
  for (int halving = 0; halving < 30; ++halving, distance /= 2) {
    smaller.outline = inset(shape.outline, distance);
    bool same_way = true;
    for (int i = 0, n = count(shape.outline); i < n; ++i) {
      const Vec2 edge = shape.outline[next_around(i, n)] - shape.outline[i];
      same_way = same_way && dot(smaller.outline[next_around(i, n)] - smaller.outline[i], edge) >
                                 0.5 * dot(edge, edge);
    }
    if (same_way && !self_crossing(smaller.outline)) return smaller;
  }
  return shape;
}

std::span<BodyState> nodes_of(State& state, int first) {
  int end = first;
  while (end < count(state.bodies) &&
         state.world->bodies[end].object == state.world->bodies[first].object)
    ++end;
  return std::span(state.bodies).subspan(first, end - first);
}

/// Shrinks a lattice along its own two axes.
void inset_lattice(std::span<BodyState> nodes, double distance) {
  const Vec2 centre = (nodes.front().position + nodes.back().position) / 2;
  const Vec2 half_diagonal = nodes.back().position - centre;
  const Vec2 along = unit(nodes[1].position - nodes[0].position);
  for (const Vec2 axis : {along, perp(along)}) {
    const double shrink = std::min(distance / dot(half_diagonal, axis), 0.25);
    for (BodyState& node : nodes)
      node.position -= shrink * dot(node.position - centre, axis) * axis;
  }
}

/// Shifts a web of springs, which has no inside, whichever way leaves the fewest things near.
void part_springs(State& state, int first, double distance) {
  const std::span<BodyState> nodes = nodes_of(state, first);
  const std::vector<BodyState> before(nodes.begin(), nodes.end());
  const auto shift = [&](Vec2 way) {
    for (int i = 0; i < count(nodes); ++i) nodes[i].position = before[i].position + distance * way;
  };
  // Straight away from a ground comes first, so that nothing moves sideways without need.
  std::vector<Vec2> ways;
  for (int i = 0; i < count(state.bodies); ++i)
    if (state.world->bodies[i].form == Form::ground && ways.size() < 8)
      ways.push_back(state.half_plane_of(i).normal);
  for (const int eighths : {2, 0, 4, 6, 1, 3, 5, 7}) ways.push_back(direction(eighths * pi / 4));
  ways.emplace_back();
  Vec2 best;
  int fewest = std::numeric_limits<int>::max();
  for (const Vec2 way : ways) {
    shift(way);
    const int near = count(find_intersections(state, distance / 4));
    if (near < fewest) std::tie(fewest, best) = std::pair(near, way);
    if (near == 0) break;
  }
  shift(best);
}

/// Springs and triangles keep the strain that they had before their nodes were moved.
void keep_strains(const State& before, const State& after, World& world) {
  const auto length_in = [](const State& state, const Spring& spring) {
    return length(state.bodies[spring.a].position - state.bodies[spring.b].position);
  };
  for (Spring& spring : world.springs)
    if (length_in(before, spring) > 0)
      spring.length = length_in(after, spring) * (spring.length / length_in(before, spring));
  for (Triangle& triangle : world.triangles)
    triangle.rest =
        triangle.rest * inverse_of(before.edges_of(triangle)) * after.edges_of(triangle);
}

void make_clearance(State& state, const std::set<int>& groups, double distance) {
  const State before = state;
  auto world = std::make_shared<World>(*state.world);
  state.world = world;
  std::map<std::shared_ptr<const Shape>, std::shared_ptr<const Shape>> insets;
  std::vector<int> webs;
  for (const int group : groups) {
    Body& body = world->bodies[group];
    if (body.shape && !body.fixed()) {
      auto& smaller = insets[body.shape];
      if (!smaller) smaller = std::make_shared<const Shape>(inset_shape(*body.shape, distance));
      body.shape = smaller;
    }
    if (world->objects[body.object].weave == Weave::grid)
      inset_lattice(nodes_of(state, group), distance);
    if (world->objects[body.object].weave == Weave::web) webs.push_back(group);
  }
  // From the top down, and each a little less far, so that a heap of them can all rise.
  std::ranges::stable_sort(webs, std::greater{},
                           [&](int group) { return state.bodies[group].position.y; });
  for (int i = 0; i < std::min(count(webs), 50); ++i)
    part_springs(state, webs[i], distance * (std::min(count(webs), 50) - i));
  keep_strains(before, state, *world);
}

/// Insets the shapes that are a little way into something. Returns the deepest overlap.
double clear_overlaps(State& state, double allowed, double clearance) {
  std::set<int> shapes;
  double deepest = 0;
  for (const Intersection& found : find_intersections(state, 0)) {
    deepest = std::max(deepest, found.depth);
    for (const int body : {found.a, found.b})
      if (state.world->bodies[body].shape) shapes.insert(body);
  }
  if (deepest == 0 || deepest > allowed) return 0;
  make_clearance(state, shapes, deepest + clearance);
  return deepest;
}

}  // namespace

std::string prepare_start(State& state, const Parameters& parameters,
                          const StepSettings& settings) {
  const double h = settings.h;
  for (int i = 0; i < count(state.bodies); ++i) {
    const BodyState& body = state.bodies[i];
    if (state.world->bodies[i].form == Form::disc) {
      state.deformations.emplace_back();  // Its outline does not turn.
      continue;
    }
    // Implicit Euler's velocity is the last step's move over h. A spin too fast for a step to
    // resolve gets the tangent instead.
    const Mat2 a = rotation(body.angle);
    const double turn = body.velocity.angular * h;
    const Mat2 move =
        std::abs(turn) < pi / 2 ? identity - rotation(-turn) : turn * rotation(pi / 2);
    state.deformations.push_back({a, (1 / h) * (move * a)});
  }
  const double touching = 1e-6 * parameters.size;
  const double clearance = std::max(parameters.d_hat / 2, 2 * touching);
  const double allowed = settings.solver[setting::start_overlap];
  const double overlap = allowed > 0 ? clear_overlaps(state, allowed, clearance) : 0;
  const std::set<int> groups = touching_groups(state, touching);
  const double narrowest = narrowest_gap(state, groups, parameters.d_hat);
  if (!groups.empty()) make_clearance(state, groups, clearance);

  const World& world = *state.world;
  for (const Intersection& found : find_intersections(state, 1e-3 * touching)) {
    const auto [first, second] =
        std::minmax(world.bodies[found.a].object, world.bodies[found.b].object);
    throw ObjectError(
        second,
        first == second
            ? world.describe(first) +
                  " touches or overlaps itself at the start, which ipc cannot undo; move its parts "
                  "apart"
            : fmt::format("{} and {} overlap at the start, which ipc cannot undo; move them apart",
                          world.describe(first), world.describe(second)));
  }
  std::vector<std::string> notices;
  notices.reserve(3);
  if (overlap > 0)
    notices.push_back(fmt::format("Shapes that overlapped at the start were inset by about {}.",
                                  with_unit(overlap + clearance, "m", 2)));
  if (!groups.empty())
    notices.push_back(fmt::format(
        "Bodies that touched at the start were inset or parted by about {}, the clearance that the "
        "barrier needs.",
        with_unit(clearance, "m", 2)));
  if (narrowest < parameters.d_hat && allowed == 0)
    notices.push_back(fmt::format(
        "Bodies start {} apart, within the barrier's reach d̂ = {}, so it already pushes and rubs "
        "there; lower solver.d_hat if they should pass freely.",
        with_unit(narrowest, "m", 2), with_unit(parameters.d_hat, "m", 2)));
  return joined(notices, " ");
}

}  // namespace sweeplab::ipc
