#include "base/text.hpp"
#include "physics/solvers/sweep.hpp"
#include "view/records/rows/view.hpp"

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

std::string projected(const Row& row, const RowUpdate& update, const std::string& inner,
                      bool symbolic) {
  if (update.limits.lower == -infinity) return inner;
  if (update.limits.upper == infinity) return "max(0, " + inner + ")";
  if (row.kind == RowKind::bounded)
    return fmt::format("clamp({}, {}, {})", inner, number(update.limits.lower),
                       number(update.limits.upper));
  return fmt::format("clamp({}, ±{})", inner,
                     symbolic ? "μ " + force_name(update.row - 1) : number(update.limits.upper));
}

/// Spaces as wide as the row's force and its arrow.
std::string indent_for(int row) { return fmt::format("{:{}}", "", force_name(row).size() / 3 + 2); }

/// The result gets a line of its own if the arithmetic is long.
std::string with_result(const std::string& line, const RowUpdate& update) {
  return fmt::format("{}{}= {}", line, line.size() > 36 ? "\n" + indent_for(update.row) : " ",
                     number(update.after));
}

/// As on the blackboard: the row solved for its own force, in terms of the `others`.
std::vector<std::string> solved_form(const RowsMoment& moment, const RowUpdate& update,
                                     std::span<const int> others, bool load_model) {
  const Problem& problem = *moment.problem;
  const int i = update.row;
  std::string symbols = load_model ? "" : subscripted("b", i);
  std::string numbers = load_model ? "" : number(problem.rows[i].b);
  for (const int j : others) {
    symbols += load_model ? force_name(j) + " + " : term(-problem.entry(i, j), force_name(j));
    numbers += load_model ? number(moment.read[j]) + " + "
                          : term(-problem.entry(i, j), factor(moment.read[j]));
  }
  if (load_model)
    std::tie(symbols, numbers) = std::pair(symbols + "m g", numbers + number(problem.rows[i].b));
  const auto divided = [&](const std::string& sum) {
    return number(problem.entry(i, i)) == "1"
               ? sum
               : (others.empty() ? sum : "(" + sum + ")") + " / " + factor(problem.entry(i, i));
  };
  return {force_name(i) + " ← " + projected(problem.rows[i], update, divided(symbols), true),
          with_result(
              indent_for(i) + "= " + projected(problem.rows[i], update, divided(numbers), false),
              update)};
}

std::vector<std::string> formula_of(const Setup& setup, const RowsMoment& moment,
                                    const RowUpdate& update, std::span<const int> others) {
  const Problem& problem = *moment.problem;
  const Relaxation relaxation(setup.settings.solver);
  const int i = update.row;
  if (update.partner >= 0)
    return {fmt::format("{}, {} ← 2×2 LCP", force_name(std::min(i, update.partner)),
                        force_name(std::max(i, update.partner))),
            fmt::format("{}: {} → {}", force_name(i), number(update.before), number(update.after))};
  if (relaxation.omega == 1 && relaxation.clamp == Clamp::total && count(others) <= most_terms &&
      problem.rows[i].kind != RowKind::friction)
    return solved_form(moment, update, others, setup.world().content == Content::load_column);

  const std::string w = subscripted("w", i);
  const std::string step_symbols =
      fmt::format("{}{} / {}", relaxation.omega == 1 ? "" : "ω ", w,
                  subscripted(subscripted("A", i) + (i > 9 ? "," : ""), i));
  const std::string step_numbers =
      fmt::format("{}{} / {}", relaxation.omega == 1 ? "" : number(relaxation.omega) + "·",
                  factor(update.w), factor(problem.entry(i, i)));
  const auto whole = [&](const std::string& old, const std::string& step, bool symbolic) {
    return relaxation.clamp == Clamp::total
               ? projected(problem.rows[i], update, old + " − " + step, symbolic)
               : old + " + " + projected(problem.rows[i], update, "−" + step, symbolic);
  };
  return {force_name(i) + " ← " + whole(force_name(i), step_symbols, true),
          fmt::format("{} = {} = {}", w, subscripted("(A c − b)", i), number(update.w)),
          with_result(force_name(i) + " ← " + whole(number(update.before), step_numbers, false),
                      update)};
}

}  // namespace

Explanation explain_update(const RowsRecord& record, const RowsMoment& moment,
                           const RowUpdate& update, Place place, bool as_question) {
  const bool in_substep = moment.problem != &record.problem;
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
  Explanation explanation{formula_of(*record.setup, moment, update, others), {}};
  if (as_question) {
    explanation.formula.back() = force_name(update.row) + " = ?";
    return explanation;
  }
  auto& notes = explanation.notes;
  const auto verb = [](const auto& list) { return list.size() == 1 ? "is" : "are"; };
  const std::string origin =
      in_substep && !record.setup->settings.solver[setting::warm_start] ? "still 0 in this substep"
      : place.iteration == 1
          ? "from the start"
          : fmt::format("from {} {}", record.setup->method->iteration_name, place.iteration - 1);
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
  if (in_substep)
    notes.push_back(fmt::format(
        "This substep lasts h / K = {}. The bodies then move, and the next one sees new gaps.",
        with_unit(record.setup->settings.h / record.iterations(), "s", 3)));
  return explanation;
}

}  // namespace sweeplab
