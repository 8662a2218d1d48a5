#include "physics/fast/soft_step.hpp"

#include "base/cancel.hpp"
#include "physics/fast/twins.hpp"

namespace sweeplab {
namespace {

Twist v_star_of(const BodyPairs& body) {
  return {{body.v_star_over_tau[0], body.v_star_over_tau[1]}, body.spins[1]};
}

Twist acceleration_of(const BodyPairs& body) {
  return {{body.acceleration[0], body.acceleration[1]}, body.spins[0]};
}

void set_v_star(BodyPairs& body, const Twist& v_star_over_tau) {
  body.v_star_over_tau = {v_star_over_tau.linear.x, v_star_over_tau.linear.y};
  body.spins[1] = v_star_over_tau.angular;
}

/// With the zeros that make it do nothing.
void leave_empty(FaceBundle::Point& point, int lane) {
  for (int side = 0; side < 2; ++side) point.arm_x[side][lane] = point.arm_y[side][lane] = 0;
  point.start_gap[lane] = point.c_normal[lane] = point.c_friction[lane] = point.mu[lane] =
      point.inverse_rigid[lane] = 0;
}

void leave_empty(FaceBundle& bundle, int lane, int spare_body) {
  for (int side = 0; side < 2; ++side) {
    bundle.bodies[side][lane] = spare_body;
    bundle.sides[side].inverse_mass[lane] = bundle.sides[side].inverse_inertia[lane] = 0;
    leave_empty(bundle.points[side], lane);
  }
  bundle.normal_x[lane] = bundle.normal_y[lane] = bundle.beta[lane] = bundle.soft_share[lane] = 0;
}

}  // namespace

bool SoftStepTwin::suits(const World& world, const Settings& settings) {
  const Order order = settings[setting::order];
  return twins_are_on && (order == Order::forward || order == Order::colored) &&
         world.content == Content::objects && !world.has_ties() && world.springs.empty() &&
         !world.has_restitution() &&
         (!world.is_in_space() || settings[setting::friction_cone] == ConeShape::exact);
}

void SoftStepTwin::read_bodies(const State& state, Vec2 gravity) {
  const int bodies = count(state.bodies);
  movers_.resize(bodies);
  inverse_masses_.resize(bodies);
  pairs_.assign(bodies + 1, {});
  for (int i = 0; i < bodies; ++i) {
    const Body& body = state.world->bodies[i];
    inverse_masses_[i] = body.inverse_mass();
    movers_[i] = {body.free_acceleration(gravity), body.fixed(), body.is_static(), body.turns(),
                  body.form == Form::polygon};
  }
}

void SoftStepTwin::fill_bundles(const State& start, std::span<const Contact> contacts,
                                std::span<const RowMemory> memories, const SoftStepPlan& plan) {
  const World& world = *start.world;
  bundles_.resize(slots_.find(world, contacts, plan.order));
  slots_.for_each_empty_face(
      [&](const Slot& slot) { leave_empty(bundles_[slot.bundle()], slot.lane(), count(movers_)); });

  Recollection last_step(memories);
  const Softness of_contacts = plan.contact_spring(false, plan.tau);
  const Softness against_static = plan.contact_spring(true, plan.tau);
  double mu = 0;
  for (int k = 0; k < count(contacts); ++k) {
    const Contact& contact = contacts[k];
    const Slot& slot = slots_.all()[k];
    FaceBundle& bundle = bundles_[slot.bundle()];
    const int lane = slot.lane();
    const Mover& a = movers_[contact.a];
    const Mover& b = movers_[contact.b];
    if (slot.point == 0) {
      for (int side = 0; side < 2; ++side) {
        const int body = bundle.bodies[side][lane] = side == 0 ? contact.a : contact.b;
        bundle.sides[side].inverse_mass[lane] = inverse_masses_[body].linear;
        bundle.sides[side].inverse_inertia[lane] = inverse_masses_[body].angular;
      }
      bundle.normal_x[lane] = contact.normal.x;
      bundle.normal_y[lane] = contact.normal.y;
      const Softness& soft = a.is_static || b.is_static ? against_static : of_contacts;
      bundle.beta[lane] = soft.beta;
      bundle.soft_share[lane] = soft.compliance;
      mu = pair_friction(world.bodies[contact.a], world.bodies[contact.b]);
      if (slots_.ends_face(k)) leave_empty(bundle.points[1], lane);
    }
    FaceBundle::Point& point = bundle.points[slot.point];
    const std::array arms{
        a.has_arms ? contact.point - start.bodies[contact.a].position : Vec2{},
        b.has_arms ? contact.point_on(contact.b) - start.bodies[contact.b].position : Vec2{}};
    for (int side = 0; side < 2; ++side) {
      point.arm_x[side][lane] = arms[side].x;
      point.arm_y[side][lane] = arms[side].y;
    }
    point.start_gap[lane] = contact.gap;
    point.c_normal[lane] = last_step.of(slot.key);
    point.c_friction[lane] = mu > 0 ? last_step.of(slot.key + 1) : 0;
    point.mu[lane] = mu;
    point.inverse_rigid[lane] = 1;
  }
}

Outcome SoftStepTwin::take(Step& step) {
  State& state = step.state;
  const State& start = step.start;
  const std::span<const Contact> contacts = step.contacts;
  const SoftStepPlan plan(step.settings, step.h);
  read_bodies(state, in_plane(step.gravity));
  fill_bundles(start, contacts, state.memory.read<LastForces>().rows, plan);
  start_faces(bundles_, pairs_);

  const double tau = plan.tau;
  const auto v_over_tau = [&, inverse = 1 / tau](int i) {
    return inverse *
           (movers_[i].fixed ? in_plane(state.world->bodies[i].drive) : state.bodies[i].velocity);
  };
  const auto set_velocity = [&](int i) {
    state.bodies[i].velocity = tau * (v_star_of(pairs_[i]) + acceleration_of(pairs_[i]));
  };
  const auto sweep = [&](bool soft, bool bodies_moved) {
    throw_if_cancelled(1 + count(contacts));
    sweep_faces(bundles_, pairs_, {tau, plan.push_speed, soft, bodies_moved});
  };
  for (int k = 0; k < plan.substeps; ++k) {
    for (int i = 0; i < count(movers_); ++i) {
      if (k > 0 && plan.relaxes) set_velocity(i);
      set_v_star(pairs_[i], v_over_tau(i) + movers_[i].free_acceleration);
    }
    sweep(true, k > 0 && !plan.relaxes);

    for (int i = 0; i < count(movers_); ++i) {
      BodyState& body = state.bodies[i];
      set_velocity(i);
      shift(body, tau * body.velocity);
      const Twist moved = move_between(start.bodies[i], body);
      const Vec2 turn = movers_[i].has_corners ? direction(moved.angular) - Vec2{1, 0} : Vec2{};
      pairs_[i].shift = {moved.linear.x, moved.linear.y};
      pairs_[i].turn = {turn.x, turn.y};
      if (plan.relaxes) set_v_star(pairs_[i], v_over_tau(i) + Twist{} - acceleration_of(pairs_[i]));
    }
    if (plan.relaxes) sweep(false, true);
    if (step.needs_impulses) add_impulses(tau, step.impulses);
  }
  for (int i = 0; i < count(movers_); ++i) set_velocity(i);
  remember_forces(step.carried.edit<LastForces>().rows);
  return {plan.substeps};
}

void SoftStepTwin::add_impulses(double tau, std::vector<double>& impulses) const {
  int row = 0;
  const auto add = [&](double force) {
    if (row == count(impulses)) impulses.push_back(0);
    impulses[row++] += tau * force;
  };
  for (const Slot& slot : slots_.all()) {
    const FaceBundle::Point& point = bundles_[slot.bundle()].points[slot.point];
    const int lane = slot.lane();
    add(point.c_normal[lane]);
    if (point.mu[lane] > 0) add(point.c_friction[lane]);
  }
}

void SoftStepTwin::remember_forces(std::vector<RowMemory>& memories) const {
  memories.clear();
  memories.reserve(2 * slots_.all().size());
  for (const Slot& slot : slots_.all()) {
    const FaceBundle::Point& point = bundles_[slot.bundle()].points[slot.point];
    const int lane = slot.lane();
    if (point.c_normal[lane] != 0) memories.push_back({slot.key, point.c_normal[lane]});
    if (point.c_friction[lane] != 0) memories.push_back({slot.key + 1, point.c_friction[lane]});
  }
}

const Problem& SoftStepTwin::rows_of(const State& start, std::span<const Contact> contacts) {
  std::vector<double> v_star_over_h(3 * movers_.size());
  for (int i = 0; i < count(movers_); ++i) set_twist(v_star_over_h, i, v_star_of(pairs_[i]));
  build_rows(start, contacts, v_star_over_h, Baumgarte(0, 0, 1), problem_);
  std::vector<RowMemory> forces;
  remember_forces(forces);
  problem_.c = recall(problem_, forces);
  return problem_;
}

}  // namespace sweeplab
