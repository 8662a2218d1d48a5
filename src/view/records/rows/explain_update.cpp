#include "base/text.hpp"
#include "physics/solvers/sweep.hpp"
#include "scene/markup/formula.hpp"
#include "view/records/rows/view.hpp"

namespace sweeplab {
namespace {

constexpr int most_terms = 2;

std::string indexed(std::string_view symbol, int i) { return fmt::format("{}_{{{}}}", symbol, i); }
std::string force_name(int i) { return indexed("c", i); }

std::string factor(double value) {
  return value <= -1e-11 ? "(" + math_number(value) + ")" : math_number(value);
}

std::string over(const std::string& top, const std::string& bottom) {
  return fmt::format(R"(\frac{{{}}}{{{}}})", top, bottom);
}

/// " + 2·5", for a coefficient and what it multiplies.
std::string term(double coefficient, const std::string& of) {
  const std::string size = math_number(std::abs(coefficient));
  return (coefficient < 0 ? " − " : " + ") + (size == "1" ? "" : size + "·") + of;
}

std::string projected(const RowCondition& row, const RowUpdate& update, const std::string& inner,
                      bool symbolic) {
  if (update.limits.lower == -infinity) return inner;
  if (update.limits.upper == infinity) return R"(\max\left(0, )" + inner + R"(\right))";
  const std::string limits =
      row.kind == RowKind::bounded || update.limits.lower != -update.limits.upper
          ? math_number(update.limits.lower) + ", " + math_number(update.limits.upper)
          : "±" + (symbolic ? "μ " + force_name(row.normal) : math_number(update.limits.upper));
  return fmt::format(R"(\clamp\left({}, {}\right))", inner, limits);
}

/// The result gets a line of its own if the arithmetic is long.
std::string with_result(const std::string& line, const RowUpdate& update) {
  const bool is_long = as_text(read_formula(line)).size() > 34;
  return fmt::format("{} {}= {}", line, is_long ? R"(\\ &)" : "", math_number(update.after));
}

/// As on the blackboard: the row solved for its own force, in terms of the `others`.
std::vector<std::string> solved_form(const RowsMoment& moment, const RowUpdate& update,
                                     std::span<const int> others, bool load_model) {
  const Problem& problem = *moment.problem;
  const int i = update.row;
  std::string symbols = load_model ? "" : indexed("b", i);
  std::string numbers = load_model ? "" : math_number(problem.rows[i].b);
  for (const int j : others) {
    symbols += load_model ? force_name(j) + " + " : term(-problem.entry(i, j), force_name(j));
    numbers += load_model ? math_number(moment.read[j]) + " + "
                          : term(-problem.entry(i, j), factor(moment.read[j]));
  }
  if (load_model)
    std::tie(symbols, numbers) =
        std::pair(symbols + "m g", numbers + math_number(problem.rows[i].b));
  const std::string diagonal = math_number(problem.entry(i, i));
  const auto whole = [&](const std::string& sum, bool symbolic) {
    return projected(problem.rows[i], update, diagonal == "1" ? sum : over(sum, diagonal),
                     symbolic);
  };
  return {force_name(i) + " &← " + whole(symbols, true),
          with_result("&= " + whole(numbers, false), update)};
}

std::vector<std::string> formula_of(const Setup& setup, const RowsMoment& moment,
                                    const RowUpdate& update, std::span<const int> others) {
  const Problem& problem = *moment.problem;
  const Relaxation relaxation(setup.settings.solver);
  const int i = update.row;
  if (update.partner >= 0)
    return {fmt::format(R"({}, {} &← \text{{2×2 LCP}})", force_name(std::min(i, update.partner)),
                        force_name(std::max(i, update.partner))),
            fmt::format("{} &: {} → {}", force_name(i), math_number(update.before),
                        math_number(update.after))};
  if (relaxation.omega == 1 && relaxation.clamp == Clamp::total && count(others) <= most_terms &&
      problem.rows[i].kind != RowKind::friction)
    return solved_form(moment, update, others, setup.world().content == Content::load_column);

  const bool relaxed = relaxation.omega != 1;
  const std::string step_symbols =
      (relaxed ? "ω" : "") +
      over(indexed("w", i), fmt::format("A_{{{0}{1}{0}}}", i, i > 9 ? "," : ""));
  const std::string step_numbers = (relaxed ? math_number(relaxation.omega) + "·" : "") +
                                   over(math_number(update.w), math_number(problem.entry(i, i)));
  const auto whole = [&](const std::string& old, const std::string& step, bool symbolic) {
    return relaxation.clamp == Clamp::total
               ? projected(problem.rows[i], update, old + " − " + step, symbolic)
               : old + " + " + projected(problem.rows[i], update, "−" + step, symbolic);
  };
  return {
      fmt::format("{} &= {} = {}", indexed("w", i), indexed("(A c − b)", i), math_number(update.w)),
      force_name(i) + " &← " + whole(force_name(i), step_symbols, true),
      with_result("&= " + whole(math_number(update.before), step_numbers, false), update)};
}

}  // namespace

Explanation explain_update(const Record& record, const RowsMoment& moment, const RowUpdate& update,
                           Place place, bool as_question) {
  const bool in_substep = moment.pass != nullptr && moment.solve == record.forces();
  std::vector<int> others;
  std::vector<std::string> stale;
  std::vector<std::string> fresh;
  for (int j = 0; j < moment.problem->size(); ++j) {
    if (j == update.row || std::abs(moment.problem->entry(update.row, j)) <=
                               1e-13 * std::abs(moment.problem->entry(j, j)))
      continue;
    others.push_back(j);
    if (auto& list = moment.fresh[j] ? fresh : stale; list.size() < 8)
      list.push_back(list.size() < 7 ? "$" + force_name(j) + "$" : "…");
  }
  Explanation explanation{formula_of(*record.setup, moment, update, others), {}};
  if (as_question) {
    explanation.formula.back() = force_name(update.row) + " &= {?}";
    return explanation;
  }
  auto& notes = explanation.notes;
  const auto verb = [](const auto& list) { return list.size() == 1 ? "is" : "are"; };
  const int earlier = place.iteration - moment.solve->earlier_iterations - 1;
  const std::string origin =
      in_substep && !record.setup->settings.solver[setting::warm_start] ? "still 0 in this substep"
      : record.kept(place.iteration)->moves[0].worksheet                ? R"(from $\bar c$)"
      : earlier == 0                                                    ? "from the start"
                     : fmt::format("from {} {}", name_of_iteration(record, *moment.solve), earlier);
  if (!fresh.empty())
    notes.push_back(fmt::format("{} {} new: from this sweep.", joined(fresh, ", "), verb(fresh)));
  if (!stale.empty())
    notes.push_back(fmt::format("{} {} stale: {}.", joined(stale, ", "), verb(stale), origin));
  if (update.partner >= 0)
    notes.emplace_back(record.before.is_in_space()
                           ? "Two points of this face are solved together."
                           : "The two points of this face are solved together.");
  else if (update.after != update.unprojected &&
           update.limits.project(update.unprojected) == update.unprojected)
    notes.push_back(
        fmt::format("Only the change was projected, so {} was refused, although it is allowed.",
                    few_digits(update.unprojected)));
  else if (update.after != update.unprojected)
    notes.push_back(fmt::format("The projection acted: {} became {}.",
                                few_digits(update.unprojected), few_digits(update.after)));
  else if (update.limits.lower == -infinity &&
           moment.problem->rows[update.row].kind == RowKind::normal && update.after < 0)
    notes.emplace_back("Nothing is projected, so this contact pulls.");
  if (in_substep)
    notes.push_back(fmt::format(
        "This substep lasts $h/K$ = {}. The bodies then move, and the next one sees new gaps.",
        with_unit(record.setup->settings.h / record.solving_iterations(), "s", 3)));
  return explanation;
}

}  // namespace sweeplab
