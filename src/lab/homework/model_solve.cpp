#include "lab/homework/model_solve.hpp"

#include "lab/homework/conjugate_gradients.hpp"
#include "lab/report/trace.hpp"
#include "physics/constraints/rows.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "physics/reference/convergence.hpp"

namespace sweeplab {

Ingredients::Ingredients(const Setup& setup, const State& state, const Problem& problem)
    : h(setup.settings.h),
      gravity(setup.settings.gravity3()),
      weight(problem.size()),
      written_scale(problem.size(), 1),
      has_friction(problem.has(RowKind::friction)) {
  if (setup.world().content == Content::load_column)
    std::ranges::transform(problem.rows, weight.begin(), &RowCondition::b);
  if (!setup.world().moves() || row_solver_of(*setup.method) == nullptr) return;

  Setup unbiased = setup;
  unbiased.settings.solver.set(setting::beta, 0);
  const Problem without_bias = problem_at(unbiased, state);
  if (setup.settings.solver[setting::beta] > 0) bias.resize(problem.size());
  const RigidRows& bodies = rigid_rows(problem);
  // In joint coordinates a body does not fall freely, so gravity's part of b is not told apart.
  const bool falls_freely = !setup.is_in_joint_coordinates();
  const auto fall = [&](int body) {
    return Twist3{falls_freely && bodies.mover_of(body) >= 0 ? gravity : Vec3(), {}};
  };
  for (int i = 0; i < problem.size(); ++i) {
    const RowOfJ3 row = bodies.row(i);
    weight[i] = -row.times(fall(row.first), fall(row.second));
    if (without_bias.size() == count(bias)) bias[i] = problem.rows[i].b - without_bias.rows[i].b;
    if (problem.block_of(i).source.is_tie())
      written_scale[i] = describe_row(problem, i, state, {}).written_scale;
  }
}

ModelSolve::ModelSolve(const HomeworkTask& task)
    : method(task.method),
      solver(task.solver),
      problem(problem_at(*task.lane, task.state)),
      settings(task.lane->settings.solver),
      step(task.state.steps),
      ingredients(*task.lane, task.state, problem) {
  if (problem.size() == 0 && task.lane->is_in_joint_coordinates())
    throw InputError(
        "the trees hold every joint, so there is no solve to compare with; choose a frame with a "
        "contact, or hand in a trajectory");
  if (problem.size() == 0)
    throw InputError(
        "nothing touches in this frame, so there is no solve to compare with; choose another "
        "frame");
  if (solver != nullptr) return;
  recorded_ = {problem.c};
  const auto record = task.lane->method->record({task.lane, task.state, 0, 0, Depth::glance});
  for (const RecordedIteration& iteration : record->solves[0].history)
    recorded_.push_back(iteration.c);
}

ModelSolve::ModelSolve(const ModelSolve& like, Problem other, std::string about, int sweeps)
    : method(like.method),
      solver(like.solver),
      problem(std::move(other)),
      settings(Settings(like.settings).set(setting::sweeps, sweeps)),
      description(std::move(about)) {
  ingredients.has_friction = like.ingredients.has_friction;
}

Iterates ModelSolve::iterates(int up_to) const {
  if (solver == nullptr) return recorded_;
  return iterates_of(*solver, problem, Settings(settings).set(setting::sweeps, up_to), step);
}

bool ModelSolve::has_known_slips() const {
  return solver != nullptr && solver != &solvers::script &&
         (solver->style == SolveStyle::sweeping || solver == &conjugate_gradients);
}

}  // namespace sweeplab
