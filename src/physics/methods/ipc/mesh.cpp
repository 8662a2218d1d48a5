#include "physics/methods/ipc/mesh.hpp"

#include "physics/methods/ipc/static_surface.hpp"

namespace sweeplab::ipc {
namespace {

// A kinematic body is an affine one, so heavy that nothing can delay it. Its motion is then part of
// each Newton step, where CCD sees it.
double mass_of_kinematic_bodies(const World& world) {
  double total = 0;
  for (const Body& body : world.bodies) total += body.mass;
  return 1e8 * (total > 0 ? total : 1);
}

void add_shape(Mesh& mesh, const State& state, int index, double mass) {
  const Body& body = state.world->bodies[index];
  const Polygon outline = body.is_static() ? state.outline_of(index) : body.shape->outline;
  const int first = count(mesh.vertices);
  for (int k = 0; k < count(outline); ++k) {
    mesh.vertices.push_back({mesh.blocks, body.is_static() ? 0 : 3, outline[k], index, index});
    mesh.vertices.back().kinematic = body.is_kinematic();
    mesh.edges.push_back({first + k, first + next_around(k, count(outline))});
  }
  if (body.is_static()) return;
  const Moments moments = moments_of(outline);
  mesh.movers.push_back({index, mesh.blocks, mass, true, (mass / moments.area) * moments.second,
                         body.form == Form::disc});
  if (body.form == Form::disc) mesh.spin_blocks[index] = mesh.movers.back().spin_block();
  mesh.blocks += body.form == Form::disc ? 4 : 3;
}

void add_static_surface(Mesh& mesh, const State& state) {
  const std::vector<Stretch> surface = static_surface(state);
  const int first = count(mesh.vertices);
  for (const Stretch& stretch : surface)
    mesh.vertices.push_back({0, 0, stretch.from, stretch.body, stretch.body});
  for (int i = 0; i < count(surface); ++i) {
    const auto& [from, to, body, next] = surface[i];
    mesh.edges.push_back({first + i, next >= 0 ? first + next : count(mesh.vertices)});
    if (next < 0)
      mesh.vertices.push_back({0, 0, to, body, body});
    else
      mesh.vertices[first + next].can_touch_first =
          cross(unit(to - from), unit(surface[next].to - to)) > 1e-10;
  }
}

void add_soft_edges(Mesh& mesh) {
  std::vector<bool> is_joined(mesh.vertices.size());
  const auto join = [&](int a, int b, bool on_surface, bool bracing) {
    const Edge edge{mesh.first_vertex[a], mesh.first_vertex[b], bracing};
    is_joined[edge.a] = is_joined[edge.c] = true;
    if (!on_surface) return;
    mesh.edges.push_back(edge);
    mesh.vertices[edge.a].on_surface = mesh.vertices[edge.c].on_surface = true;
  };
  for (const Spring& spring : mesh.world->springs)
    join(spring.a, spring.b, spring.solid, spring.bracing);
  for (const Triangle& triangle : mesh.world->triangles)
    for (int k = 0; k < 3; ++k)
      join(triangle.nodes[k], triangle.nodes[next_around(k, 3)], triangle.on_outline[k], false);
  for (int v = 0; v < count(mesh.vertices); ++v)
    if (!is_joined[v] && !mesh.vertices[v].on_surface) {
      mesh.vertices[v].on_surface = true;
      mesh.edges.push_back({v, v});
    }
}

}  // namespace

Mesh::Mesh(const State& state, Statics statics)
    : world(state.world), spin_blocks(state.bodies.size(), -1) {
  const double vast_mass = mass_of_kinematic_bodies(*world);
  int group = 0;
  for (int i = 0; i < count(world->bodies); ++i) {
    const Body& body = world->bodies[i];
    if (body.object != world->bodies[group].object) group = i;
    first_vertex.push_back(count(vertices));
    if (body.shape && (!body.is_static() || statics == Statics::as_given))
      add_shape(*this, state, i, body.is_kinematic() ? vast_mass : body.mass);
    if (body.form == Form::ground) floors.push_back({state.half_plane_of(i), i});
    if (body.form != Form::node) continue;
    vertices.push_back({blocks, body.fixed() ? 0 : 1, state.bodies[i].position, i, group, false});
    if (!body.fixed()) movers.push_back({i, blocks++, body.mass, false, {}});
  }
  add_soft_edges(*this);
  if (statics == Statics::merged) add_static_surface(*this, state);
}

void Mesh::put_on_course(const Mover& mover, const State& state, double time, Unknowns& q) const {
  BodyState later = state.bodies[mover.body];
  shift(later, time * in_plane(world->bodies[mover.body].drive));
  const Mat2 a = mover.spins ? identity : rotation(later.angle);
  std::ranges::copy(std::array{later.position, a.x, a.y}, q.begin() + mover.block);
  if (mover.spins) q[mover.spin_block()] = {later.angle, 0};
}

Unknowns Mesh::positions(const State& state) const {
  Unknowns q;
  for (const Mover& mover : movers) {
    q.push_back(state.bodies[mover.body].position);
    if (mover.affine)
      q.insert(q.end(),
               {state.outline_frame_of(mover.body).x, state.outline_frame_of(mover.body).y});
    if (mover.spins) q.push_back({state.bodies[mover.body].angle, 0});
  }
  return q;
}

Unknowns Mesh::velocities(const State& state) const {
  Unknowns v;
  for (const Mover& mover : movers) {
    v.push_back(state.bodies[mover.body].velocity.linear);
    if (mover.affine)
      v.insert(v.end(),
               {state.deformations[mover.body].rate.x, state.deformations[mover.body].rate.y});
    if (mover.spins) v.push_back({state.bodies[mover.body].velocity.angular, 0});
  }
  return v;
}

void Mesh::store(const Unknowns& q, const Unknowns& v, State& state, double h) const {
  for (const Mover& mover : movers) {
    state.bodies[mover.body].position = q[mover.block];
    state.bodies[mover.body].velocity.linear = v[mover.block];
    if (!mover.affine) continue;
    const Mat2 a{q[mover.block + 1], q[mover.block + 2]};
    state.deformations[mover.body] = {a, {v[mover.block + 1], v[mover.block + 2]}};
    BodyState& body = state.bodies[mover.body];
    if (mover.spins) {
      body.angle = q[mover.spin_block()].x;
      body.velocity.angular = v[mover.spin_block()].x;
      continue;
    }
    // The angle of the rotation nearest to A, counted on from the old one so that it never jumps.
    const double turn =
        std::remainder(elementary::atan2(a.x.y - a.y.x, a.x.x + a.y.y) - body.angle, 2 * pi);
    body.angle += turn;
    body.velocity.angular = turn / h;
  }
}

void Mesh::place(const Unknowns& q, std::vector<Vec2>& x) const {
  x.resize(vertices.size());
  for (int v = 0; v < count(vertices); ++v) x[v] = vertices[v].at(q);
}

std::vector<Vec2> Mesh::vertices_in(const State& state) const {
  std::vector<Vec2> x;
  place(positions(state), x);
  return x;
}

double Mesh::longest_spin(const Unknowns& change) const {
  double most = 0;
  for (const Mover& mover : movers)
    if (mover.spins)
      most =
          worst(most, std::abs(change[mover.spin_block()].x) * world->bodies[mover.body].radius());
  return most;
}

void Mesh::displace(const Unknowns& change, std::vector<Vec2>& moves) const {
  moves.resize(vertices.size());
  for (int v = 0; v < count(vertices); ++v) moves[v] = vertices[v].moved_by(change);
}

}  // namespace sweeplab::ipc
