#include "lab/homework/your_turn.hpp"

#include "base/text.hpp"
#include "lab/course/arithmetic.hpp"
#include "lab/homework/slips.hpp"
#include "lab/homework/stage_exercise.hpp"
#include "physics/solvers/solvers.hpp"
#include "scene/printed_numbers.hpp"

namespace sweeplab {
namespace {

/// Each classic slip whose value for this one update `is` what was typed.
std::vector<FoundSlip> slips_in_update(const Record& record, Place place, const RowUpdate& update,
                                       const std::function<bool(double)>& is) {
  const RowsMoment moment = record.rows_at(place);
  const Ingredients ingredients(*record.setup, record.before, *moment.problem);
  const RowSolver* solver = row_solver_of(*record.setup->method);
  Attempt right(ingredients, solver != nullptr ? *solver : solvers::pgs, *moment.problem,
                record.setup->settings.solver);
  right.never_moved[update.row] = true;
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

/// How many significant digits were typed, if they are those of `value`, rounded or cut short.
int right_digits(std::string_view typed, double value) {
  const PrintedText printed = scan_numbers(replaced(std::string(typed), ",", "."), "").back();
  if (printed.numbers.size() != 1) return 0;
  const PrintedNumber& number = printed.numbers[0];
  const double short_by =
      (value - number.value) / std::copysign(std::pow(10, number.last_place), value);
  return short_by >= -0.5001 && short_by < 1 ? number.digits : 0;
}

/// The rule of the lane that is worked by hand, which has no matrix to speak of.
std::string load_hint(int row, int rows) {
  const std::string force = subscripted("c", row);
  if (row + 1 == rows)
    return fmt::format("The top contact carries only its own box: {} = m g.", force);
  return fmt::format(
      "This contact carries the one above it, and one box: {0} = {1} + m g. Use {1} as it is now, "
      "even if it is not yet right.",
      force, subscripted("c", row + 1));
}

}  // namespace

Verdict judge_update(const Record& record, Place place, std::string_view typed) {
  const RowsMoment moment = record.rows_at(place);
  if (const Worksheet* stage = moment.worksheet.get(); stage != nullptr && stage->exercise)
    return judge_exercise(*stage->exercise, typed);
  const std::optional<RowUpdate>& update = moment.update;
  if (!update) return {Verdict::Kind::wrong, "There is no row update here. Press Row."};
  if (!matches_typed(typed, update->after, 0.005))
    return {Verdict::Kind::wrong, "Type a number, such as 2.5 or 5/2."};
  const auto is = [&](double value) { return matches_typed(typed, value, 0.005) == true; };
  const std::string result =
      fmt::format("{} = {}", subscripted("c", update->row), rounded(update->after, 6));
  if (is(update->after)) return {Verdict::Kind::correct, fmt::format("Right: {}.", result)};

  Verdict too_few_digits{Verdict::Kind::unfinished,
                         "That is close, but give more digits: at least three."};
  const int digits = right_digits(typed, update->after);
  if (digits > 1) return too_few_digits;
  Verdict verdict{Verdict::Kind::wrong, "Not quite."};
  if (record.setup->world().content == Content::load_column &&
      record.setup->settings.solver[setting::omega] == 1) {
    verdict.explanation += " " + load_hint(update->row, record.solves[0].problem.size());
    return verdict;
  }
  // The slips are those of the forces' own b.
  for (const FoundSlip& slip : moment.solve == record.forces()
                                   ? slips_in_update(record, place, *update, is)
                                   : std::vector<FoundSlip>()) {
    if (slip.is_convention)
      return {Verdict::Kind::correct,
              fmt::format("Right, in another convention: {}. So {}.", slip.explanation, result)};
    verdict.explanation += fmt::format(
        " {} {}: {}.", verdict.slips.empty() ? "It looks like" : "Or", slip.name, slip.explanation);
    verdict.slips.push_back(slip.name);
  }
  if (verdict.slips.empty() && digits > 0) return too_few_digits;
  if (verdict.slips.empty())
    verdict.explanation +=
        " Multiply this row of A by c, subtract b, divide by the diagonal, take that from the old "
        "force, and project.";
  return verdict;
}

}  // namespace sweeplab
