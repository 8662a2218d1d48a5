#include "physics/methods/ipc/method.hpp"

#include "physics/methods/ipc/record.hpp"
#include "physics/methods/ipc/start.hpp"

namespace sweeplab::ipc {
namespace {

class IpcMethod final : public Method {
 public:
  IpcMethod()
      : Method({.name = "ipc",
                .title = "Incremental Potential Contact",
                .summary = "Minimises an energy with a barrier, so that nothing ever overlaps.",
                .move_name = "trial",
                .settings = {&setting::sweeps, &setting::substeps, &setting::d_hat, &setting::kappa,
                             &setting::tolerance, &setting::eps_v, &setting::affine_stiffness,
                             &setting::no_ccd, &setting::no_projection, &setting::gradient_descent,
                             &setting::explicit_euler},
                .defaults = Settings().set(setting::sweeps, 500),
                .trace_columns = {"error", "energy", "step_norm", "ccd_bound", "step", "min_gap"},
                .lesson_quantities = {"ccd_bound", "step"},
                .own_metrics = {"min_gap"},
                .takes_grab = true}) {}

  std::string why_not(const World& world) const override { return refuse_columns_and_ties(world); }
  std::unique_ptr<Stepper> make_stepper() const override { return std::make_unique<IpcStepper>(); }
  std::unique_ptr<Record> record(const RecordRequest& request) const override {
    return std::make_unique<IpcRecord>(request);
  }

  std::string prepare(State& start, StepSettings& step) const override {
    Parameters chosen = choose_parameters(start, step);
    std::string notice = prepare_start(start, chosen, step.h);
    chosen.self_reach = choose_self_reach(start, chosen.d_hat);
    step.worked_out = chosen;
    step.solver.set(setting::d_hat, chosen.d_hat)
        .set(setting::kappa, chosen.kappa)
        .set(setting::tolerance, chosen.tolerance)
        .set(setting::eps_v, chosen.eps_v)
        .set(setting::affine_stiffness, chosen.affine_stiffness);
    return notice;
  }

  void measure(const State& state, const StepSettings& step, Metrics& metrics) const override {
    const Mesh mesh(state);
    const Iterate at{&mesh, &parameters_of(step), mesh.positions(state), mesh.vertices_in(state)};
    for (const auto& energy : make_energies())
      metrics.energy = metrics.energy.value_or(0) + energy->stored(at);
    metrics.min_gap = least_gap(mesh, *at.parameters, at.x);
    double deepest = 0;
    for (const Intersection& found : find_intersections(state, 0))
      deepest = std::max(deepest, found.depth);
    metrics.overlap = deepest;
  }

  std::string_view likely_cause(const Setup& setup) const override {
    return setup.settings.solver[setting::explicit_euler]
               ? "explicit Euler is unstable for springs this stiff; lower dt or the stiffness"
               : "";
  }
  std::optional<std::string> advise(const Setup& setup, TroubleKind kind) const override {
    const Settings& faults = setup.settings.solver;
    if (kind == TroubleKind::topples) return std::nullopt;
    if (faults[setting::explicit_euler])
      return "explicit Euler adds energy to every vibration, and checks no step; set "
             "solver.explicit_euler to false";
    if (faults[setting::no_ccd] && kind != TroubleKind::gains_energy)
      return "nothing looks at the path between two positions; set solver.no_ccd to false";
    return std::nullopt;  // Then what it seems to gain was stored in the shapes and the barrier.
  }

  std::string_view variant(const Settings& given) const override {
    return given[setting::explicit_euler] ? "explicit Euler" : "";
  }
};

}  // namespace

std::shared_ptr<const Method> method() { return std::make_shared<IpcMethod>(); }

}  // namespace sweeplab::ipc
