#include "lab/homework/your_turn.hpp"

#include "base/text.hpp"
#include "lab/course/arithmetic.hpp"
#include "lab/homework/slips.hpp"
#include "physics/solvers/solvers.hpp"

namespace sweeplab {
namespace {

/// Each classic slip whose value for this one update `is` what was typed.
std::vector<FoundSlip> slips_in_update(const RowsRecord& record, Place place,
                                       const RowUpdate& update,
                                       const std::function<bool(double)>& is) {
  const RowsMoment moment = record.rows_at(place);
  Ingredients ingredients(*record.setup, record.before, *moment.problem);
  ingredients.never_moved[update.row] = true;
  const RowSolver* solver = row_solver_of(*record.setup->method);
  const Attempt right(ingredients, solver != nullptr ? *solver : solvers::pgs, *moment.problem,
                      record.setup->settings.solver);
  const std::vector<double> stale = record.rows_at({place.iteration, 1}).read;
  std::vector<double> newest = moment.c;
  newest[update.row] = update.before;

  std::vector<FoundSlip> found;
  for (const Slip& slip : classic_slips())
    for (const double unknown : slip.unknown.value_or(Slip::Unknown{}).likely) {
      Attempt attempt = right;
      if (std::ranges::count(found, slip.name, &FoundSlip::name) == 0 &&
          slip.commit(attempt, unknown) &&
          is(attempt.update(update.row, attempt.reads_stale_values ? stale : newest)))
        found.push_back(describe_slip(slip, right, unknown));
    }
  return found;
}

}  // namespace

Verdict judge_update(const RowsRecord& record, Place place, std::string_view typed) {
  const std::optional<RowUpdate> update = record.rows_at(place).update;
  if (!update) return {Verdict::Kind::wrong, "There is no row update here. Press Row."};
  if (!matches_typed(typed, update->after, 0.005))
    return {Verdict::Kind::wrong, "Type a number, such as 2.5 or 5/2."};
  const auto is = [&](double value) { return matches_typed(typed, value, 0.005) == true; };
  const std::string result =
      fmt::format("{} = {}", subscripted("c", update->row), rounded(update->after, 6));
  if (is(update->after)) return {Verdict::Kind::correct, fmt::format("Right: {}.", result)};

  Verdict verdict{Verdict::Kind::wrong, "Not quite."};
  for (const FoundSlip& slip : slips_in_update(record, place, *update, is)) {
    if (slip.is_convention)
      return {Verdict::Kind::correct,
              fmt::format("Right, in another convention: {}. So {}.", slip.explanation, result)};
    verdict.explanation += fmt::format(
        " {} {}: {}.", verdict.slips.empty() ? "It looks like" : "Or", slip.name, slip.explanation);
    verdict.slips.push_back(slip.name);
  }
  if (verdict.slips.empty())
    verdict.explanation +=
        " Multiply this row of A by c, subtract b, divide by the diagonal, take that from the old "
        "force, and project.";
  return verdict;
}

}  // namespace sweeplab
