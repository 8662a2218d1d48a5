#include "physics/methods/avbd/method.hpp"

#include <utility>

#include "base/cancel.hpp"
#include "physics/methods/rows/position_solve.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "physics/solvers/solvers.hpp"

namespace sweeplab {
namespace setting {

// clang-format off
inline constexpr Setting<double> penalty_ramp{1e5, {
    .key = "penalty_ramp", .label = "penalty ramp", .unit = "N/m²",
    .help = "How fast a row's penalty k grows with its error. The default suits 1 kg and 1 m.",
    .most = 1e15, .slider = {100, 1e8, true}, .short_label = "ramp", .place_on_panel = 2}};

inline constexpr Setting<double> penalty_decay{0.99, {
    .key = "penalty_decay", .label = "penalty decay",
    .help = "The share of its penalty that a row keeps from one step to the next.",
    .most = 1, .slider = {0.5, 1}}};
// clang-format on

}  // namespace setting

namespace {

using Role = PositionRows::Role;

constexpr double least_penalty = 1;
constexpr double greatest_penalty = 1e9;

struct Penalties : RowMemories {};

/// Each body's velocity at the start of the last step.
struct EarlierVelocities {
  std::vector<Vec2> of_bodies;
  std::size_t bytes() const { return of_bodies.capacity() * sizeof(Vec2); }
};

/// H δ = f for one body, with H = [linear, cross; crossᵀ, angular].
struct BodyBlock {
  Mat2 linear;
  Vec2 cross_term;
  double angular = 0;
  Twist force;

  void add_row(const Twist& j, double penalty, double trial_force) {
    linear = linear + penalty * outer(j.linear, j.linear);
    cross_term += (penalty * j.angular) * j.linear;
    angular += penalty * square(j.angular);
    force += trial_force * j;
  }

  Twist solve(bool turns) const {
    const auto divided = [&](Vec2 v) {
      return Vec2{cross(v, linear.y), cross(linear.x, v)} / determinant(linear);
    };
    const Vec2 unturned = divided(force.linear);
    if (!turns) return {unturned, 0};
    const Vec2 per_turn = divided(cross_term);
    const double turn =
        (force.angular - dot(cross_term, unturned)) / (angular - dot(cross_term, per_turn));
    return {unturned - turn * per_turn, turn};
  }
};

constexpr std::string_view primal_working =
    R"(H δ &= -\frac{M}{h^2} (x - \tilde x) + ∑ J^T \hat c \\ &= (#fx, #fy, #torque) \\ δ &= (#dx, #dy, #turn))";
constexpr std::string_view dual_working =
    R"(c_#i &← c - k C \\ &= #before - #k·#C → #after \\ k &← k + \text{ramp}·|C| → #stiffened)";

/// The rows of a step, with their multipliers and penalties.
class AvbdRows {
 public:
  explicit AvbdRows(Step& step)
      : positions(PositionRows::built(step, {.straight_contacts = true})),
        penalties(step.recall<Penalties>()),
        step_(step),
        rows_of_(step.state.bodies.size()) {
    problem_.c = step.recall<LastForces>();
    const double decay = step.settings[setting::penalty_decay];
    for (int i = 0; i < problem_.size(); ++i) {
      penalties[i] = std::min(std::max(decay * penalties[i], least_penalty), ceiling(i));
      for (const int body : {positions.bodies.j[i].first, positions.bodies.j[i].second})
        rows_of_[body].push_back(i);
    }
  }

  PositionRows positions;
  std::vector<double> penalties;

  /// A limit's is not forgiven. With no load it has no penalty, and would never bring its joint in.
  void forgive_old_error(double share) {
    for (int i = 0; i < problem_.size(); ++i) {
      PositionRows::Aim& aim = positions.aims[i];
      if (aim.role == Role::equality) aim.offset = share * aim.first_error;
      if (aim.role == Role::one_sided && problem_.block_of(i).source.kind != Source::Kind::joint)
        aim.offset = share * std::min(aim.first_error, 0.0);
    }
  }

  /// A body that was not falling in the last step is not expected to fall in this one.
  void guess_positions() {
    const std::vector<Vec2>& earlier = state_.memory.read<EarlierVelocities>().of_bodies;
    const Vec2 g = in_plane(step_.gravity);
    const bool known = earlier.size() == state_.bodies.size() && g != Vec2{};
    for (int body = 0; body < count(state_.bodies); ++body) {
      if (state_.world->bodies[body].is_kinematic()) positions.place(state_, body, {});
      if (state_.world->bodies[body].fixed()) continue;
      const double falling = known ? dot(state_.bodies[body].velocity.linear - earlier[body], g) /
                                         (step_.h * dot(g, g))
                                   : 0;
      positions.place(state_, body, {(std::clamp(falling, 0.0, 1.0) - 1) * g, 0});
    }
  }

