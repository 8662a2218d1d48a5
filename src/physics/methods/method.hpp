#pragma once

#include "physics/constraints/contact_marks.hpp"
#include "physics/methods/metrics.hpp"
#include "physics/methods/record.hpp"
#include "physics/methods/trouble.hpp"
#include "physics/solvers/solver.hpp"
#include "physics/world/contact.hpp"
#include "physics/world/push.hpp"

namespace sweeplab {

/// How a step went.
struct StepReport {
  int iterations = 0;
  int contacts = 0;
  /// Set if a solve that should converge did not. It is empty if the solve came close.
  std::optional<std::string> warning = {};
  std::string_view failure = {};  ///< The solver's own reason, if it gives one.
  bool diverged = false;
  std::vector<RetryCause> retries = {};  ///< One for each time that it was solved again.
  int passes = 0;  ///< Of the articulated-body algorithm, to coast in joint coordinates.
};

/// What a watchdog needs to know of one body's dealings with other things.
struct Exchange {
  double work = 0;          ///< Done on it by motors and kinematic bodies.
  bool dissipates = false;  ///< It met something that takes energy: a contact, a limit or a brake.
  bool may_have_sunk = false;
};

/// Adds what these pushes did in a step to each body's exchange.
void account_for(std::span<const Push> pushes, const State& after, double h,
                 std::span<Exchange> exchanges);

/// The same for the contacts that a step found.
void account_for(std::span<const Contact> contacts, const World& world,
                 std::span<Exchange> exchanges);

/// Takes a method's time steps. It may keep scratch memory, and what the last step found, but
/// nothing that changes a result: whatever carries over goes in the state's `memory`.
class Stepper {
 public:
  virtual ~Stepper() = default;

  /// Advances the state by `settings.h`. Only a method that `takes_grab` is given one.
  virtual StepReport step(State& state, const StepSettings& settings,
                          const std::optional<Grab>& grab) = 0;

  /// The last step's contacts, for drawing.
  virtual std::vector<ContactMark> marks() const { return {}; }
  /// The forces of the last step, which led to this state. Gravity and loads are left out.
  virtual std::vector<Push> pushes(const State& /*after*/, double /*h*/) { return {}; }
  /// Adds the last step to each body's exchange.
  virtual void account(const State& after, double h, std::span<Exchange> exchanges) {
    account_for(pushes(after, h), after, h, exchanges);
    for (Exchange& exchange : exchanges) exchange.may_have_sunk = true;
  }
  /// Whether the last solve fell short, for a method that just spends its budget and never warns.
  virtual bool left_unfinished() const { return false; }
};

/// What the window says of a method.
struct MethodWording {
  struct Weakness {
    TroubleKind kind;
    std::string_view cause;
  };

  std::string_view iteration = "iteration";  ///< The large move of stepping by hand,
  std::string_view move = "move";            ///< and the small one.
                                   /// What `advise` says of these troubles, whatever the settings.
  std::vector<Weakness> weaknesses = {};

  /// Empty if it has none of this kind.
  std::string_view weakness(TroubleKind kind) const {
    const auto found = std::ranges::find(weaknesses, kind, &Weakness::kind);
    return found != weaknesses.end() ? found->cause : "";
  }
};

/// What the menu, the scene format and the commands need to know about a method.
struct MethodDescription {
  std::string name;
  std::string alias = {};
  std::string title;
  std::string summary;
  /// Methods that differ only in their solver name one time step, and share a panel of settings.
  std::string time_step = name;
  const Family* family = &family::others;
  SolveStyle style = SolveStyle::iterating;
  MethodWording wording = {};
  SettingList settings = {};
  Settings defaults = {};  ///< Where its own differ from the settings'.
  /// The quantities that `trace` prints for each iteration. None if its iterations do not approach
  /// an answer, and so have no error to plot.
  std::vector<std::string> trace_columns = {"error", "residual"};
  std::vector<std::string> lesson_quantities = {};  ///< Those of its record that a lesson may name.
  std::vector<std::string> own_metrics = {};        ///< Those that only some methods measure.
  bool bounces = true;                              ///< Whether it honours `restitution`.
  /// Whether its step includes the mouse's pull. If not, the pull is an impulse before the step.
  bool takes_grab = false;
  bool works_in_space = false;
};

/// One choice of `solver.method`: a way to take a time step.
class Method : public MethodDescription {
 public:
  explicit Method(MethodDescription description) : MethodDescription(std::move(description)) {}
  virtual ~Method() = default;

