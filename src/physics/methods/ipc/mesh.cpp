#include "physics/methods/ipc/mesh.hpp"

namespace sweeplab::ipc {
namespace {

void add_shape(Mesh& mesh, const State& state, int index) {
  const Body& body = state.world->bodies[index];
  const Polygon outline = body.fixed() ? state.outline_of(index) : body.shape->outline;
  const int first = count(mesh.vertices);
  for (int k = 0; k < count(outline); ++k) {
    mesh.vertices.push_back({mesh.blocks, body.fixed() ? 0 : 3, outline[k], index, index});
    mesh.edges.push_back({first + k, first + next_around(k, count(outline))});
  }
  if (body.fixed()) return;
  const Moments moments = moments_of(outline);
  mesh.movers.push_back(
      {index, mesh.blocks, body.mass, true, (body.mass / moments.area) * moments.second});
  mesh.blocks += 3;
}

void add_spring_edges(Mesh& mesh) {
  std::vector<bool> has_spring(mesh.vertices.size());
  for (const Spring& spring : mesh.world->springs) {
    const Edge edge{mesh.first_vertex[spring.a], mesh.first_vertex[spring.b], spring.bracing};
    has_spring[edge.a] = has_spring[edge.c] = true;
    if (!spring.solid) continue;
    mesh.edges.push_back(edge);
    mesh.vertices[edge.a].on_surface = mesh.vertices[edge.c].on_surface = true;
  }
  for (int v = 0; v < count(mesh.vertices); ++v)
    if (!has_spring[v] && !mesh.vertices[v].on_surface) {
      mesh.vertices[v].on_surface = true;
      mesh.edges.push_back({v, v});
    }
}

}  // namespace

Mesh::Mesh(const State& state) : world(state.world) {
  int group = 0;
  for (int i = 0; i < count(world->bodies); ++i) {
    const Body& body = world->bodies[i];
    if (body.object != world->bodies[group].object) group = i;
    first_vertex.push_back(count(vertices));
    if (body.shape) add_shape(*this, state, i);
    if (body.form == Form::ground) floors.push_back({state.half_plane_of(i), i});
    if (body.form != Form::node) continue;
    vertices.push_back({blocks, body.fixed() ? 0 : 1, state.bodies[i].position, i, group, false});
    if (!body.fixed()) movers.push_back({i, blocks++, body.mass, false, {}});
  }
  add_spring_edges(*this);
}

Unknowns Mesh::positions(const State& state) const {
  Unknowns q;
  for (const Mover& mover : movers) {
    q.push_back(state.bodies[mover.body].position);
    if (mover.affine)
      q.insert(q.end(), {state.frame_of(mover.body).x, state.frame_of(mover.body).y});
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
    // The angle of the rotation nearest to A, counted on from the old one so that it never jumps.
    BodyState& body = state.bodies[mover.body];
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

void Mesh::displace(const Unknowns& change, std::vector<Vec2>& moves) const {
  moves.resize(vertices.size());
  for (int v = 0; v < count(vertices); ++v) moves[v] = vertices[v].moved_by(change);
}

}  // namespace sweeplab::ipc
