#include "base/text.hpp"
#include "physics/methods/rows/driver.hpp"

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
  const std::vector<Twist> free =
      tentative_velocities_over_h(setup.start, settings.gravity, settings.h);
  for (int i = 0; i < count(free); ++i)
    if (fastest_point(free[i] + twist_at(problem.accelerations, i),
                      setup.world().bodies[i].radius()) > at_rest * length(settings.gravity))
      return false;
  return true;
}

bool starts_overlapped(const Setup& setup) {
  const std::vector<Body>& bodies = setup.world().bodies;
  std::vector<Contact> contacts;
  CollisionDetector().detect(setup.start, std::vector<double>(bodies.size()), contacts);
  return std::ranges::any_of(contacts, [&](const Contact& contact) {
    return -contact.gap > tolerances::visible * pair_skin(bodies[contact.a], bodies[contact.b]) &&
           !bodies[contact.a].is_point() && !bodies[contact.b].is_point();
  });
}

/// A setting that is unstable or wrong in itself.
std::optional<std::string> blame_setting(const Setup& setup) {
  const Settings& given = setup.settings.solver;
  if (const std::string_view cause = blame_large_beta(setup); !cause.empty())
    return fmt::format("{}; set solver.beta to 0.2", cause);
  if (given[setting::omega] >= 2) return fmt::format("{}; set solver.omega to 1", large_omega);
  if (given[setting::clamp] == Clamp::increment)
    return "a row that clamps its increments can never take force back; set solver.clamp to total";
  if (starts_overlapped(setup))
    return "bodies overlap at the start, and β throws them apart; change their positions";
  return std::nullopt;
}

std::optional<std::string> why_it_diverges(const RowMethod& method, const Setup& setup) {
  if (const std::string_view cause = blame_large_beta(setup); !cause.empty())
    return std::string(cause);
  if (setup.settings.solver[setting::omega] >= 2) return std::string(large_omega);
  if (auto cause = method.Method::advise(setup, TroubleKind::diverges)) return cause;
  if (!setup.world().moves()) return "the method does not converge on this matrix";
  if (setup.world().has_ties())
    return "a link's tension is too high for this time step; add substeps";
  return std::nullopt;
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
  if (setup.world().has_ties())
    return "a link's tension is too high for this time step; raise solver.substeps";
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
        "{} too few for this load or this blow, and what is left unsolved becomes overlap; raise "
        "solver.sweeps, or set solver.method to direct",
        sweeps == 1 ? "1 sweep is" : fmt::format("{} sweeps are", sweeps));
  if (method.style == SolveStyle::iterating && sweeps < method.defaults[setting::sweeps])
    return "the solve is stopped before it converges; raise solver.sweeps";
  return "bodies move or turn too far in one step for their contacts to follow; raise "
         "solver.substeps";
}

}  // namespace

std::optional<std::string> RowMethod::advise(const Setup& setup, TroubleKind kind) const {
  if (kind == TroubleKind::diverges) return why_it_diverges(*this, setup);
  if (kind == TroubleKind::unfinished) return Method::advise(setup, kind);
  if (kind == TroubleKind::topples && (!goes_by_rows() || !should_stand(setup)))
    return std::nullopt;
  // A method that adds no speed is not to blame for an overlap that it was given.
  const bool throws_apart =
      uses(setting::beta) && setup.settings.solver[setting::correction] == Correction::baumgarte;
  if (!throws_apart && starts_overlapped(setup)) return std::nullopt;
  // Bodies that fall through or topple do so because their contacts give.
  const bool gives =
      kind != TroubleKind::gains_energy && !wording.weakness(TroubleKind::sinks).empty();
  if (!uses(setting::beta)) return Method::advise(setup, gives ? TroubleKind::sinks : kind);

  if (auto cause = blame_setting(setup)) return cause;
  if (kind == TroubleKind::gains_energy) return why_energy_grows(*this, setup);
  if (kind != TroubleKind::topples) return why_contacts_give(*this, setup);
  return "the exact forces would hold them, but a sweep meets one corner of a box before the "
         "other, so an unfinished solve leaves a twist, which β feeds; raise solver.sweeps, or set "
         "solver.method to direct";
}

}  // namespace sweeplab
