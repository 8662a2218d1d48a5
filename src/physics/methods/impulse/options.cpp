#include "physics/methods/impulse/options.hpp"

#include "base/cancel.hpp"
#include "physics/constraints/geometric_stiffness.hpp"
#include "physics/methods/rows/position_rows.hpp"

namespace sweeplab {
namespace {

/// Friction, motors and springs have no position to keep.
std::vector<int> rows_that_keep_a_position(const Step& step) {
  std::vector<int> kept;
  for (int i = 0; i < step.problem.size(); ++i)
    if (const RowCondition& row = step.problem.rows[i];
        row.kind != RowKind::friction && row.compliance == 0 &&
        describe_row(step.problem, i, step.start, step.contacts).drive.kind == Drive::Kind::rigid)
      kept.push_back(i);
  return kept;
}

double largest_unmet(const Problem& problem) {
  double largest = 0;
  for (int i = 0; i < problem.size(); ++i) {
    const double w = problem.residual(i);
    largest = worst(
        largest, problem.rows[i].kind == RowKind::normal && problem.c[i] == 0 ? -w : std::abs(w));
  }
  return largest;
}

constexpr std::string_view contact_working =
    R"(C &= #C \text{m} \\ Δx &= -M^{-1} J^T \frac{β C}{A_{ii}} \\ &= -M^{-1} J^T \frac{#removed}{#A})";
constexpr std::string_view tie_working =
    R"(C &= #C \\ Δx &= -M^{-1} J^T \frac{C}{A_{ii}} \\ &= -M^{-1} J^T \frac{#removed}{#A})";

// Nonlinear Gauss-Seidel, as in Box2D 2. Each row measures its C and J afresh, and moves its two
// bodies by −M⁻¹ Jᵀ C / A_ii. A contact takes only β of its overlap, and at most 0.2 m. Nothing is
// added up, so there are no forces here.
void nonlinear_gauss_seidel(Step& step) {
  constexpr double longest_move = 0.2;
  const std::vector<int> kept = rows_that_keep_a_position(step);
  if (kept.empty()) return;

  State& state = step.state;
  const Problem& problem = step.problem;
  StepRecorder* const recorder = step.recorder;
  const Baumgarte baumgarte(step.settings, step.h);
  const PositionRows positions(step, {});
  const auto violation = [&](int i, double error) {
    return problem.rows[i].kind == RowKind::normal ? std::min(error, 0.0) : error;
  };
  const auto largest_violation = [&] {
    double largest = 0;
    for (const int i : kept)
      largest = worst(largest, std::abs(violation(i, positions.measure(i, state).error)));
    return largest;
  };

  if (recorder != nullptr) {
    recorder->begin_solve(problem,
                          {.name = solve_name::correction, .position_error = largest_violation});
    recorder->begin_pass(
        problem,
        {"position", "This sweep moves the bodies. The forces and velocities stay as they are."});
    report_bodies(recorder, state);
  }
  for (int k = 0; k < step.settings[setting::position_sweeps]; ++k) {
    throw_if_cancelled(problem.size());
    for (const int i : kept) {
      const auto [j, error, lever] = positions.measure(i, state);
      const bool is_tie = problem.block_of(i).source.is_tie();
      const double removed =
          is_tie ? violation(i, error)
                 : std::clamp(baumgarte.beta * (error + baumgarte.slop), -longest_move, 0.0);
      const double diagonal = positions.bodies.diagonal_of(j);
      positions.nudge(state, j, -removed / diagonal);

      if (recorder == nullptr) continue;
      recorder->moved({.update = RowUpdate{i, problem.c[i], 0, problem.c[i], {}, problem.c[i]},
                       .working = worked({is_tie ? tie_working : contact_working,
                                          {{"C", error}, {"removed", removed}, {"A", diagonal}}})});
      for (const int body : {j.first, j.second}) recorder->body_moved(body, state);
    }
    if (recorder != nullptr) recorder->iteration_done(problem, {.work = 2});
  }
}

}  // namespace

// G comes from the last step's forces, and resists any motion: H v − h Jᵀ c = M v*.
void stiffen_ties(Step& step, std::span<double> v_star_over_h) {
  std::vector<Twist> to_rest(step.state.bodies.size());
  for (int i = 0; i < count(to_rest); ++i) to_rest[i] = -1 * twist_at(v_star_over_h, i);
  const std::vector<Twist> shifts =
      add_geometric_stiffness(step.problem, step.state, step.recall<LastForces>(), to_rest, step.h);
  for (int i = 0; i < count(shifts); ++i)
    set_twist(v_star_over_h, i, twist_at(v_star_over_h, i) + shifts[i]);
}

// Split impulse, as in Bullet. The same rows are solved again from zero, for pseudo-forces p with
// b = −β C / h². They go into the move, x += h² M⁻¹ Jᵀ p, but never into v.
//
// Ours: links and joints are split too, and so is every contact, however shallow. One that is still
// apart keeps p from closing more than the gap that v leaves.
std::vector<double> solve_split(Step& step, std::span<const double> v_star_over_h) {
  const Problem& forces = step.problem;
  const Baumgarte baumgarte(step.settings, step.h);
  const double h2 = square(step.h);
  const std::vector<Twist3> from_forces = accelerations_of_bodies(forces);

  Problem split = without_rows(forces);
  RowWriter writer(split);
  for (const int i : rows_that_keep_a_position(step)) {
    Row3 row{rigid_rows(forces).row(i), forces.rows[i]};
    const double freely = row.times(twist_in(step.state, v_star_over_h, row.first),
                                    twist_in(step.state, v_star_over_h, row.second));
    const double error = describe_row(forces, i, step.start, step.contacts).position_error;
    row.b = row.kind == RowKind::normal && error > 0
                ? -std::max(0.0, error / h2 + freely + row.times(from_forces))
                : baumgarte.target(row.kind, error);
    writer.add(row, forces.block_of(i));
  }
  if (split.size() == 0) return split.accelerations;

  step.solve_later(
      split, step.settings,
      {.name = solve_name::correction,
       .solver = step.solver,
       .note = "These are pushes, not forces: they move the bodies, and leave no speed.",
       .position_error = [&] { return h2 * largest_unmet(split); }});
  return split.accelerations;
}

void correct_positions(Step& step, std::span<const double> v_star_over_h) {
  if (step.settings[setting::correction] == Correction::ngs) return nonlinear_gauss_seidel(step);
  const std::vector<double> pushed_out = solve_split(step, v_star_over_h);
  for (int body = 0; body < count(step.state.bodies); ++body)
    step.state.shift(body, square(step.h) * twist_in(step.state, pushed_out, body));
}

}  // namespace sweeplab