  void sweep_bodies() {
    throw_if_cancelled(1 + problem_.size());
    for (int body = 0; body < count(state_.bodies); ++body)
      if (!state_.world->bodies[body].fixed()) solve_body(body);
  }

  void update_rows() {
    const double ramp = step_.settings[setting::penalty_ramp];
    Working largest{dual_working};
    double most = -1;
    for (int i = 0; i < problem_.size(); ++i) {
      const PositionRows::Measured row = positions.measure(i, state_);
      const double before = positions.aims[i].role == Role::spring ? 0 : problem_.c[i];
      const double penalty = penalties[i];
      const double c = trial_force(i, row);
      if (const Limits limits = problem_.limits(i); limits.lower < c && c < limits.upper)
        penalties[i] = std::min(penalty + ramp * std::abs(row.error), ceiling(i));
      if (const double change = std::abs(c - std::exchange(problem_.c[i], c));
          step_.recorder != nullptr && change > most) {
        most = change;
        largest.values = {{"before", before},
                          {"k", penalty},
                          {"C", row.error},
                          {"after", c},
                          {"stiffened", penalties[i]}};
        largest.row = i;
      }
    }
    if (step_.recorder == nullptr || problem_.size() == 0) return;
    largest.notes = {"Every row is updated. This is the one whose force changes most."};
    step_.recorder->moved({.body = Move::every_row, .working = worked(largest)});
  }

 private:
  struct OpenRow {
    Twist j;
    double gap = 0;
    double penalty = 0;
  };

  double ceiling(int i) const { return std::min(positions.aims[i].stiffness, greatest_penalty); }

  /// ĉ. A spring has no multiplier.
  double trial_force(int i, const PositionRows::Measured& row) const {
    const PositionRows::Aim& aim = positions.aims[i];
    const double steady = aim.role == Role::spring
                              ? -aim.damping * positions.travel(row.j, state_) / step_.h
                              : problem_.c[i];
    return problem_.limits(i).project(steady - penalties[i] * row.error);
  }

  /// Whether the row is of a contact, a limit or a rope that is not there yet. The published method
  /// has no such row, and its penalty would drag on a body that is in free flight. A column's
  /// contacts are there by definition.
  bool is_open(int i, double force) const {
    const int normal = problem_.rows[i].normal;
    return problem_.rows[normal].kind == RowKind::normal && force == 0 && problem_.c[normal] == 0 &&
           positions.aims[normal].first_error > 0 && !state_.world->is_column();
  }

  void solve_body(int index) {
    const Body& body = state_.world->bodies[index];
    const double h2 = square(step_.h);
    const Twist acceleration = positions.acceleration_of(state_, index);
    BodyBlock block{(body.mass / h2) * identity,
                    {},
                    body.inertia / h2,
                    {-body.mass * acceleration.linear, -body.inertia * acceleration.angular}};
    open_rows_.clear();
    for (const int i : rows_of_[index]) {
      const PositionRows::Measured row = positions.measure(i, state_);
      const bool is_first = row.j.first == index;
      const double force = trial_force(i, row);
      const Twist j = is_first ? row.j.at_first() : row.j.at_second();
      if (is_open(i, force)) {
        if (problem_.rows[i].kind == RowKind::normal)
          open_rows_.push_back({j, row.error, penalties[i]});
        continue;
      }
      block.add_row(j, penalties[i] + positions.aims[i].damping / step_.h, force);
      // G is diagonal: |ĉ| times the length of each column of C's second derivatives.
      block.linear.x.x += std::abs(force * row.j.axis.y) / row.lever.length;
      block.linear.y.y += std::abs(force * row.j.axis.x) / row.lever.length;
      block.angular +=
          std::abs(force * dot(row.j.axis, is_first ? row.lever.arm_a : row.lever.arm_b));
    }
    Twist move = block.solve(body.inertia > 0);
    // An open row counts after all if that move would close it. Or the body would jump past it, and
    // be kicked back in the next iteration.
    for (const OpenRow& row : open_rows_)
      if (row.gap + dot(row.j, move) < 0) {
        block.add_row(row.j, row.penalty, -row.penalty * row.gap);
        move = block.solve(body.inertia > 0);
      }
    shift(state_.bodies[index], move);
    if (step_.recorder == nullptr) return;
    const Working working{
        primal_working,
        {{"fx", block.force.linear.x},
         {"fy", block.force.linear.y},
         {"torque", block.force.angular},
         {"dx", move.linear.x},
         {"dy", move.linear.y},
         {"turn", move.angular}},
        {R"(This body moves alone, under the trial forces $\hat c = c - k C$ of its rows.)"}};
    step_.recorder->moved({.body = index, .working = worked(working)});
    step_.recorder->body_moved(index, state_);
  }

