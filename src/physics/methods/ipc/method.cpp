#include "physics/methods/ipc/method.hpp"

#include "base/text.hpp"
#include "physics/methods/ipc/record.hpp"
#include "physics/methods/ipc/start.hpp"

namespace sweeplab::ipc {
namespace {

/// Whether anything has something other than itself to meet.
bool has_contact(const World& world) {
  return world.objects.size() > 1 || (world.has_shapes() && world.bodies.size() > 1);
}

std::optional<std::string> why_it_diverges(Integrator integrator) {
  if (integrator == Integrator::explicit_euler)
    return "explicit Euler is unstable for springs this stiff; lower dt or the stiffness";
  if (is_explicit(integrator))
    return "an explicit step is too long for a body this stiff; lower dt or the stiffness";
  if (keeps_clear(integrator)) return std::nullopt;
  return "the midpoint rule does not check the end of its step; use bdf2";
}

std::optional<std::string> why_it_loses_energy(const Setup& setup) {
  const Integrator integrator = setup.settings.solver[setting::integrator];
  if (integrator == Integrator::implicit_euler)
    return fmt::format(
        "implicit Euler damps every vibration and every spin; set solver.integrator to bdf2, "
        "and solver.substeps to {}",
        more_substeps(setup, 4));
  if (integrator != Integrator::bdf2 && integrator != Integrator::rk4) return std::nullopt;
  return fmt::format(
      "this integrator damps motion that takes only a few steps; set solver.substeps to {}",
      more_substeps(setup, 4));
}

class IpcMethod final : public Method {
 public:
  IpcMethod()
      : Method({.name = "ipc",
                .title = "Incremental Potential Contact",
                .summary = "Minimises an energy with a barrier, so that nothing ever overlaps.",
                .wording = {.move = "trial"},
                .settings = {&setting::sweeps, &setting::substeps, &setting::d_hat, &setting::kappa,
                             &setting::tolerance, &setting::eps_v, &setting::affine_stiffness,
                             &setting::no_ccd, &setting::no_projection, &setting::gradient_descent,
                             &setting::integrator, &setting::start_overlap},
                .defaults = Settings().set(setting::sweeps, 500),
                .trace_columns = {"error", "energy", "step_norm", "ccd_bound", "step", "min_gap"},
                .lesson_quantities = {"ccd_bound", "step"},
                .own_metrics = {"min_gap"},
                .bounces = false,
                .takes_grab = true}) {}

  std::string why_not(const World& world) const override { return refuse_columns_and_ties(world); }
  std::unique_ptr<Stepper> make_stepper() const override { return std::make_unique<IpcStepper>(); }
  std::unique_ptr<Record> record(const RecordRequest& request) const override {
    return std::make_unique<IpcRecord>(request);
  }

  std::string prepare(State& start, StepSettings& step) const override {
    Parameters chosen = choose_parameters(start, step);
    std::string notice = prepare_start(start, chosen, step);
    chosen.self_reach = choose_self_reach(start, chosen.d_hat);
    step.worked_out = chosen;
    step.solver.set(setting::d_hat, chosen.d_hat)
        .set(setting::kappa, chosen.kappa)
        .set(setting::tolerance, chosen.tolerance)
        .set(setting::eps_v, chosen.eps_v)
        .set(setting::affine_stiffness, chosen.affine_stiffness);
    if (!keeps_clear(step.solver[setting::integrator]) && has_contact(*start.world))
      notice += std::string(notice.empty() ? "" : " ") +
                "This integrator is a fault where there is contact: nothing keeps bodies from "
                "crossing. Only implicit-euler and bdf2 do.";
    return notice;
  }

  void measure(const State& state, const StepSettings& step, Metrics& metrics) const override {
    const Mesh mesh(state);
    const Iterate at{&mesh, &parameters_of(step), mesh.positions(state), mesh.vertices_in(state)};
    for (const auto& energy : make_energies()) {
      const double stored = energy->stored(at);
      metrics.energy = metrics.energy.value_or(0) + stored;
      metrics.elastic += stored;
    }
    metrics.min_gap = least_gap(mesh, *at.parameters, at.x);
    double deepest = 0;
    for (const Intersection& found : find_intersections(state, 0))
      deepest = std::max(deepest, found.depth);
    metrics.overlap = deepest;
  }

  std::optional<std::string> advise(const Setup& setup, TroubleKind kind) const override {
    const Settings& faults = setup.settings.solver;
    const Integrator integrator = faults[setting::integrator];
    if (kind == TroubleKind::diverges) return why_it_diverges(integrator);
    if (kind == TroubleKind::loses_energy) return why_it_loses_energy(setup);
    if (kind >= TroubleKind::topples) return std::nullopt;
    if (integrator == Integrator::explicit_euler)
      return "explicit Euler adds energy to every vibration, and checks no step; set "
             "solver.integrator to implicit-euler";
    if (!keeps_clear(integrator))
      return "the step is too long for this integrator, which checks no step; raise "
             "solver.substeps, or set solver.integrator to bdf2";
    if (faults[setting::no_ccd] && kind != TroubleKind::gains_energy)
      return "nothing looks at the path between two positions; set solver.no_ccd to false";
    return std::nullopt;  // Then what it seems to gain was stored in the shapes and the barrier.
  }

  // Symplectic Euler's energy wobbles by a factor of (2 + z) / (2 − z), and yet it is stable.
  double harmless_gain(const Settings& given) const override {
    return given[setting::integrator] == Integrator::symplectic_euler
               ? 100
               : Method::harmless_gain(given);
  }

  std::string_view variant(const Setup& setup) const override {
    constexpr auto names = std::to_array<std::array<std::string_view, 2>>(
        {{"", ""},
         {"BDF2", "BDF2"},
         {"implicit midpoint", "fault: implicit midpoint can cross"},
         {"symplectic Euler", "fault: symplectic Euler can cross"},
         {"explicit Euler", "fault: explicit Euler can cross"},
         {"RK4", "fault: RK4 can cross"}});
    return names[static_cast<int>(setup.settings.solver[setting::integrator])]
                [has_contact(setup.world()) ? 1 : 0];
  }
};

}  // namespace

std::shared_ptr<const Method> method() { return std::make_shared<IpcMethod>(); }

}  // namespace sweeplab::ipc
