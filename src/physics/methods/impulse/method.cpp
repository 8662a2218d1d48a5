#include "physics/methods/impulse/method.hpp"

#include "base/text.hpp"
#include "physics/methods/impulse/joint_step.hpp"
#include "physics/methods/impulse/step.hpp"
#include "physics/methods/rows/row_method.hpp"

namespace sweeplab {
namespace {

Outcome step_in_chosen_coordinates(Step& step) {
  return setting::is_in_joint_coordinates(*step.state.world, step.settings) ? joint_step(step)
                                                                            : impulse_step(step);
}

class ImpulseMethod final : public RowMethod {
 public:
  explicit ImpulseMethod(const RowSolver& solver)
      : RowMethod({.name = std::string(solver.name),
                   .alias = std::string(solver.alias),
                   .title = std::string(solver.title),
                   .summary = std::string(solver.summary),
                   .time_step = "impulse",
                   .family = solver.family,
                   .style = solver.style,
                   .wording = {.iteration = solver.iteration,
                               .move = solver.move,
                               .weaknesses = {{TroubleKind::diverges, solver.why_it_diverges}}},
                   .settings = solver.settings,
                   .defaults = Settings().set(setting::sweeps, solver.default_sweeps),
                   .bounces = solver.across_gap != AcrossGap::pulls,
                   .works_in_space = true},
                  {.take = step_in_chosen_coordinates,
                   .bounce_solver = &solver,
                   .ends_on_its_solve = true}),
        solver_(solver) {
    if (style != SolveStyle::one_shot) settings.push_back(&setting::sweeps);
    settings.insert(settings.end(),
                    {&setting::beta, &setting::warm_start, &setting::slop, &setting::correction,
                     &setting::position_sweeps, &setting::spring_model, &setting::coordinates});
    own_metrics.emplace_back("passes");
    if (!solver.takes_warm_start) std::erase(settings, &setting::warm_start);
    for (const std::string_view quantity : words(solver.quantities))
      lesson_quantities.emplace_back(quantity);
  }

  std::string why_not(const World& world) const override {
    if (const auto moving = std::ranges::count(world.bodies, false, &Body::fixed);
        moving > solver_.most_bodies)
      return fmt::format("it has {} moving bodies, and a full matrix is too slow for more than {}",
                         moving, solver_.most_bodies);
    if (world.moves()) return refuse_springs(world);
    if (solver_.needs_bodies) return refuse_without_motion(world);
    for (int i = 0; i < world.problem->size() && solver_.divides_by_diagonal; ++i)
      if (world.problem->entry(i, i) == 0)
        return fmt::format("row {} has a zero diagonal, which a sweep would divide by", i);
    return {};
  }

  std::string why_not_in_space(const World& world, const Settings& given) const override {
    if (!solver_.takes_round_cones && world.has_friction() &&
        given[setting::friction_cone] == ConeShape::exact)
      return "a round friction cone is not a linear complementarity problem; set "
             "solver.friction_cone to polygon";
    if (setting::is_in_joint_coordinates(world, given))
      return "joint coordinates are planar; set solver.coordinates to bodies";
    if (given[setting::correction] == Correction::ngs)
      return "the ngs correction is planar; set solver.correction to split";
    if (given[setting::geometric_stiffness] && uses(setting::geometric_stiffness))
      return "geometric stiffness is planar; set solver.geometric_stiffness to false";
    return why_not(world);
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
