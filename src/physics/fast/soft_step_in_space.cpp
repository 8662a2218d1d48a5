#include "physics/fast/soft_step_in_space.hpp"

#include "base/cancel.hpp"
#include "physics/constraints/contact.hpp"
#include "physics/fast/soft_step.hpp"
#include "physics/world/gyroscopic.hpp"

namespace sweeplab {
namespace {

void put(ConeBundle::Vector& field, int lane, const Vec3& v) {
  field[0][lane] = v.x;
  field[1][lane] = v.y;
  field[2][lane] = v.z;
}

Vec3 vector_in(const ConeBundle::Vector& field, int lane) {
  return {field[0][lane], field[1][lane], field[2][lane]};
}

void put(std::span<double> numbers, std::initializer_list<Vec3> vectors) {
  for (auto next = numbers.begin(); const Vec3& v : vectors)
    for (int axis = 0; axis < 3; ++axis) *next++ = v[axis];
}

Twist3 velocity_after(const ConeBody& body, double tau) {
  return tau * (twist3_at(body.v_star_over_tau, 0) + twist3_at(body.acceleration, 0));
}

/// With the zeros that make these points do nothing.
void leave_empty(ConeBundle& bundle, int lane, int first_point) {
  for (ConeBundle::Point& point : std::span(bundle.points).subspan(first_point)) {
    for (ConeBundle::Vector& arm : point.arm) put(arm, lane, {});
    for (ConeBundle::Row& row : point.rows) row.c[lane] = 0;
    point.start_gap[lane] = point.inverse_rigid[lane] = 0;
  }
}

}  // namespace

bool SoftStepTwinInSpace::suits(const State& state, const Settings& settings) {
  const World& world = *state.world;
  return suits_a_soft_twin(world, settings) && !world.has_ties() && world.springs.empty() &&
         settings[setting::friction_cone] == ConeShape::exact;
}

void SoftStepTwinInSpace::fill_bundles(const Step& step, const SoftStepPlan& plan) {
  table_.follow(step.start.world);
  Recollection last_step(step.state.memory.read<LastForces>().rows);
  const std::array springs{plan.contact_spring(false, plan.tau),
                           plan.contact_spring(true, plan.tau)};
  const auto fill = [&](std::span<const Contact> face, std::span<const Slot> slots) {
    const int lane = slots[0].lane();
    if (slots[0].bundle() == count(bundles_)) bundles_.emplace_back();
    ConeBundle& bundle = bundles_[slots[0].bundle()];
    bundle.point_count = std::max(lane == 0 ? 0 : bundle.point_count, count(face));
    const std::array sides{face[0].a, face[0].b};
    const std::array<Vec3, 2> tangents = tangents_of(face[0].normal);
    put(bundle.axes[0], lane, face[0].normal);
    for (int side = 0; side < 2; ++side) {
      bundle.bodies[side][lane] = sides[side];
      bundle.inverse_mass[side][lane] = table_[sides[side]].inverse_mass.linear;
      put(bundle.axes[1 + side], lane, tangents[side]);
    }
    const Softness& spring = springs[int{table_[sides[0]].is_static || table_[sides[1]].is_static}];
    bundle.beta[lane] = spring.beta;
    bundle.soft_share[lane] = spring.compliance;
    bundle.mu[lane] = pair_friction(table_[sides[0]], table_[sides[1]]);

    for (int p = 0; p < count(face); ++p) {
      ConeBundle::Point& point = bundle.points[p];
      for (int side = 0; side < 2; ++side)
        put(point.arm[side], lane,
            table_[sides[side]].has_arms
                ? face[p].point_on(sides[side]) - step.start.position_of(sides[side])
                : Vec3());
      point.start_gap[lane] = face[p].gap;
      point.inverse_rigid[lane] = 1;
      const std::uint64_t key = slots[p].key;
      point.rows[0].c[lane] = last_step.of(key);
      const Vec3 friction = bundle.mu[lane] > 0 ? Vec3{last_step.of(key + 1), last_step.of(key + 2),
                                                       last_step.of(key + 3)}
                                                : Vec3();
      for (int t = 0; t < 2; ++t) point.rows[1 + t].c[lane] = dot(tangents[t], friction);
    }
    leave_empty(bundle, lane, count(face));
  };
  slots_.deal(table_, step.contacts, plan.order, BodyColours(table_.size()), fill,
              [&](const Slot& slot) {
                ConeBundle& bundle = bundles_[slot.bundle()];
                const int lane = slot.lane();
                for (int side = 0; side < 2; ++side) {
                  bundle.bodies[side][lane] = table_.size();
                  bundle.inverse_mass[side][lane] = 0;
                }
                for (ConeBundle::Vector& axis : bundle.axes) put(axis, lane, {});
                bundle.mu[lane] = bundle.beta[lane] = bundle.soft_share[lane] = 0;
                leave_empty(bundle, lane, 0);
              });
}

void SoftStepTwinInSpace::move_bodies(Step& step, const SoftStepPlan& plan) {
  State& state = step.state;
  for (int i = 0; i < count(state.bodies); ++i) {
    ConeBody& body = bodies_[i];
    const Twist3 velocity = velocity_after(body, plan.tau);
    state.set_velocity(i, velocity);
    state.shift(i, plan.tau * velocity);
    const Motion::Move move = Motion::of_body(step.start, state, i);
    put(body.move, {move.shift, move.turn.x, move.turn.y, move.turn.z});
    if (!plan.relaxes) continue;
    const Body& own = state.world->bodies[i];
    set_twist3(body.v_star_over_tau, 0,
               (1 / plan.tau) * (own.fixed() ? own.drive : velocity) + Twist3() -
                   twist3_at(body.acceleration, 0));
  }
}

Outcome SoftStepTwinInSpace::take(Step& step) {
  State& state = step.state;
  const SoftStepPlan plan(step.settings, step.h);
  const int bodies = count(state.bodies);
  bodies_.assign(bodies + 1, {});
  for (int i = 0; i < bodies; ++i) {
    const Mat3 angular = state.inverse_mass_of(i).angular;
    put(bodies_[i].inverse_inertia, {angular.x, angular.y, angular.z});
  }
  fill_bundles(step, plan);
  start_cones(bundles_, slots_.bundles().items, bodies_);

  const double tau = plan.tau;
  const Gyroscopic rule = step.settings[setting::gyroscopic];
  const auto sweep = [&](bool soft, bool bodies_moved) {
    throw_if_cancelled(1 + count(step.contacts));
    sweep_cones(bundles_, slots_.bundles().items, bodies_,
                {tau, plan.push_speed, soft, bodies_moved});
  };
  for (int k = 0; k < plan.substeps; ++k) {
    for (int i = 0; i < bodies; ++i)
      set_twist3(bodies_[i].v_star_over_tau, 0,
                 (1 / tau) * free_velocity(state, i, step.gravity, tau, rule));
    sweep(true, k > 0 && !plan.relaxes);
    move_bodies(step, plan);
    if (plan.relaxes) {
      sweep(false, true);
      for (int i = 0; i < bodies; ++i) state.set_velocity(i, velocity_after(bodies_[i], tau));
    }
    if (!step.needs_impulses) continue;
    step.last_substep = tau;
    const std::vector<double> c = forces();
    step.impulses.resize(c.size());
    for (int i = 0; i < count(c); ++i) step.impulses[i] += tau * c[i];
  }
  remember_forces(step.carried.edit<LastForces>().rows);
  return {plan.substeps};
}

std::vector<double> SoftStepTwinInSpace::forces() const {
  std::vector<double> c;
  for (const Slot& slot : slots_.all()) {
    const ConeBundle& bundle = bundles_[slot.bundle()];
    for (int d = 0; d < (bundle.mu[slot.lane()] > 0 ? 3 : 1); ++d)
      c.push_back(bundle.points[slot.point].rows[d].c[slot.lane()]);
  }
  return c;
}

void SoftStepTwinInSpace::remember_forces(std::vector<RowMemory>& memories) const {
  memories.clear();
  memories.reserve(4 * slots_.all().size());
  for (const Slot& slot : slots_.all()) {
    const ConeBundle& bundle = bundles_[slot.bundle()];
    const int lane = slot.lane();
    const auto& rows = bundle.points[slot.point].rows;
    const auto keep = [&](int which, double value) {
      if (value != 0) memories.push_back({slot.key + which, value});
    };
    keep(0, rows[0].c[lane]);
    const Vec3 friction = rows[1].c[lane] * vector_in(bundle.axes[1], lane) +
                          rows[2].c[lane] * vector_in(bundle.axes[2], lane);
    for (int axis = 0; axis < 3; ++axis) keep(1 + axis, friction[axis]);
  }
}

void SoftStepTwinInSpace::build(const State& start, std::span<const Contact> contacts,
                                Problem& problem) {
  std::vector<double> v_star_over_h;
  for (int i = 0; i < count(start.bodies); ++i)
    std::ranges::copy(bodies_[i].v_star_over_tau, std::back_inserter(v_star_over_h));
  build_rows(start, contacts, v_star_over_h, Baumgarte(0, 0, 1), problem, {ConeShape::exact});
  problem.c = forces();
}

}  // namespace sweeplab
