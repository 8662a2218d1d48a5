#include "physics/methods/avbd/method.hpp"

#include <utility>

#include "base/cancel.hpp"
#include "physics/methods/rows/bounces.hpp"
#include "physics/methods/rows/position_solve.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "physics/solvers/solvers.hpp"

namespace sweeplab {
namespace setting {

// clang-format off
inline constexpr Setting<double> penalty_ramp{1e5, {
    .key = "penalty_ramp", .label = "penalty ramp ρ", .unit = "N/m²",
    .help = "How fast a row's penalty k grows with its error. The default suits 1 kg and 1 m.",
    .most = 1e15, .slider = {100, 1e8, true}, .short_label = "ramp ρ", .place_on_panel = 2}};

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
    R"(H δ &= -\frac{M}{h^2} (x - y) + ∑ J^T \hat c \\ &= (#0, #1, #2) \\ δ &= (#3, #4, #5))";
constexpr std::string_view dual_working =
    R"(c_#i &← c - k C \\ &= #0 - #1·#2 → #3 \\ k &← k + ρ |C| → #4)";

// Augmented vertex block descent. Each row is a spring of stiffness k, its penalty, on top of a
// steady force c, its multiplier. So its trial force is
//
//     ĉ = project(c − k C)
//
// An iteration sweeps the bodies, not the rows. Each takes one Newton step, with the others held:
//
//     (M / h² + Σ k Jᵀ J + G) δ = −M (x − y) / h² + Σ Jᵀ ĉ
//
// Then each row sets c ← ĉ, and stiffens by ρ |C|. At a fixed point C = 0, whatever k is. While it
// iterates, C counts only the error made in this step. Old error is removed by one last sweep,
// after the velocities have been taken, so that it adds no speed.
class AvbdSolve {
 public:
  AvbdSolve(State& state, StepRows& rows, const StepSettings& settings, RowRecorder* recorder)
      : state_(state),
        problem_(rows.problem),
        settings_(settings),
        recorder_(recorder),
        positions_(state, rows, settings.h, {.straight_contacts = true}),
        penalties_(recall(rows.problem, state.memory.read<Penalties>().rows)),
        rows_of_(state.bodies.size()) {
    problem_.c = recall(problem_, state.memory.read<LastForces>().rows);
    const double decay = settings.solver[setting::penalty_decay];
    for (int i = 0; i < problem_.size(); ++i) {
      penalties_[i] = std::min(std::max(decay * penalties_[i], least_penalty), ceiling(i));
      for (const int body : {problem_.rows[i].first, problem_.rows[i].second})
        rows_of_[body].push_back(i);
    }
  }

  /// Returns the penalties.
  [[gnu::noinline]] std::vector<double> run() {
    forgive_old_error(1);
    guess_positions();
    if (recorder_ != nullptr)
      begin_with_exact_positions(*recorder_, positions_, state_, problem_, /*by_forces=*/true);
    for (int k = 0; k < settings_.solver[setting::sweeps]; ++k) {
      if (recorder_ != nullptr) recorder_->begin_pass(problem_, {.relinearised = true});
      if (k == 0) report_bodies(recorder_, state_);
      sweep_bodies();
      update_rows();
      end_iteration({.work = 6});
    }
    positions_.set_velocities(state_);

    forgive_old_error(0);
    if (recorder_ != nullptr)
      recorder_->begin_pass(
          problem_,
          {.name = "old error",
           .note = "This last sweep removes the error of earlier steps. It adds no speed.",
           .relinearised = true,
           .corrects = true});
    sweep_bodies();
    end_iteration({.work = 5, .corrects = true});
    return std::move(penalties_);
  }

 private:
  double ceiling(int i) const { return std::min(positions_.aims[i].stiffness, greatest_penalty); }

  void forgive_old_error(double share) {
    for (PositionRows::Aim& aim : positions_.aims) {
      if (aim.role == Role::equality) aim.offset = share * aim.first_error;
      if (aim.role == Role::one_sided) aim.offset = share * std::min(aim.first_error, 0.0);
    }
  }

  /// A body that was not falling in the last step is not expected to fall in this one.
  void guess_positions() {
    const std::vector<Vec2>& earlier = state_.memory.read<EarlierVelocities>().of_bodies;
    const Vec2 g = settings_.gravity;
    const bool known = earlier.size() == state_.bodies.size() && g != Vec2{};
    for (int body = 0; body < count(state_.bodies); ++body) {
      if (state_.world->bodies[body].is_kinematic()) positions_.place(state_, body, {});
      if (state_.world->bodies[body].fixed()) continue;
      const double falling = known ? dot(state_.bodies[body].velocity.linear - earlier[body], g) /
                                         (settings_.h * dot(g, g))
                                   : 0;
      positions_.place(state_, body, {(std::clamp(falling, 0.0, 1.0) - 1) * g, 0});
    }
  }

  /// ĉ. A spring has no multiplier.
  double trial_force(int i, const PositionRows::Measured& row) const {
    const PositionRows::Aim& aim = positions_.aims[i];
    const double steady = aim.role == Role::spring
                              ? -aim.damping * positions_.travel(row.j, state_) / settings_.h
                              : problem_.c[i];
    return problem_.limits(i).project(steady - penalties_[i] * row.error);
  }