  Step& step_;
  State& state_ = step_.state;
  Problem& problem_ = step_.problem;
  std::vector<std::vector<int>> rows_of_;
  std::vector<OpenRow> open_rows_;  // Of the body in hand.
};

// Augmented vertex block descent. Each row is a spring of stiffness k, its penalty, on top of a
// steady force c, its multiplier. So its trial force is
//
//     ĉ = project(c − k C)
//
// An iteration sweeps the bodies, not the rows. Each takes one Newton step, with the others held:
//
//     (M / h² + Σ k Jᵀ J + G) δ = −M (x − x̃) / h² + Σ Jᵀ ĉ
//
// Then each row sets c ← ĉ, and stiffens by ramp · |C|. At a fixed point C = 0, whatever k is.
// While it iterates, C counts only the error made in this step. Old error is removed by one last
// sweep, after the velocities have been taken, so that it adds no speed.
//
// That last sweep is the default of the authors' demo, which calls it post-stabilisation. Their
// paper instead leaves a share α of the old error in C, and decays c by α γ between steps.
//
// Ours: it bounces as the row solvers do. The published method has no restitution. Friction
// measures its slip from the start of each step, where the demo keeps an anchor while a contact
// sticks.
Outcome avbd_step(Step& step) {
  const int iterations = step.settings[setting::sweeps];
  AvbdRows rows(step);
  std::vector<double> strongest = step.problem.c;
  rows.forgive_old_error(1);
  rows.guess_positions();
  begin_with_exact_positions(step, rows.positions, /*by_forces=*/true);

  for (int k = 0; k < iterations; ++k) {
    rows.positions.record_pass(k == 0);
    rows.sweep_bodies();
    rows.update_rows();
    rows.positions.record_iteration(6);
  }
  rows.positions.set_velocities(step.state);

  rows.forgive_old_error(0);
  if (step.recorder != nullptr) {
    step.recorder->begin_solve(
        step.problem, {.name = solve_name::correction,
                       .position_error = [&] { return rows.positions.largest_error(step.state); }});
    step.recorder->begin_pass(
        step.problem,
        {.name = "old error",
         .note = "This last sweep removes the error of earlier steps. It adds no speed.",
         .relinearised = true});
  }
  rows.sweep_bodies();
  rows.positions.record_iteration(5);

  for (int i = 0; i < count(strongest); ++i)
    strongest[i] = std::max(strongest[i], step.problem.c[i]);
  step.end_substep(step.h, strongest);

  step.remember<LastForces>(step.problem.c);
  step.remember<Penalties>(rows.penalties);
  std::vector<Vec2>& velocities = step.carried.edit<EarlierVelocities>().of_bodies;
  velocities.clear();
  for (const BodyState& body : step.start.bodies) velocities.push_back(body.velocity.linear);
  return {iterations};
}

}  // namespace

std::shared_ptr<const Method> avbd_method() {
  return row_method(
      {.name = "avbd",
       .title = "AVBD",
       .summary = "Sweeps over bodies, whose rows stiffen as needed. A new load sinks in at first, "
                  "and an unfinished solve does not keep momentum.",
       .family = &family::on_positions,
       .style = SolveStyle::sweeping,
       .wording = {.move = "body",
                   .weaknesses =
                       {{TroubleKind::sinks,
                         "a row's penalty starts low, and decays at rest, so a new load sinks in; "
                         "raise solver.penalty_ramp or solver.sweeps"}}},
       .settings = {&setting::sweeps, &setting::penalty_ramp, &setting::penalty_decay},
       .defaults = Settings().set(setting::sweeps, 10)},
      {.take = avbd_step,
       .bounce_solver = &solvers::pgs,
       .bounce_settings =
           [](const Settings& own) {
             return Settings().set(setting::sweeps, own[setting::sweeps]);
           },
       .always_starts_warm = true});
}

}  // namespace sweeplab
