#include "figure/explain.hpp"

#include "base/text.hpp"

namespace sweeplab {
namespace {

Explanation explain_iteration(const Inspection& inspection, const IterationReport& report) {
  const RowSolver* solver = inspection.lane->method->solver;
  const RowSolver::Wording wording = solver != nullptr ? solver->wording : RowSolver::Wording{};
  Explanation explanation{{std::string(wording.direction)}, {}};
  if (report.step_length)
    explanation.formula.push_back(
        fmt::format("{}, α = {}", wording.move, rounded(*report.step_length)));
  if (report.objective)
    explanation.formula.push_back(
        fmt::format("{} = {}", wording.objective, rounded(*report.objective, 6)));

  std::vector<std::string> active;
  for (int i = 0; i < count(report.active) && active.size() < 13; ++i)
    if (report.active[i]) active.push_back(active.size() < 12 ? std::to_string(i) : "…");
  explanation.notes.push_back(fmt::format("Active: {} of {}{}.",
                                          std::ranges::count(report.active, true),
                                          counted(count(report.active), "row"),
                                          active.empty() ? "" : " (" + joined(active, ", ") + ")"));
  explanation.notes.push_back(
      fmt::format("This took the work of {} sweeps.", rounded(report.work, 3)));
  if (report.smoothing > 0)
    explanation.notes.push_back(fmt::format("The corners of F were smoothed by τ = {}.",
                                            with_unit(report.smoothing, "N", 2)));
  if (!wording.remark.empty()) explanation.notes.emplace_back(wording.remark);
  return explanation;
}

Explanation explain_ipc(const Inspection& inspection, Place place) {
  const IpcSettings& switches = inspection.lane->settings.solver.ipc;
  const ipc::Search& search = inspection.ipc()->iterations[place.iteration - 1].search;
  if (switches.explicit_euler)
    return {{"x ← x + h v", "v ← v + h M⁻¹ f(x)"},
            {"Explicit Euler minimises nothing, and checks nothing."}};
  Explanation explanation{{switches.gradient_descent ? "M δ = −∇E" : "H δ = −∇E",
                           "max|δ| / h = " + with_unit(search.step_norm, "m/s", 3)},
                          {}};
  explanation.formula.push_back(switches.no_ccd ? "no CCD: α starts at 1"
                                                : "CCD bound: α ≤ " + rounded(search.ccd_bound));
  if (search.slope > 0)
    explanation.notes.push_back(
        fmt::format("∇E·δ = {} is positive: δ points uphill.", rounded(search.slope, 3)));
  if (place.moves == 1) {
    explanation.notes.push_back(fmt::format("Newton stops once max|δ| / h is under {}.",
                                            with_unit(inspection.lane->ipc.tolerance, "m/s", 2)));
    return explanation;
  }
  const ipc::Search::Trial& trial = search.trials[place.moves - 2];
  explanation.formula.push_back(fmt::format("α = {}: ΔE = {}", rounded(trial.alpha),
                                            rounded(trial.energy - search.start_energy, 3)));
  const std::string needed = rounded(ipc::armijo_share * trial.alpha * search.slope, 3);
  if (trial.alpha != search.step)
    explanation.notes.push_back(
        fmt::format("Rejected: Armijo asks for ΔE ≤ {}, so α is halved.", needed));
  else if (trial.energy < search.start_energy)
    explanation.notes.push_back(fmt::format("Accepted: Armijo asks for ΔE ≤ {}.", needed));
  else
    explanation.notes.emplace_back("Accepted: any change in E is lost in rounding.");
  return explanation;
}

Explanation explain_ffd(const FfdRecord& record, int phase) {
  if (phase == 1)
    return {{"x ← x + (h/2) u", "u ← u + h g"},
            {"Published: half a step of motion, then a whole step of gravity."}};
  if (phase == 2)
    return {{counted(count(record.pairs), "nearby pair")},
            {"Published: a spatial hash finds the bodies that might touch."}};
  if (phase == 3)
    return {{counted(count(record.contacts), "contact point")},
            {"Only bodies that already touch have contacts: FFD does not look ahead."}};
  if (phase == 5)
    return {{"x ← x + (h/2) u⁺"}, {"Published: the second half step, with the new velocities."}};
  return {{"r = argmin ‖r‖², N·r ≥ q", "u⁺ = u + r + δ + e r"},
          {"Published: each body solves alone. r is the least change that its contacts' normals N "
           "allow, δ is friction and e the bounce."}};
}

}  // namespace

Explanation explain_move(const Inspection& inspection, Place place, bool as_question) {
  place = inspection.clamped(place);
  const RowsRecord* rows = inspection.rows();
  if (rows != nullptr && rows->problem.size() == 0)
    return {{}, {"Nothing touches in this frame, so there are no rows."}};
  if (place.iteration == 0) {
    const char* start = inspection.ipc() != nullptr    ? "x = xₙ"
                        : inspection.ffd() != nullptr  ? "u = (vx, vy, ω)"
                        : max_abs(rows->problem.c) > 0 ? "c = the last step's forces"
                                                       : "c = 0";
    return {
        {start},
        {inspection.iterations() > 0 ? "This is the start. The blue buttons step through the solve."
                                     : "The solve makes no moves."}};
  }
  if (inspection.ipc() != nullptr) return explain_ipc(inspection, place);
  if (inspection.ffd() != nullptr) return explain_ffd(*inspection.ffd(), place.iteration);
  if (place.iteration > count(rows->iterations))
    return {
        {},
        {fmt::format("Only the first {} were recorded in full. The picture shows the last forces.",
                     counted(count(rows->iterations), inspection.lane->method->iteration_name()))}};
  const RowsMoment moment = rows_at(inspection, place);
  return moment.update
             ? explain_update(inspection, moment, place, as_question)
             : explain_iteration(inspection, rows->iterations[place.iteration - 1].report);
}

std::string describe_place(const Inspection& inspection, Place place) {
  const bool at_end = place == solve_end;
  place = inspection.clamped(place);
  const std::string_view noun = inspection.lane->method->iteration_name();
  if (at_end)
    return inspection.ffd() != nullptr ? "solved"
                                       : "after " + counted(inspection.iterations(), noun);
  std::string text = fmt::format("{} {} of {}", noun, place.iteration, inspection.iterations());
  if (place.iteration == 0) return text;
  if (inspection.ipc() != nullptr)
    return text + (place.moves == 1 ? " · direction" : fmt::format(" · trial {}", place.moves - 1));
  if (inspection.ffd() != nullptr) {
    constexpr std::array names{"half step", "spatial hash", "contact points", "resolution",
                               "half step"};
    return fmt::format("phase {} · {}", place.iteration, names[place.iteration - 1]);
  }
  const auto& iterations = inspection.rows()->iterations;
  if (place.iteration > count(iterations) || iterations[place.iteration - 1].updates.empty())
    return text;
  return fmt::format("{} · row {}", text,
                     iterations[place.iteration - 1].updates[place.moves - 1].row);
}

std::string describe_reference(const Reference& reference) {
  if (reference.status == Status::unique) return {};
  if (reference.status == Status::none) return "No forces meet every condition: there is no c*.";
  if (reference.status == Status::unknown)
    return "c* is unknown: the system is too large, or no proof was found.";
  const auto known = std::ranges::count(reference.determined, true);
  if (known == 0) return "c* is not unique: many sets of forces are right.";
  return fmt::format(
      "Only {} of the {} exact forces are unique, and the error is measured on those.", known,
      reference.determined.size());
}

}  // namespace sweeplab
