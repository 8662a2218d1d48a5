#include "lab/course/homework.hpp"

#include "base/text.hpp"
#include "lab/course/run_slips.hpp"
#include "lab/course/slips.hpp"
#include "lab/report/trace.hpp"
#include "physics/methods/rows/record.hpp"
#include "physics/reference/convergence.hpp"
#include "platform/files.hpp"

namespace sweeplab {
namespace {

using Iterates = std::vector<std::vector<double>>;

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
  const std::span<const Slip> slips = classic_slips();
  for (const Slip& slip : slips) explains({&slip});
  for (int i = 0; i < count(slips) && verdict.slips.empty(); ++i)
    for (int j = i + 1; j < count(slips) && verdict.slips.empty(); ++j)
      explains({&slips[i], &slips[j]});
}

void diagnose_run(Verdict& verdict, const StudentTrace& trace, const Lane& lane, int frame,
                  std::span<const int> order) {
  const auto gives_trace = [&](const Lane& run, const State& state) {
    const Problem problem = problem_at(run, state);
    Settings settings = run.settings.solver;
    settings.set(setting::sweeps, trace.lines.back().sweep);
    return problem.size() == count(order) &&
           !first_difference(
               trace, iterates_of(*row_solver_of(*run.method), problem, settings, state.steps), 1,
               order);
  };
  // A few rounded numbers would match some frame by chance.
  const bool is_telling =
      trace.lines.size() * order.size() >= 4 && max_abs(trace.lines.back().c) > 0;
  if (const auto slip = is_telling ? find_run_slip(lane, frame, gives_trace) : std::nullopt) {
    verdict.slips.push_back(slip->name);
    verdict.explanation += fmt::format("\nEvery line matches a run with this slip:\n  {}: {}.",
                                       slip->name, slip->explanation);
  } else {
    verdict.explanation +=
        "\nNo classic slip gives these values. \"sweeplab trace --rows\" shows each of our "
        "updates.";
  }
}

}  // namespace

Verdict verify_trace(const Lane& lane, const State& state, StudentTrace trace) {
  Attempt right{row_solver_of(*lane.method), problem_at(lane, state), lane.settings.solver,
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
  const int sweeps = trace.lines.back().sweep;
  right.settings.set(setting::sweeps, sweeps);
  if (static_cast<double>(n) * sweeps > 2e7)
    throw InputError(fmt::format("sweep {} is too far to follow for {}; keep the first sweeps only",
                                 sweeps, counted(n, "row")));

  Iterates ours{right.problem.c};
  if (right.solver != nullptr) {
    ours = iterates_of(*right.solver, right.problem, right.settings, state.steps);
  } else {
    const RowsRecord record(*with_rows(*lane.method),
                            {std::make_shared<const Setup>(lane), state, 0, 0, Depth::glance});
    for (const auto& iteration : record.history)
      if (!iteration.report.corrects) ours.push_back(iteration.c);
  }

  Verdict verdict;
  ErrorMeter meter = error_meter_for(lane, right.problem, exact_answer(right.problem), state.steps);
  for (const StudentTrace::Line& line : trace.lines)
    if (const auto error = meter.error_of(line.c))
      verdict.errors.push_back({static_cast<double>(line.sweep), *error});
  if (renumbered && trace.numbered)
    verdict.explanation = "Your sweep 0 is not the start, so it is taken as our sweep 1.\n";
  std::vector<int> order(n);
  for (int i = 0; i < n; ++i)
    order[i] = right.settings[setting::order] == Order::reverse ? n - 1 - i : i;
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
      rounded(expected, 10));
  if (right.solver == nullptr || !lane.method->goes_by_rows()) return verdict;
  diagnose(verdict, trace, right, order, state.steps);
  if (verdict.slips.empty())
    diagnose_run(verdict, trace, lane, static_cast<int>(state.steps) / lane.substeps(), order);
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

}  // namespace sweeplab
