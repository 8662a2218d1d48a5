#include "physics/methods/impulse/method.hpp"

#include "base/text.hpp"
#include "physics/methods/impulse/step.hpp"
#include "physics/methods/rows/row_method.hpp"

namespace sweeplab {
namespace {

class ImpulseMethod final : public RowMethod {
 public:
  explicit ImpulseMethod(const RowSolver& solver)
      : RowMethod(
            {.name = std::string(solver.name),
             .alias = std::string(solver.alias),
             .title = std::string(solver.title),
             .summary = std::string(solver.summary),
             .time_step = "impulse",
             .family =
                 solver.style == SolveStyle::sweeping ? &family::sweeps : &family::all_at_once,
             .style = solver.style,
             .wording = {.iteration = solver.style == SolveStyle::sweeping ? "sweep" : "iteration",
                         .weaknesses = {{TroubleKind::diverges, solver.why_it_diverges}}},
             .settings = solver.settings,
             .defaults = Settings().set(setting::sweeps, solver.default_sweeps),
             .bounces = solver.across_gap != AcrossGap::pulls},
            {.take = impulse_step, .bounce_solver = &solver, .ends_on_its_solve = true}),
        solver_(solver) {
    if (style != SolveStyle::one_shot) settings.push_back(&setting::sweeps);
    settings.insert(settings.end(),
                    {&setting::beta, &setting::warm_start, &setting::slop, &setting::correction,
                     &setting::position_sweeps, &setting::spring_model});
  }

  std::string why_not(const World& world) const override {
    if (world.moves()) return refuse_springs(world);
    if (solver_.needs_bodies) return refuse_without_motion(world);
    for (int i = 0; i < world.problem->size() && goes_by_rows(); ++i)
      if (world.problem->entry(i, i) == 0)
        return fmt::format("row {} has a zero diagonal, which a sweep would divide by", i);
    return {};
  }

  const RowSolver* solver() const override { return &solver_; }

 private:
  const RowSolver& solver_;
};

}  // namespace

std::shared_ptr<const Method> impulse_method(const RowSolver& solver) {
  return std::make_shared<ImpulseMethod>(solver);
}

}  // namespace sweeplab