  /// Why it cannot run this world, or nothing if it can.
  virtual std::string why_not(const World& world) const = 0;
  /// Why it cannot run a world in space with these settings, although it `works_in_space`.
  virtual std::string why_not_in_space(const World& world, const Settings& /*given*/) const {
    return why_not(world);
  }
  /// Why it cannot work in joint coordinates, if it lacks that setting.
  virtual std::string_view why_not_in_joints() const {
    return "it works on the positions of the bodies themselves";
  }
  virtual std::unique_ptr<Stepper> make_stepper() const = 0;
  /// Takes the same step as the stepper, and keeps every move.
  virtual std::unique_ptr<Record> record(const RecordRequest& request) const = 0;

  /// Fits the start and the settings to each other before a run. Returns what the user should be
  /// told, if anything. Throws ObjectError.
  virtual std::string prepare(State& /*start*/, StepSettings& /*settings*/) const { return {}; }
  /// Adds its own measures of a state. If it leaves the overlap out, collision detection finds it.
  virtual void measure(const State& /*state*/, const StepSettings& /*settings*/,
                       Metrics& /*metrics*/) const {}
  /// Adds those that need the step to be taken again, and that only the window has time for.
  virtual void measure_step(const RecordRequest& /*request*/, Metrics& /*metrics*/) const {}
  /// The one way that a method explains a failure: its likely cause, and a setting that cures it.
  /// With nothing, a trouble that the watchdog finds is not this method's doing, and goes
  /// unreported. The setup has only the bodies that are in trouble, and the scenery.
  virtual std::optional<std::string> advise(const Setup& setup, TroubleKind kind) const;
  /// The keys of this world's objects that have no effect under it.
  virtual std::vector<std::string_view> ignored_keys(const World& world) const;
  /// Whether one of its settings can have any effect on this run.
  virtual bool is_affected_by(const AnySetting& setting, const Setup& setup) const {
    return setting.matters == nullptr || setting.matters(setup.world(), setup.settings.solver);
  }

  /// The share of the energy at stake that it may seem to gain, without anything being wrong.
  virtual double harmless_gain(const Settings& /*given*/) const { return 0.25; }
  /// What to call it, if the settings turn it into something else.
  virtual std::string_view variant(const Setup& /*setup*/) const { return {}; }

  bool uses(const AnySetting& setting) const { return std::ranges::count(settings, &setting) > 0; }
  bool goes_by_rows() const { return style == SolveStyle::sweeping; }
  bool measures(const MetricInfo& metric) const {
    return metric.general || std::ranges::count(own_metrics, metric.name) > 0;
  }
};

/// `why_not`, but also if the world is in space, or the settings ask for what the method cannot do.
std::string why_not_with(const Method& method, const World& world, const Settings& given);

// Reasons that several methods give. Each is empty if it does not apply.
std::string refuse_without_motion(const World& world);
std::string refuse_solids(const World& world);
std::string refuse_springs(const World& world);
std::string refuse_columns_and_ties(const World& world);
std::string_view blame_large_beta(const Setup& setup);
std::optional<std::string> blame_gyroscopic_rule(const Setup& setup, TroubleKind kind);

/// So many times its substeps, or as near to that as a scene may have.
inline int more_substeps(const Setup& setup, int times) {
  return std::min(times * setup.substeps(), static_cast<int>(setting::substeps.most));
}

}  // namespace sweeplab
