#include "figure/explain.hpp"

#include "base/text.hpp"

namespace sweeplab {
namespace {

constexpr int digits = 6;
constexpr int most_terms = 2;

std::string force_name(int i) { return subscripted("c", i); }
std::string number(double value) { return rounded(std::abs(value) < 1e-11 ? 0 : value, digits); }
std::string factor(double value) {
  return value <= -1e-11 ? "(" + number(value) + ")" : number(value);
}

/// " + 2·5", for a coefficient and what it multiplies.
std::string term(double coefficient, const std::string& of) {
  const std::string size = rounded(std::abs(coefficient), digits);
  return (coefficient < 0 ? " − " : " + ") + (size == "1" ? "" : size + "·") + of;
}

std::string projected(const RowUpdate& update, const std::string& inner, bool symbolic) {
  if (update.limits.lower == -infinity) return inner;
  if (update.limits.upper == infinity) return "max(0, " + inner + ")";
  return fmt::format("clamp({}, ±{})", inner,
                     symbolic ? "μ " + force_name(update.row - 1) : number(update.limits.upper));
}

std::vector<std::string> formula_of(const Lane& lane, const RowsMoment& moment,
                                    std::span<const int> others) {
  const RowUpdate& update = *moment.update;
  const Problem& problem = *moment.problem;
  const Settings& settings = lane.settings.solver;
  const int i = update.row;
  const std::string indent(force_name(i).size() / 3 + 2, ' ');
  // The result gets a line of its own if the arithmetic is long.
  const auto ending = [&](const std::string& line) {
    return fmt::format("{}{}= {}", line, line.size() > 36 ? "\n" + indent : " ",
                       number(update.after));
  };
  if (update.partner >= 0)
    return {fmt::format("{}, {} ← 2×2 LCP", force_name(std::min(i, update.partner)),
                        force_name(std::max(i, update.partner))),
            fmt::format("{}: {} → {}", force_name(i), number(update.before), number(update.after))};

  if (settings.omega == 1 && settings.clamp == Clamp::total && count(others) <= most_terms &&
      problem.rows[i].kind != RowKind::friction) {
    // As on the blackboard: solve row i for its own force.
    const bool load = lane.world().content == Content::load_column;
    std::string symbols = load ? "" : subscripted("b", i);
    std::string numbers = load ? "" : number(problem.rows[i].b);
    for (const int j : others) {
      symbols += load ? force_name(j) + " + " : term(-problem.entry(i, j), force_name(j));
      numbers += load ? number(moment.read[j]) + " + "
                      : term(-problem.entry(i, j), factor(moment.read[j]));
    }
    if (load)
      std::tie(symbols, numbers) = std::pair(symbols + "m g", numbers + number(problem.rows[i].b));
    const auto divided = [&](const std::string& sum) {
      return number(problem.entry(i, i)) == "1"
                 ? sum
                 : (others.empty() ? sum : "(" + sum + ")") + " / " + factor(problem.entry(i, i));
    };
    return {force_name(i) + " ← " + projected(update, divided(symbols), true),
            ending(indent + "= " + projected(update, divided(numbers), false))};
  }

  const std::string w = subscripted("w", i);
  const std::string step_symbols =
      fmt::format("{}{} / {}", settings.omega == 1 ? "" : "ω ", w,
                  subscripted(subscripted("A", i) + (i > 9 ? "," : ""), i));
  const std::string step_numbers =
      fmt::format("{}{} / {}", settings.omega == 1 ? "" : number(settings.omega) + "·",
                  factor(update.w), factor(problem.entry(i, i)));
  const auto whole = [&](const std::string& old, const std::string& step, bool symbolic) {
    return settings.clamp == Clamp::total ? projected(update, old + " − " + step, symbolic)
                                          : old + " + " + projected(update, "−" + step, symbolic);
  };
  return {force_name(i) + " ← " + whole(force_name(i), step_symbols, true),
          fmt::format("{} = {} = {}", w, subscripted("(A c − b)", i), number(update.w)),
          ending(force_name(i) + " ← " + whole(number(update.before), step_numbers, false))};
}

Explanation explain_update(const Inspection& inspection, const RowsMoment& moment, Place place,
                           bool as_question) {
  const RowUpdate& update = *moment.update;
  const bool tgs = inspection.lane->method->family == Family::tgs;
  std::vector<int> others;
  std::vector<std::string> stale;
  std::vector<std::string> fresh;
  for (int j = 0; j < moment.problem->size(); ++j) {
    if (j == update.row || std::abs(moment.problem->entry(update.row, j)) <=
                               1e-13 * std::abs(moment.problem->entry(j, j)))
      continue;
    others.push_back(j);
    if (auto& list = moment.fresh[j] ? fresh : stale; list.size() < 8)
      list.push_back(list.size() < 7 ? force_name(j) : "…");
  }
  Explanation explanation{formula_of(*inspection.lane, moment, others), {}};
  if (as_question) {
    explanation.formula.back() = force_name(update.row) + " = ?";
    return explanation;
  }
  auto& notes = explanation.notes;
  const auto verb = [](const auto& list) { return list.size() == 1 ? "is" : "are"; };
  const std::string origin =
      tgs && !inspection.lane->settings.solver.warm_start ? "still 0 in this substep"
      : place.iteration == 1                              ? "from the start"
                             : fmt::format("from {} {}", inspection.lane->method->iteration_name(),
                                           place.iteration - 1);
  if (!fresh.empty())
    notes.push_back(fmt::format("{} {} new: from this sweep.", joined(fresh, ", "), verb(fresh)));
  if (!stale.empty())
    notes.push_back(fmt::format("{} {} stale: {}.", joined(stale, ", "), verb(stale), origin));
  if (update.partner >= 0)
    notes.emplace_back("The two points of this face are solved together.");
  else if (update.after != update.unprojected)
    notes.push_back(fmt::format("The projection acted: {} became {}.", number(update.unprojected),
                                number(update.after)));
  else if (update.limits.lower != -infinity)
    notes.emplace_back("The projection did not act.");
  else if (moment.problem->rows[update.row].kind == RowKind::normal && update.after < 0)
    notes.emplace_back("Nothing is projected, so this contact pulls.");
  if (tgs)
    notes.push_back(fmt::format(
        "This substep lasts h / K = {}. The bodies then move, and the next one sees new gaps.",
        with_unit(inspection.lane->settings.h / inspection.iterations(), "s", 3)));
  return explanation;
}

Explanation explain_iteration(const Inspection& inspection, const IterationReport& report) {
  const Method& method = *inspection.lane->method;
  const bool convex = method.uses("softness");
  Explanation explanation;
  if (method.style == RowSolver::Style::one_shot)
    explanation.formula = {"A c = b on the rows that hold"};
  else if (convex)
    explanation.formula = {method.name == "convex-cg" ? "p ← −M⁻¹∇cost + γ p" : "H p = −∇cost"};
  else
    explanation.formula = {"F′ Δc = −F"};
  if (report.step_length)
    explanation.formula.push_back(fmt::format("{}, α = {}", convex ? "a ← a + α p" : "c ← c + α Δc",
                                              rounded(*report.step_length)));
  if (report.objective)
    explanation.formula.push_back(fmt::format("{} = {}", convex ? "cost" : "merit ½‖F‖²",
                                              rounded(*report.objective, digits)));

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
  if (convex)
    explanation.notes.emplace_back(
        "The optimum is slightly soft, so the error levels off above zero.");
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