  void sweep_bodies() {
    throw_if_cancelled(1 + problem_.size());
    for (int body = 0; body < count(state_.bodies); ++body)
      if (!state_.world->bodies[body].fixed()) solve_body(body);
  }

  void solve_body(int index) {
    const Body& body = state_.world->bodies[index];
    const double h2 = square(settings_.h);
    const Twist acceleration = positions_.acceleration_of(state_, index);
    BodyBlock block{(body.mass / h2) * identity,
                    {},
                    body.inertia / h2,
                    {-body.mass * acceleration.linear, -body.inertia * acceleration.angular}};
    for (const int i : rows_of_[index]) {
      const PositionRows::Measured row = positions_.measure(i, state_);
      const bool is_first = row.j.first == index;
      const double force = trial_force(i, row);
      block.add_row(is_first ? row.j.at_first() : row.j.at_second(),
                    penalties_[i] + positions_.aims[i].damping / settings_.h, force);
      // G is diagonal: |ĉ| times the length of each column of C's second derivatives.
      block.linear.x.x += std::abs(force * row.j.axis.y) / row.lever.length;
      block.linear.y.y += std::abs(force * row.j.axis.x) / row.lever.length;
      block.angular +=
          std::abs(force * dot(row.j.axis, is_first ? row.lever.arm_a : row.lever.arm_b));
    }
    const Twist move = block.solve(body.inertia > 0);
    shift(state_.bodies[index], move);
    if (recorder_ == nullptr) return;
    recorder_->worked(
        {primal_working,
         {block.force.linear.x, block.force.linear.y, block.force.angular, move.linear.x,
          move.linear.y, move.angular},
         R"(This body moves alone, under the trial forces $\hat c = c - k C$ of its rows.)"});
    recorder_->body_solved(index);
    recorder_->body_moved(index, state_.bodies[index]);
  }

  void update_rows() {
    const double ramp = settings_.solver[setting::penalty_ramp];
    Working largest{
        dual_working, {}, "Every row is updated. This is the one whose force changes most."};
    double most = -1;
    for (int i = 0; i < problem_.size(); ++i) {
      const PositionRows::Measured row = positions_.measure(i, state_);
      const double before = positions_.aims[i].role == Role::spring ? 0 : problem_.c[i];
      const double penalty = penalties_[i];
      const double c = trial_force(i, row);
      if (const Limits limits = problem_.limits(i); limits.lower < c && c < limits.upper)
        penalties_[i] = std::min(penalty + ramp * std::abs(row.error), ceiling(i));
      if (const double change = std::abs(c - std::exchange(problem_.c[i], c)); change > most) {
        most = change;
        largest.numbers = {before, penalty, row.error, c, penalties_[i]};
        largest.row = i;
      }
    }
    if (recorder_ == nullptr || problem_.size() == 0) return;
    recorder_->worked(largest);
    recorder_->body_solved(RowRecorder::every_row);
  }

  void end_iteration(const IterationReport& report) {
    if (recorder_ == nullptr) return;
    positions_.linearise(state_, problem_);
    recorder_->iteration_done(problem_, report);
  }

  State& state_;
  Problem& problem_;
  const StepSettings& settings_;
  RowRecorder* recorder_;
  PositionRows positions_;
  std::vector<double> penalties_;
  std::vector<std::vector<int>> rows_of_;
};

class AvbdStepper final : public RowStepper {
 public:
  // Ours: it bounces as the row solvers do. The published method has no restitution.
  StepReport take_step(State& state, const StepSettings& settings, RowRecorder* recorder) override {
    std::vector<Vec2> velocities;
    velocities.reserve(state.bodies.size());
    for (const BodyState& body : state.bodies) velocities.push_back(body.velocity.linear);
    std::vector<double> penalties;
    solve_and_move(state, settings, recorder, [&](RowRecorder* watching) {
      bounces_.begin(state, rows.problem);
      penalties = AvbdSolve(state, rows, settings, watching).run();
      bounces_.note_pushes(rows.problem, settings.h);
    });
    remember(rows.problem, rows.problem.c, state.memory.edit<LastForces>().rows);
    remember(rows.problem, penalties, state.memory.edit<Penalties>().rows);
    state.memory.edit<EarlierVelocities>().of_bodies = std::move(velocities);
    bounces_.apply(state, rows, plain_sweeps(settings, settings.solver[setting::sweeps]),
                   solvers::pgs);
    return {.iterations = settings.solver[setting::sweeps], .contacts = count(rows.contacts)};
  }

 private:
  Bounces bounces_;
};

}  // namespace

std::shared_ptr<const Method> avbd_method() {
  return row_method<AvbdStepper>(
      {.name = "avbd",
       .title = "AVBD",
       .summary = "Sweeps over bodies, whose rows stiffen as needed. A new load sinks in at first, "
                  "and an unfinished solve does not keep momentum.",
       .family = &family::on_positions,
       .style = SolveStyle::sweeping,
       .move_name = "body",
       .settings = {&setting::sweeps, &setting::penalty_ramp, &setting::penalty_decay},
       .defaults = Settings().set(setting::sweeps, 10),
       .why_it_gives = "a row's penalty starts low, and decays at rest, so a new load sinks in; "
                       "raise solver.penalty_ramp or solver.sweeps"});
}

}  // namespace sweeplab
