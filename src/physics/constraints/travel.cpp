#include "physics/constraints/travel.hpp"

#include <algorithm>

#include "physics/constraints/joint.hpp"
#include "physics/constraints/planar_operators.hpp"
#include "physics/settings/tolerances.hpp"

namespace sweeplab {
namespace {

/// Null unless it has a motor or limits.
const JointConstraint* with_travel(const Joint& joint) {
  const JointConstraint* own = as_joint(joint);
  return own != nullptr && (own->travel.motor || own->travel.limits) ? own : nullptr;
}

/// q
double travel_of(const State& state, const Joint& joint, const JointConstraint& constraint) {
  return constraint.type.free->value(constraint.frame, ends_of(state, joint));
}

// A joint that starts a long way outside its limits would be fired at β C / h. So the limit starts
// where the joint is, and closes in from there.
void close_in(State& state, const Joint& joint, const JointConstraint& constraint, double most,
              double push) {
  if (!constraint.travel.limits) return;
  const double q = travel_of(state, joint, constraint);
  const double outside = q - constraint.travel.limits->project(q);
  // It stays one push ahead of the joint, and creeps on if a load holds the joint back.
  const double ahead = push / reach_of_travel(*state.world, joint);
  const double left = std::min(std::abs(outside) - ahead, most - ahead / 10);
  state.travels[joint.id].leeway = std::copysign(std::max(0.0, left), outside);
}

/// Calls `visit(joint, its constraint, row, which of the joint's rows that is)`.
void for_each_row_of_travel(const World& world, const Problem& problem, const auto& visit) {
  for (const Block& block : problem.blocks) {
    if (block.source.kind == Source::Kind::contact) break;
    if (block.source.kind != Source::Kind::joint) continue;
    const Joint& joint = world.joints[block.source.index];
    if (const JointConstraint* own = with_travel(joint);
        own != nullptr && block.source.which < own->row_count())
      visit(joint, *own, block.first, block.source.which);
  }
}

}  // namespace

bool has_motor_or_limits(const World& world) {
  return std::ranges::any_of(world.joints,
                             [](const Joint& joint) { return with_travel(joint) != nullptr; });
}

bool has_limits(const World& world) {
  return std::ranges::any_of(world.joints, [](const Joint& joint) {
    return with_travel(joint) != nullptr && with_travel(joint)->travel.limits;
  });
}

double reach_of_travel(const World& world, const Joint& joint) {
  const JointConstraint* own = as_joint(joint);
  if (own == nullptr || own->type.free == nullptr || !own->type.free->name.is_torque) return 1;
  const auto reach = [&](int body, const Vec3& anchor) {
    return world.bodies[body].fixed() ? 0 : length(anchor) + world.bodies[body].radius();
  };
  return std::max(reach(joint.a, own->frame.anchor_a), reach(joint.b, own->frame.anchor_b));
}

// A motor that asked for its full speed at a limit would contradict the limit's row. The stronger
// of the two would win, and with no `motor_limit` there would be no answer at all. So the speed is
// clamped to what reaches the limit in this step:
//
//     (lower − q) / h ≤ speed ≤ (upper − q) / h
void aim_motors(State& state, const TravelPace& pace) {
  constexpr double share_of_slip = 0.5;  // That one step asks to have back.
  const World& world = *state.world;
  const bool is_first = state.travels.empty();
  if (is_first) state.travels.resize(world.joints.back().id + 1);
  for (const Joint& joint : world.joints) {
    const JointConstraint* own = with_travel(joint);
    if (own == nullptr) continue;
    if (is_first) close_in(state, joint, *own, infinity, pace.push);
    if (!own->travel.motor) continue;

    TravelState& now = state.travels[joint.id];
    const double speed = own->travel.motor->speed;
    if (speed != 0) now.slip = 0;
    Limits range = own->travel.limits.value_or(Limits{});
    (now.leeway < 0 ? range.lower : range.upper) += now.leeway;
    const double q = travel_of(state, joint, *own);
    // Once there, it holds as gently as the limit would, or an unfinished solve would chatter.
    const double rate = (now.has_arrived ? pace.beta : 1) / pace.h;
    const double wanted = speed - share_of_slip * now.slip / pace.h;
    const double allowed =
        Limits{rate * (range.lower - q), rate * (range.upper - q)}.project(wanted);
    now.extra_speed = allowed - speed;
    now.is_arriving = allowed != wanted;
  }
}

void count_turns(State& state) {
  for (const Joint& joint : state.world->joints)
    if (const JointConstraint* own = as_joint(joint);
        own != nullptr && own->type.free == &measure::turn) {
      if (state.travels.empty()) state.travels.resize(state.world->joints.back().id + 1);
      state.travels[joint.id].angle = travel_of(state, joint, *own);
    }
}

void follow_limits(State& state, const TravelPace& pace) {
  for (const Joint& joint : state.world->joints) {
    const JointConstraint* own = with_travel(joint);
    if (own == nullptr) continue;
    TravelState& now = state.travels[joint.id];
    now.has_arrived = now.is_arriving;
    if (now.leeway != 0) close_in(state, joint, *own, std::abs(now.leeway), pace.push);
  }
}

// A brake's row has no C, so the speed that an unfinished solve leaves in it would add up for ever.
// The slip serves as its C, just as an anchor does for friction. A brake that is at its bound is
// meant to slip, and so adds nothing.
void add_up_slip(const State& start, State& state, const Problem& solved) {
  const World& world = *state.world;
  for_each_row_of_travel(
      world, solved, [&](const Joint& joint, const JointConstraint& own, int i, int which) {
        const Drive drive = own.drive(which);
        if (drive.kind != Drive::Kind::motor || drive.speed != 0 ||
            std::abs(solved.c[i]) >= solved.rows[i].bounds.upper)
          return;
        const auto within_limits = [&](const State& when) {
          return own.travel.limits.value_or(Limits{}).project(travel_of(when, joint, own));
        };
        const double most = own.type.free->name.is_torque
                                ? tolerances::slight_turn
                                : tolerances::visible * tolerances::skin *
                                      world.bodies[world.mover_of(joint.a, joint.b)].radius();
        double& slip = state.travels[joint.id].slip;
        slip = std::clamp(slip + (within_limits(state) - within_limits(start)), -most, most);
      });
}

// A sweep stops a door by turning it about its centre, and the pin's rows then undo most of that.
// So the door goes past its limit, and the push that brings it back stays in its velocity. Here the
// joint gets one more impulse, worked out about its own axis. It stops a joint that is past its
// limit and still going. It also takes back the speed of one that is leaving, up to what the limit
// gave.
void stop_at_limits(State& state, const LastSolve& solve, std::span<double> impulses) {
  const Problem& problem = solve.problem;
  for_each_row_of_travel(
      *state.world, problem, [&](const Joint& joint, const JointConstraint& own, int i, int which) {
        if (problem.rows[i].kind != RowKind::normal || !(solve.strongest[i] > 0)) return;
        const Ends ends = ends_of(state, joint);
        const auto speed_of = [&](int k) { return speed_along(own.row3(ends, k), state); };
        const auto kick = [&](int body, const Twist3& change) {
          state.set_velocity(body, state.velocity_of(body) + change);
        };
        const bool is_past = own.position_error(ends, which) <=
                             tolerances::indistinct * solve.span * speed_of(which);
        if (speed_of(which) < 0 && !is_past) return;

        // In joint coordinates the row's own response already keeps the joints together.
        if (!state.is_in_space() && problem.operators_as<PlanarOperators>() == nullptr) {
          const double impulse = std::max(-speed_of(which) * problem.rows[i].inverse_diagonal,
                                          -solve.span * solve.strongest[i]);
          rigid_rows(problem).for_each_response(i, impulse, kick);
          impulses[i] += impulse;
          return;
        }

        const int first = i - which;
        const auto slow = [&](int k, double by, double least_impulse) {
          const JointConstraint::Response response = own.response_to(ends, k);
          const double impulse =
              std::max(-by / own.row3(ends, k).times(response.of_a, response.of_b), least_impulse);
          kick(joint.a, impulse * response.of_a);
          kick(joint.b, impulse * response.of_b);
          for (int j = 0; j < own.row_count(); ++j)
            impulses[first + j] += impulse * response.forces[j];
        };
        // Any speed that the solve has left unasked in the rows that hold would turn into travel.
        for (int k = which + 1; k < own.row_count(); ++k)
          if (problem.rows[first + k].kind == RowKind::equality &&
              own.drive(k).kind == Drive::Kind::rigid)
            slow(k, solve.closes_joints ? solve.span * problem.residual(first + k) : speed_of(k),
                 -infinity);
        slow(which, speed_of(which), -solve.span * solve.strongest[i]);
      });
}

}  // namespace sweeplab
