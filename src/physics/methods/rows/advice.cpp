#include "base/text.hpp"
#include "physics/constraints/joint.hpp"
#include "physics/constraints/spring_row.hpp"
#include "physics/methods/rows/driver.hpp"
#include "physics/methods/watch/names.hpp"
#include "physics/solvers/linearised.hpp"
#include "physics/trees/tree.hpp"
#include "physics/world/measures.hpp"

// Why a row method goes wrong, and what to do about it. The most particular cause comes first.
namespace sweeplab {
namespace {

constexpr std::string_view large_omega =
    "ω is 2 or more, so each update overshoots by more than the error";

/// Whether the exact forces would hold everything still, as it starts.
bool should_stand(const Setup& setup) {
  constexpr double at_rest = 0.05;  // Of gravity.
  const StepSettings& settings = setup.settings;
  Problem problem = rows_foreseen(setup.start, settings);
  const Reference exact = exact_answer(problem);
  if (!exact.has_answer()) return false;
  problem.set_forces(exact.c);
  const std::vector<double> free =
      tentative_velocities_over_h(setup.start, settings.gravity3(), settings.h);
  const std::vector<double> held = moved(free, 1, problem.accelerations);
  for (int i = 0; i < count(setup.start.bodies); ++i)
    if (!setup.world().bodies[i].fixed() &&
        fastest_point(twist_in(setup.start, held, i), setup.world().bodies[i].radius()) >
            at_rest * length(settings.gravity3()))
      return false;
  return true;
}

/// Names two bodies that overlap at the start, if any do.
std::optional<std::string> overlapped_at_start(const Setup& setup) {
  const World& world = setup.world();
  std::vector<Contact> contacts;
  CollisionDetector().detect(setup.start, std::vector<double>(world.bodies.size()), contacts);
  for (const Contact& contact : contacts) {
    const Body& a = world.bodies[contact.a];
    const Body& b = world.bodies[contact.b];
    if (-contact.gap > tolerances::visible * pair_skin(a, b) && !a.is_point() && !b.is_point())
      return fmt::format("{} and {}", name_of_body(world, contact.a),
                         name_of_body(world, contact.b));
  }
  return std::nullopt;
}

/// Names what carries the load. A spring is never unstable, and so does not count.
std::optional<std::string> first_rigid_tie(const World& world) {
  for (const Link& link : world.links)
    if (!link.elasticity) return name_of_object(world, link.object);
  if (world.joints.empty()) return std::nullopt;
  return name_of_object(world, world.joints[0].object);
}

/// A tie that is not met at the start is put right in a few steps, whatever that takes.
std::optional<std::string> blame_start(const Setup& setup) {
  const World& world = setup.world();
  for (const Link& link : world.links) {
    const double stretch = stretch_of(setup.start, link);
    if (!link.elasticity && (link.is_rope ? stretch : std::abs(stretch)) > tolerances::skin)
      return fmt::format(
          "{} does not start at its length, and is snapped to it; change its length or its ends, "
          "or give it a stiffness",
          name_of_object(world, link.object));
  }
  for (const Joint& joint : world.joints)
    if (const JointConstraint* own = as_joint(joint);
        own != nullptr &&
        std::abs(own->travel.limits.value_or(Limits{}).project(0)) > tolerances::skin)
      return fmt::format(
          "{} starts outside its limits, and is forced towards them; widen its limits to take in 0",
          name_of_object(world, joint.object));
  return std::nullopt;
}

std::string too_few_sweeps(const Setup& setup) {
  const int sweeps = setup.settings.solver[setting::sweeps];
  return sweeps == 1 ? "1 sweep is too few" : fmt::format("{} sweeps are too few", sweeps);
}

/// A setting that is unstable or wrong in itself.
std::optional<std::string> blame_setting(const Setup& setup) {
  const Settings& given = setup.settings.solver;
  if (const std::string_view cause = blame_large_beta(setup); !cause.empty())
    return fmt::format("{}; set solver.beta to 0.2", cause);
  if (given[setting::omega] >= 2) return fmt::format("{}; set solver.omega to 1", large_omega);
  if (given[setting::clamp] == Clamp::increment)
    return "a row that clamps its increments can never take force back; set solver.clamp to total";
  return std::nullopt;
}

std::optional<std::string> why_it_diverges(const RowMethod& method, const Setup& setup) {
  if (const std::string_view cause = blame_large_beta(setup); !cause.empty())
    return std::string(cause);
  if (setup.settings.solver[setting::omega] >= 2) return std::string(large_omega);
  if (auto cause = method.Method::advise(setup, TroubleKind::diverges)) return cause;
  if (!setup.world().moves()) return "the method does not converge on this matrix";
  if (const auto tie = first_rigid_tie(setup.world()))
    return fmt::format("the pull in {} is too high for this time step; add substeps", *tie);
  return std::nullopt;
}

std::string why_joints_gain_energy(const Setup& setup) {
  std::vector<Contact> contacts;
  CollisionDetector().detect(setup.start, std::vector<double>(setup.start.bodies.size()), contacts);
  if (deepest_overlap(contacts) > tolerances::indistinct)
    return "it starts with an overlap, and β may have to whip its joints round to undo that; move "
           "it clear, or set solver.correction to split";
  return fmt::format(
      "gravity and the rows act as one kick in each step, and the pull in the joints is too high "
      "for that; set solver.substeps to {}",
      more_substeps(setup, 4));
}

std::string why_energy_grows(const RowMethod& method, const Setup& setup) {
  const Settings& given = setup.settings.solver;
  const RowSolver* solver = method.solver();
  if (solver != nullptr && solver->across_gap == AcrossGap::pulls && setup.world().can_overlap())
    return "with no projection, contacts pull as well as push; set solver.method to pgs";
  if (const std::string_view cause = method.wording.weakness(TroubleKind::diverges);
      !cause.empty() && given[setting::omega] > 0.5)
    return fmt::format("{}, such as solver.omega = 0.3", cause);
  if (method.goes_by_rows() && given[setting::warm_start])
    return "the warm start repeats forces that are no longer needed, or that β asks for as well; "
           "set solver.warm_start to false";
  if (setup.is_in_joint_coordinates() && first_rigid_tie(setup.world()))
    return why_joints_gain_energy(setup);
  if (const auto tie = first_rigid_tie(setup.world()))
    return fmt::format(
        "the pull in {} is too high for this time step; raise solver.substeps{}", *tie,
        setup.world().is_in_space() ? "" : ", or set solver.method to position-newton");
  if (has_spring_rows(setup.world()))
    return fmt::format("a spring turns too far in one step; set solver.substeps to {}",
                       more_substeps(setup, 8));
  return "β turns the overlap that a solve leaves into speed; lower solver.beta, or raise "
         "solver.sweeps";
}

std::string why_contacts_give(const RowMethod& method, const Setup& setup) {
  const Settings& given = setup.settings.solver;
  const int sweeps = given[setting::sweeps];
  if (!given[setting::speculative] && !setup.world().is_column())
    return "contacts are found only once the bodies overlap; set solver.speculative to true";
  if (given[setting::softness] > 1e-4) return "the contacts are soft; lower solver.softness";
  if (given[setting::beta] == 0)
    return "with β = 0 nothing undoes an overlap, so it adds up; set solver.beta to 0.2";
  if (method.goes_by_rows())
    return fmt::format(
        "{} for this load or this blow, and what is left unsolved becomes overlap; raise "
        "solver.sweeps, or set solver.method to direct",
        too_few_sweeps(setup));
  if (method.style == SolveStyle::iterating && sweeps < method.defaults[setting::sweeps])
    return "the solve is stopped before it converges; raise solver.sweeps";
  return "bodies move or turn too far in one step for their contacts to follow; raise "
         "solver.substeps";
}

std::string why_ties_give(const RowMethod& method, const Setup& setup) {
  const std::string cure = setup.world().is_in_space()
                               ? fmt::format("set solver.substeps to {}", more_substeps(setup, 8))
                               : "set solver.method to position-newton";
  const std::string tie = first_rigid_tie(setup.world()).value_or("a link");
  if (auto cause = blame_setting(setup)) return *cause;
  if (setup.is_in_joint_coordinates())
    return fmt::format(
        "a limit, a rope or the cut in a loop is still a row, and can give as it does in body "
        "coordinates; {}set solver.substeps to {}",
        method.goes_by_rows() ? "raise solver.sweeps, or " : "", more_substeps(setup, 4));
  if (method.goes_by_rows())
    return fmt::format(
        "{} to pass this load through {}, and what is left unsolved becomes a gap; {}",
        too_few_sweeps(setup), tie, cure);
  if (method.solver() != nullptr)
    return fmt::format(
        "the solve follows tangents, and {} pulls too hard or turns too far in one step for that; "
        "{}",
        tie, cure);
  return fmt::format(
      "{} may be asked for the impossible, as by a motor with no motor_limit; if not, set "
      "solver.substeps to {}",
      tie, more_substeps(setup, 8));
}

std::string why_energy_fades(const RowMethod& method, const Setup& setup) {
  const World& world = setup.world();
  const bool has_model = method.uses(setting::spring_model);
  const std::optional<std::string> tie = first_rigid_tie(world);
  if (has_model && has_spring_rows(world) &&
      setup.settings.solver[setting::spring_model] == SpringModel::implicit_euler)
    return "implicit Euler damps every spring; set solver.spring_model to newmark";
  if (!has_model && !tie && world.springs.empty())
    return "this method is implicit Euler, which damps every spring; set solver.method to pgs";

  if (setup.is_in_joint_coordinates() && !Forest(setup.start).cut.empty())
    return fmt::format(
        "the cut in a loop keeps its rows, and they take away the speed that leaves the curve, "
        "most of all where the loop's parts fall into line; set solver.substeps to {}",
        more_substeps(setup, 4));

  const std::string cause = !has_model && (has_spring_rows(world) || !world.springs.empty())
                                ? "this method is implicit Euler, which damps every spring"
                            : tie ? fmt::format(
                                        "each step moves along a tangent, and {} then takes away "
                                        "the speed that has left the curve",
                                        *tie)
                                  : "a spring that is too stiff for the step, or that goes slack, "
                                    "is left to implicit Euler, which damps it";
  return fmt::format("{}; shorter steps lose less, so set solver.substeps to {}", cause,
                     more_substeps(setup, 16));
}

std::string why_it_topples(const Setup& setup) {
  if (const auto tie = first_rigid_tie(setup.world()))
    return fmt::format(
        "the exact forces would hold it, but {} to pass its weight through {}; set solver.method "
        "to direct",
        too_few_sweeps(setup), *tie);
  return "the exact forces would hold it, but a sweep meets one corner of a box before the "
         "other, so an unfinished solve leaves a twist, which β feeds; raise solver.sweeps, or set "
         "solver.method to direct";
}

}  // namespace

std::optional<std::string> RowMethod::advise(const Setup& setup, TroubleKind kind) const {
  using enum TroubleKind;
  if (auto cause = blame_gyroscopic_rule(setup, kind)) return cause;
  if (kind == diverges) return why_it_diverges(*this, setup);
  if (kind == unfinished) return Method::advise(setup, kind);
  if (kind == loses_energy) return why_energy_fades(*this, setup);
  if (kind != topples)
    if (auto cause = blame_start(setup)) return cause;
  if (kind == opens || kind == tears || kind == overruns) return why_ties_give(*this, setup);
  if (kind == topples && (!goes_by_rows() || !should_stand(setup))) return std::nullopt;

  // A method that adds no speed is not to blame for an overlap that it was given.
  const std::optional<std::string> overlapped = overlapped_at_start(setup);
  const bool throws_apart =
      uses(setting::beta) && setup.settings.solver[setting::correction] == Correction::baumgarte;
  if (overlapped && !throws_apart) return std::nullopt;

  if (kind == gains_energy && !overlapped && !blame_setting(setup) &&
      setup.world().has_restitution() &&
      setup.settings.solver[setting::restitution_model] != RestitutionModel::limited)
    return "with friction, or several contacts at once, a textbook rule of restitution can add "
           "energy; set solver.restitution_model to limited";

  // Bodies that fall through or topple do so because their contacts give.
  const bool gives = kind != gains_energy && !wording.weakness(sinks).empty();
  if (!uses(setting::beta)) return Method::advise(setup, gives ? sinks : kind);
  if (auto cause = blame_setting(setup)) return cause;
  if (overlapped)
    return fmt::format(
        "{} overlap at the start, and β throws them apart; change their positions, or set "
        "solver.correction to split",
        *overlapped);
  if (kind == gains_energy) return why_energy_grows(*this, setup);
  return kind == topples ? why_it_topples(setup) : why_contacts_give(*this, setup);
}

}  // namespace sweeplab
