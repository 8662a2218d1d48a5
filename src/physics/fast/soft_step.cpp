#include "physics/fast/soft_step.hpp"

#include "base/cancel.hpp"
#include "physics/constraints/joint.hpp"
#include "physics/constraints/travel.hpp"
#include "physics/fast/contact_rows.hpp"
#include "physics/fast/twins.hpp"

namespace sweeplab {
namespace {

/// With the zeros that make it do nothing.
void leave_empty(FaceBundle::Point& point, int lane) {
  for (int side = 0; side < 2; ++side) point.arm_x[side][lane] = point.arm_y[side][lane] = 0;
  point.start_gap[lane] = point.c_normal[lane] = point.c_friction[lane] =
      point.inverse_rigid[lane] = 0;
}

/// Whether the only rows that it solves together are those of a pin.
bool is_known_to_twin(const Joint& joint) {
  const JointConstraint* own = as_joint(joint);
  for (int which = 0; own != nullptr && which < own->row_count(); ++which)
    if (own->rows_together(which) > 1 &&
        (own->rows_together(which) > 2 || &own->measure_of(which) != &measure::pin_x ||
         &own->measure_of(which + 1) != &measure::pin_y))
      return false;
  return own != nullptr;
}

}  // namespace

bool suits_a_soft_twin(const World& world, const Settings& settings) {
  const Order order = settings[setting::order];
  return twins_are_on && (order == Order::forward || order == Order::colored) &&
         world.content == Content::objects &&
         (settings[setting::relax] || !world.has_restitution());
}

bool SoftStepTwin::suits(const State& state, const Settings& settings) {
  if (state.is_in_space() || !suits_a_soft_twin(*state.world, settings)) return false;
  if (bodies_.follow(state.world) || order_ != settings[setting::order]) {
    order_ = settings[setting::order];
    knows_ties_ = std::ranges::all_of(state.world->joints, is_known_to_twin);
    if (knows_ties_) ties_.lay_out(state, bodies_, order_);
    free_.clear();
    movers_.clear();
    cornered_.clear();
    for (int i = 0; i < bodies_.size(); ++i) {
      if (!bodies_[i].fixed) free_.push_back(i);
      if (!bodies_[i].is_static) movers_.push_back(i);
      if (!bodies_[i].is_static && bodies_[i].has_corners) cornered_.push_back(i);
    }
  }
  return knows_ties_;
}

void SoftStepTwin::read_bodies(const Step& step, double tau) {
  packed_.resize(bodies_.size() + 1);
  packed_.back() = {};
  free_accelerations_.resize(bodies_.size());
  for (int i = 0; i < bodies_.size(); ++i) {
    const Body& body = step.state.world->bodies[i];
    free_accelerations_[i] = body.free_acceleration(in_plane(step.gravity));
    packed_[i] = {
        .inverse_mass = {bodies_[i].inverse_mass.linear, bodies_[i].inverse_mass.angular}};
    if (body.fixed()) packed_[i].set_v_star((1 / tau) * in_plane(body.drive) + Twist{});
    // A static body is passed over from here on. All that a step would do to it is turn −0 into 0.
    if (bodies_[i].is_static) shift(step.state.bodies[i], step.state.bodies[i].velocity = {});
  }
}

void SoftStepTwin::fill_bundles(const Step& step, const SoftStepPlan& plan,
                                Recollection& last_step) {
  const std::array springs{plan.contact_spring(false, plan.tau),
                           plan.contact_spring(true, plan.tau)};
  const auto fill = [&](std::span<const Contact> face, std::span<const Slot> slots) {
    const int lane = slots[0].lane();
    if (slots[0].bundle() == count(bundles_)) bundles_.emplace_back();
    FaceBundle& bundle = bundles_[slots[0].bundle()];
    bundle.point_count = std::max(lane == 0 ? 0 : bundle.point_count, count(face));
    const BodyTable::Entry& a = bodies_[bundle.bodies[0][lane] = face[0].a];
    const BodyTable::Entry& b = bodies_[bundle.bodies[1][lane] = face[0].b];
    bundle.normal_x[lane] = face[0].normal.x;
    bundle.normal_y[lane] = face[0].normal.y;
    const Softness& spring = springs[int{a.is_static || b.is_static}];
    bundle.beta[lane] = spring.beta;
    bundle.soft_share[lane] = spring.compliance;
    const double mu = bundle.mu[lane] = pair_friction(a, b);

    for (int p = 0; p < count(face); ++p) {
      const Contact& contact = face[p];
      FaceBundle::Point& point = bundle.points[p];
      const Vec2 at = in_plane(contact.point);
      const std::array arms{
          a.has_arms ? at - step.start.bodies[contact.a].position : Vec2{},
          b.has_arms ? at + in_plane(contact.offset) - step.start.bodies[contact.b].position
                     : Vec2{}};
      for (int side = 0; side < 2; ++side) {
        point.arm_x[side][lane] = arms[side].x;
        point.arm_y[side][lane] = arms[side].y;
      }
      point.start_gap[lane] = contact.gap;
      point.c_normal[lane] = last_step.of(slots[p].key);
      point.c_friction[lane] = mu > 0 ? last_step.of(slots[p].key + 1) : 0;
      point.inverse_rigid[lane] = 1;
    }
    // In the coloured order, a bundle has no mixture of faces with one point and with two.
    if (count(face) == 1 && order_ != Order::colored) leave_empty(bundle.points[1], lane);
  };
  slots_.deal(bodies_, step.contacts, order_, ties_.colours(), fill, [&](const Slot& slot) {
    FaceBundle& bundle = bundles_[slot.bundle()];
    const int lane = slot.lane();
    bundle.bodies[0][lane] = bundle.bodies[1][lane] = bodies_.size();
    bundle.normal_x[lane] = bundle.normal_y[lane] = bundle.mu[lane] = bundle.beta[lane] =
        bundle.soft_share[lane] = 0;
    for (FaceBundle::Point& point : bundle.points) leave_empty(point, lane);
  });
}

void SoftStepTwin::for_each_group(const auto& of_ties, const auto& of_faces) {
  const std::span<const int> order = slots_.bundles().items;
  int done = 0;
  for (int group = 0; group < ties_.group_count(); ++group) {
    const int end = slots_.bundles().before(group);
    of_faces(FaceRun{bundles_, order.subspan(done, end - done), packed_});
    done = end;
    of_ties(group);
  }
  of_faces(FaceRun{bundles_, order.subspan(done), packed_});
}

void SoftStepTwin::apply_forces(const State& state, bool is_first) {
  if (!is_first && ties_.row_count() == 0) return;
  ties_.measure(state);
  for (int i = 0; i < bodies_.size() && !is_first; ++i) packed_[i].set_acceleration({});
  for_each_group([&](int group) { ties_.apply_forces(group, packed_); },
                 [&](const FaceRun& faces) { apply_faces(faces, is_first); });
}

void SoftStepTwin::sweep(const Step& step, const SoftStepPlan& plan, bool soft, bool bodies_moved) {
  throw_if_cancelled(1 + count(step.contacts) + ties_.row_count());
  const auto spring = soft ? std::optional(plan.tie_spring(plan.tau)) : std::nullopt;
  for_each_group([&](int group) { ties_.sweep(group, packed_, spring, plan.tau); },
                 [&](const FaceRun& faces) {
                   sweep_faces(faces, {plan.tau, plan.push_speed, soft, bodies_moved});
                 });
  if (ties_.has_limits()) ties_.solve_limits(step, packed_);
}

void SoftStepTwin::move_bodies(Step& step, double tau) {
  for (const int i : movers_) {
    BodyState& body = step.state.bodies[i];
    body.velocity = packed_[i].velocity_after(tau);
    shift(body, tau * body.velocity);
    const Vec2 moved = body.position - step.start.bodies[i].position;
    packed_[i].shift = {moved.x, moved.y};
  }
  for (const int i : cornered_) {
    const Vec2 turn = direction(step.state.bodies[i].angle - step.start.bodies[i].angle);
    packed_[i].turn = {turn.x - 1, turn.y};
  }
}

Outcome SoftStepTwin::take(Step& step) {
  std::vector<BodyState>& bodies = step.state.bodies;
  const SoftStepPlan plan(step.settings, step.h);
  const double tau = plan.tau;
  const double inverse_tau = 1 / tau;
  Recollection last_step(step.state.memory.read<LastForces>().rows);
  read_bodies(step, tau);
  ties_.recall(last_step);
  fill_bundles(step, plan, last_step);

  // After a relaxing sweep, the state's velocities are brought up to date only if they are wanted.
  bool are_stale = false;
  for (int k = 0; k < plan.substeps; ++k) {
    if (k == 0 || !plan.relaxes) apply_forces(step.state, k == 0);
    for (const int i : free_)
      packed_[i].set_v_star(inverse_tau *
                                (are_stale ? packed_[i].velocity_after(tau) : bodies[i].velocity) +
                            free_accelerations_[i]);
    sweep(step, plan, true, k > 0 && !plan.relaxes);
    move_bodies(step, tau);

    if (plan.relaxes) {
      apply_forces(step.state, false);
      for (const int i : free_)
        packed_[i].set_v_star(inverse_tau * bodies[i].velocity + Twist{} -
                              packed_[i].acceleration());
      sweep(step, plan, false, true);
      are_stale = k + 1 < plan.substeps && !ties_.has_limits();
      if (!are_stale)
        for (const int i : free_) bodies[i].velocity = packed_[i].velocity_after(tau);
    }
    if (step.needs_impulses) end_substep(step, tau);
  }

  std::vector<RowMemory>& memories = step.carried.edit<LastForces>().rows;
  memories.resize(ties_.row_count() + 2 * step.contacts.size() + 1);
  RowMemory* next = memories.data();
  for_each_force([&](std::uint64_t key, double c) {
    *next = {key, c};
    next += int{c != 0};
  });
  memories.resize(next - memories.data());
  return {plan.substeps};
}

void SoftStepTwin::for_each_force(const auto& visit) {
  ties_.for_each_force(visit);
  for (const Slot& slot : slots_.all()) {
    const FaceBundle& bundle = bundles_[slot.bundle()];
    visit(slot.key, bundle.points[slot.point].c_normal[slot.lane()]);
    if (bundle.mu[slot.lane()] > 0)
      visit(slot.key + 1, bundle.points[slot.point].c_friction[slot.lane()]);
  }
}

/// As `Step::end_substep`.
void SoftStepTwin::end_substep(Step& step, double tau) {
  step.last_substep = tau;
  int row = 0;
  for_each_force([&](std::uint64_t /*key*/, double c) {
    if (row == count(step.impulses)) step.impulses.push_back(0);
    step.impulses[row++] += tau * c;
  });
  if (!ties_.has_limits()) return;
  const Problem& ties = ties_.rows(packed_);
  stop_at_limits(step.state, {ties, tau, ties.c, step.has_baumgarte}, step.impulses);
}

void SoftStepTwin::build(const State& start, std::span<const Contact> contacts, Problem& problem) {
  std::vector<double> v_star_over_tau(3 * start.bodies.size());
  for (int i = 0; i < bodies_.size(); ++i) set_twist(v_star_over_tau, i, packed_[i].v_star());
  problem = ties_.rows(packed_);
  add_contact_rows_quickly(start, contacts, v_star_over_tau, Baumgarte(0, 0, 1), problem);
  int row = 0;
  for_each_force([&](std::uint64_t /*key*/, double c) { problem.c[row++] = c; });
}

}  // namespace sweeplab
