#include "physics/methods/ipc/parameters.hpp"

#include "physics/methods/ipc/energies/barrier.hpp"
#include "physics/methods/ipc/pairs.hpp"

namespace sweeplab::ipc {

namespace {

/// Neither the scenery nor the distances between objects play any part.
std::optional<double> size_of_largest_mover(const State& state) {
  const World& world = *state.world;
  std::vector<Bounds> bounds(world.objects.size());
  for (int i = 0; i < count(world.bodies); ++i) {
    const Body& body = world.bodies[i];
    if (body.form == Form::node) bounds[body.object].include(state.bodies[i].position);
    if (body.shape && !body.fixed()) bounds[body.object].include(bounds_of(state.outline_of(i)));
  }
  double size = 0;
  for (const Bounds& box : bounds)
    if (!box.empty()) size = std::max(size, length(box.size()));
  return size > 0 ? std::optional(size) : std::nullopt;
}

}  // namespace

Parameters choose_parameters(const State& start, const StepSettings& settings) {
  const World& world = *start.world;
  Parameters p;
  p.size = size_of_largest_mover(start).value_or(p.size);

  // The load F is the weight of all that moves, or a share of what would stop it in one step.
  double driven = 0;  // Any body may be struck at this speed.
  for (const Body& body : world.bodies)
    driven = std::max(driven, fastest_point(body.drive, body.radius()));
  constexpr double fall_time = 1;
  double load = 0;
  double blow = 0;  // What would stop any one body in a step, after it has fallen for a second.
  double smallest_shape = infinity;
  bool friction = false;
  for (int i = 0; i < count(world.bodies); ++i) {
    const Body& body = world.bodies[i];
    load += body.mass *
            std::max({length(settings.gravity), 1.0,
                      0.01 * (length(start.bodies[i].velocity.linear) + 2 * driven) / settings.h});
    load += length(body.load.linear);
    const double gained = length(body.free_acceleration(settings.gravity).linear) * fall_time;
    blow =
        std::max(blow, body.mass * (length(start.bodies[i].velocity.linear) + 2 * driven + gained) /
                           settings.h);
    if (body.shape && !body.fixed())
      smallest_shape = std::min(smallest_shape, std::sqrt(body.shape->area));
    friction = friction || body.friction > 0;
  }
  if (load == 0) load = 1;
  double shortest_spring = infinity;
  for (const Spring& spring : world.springs)
    shortest_spring = std::min(shortest_spring, spring.length);
  for (const Triangle& triangle : world.triangles)
    shortest_spring = std::min({shortest_spring, length(triangle.rest.x), length(triangle.rest.y)});

  const Settings& given = settings.solver;
  p.d_hat = given[setting::d_hat].value_or(
      std::min({1e-3 * p.size, 0.4 * shortest_spring, 0.05 * smallest_shape}));
  p.kappa = given[setting::kappa].value_or(
      load / -barrier(p.d_hat / 2, p.d_hat).slope);  // Holds F at half the reach.
  // Speeds follow what moves, and not a long floor that it happens to stand on.
  const double speed = 1e-3 * std::min(p.size, 20 * smallest_shape);
  p.tolerance_was_given = given[setting::tolerance].has_value();
  p.eps_v = given[setting::eps_v].value_or(speed);
  p.tolerance =
      given[setting::tolerance].value_or(friction ? std::min(speed, p.eps_v) / 10 : speed);
  // A load F strains a body of width L by F / (8 κ_A L). This holds that to about 0.1% at rest, and
  // to about 0.5% in a blow.
  p.affine_stiffness = given[setting::affine_stiffness].value_or(std::max(125 * load, 25 * blow) /
                                                                 std::min(smallest_shape, p.size));
  return p;
}

std::vector<double> choose_self_reach(const State& start, double d_hat) {
  const Mesh mesh(start);
  const std::vector<Vec2> x = mesh.vertices_in(start);
  std::vector<double> reach(start.world->objects.size(), d_hat);
  PairFinder finder;
  for (const Candidate& candidate : finder.find_candidates(mesh, x, {}, 2 * d_hat)) {
    const Vertex& point = mesh.vertices[candidate.p];
    if (candidate.floor >= 0 || point.group != mesh.vertices[candidate.a].group) continue;
    double& own = reach[start.world->bodies[point.body].object];
    own = std::min(own, distance_of(mesh, candidate, x) / 2);
  }
  return reach;
}

}  // namespace sweeplab::ipc
