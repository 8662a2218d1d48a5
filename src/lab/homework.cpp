#include "lab/homework.hpp"

#include "base/files.hpp"
#include "base/text.hpp"
#include "lab/convergence.hpp"
#include "lab/tables.hpp"
#include "solvers/table.hpp"

namespace sweeplab {
namespace {

using Iterates = std::vector<std::vector<double>>;

/// A solve as a student might have coded it.
struct Attempt {
  const RowSolver* solver;
  Problem problem;
  Settings settings;
  double h;
  double scale = 1;
};

struct Slip {
  std::string_view name;
  std::string_view explanation;
  void (*commit)(Attempt&);
};

void remove_projection(Attempt& attempt) {
  for (int i = 0; i < attempt.problem.size(); ++i) {
    Row& row = attempt.problem.rows[i];
    row.mu = 0;
    row.kind = RowKind::equality;
  }
}

constexpr auto slips = std::to_array<Slip>({
    {"stale values",
     "every row reads the last sweep's forces, which is Jacobi; Gauss-Seidel uses each new value "
     "at once",
     [](Attempt& a) {
       if (a.solver == &solvers::gauss_seidel) remove_projection(a);
       a.solver = &solvers::jacobi;
     }},
    {"newest values",
     "each row reads forces from the same sweep, which is Gauss-Seidel; Jacobi reads only the last "
     "sweep's",
     [](Attempt& a) { a.solver = a.solver == &solvers::jacobi ? &solvers::pgs : a.solver; }},
    {"reversed order", "the rows are swept in the opposite order",
     [](Attempt& a) {
       a.settings.order = a.settings.order == Order::reverse ? Order::forward : Order::reverse;
     }},
    {"no projection", "forces are not clamped, so contacts pull; apply max(0, ·) after each row",
     remove_projection},
    {"clamped increments",
     "each change is clamped, so a force can never fall; clamp the accumulated force instead",
     [](Attempt& a) { a.settings.clamp = Clamp::increment; }},
    {"flipped sign of b", "b has the wrong sign; the convention here is w = A c − b",
     [](Attempt& a) {
       for (Row& row : a.problem.rows) row.b = -row.b;
     }},
    {"impulses for forces", "the values are impulses λ = h c; divide them by the time step h",
     [](Attempt& a) { a.scale = a.h; }},
});

struct Difference {
  const StudentTrace::Line* line;
  int row;
  double expected;
};

/// `order` is the order in which to look at a line's rows.
std::optional<Difference> first_difference(const StudentTrace& trace, const Iterates& ours,
                                           double scale, std::span<const int> order) {
  for (const StudentTrace::Line& line : trace.lines) {
    const std::vector<double>& c = ours[std::min(line.sweep, count(ours) - 1)];
    const double single_precision = 1e-6 * scale * max_abs(c);
    for (const int i : order)
      if (!(std::abs(line.c[i] - scale * c[i]) <= line.rounding[i] + single_precision))
        return Difference{&line, i, scale * c[i]};
  }
  return std::nullopt;
}

void diagnose(Verdict& verdict, const StudentTrace& trace, const Attempt& right,
              std::span<const int> order, std::uint64_t step) {
  const auto explains = [&](std::initializer_list<const Slip*> made) {
    Attempt attempt = right;
    for (const Slip* slip : made) slip->commit(attempt);
    // Anything scaled down far enough rounds to nothing but zeros.
    if (attempt.scale != 1 && max_abs(trace.lines.back().c) == 0) return false;
    if (first_difference(trace,
                         iterates_of(*attempt.solver, attempt.problem, attempt.settings, step),
                         attempt.scale, order))
      return false;
    verdict.explanation += verdict.slips.empty() ? "\nEvery line matches a solve with this slip:"
                                                 : "\nIt also matches this one:";
    for (const Slip* slip : made) {
      verdict.slips.emplace_back(slip->name);
      verdict.explanation += fmt::format("\n  {}: {}.", slip->name, slip->explanation);
    }
    return true;
  };
  for (const Slip& slip : slips) explains({&slip});
  for (int i = 0; i < count(slips) && verdict.slips.empty(); ++i)
    for (int j = i + 1; j < count(slips) && verdict.slips.empty(); ++j)
      explains({&slips[i], &slips[j]});
  if (verdict.slips.empty())
    verdict.explanation +=
        "\nNo classic slip gives these values. \"sweeplab trace --rows\" shows each of our "
        "updates.";
}

}  // namespace

Verdict verify_trace(const Lane& lane, const State& state, StudentTrace trace) {
  Attempt right{lane.method->solver, problem_at(lane, state), lane.settings.solver,
                lane.settings.h};
  const int n = right.problem.size();
  // Many people count their first sweep as 0. Line 0 is the start only if it looks like it.
  const bool is_start =
      trace.lines.size() > 1 &&
      std::ranges::equal(trace.lines[0].c, right.problem.c, [&](double theirs, double ours) {
        return std::abs(theirs - ours) <= 1e-3 * std::abs(ours);
      });
  const bool renumbered = trace.lines[0].sweep == 0 && !is_start;
  if (renumbered)
    for (StudentTrace::Line& line : trace.lines) ++line.sweep;
  right.settings.sweeps = trace.lines.back().sweep;
  if (static_cast<double>(n) * right.settings.sweeps > 2e7)
    throw InputError(fmt::format("sweep {} is too far to follow for {}; keep the first sweeps only",
                                 right.settings.sweeps, counted(n, "row")));

  Iterates ours{right.problem.c};
  if (lane.method->family == Family::rows) {
    ours = iterates_of(*right.solver, right.problem, right.settings, state.steps);
  } else {
    const Inspection inspection =
        inspect(std::make_shared<const Lane>(lane), state, 0, 0, Depth::glance);
    for (const auto& iteration : inspection.rows()->iterations) ours.push_back(iteration.c);
  }

  Verdict verdict;
  const Reference reference = exact_answer(right.problem);
  for (const StudentTrace::Line& line : trace.lines)
    if (const auto error = reference.error_of(line.c))
      verdict.errors.push_back({static_cast<double>(line.sweep), *error});
  if (renumbered && trace.numbered)
    verdict.explanation = "Your sweep 0 is not the start, so it is taken as our sweep 1.\n";
  std::vector<int> order(n);
  for (int i = 0; i < n; ++i) order[i] = right.settings.order == Order::reverse ? n - 1 - i : i;
  const auto difference = first_difference(trace, ours, 1, order);
  verdict.agrees = !difference;
  if (!difference) {
    verdict.explanation +=
        fmt::format("Correct: {} of {} agree with {}, to the digits given.",
                    counted(count(trace.lines), "line"), counted(n, "force"), lane.method->name);
    return verdict;
  }
  const auto& [line, row, expected] = *difference;
  verdict.explanation += fmt::format(
      "First difference at sweep {}, row {} (line {}): you have c{} = {}, and {} gives {}.",
      line->sweep, row, line->number, row, all_digits(line->c[row]), lane.method->name,
      all_digits(expected));
  if (lane.method->family == Family::rows && lane.method->style == RowSolver::Style::sweeping)
    diagnose(verdict, trace, right, order, state.steps);
  return verdict;
}

Verdict verify_file(const Lane& lane, const State& state, const std::filesystem::path& path) {
  const int rows = problem_at(lane, state).size();
  if (rows == 0)
    throw InputError(
        "nothing touches in this frame, so there is no solve to compare with; choose another "
        "frame");
  return verify_trace(lane, state, read_student_trace(read_text_file(path), to_utf8(path), rows));
}

std::optional<bool> matches_typed(std::string_view typed, double value, double tolerance) {
  // A unit after the number, as in "10%" or "2.5 m/s", is not a mistake.
  const auto parts = split(typed.substr(0, typed.find_last_of("0123456789") + 1), '/');
  const auto top = parse_number(replaced(std::string(parts[0]), ",", "."));
  const auto bottom = parts.size() == 2 ? parse_number(parts[1]) : std::optional(1.0);
  if (!top || !bottom || *bottom == 0 || parts.size() > 2) return std::nullopt;
  return std::abs(*top / *bottom - value) <= tolerance * std::abs(value) + 1e-9;
}

Verdict judge_update(const Inspection& inspection, Place place, std::string_view typed) {
  const RowsMoment moment = rows_at(inspection, place);
  const RowUpdate& update = *moment.update;
  const Problem& problem = *moment.problem;
  const Settings& settings = inspection.lane->settings.solver;
  const auto is = [&](double value) { return matches_typed(typed, value, 0.005); };
  if (!is(update.after)) return {false, "Type a number, such as 2.5 or 5/2.", {}, {}};
  if (*is(update.after))
    return {true,
            fmt::format("Right: {} = {}.", subscripted("c", update.row), rounded(update.after, 6)),
            {},
            {}};

  const Row& row = problem.rows[update.row];
  const auto change_for = [&](double w) { return -settings.omega * w * row.inverse_diagonal; };
  const auto result_for = [&](double w) {
    return update.limits.project(update.before + change_for(w));
  };
  const auto residual_with = [&](std::span<const double> c) {
    double w = -row.b;
    for (int j = 0; j < problem.size(); ++j) w += problem.entry(update.row, j) * c[j];
    return w;
  };
  const RowsMoment sweep_start = rows_at(inspection, {place.iteration, 1});
  std::vector<double> newest = moment.c;
  newest[update.row] = update.before;
  const auto slip = [](int index) {
    return fmt::format("{}: {}", slips[index].name, slips[index].explanation);
  };
  const std::vector<std::pair<double, std::string>> guesses{
      {update.unprojected, slip(3)},
      {result_for(residual_with(sweep_start.read)), slip(0)},
      {result_for(residual_with(newest)), slip(1)},
      {update.before + update.limits.project(change_for(update.w)), slip(4)},
      {update.limits.project(update.before - settings.omega * update.w),
       "no division: divide by the diagonal entry of A"},
      {change_for(update.w), "the change alone: add it to the force that the row already had"},
      {result_for(update.w + 2 * row.b), slip(5)},
      {result_for(-update.w), "a flipped sign: subtract w, which is A c − b"},
      {update.after * inspection.lane->settings.h, slip(6)}};
  for (const auto& [value, explanation] : guesses)
    if (*is(value))
      return {false,
              fmt::format("Not quite. It looks like {}.", explanation),
              {explanation.substr(0, explanation.find(':'))},
              {}};
  return {false,
          "Not quite. Multiply this row of A by c, subtract b, divide by the diagonal, take that "
          "from the old force, and project.",
          {},
          {}};
}

}  // namespace sweeplab
