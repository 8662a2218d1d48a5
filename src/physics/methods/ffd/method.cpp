#include "physics/methods/ffd/method.hpp"

#include "physics/methods/ffd/record.hpp"
#include "physics/methods/ffd/stepper.hpp"

namespace sweeplab::ffd {
namespace {

class FfdMethod final : public Method {
 public:
  FfdMethod()
      : Method({.name = "ffd",
                .title = "Fast Frictional Dynamics",
                .summary = "No sweeps: each body projects its own velocity, once.",
                .style = SolveStyle::one_shot,
                .wording = {.iteration = "phase", .move = "body"},
                .settings = {&setting::beta, &setting::substeps, &setting::slop,
                             &setting::friction_model, &setting::jam_rule, &setting::push_out},
                .defaults = Settings()
                                .set(setting::beta, 0.1)
                                .set(setting::substeps, 4)
                                .set(setting::slop, 0.002),
                .trace_columns = {},
                .own_metrics = {"coupled_error"}}) {}

  std::string why_not(const World& world) const override {
    return world.has(Form::node) ? refuse_springs(world) : refuse_columns_and_ties(world);
  }
  std::unique_ptr<Stepper> make_stepper() const override { return std::make_unique<FfdStepper>(); }
  std::unique_ptr<Record> record(const RecordRequest& request) const override {
    return std::make_unique<FfdRecord>(request);
  }

  void measure_step(const RecordRequest& request, Metrics& metrics) const override {
    if (metrics.contacts <= FfdRecord::most_contacts_at_a_glance)
      metrics.coupled_error = FfdRecord(request).coupled_error;
  }
  std::optional<std::string> advise(const Setup& setup, TroubleKind kind) const override {
    std::string blame(blame_large_beta(setup));
    if (kind == TroubleKind::diverges && !blame.empty()) return blame;
    if (kind >= TroubleKind::topples) return std::nullopt;
    if (!blame.empty()) return blame + "; lower solver.beta";
    if (kind == TroubleKind::gains_energy)
      return "under FFD each bounce and each push out of an overlap adds a little; raise "
             "solver.substeps";
    if (kind == TroubleKind::sinks && !setup.settings.solver[setting::push_out])
      return "the published method never undoes an overlap; set solver.push_out to true";
    return "FFD sees a contact only once the bodies overlap, and passes no load on; raise "
           "solver.substeps, or set solver.method to direct";
  }
};

}  // namespace

std::shared_ptr<const Method> method() { return std::make_shared<FfdMethod>(); }

}  // namespace sweeplab::ffd
