#include "physics/methods/ffd/method.hpp"

#include "physics/methods/ffd/record.hpp"
#include "physics/methods/ffd/stepper.hpp"

namespace sweeplab::ffd {
namespace {

/// Hands each step to the stepper for its world.
class EitherStepper final : public Stepper {
 public:
  StepReport step(State& state, const StepSettings& settings,
                  const std::optional<Grab>& grab) override {
    last_ = state.is_in_space() ? static_cast<Stepper*>(&in_space_) : &in_plane_;
    return last_->step(state, settings, grab);
  }
  void account(const State& after, double h, std::span<Exchange> exchanges) override {
    last_->account(after, h, exchanges);
  }
  std::vector<ContactMark> marks() const override { return last_->marks(); }
  std::vector<Push> pushes(const State& after, double h) override {
    return last_->pushes(after, h);
  }

 private:
  FfdStepper<InPlane> in_plane_;
  FfdStepper<InSpace> in_space_;
  Stepper* last_ = &in_plane_;
};

class FfdMethod final : public Method {
 public:
  FfdMethod()
      : Method({.name = "ffd",
                .title = "Fast Frictional Dynamics",
                .summary = "No sweeps: each body projects its own velocity, once.",
                .style = SolveStyle::one_shot,
                .wording = {.iteration = "phase", .move = "body"},
                .settings = {&setting::beta, &setting::substeps, &setting::slop,
                             &setting::friction_model, &setting::jam_rule, &setting::push_out,
                             &setting::cone_sides, &setting::gyroscopic},
                .defaults = Settings()
                                .set(setting::beta, 0.1)
                                .set(setting::substeps, 4)
                                .set(setting::slop, 0.002),
                .trace_columns = {},
                .own_metrics = {"coupled_error"},
                .works_in_space = true}) {}

  std::string why_not(const World& world) const override {
    return world.has(Form::node) ? refuse_springs(world) : refuse_columns_and_ties(world);
  }
  std::unique_ptr<Stepper> make_stepper() const override {
    return std::make_unique<EitherStepper>();
  }

  bool is_affected_by(const AnySetting& setting, const Setup& setup) const override {
    if (&setting != &setting::cone_sides) return Method::is_affected_by(setting, setup);
    const Settings& given = setup.settings.solver;
    return setting::if_it_has_cones(setup.world(), given) &&
           given[setting::friction_model] == FrictionModel::ffd;
  }

  std::unique_ptr<Record> record(const RecordRequest& request) const override {
    return std::make_unique<FfdRecord>(request);
  }

  void measure_step(const RecordRequest& request, Metrics& metrics) const override {
    if (metrics.contacts <= FfdRecord::most_contacts_at_a_glance)
      metrics.coupled_error = FfdRecord(request).coupled_error;
  }
  std::optional<std::string> advise(const Setup& setup, TroubleKind kind) const override {
    if (auto cause = blame_gyroscopic_rule(setup, kind)) return cause;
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
