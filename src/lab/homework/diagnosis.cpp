#include "lab/homework/diagnosis.hpp"

namespace sweeplab {
namespace {

bool is_near(const StudentTrace::Line& line, int i, double ours, double largest) {
  // Too few digits prove nothing: a line of zeros is not 0.3 and 0.4, rounded.
  const double rounding = std::min(line.rounding[i], std::max(0.05 * largest, 1e-9));
  return std::abs(line.c[i] - ours) <= rounding + 1e-6 * largest;
}

const std::vector<double>& after_sweep(const Iterates& ours, int sweep) {
  return ours[std::clamp(sweep, 0, count(ours) - 1)];
}

/// Tries slips on one trace.
class Diagnosis {
 public:
  Diagnosis(const StudentTrace& trace, const Attempt& right, std::uint64_t step)
      : trace_(trace), right_(right), step_(step) {
    // Most slips are ruled out by the first sweep, which is quick.
    for (const StudentTrace::Line& line : trace.lines)
      if (opening_.lines.empty() || opening_.lines.back().sweep == 0 ||
          opening_.lines.back().is_midway)
        opening_.lines.push_back(line);
  }

  /// Nothing unless these slips give every line. Only the last may have an unknown.
  Cause with(std::initializer_list<const Slip*> made) const {
    Attempt attempt = right_;
    double unknown = 0;
    for (const Slip* slip : made) {
      const std::optional<double> value = slip->unknown ? fit(*slip, attempt) : 0.0;
      if (!value || !slip->commit(attempt, *value)) return {};
      unknown = *value;
    }
    if (!gives_trace(attempt)) return {};
    Cause cause;
    for (const Slip* slip : made) cause.push_back(describe_slip(*slip, right_, unknown));
    return cause;
  }

 private:
  bool gives(const StudentTrace& part, const Attempt& attempt) const {
    return matches(part, attempt.iterates(part.lines.back().sweep, step_));
  }
  bool gives_trace(const Attempt& attempt) const {
    return (attempt.prints_only_the_last || gives(opening_, attempt)) && gives(trace_, attempt);
  }

  /// Gauss-Newton on the squared differences from the student's forces.
  double refine(const Slip& slip, const Attempt& base, const StudentTrace& part,
                double value) const {
    const auto iterates_at = [&](double unknown) {
      Attempt attempt = base;
      slip.commit(attempt, unknown);
      return attempt.iterates(
          base.prints_only_the_last ? trace_.lines.back().sweep : part.lines.back().sweep, step_);
    };
    for (int round = 0; round < 6; ++round) {
      const double nudge = 1e-6 * std::max(1.0, std::abs(value));
      const Iterates here = iterates_at(value);
      const Iterates there = iterates_at(value + nudge);
      double pull = 0;
      double stiffness = 0;
      for (const StudentTrace::Line& line : part.lines)
        for (int i = 0; i < count(line.c) && !line.is_midway; ++i) {
          const double ours = after_sweep(here, line.sweep)[i];
          const double slope = (after_sweep(there, line.sweep)[i] - ours) / nudge;
          pull += slope * (line.c[i] - ours);
          stiffness += square(slope);
        }
      if (!std::isfinite(pull / stiffness)) break;
      value += pull / stiffness;
      if (std::abs(pull / stiffness) < nudge) break;
    }
    return value;
  }

  /// The value with the fewest digits that gives the trace, if there is one.
  std::optional<double> fit(const Slip& slip, const Attempt& base) const {
    const auto with_value = [&](double value) {
      Attempt attempt = base;
      return slip.commit(attempt, value) ? std::optional(attempt) : std::nullopt;
    };
    const double right = slip.unknown ? slip.unknown->right_value(base) : 0;
    if (!with_value(right)) return std::nullopt;
    const double best = refine(slip, base, trace_, refine(slip, base, opening_, right));
    for (int decimals = 0; decimals <= 7; ++decimals) {
      const double value = std::round(best * std::pow(10, decimals)) / std::pow(10, decimals);
      if (const auto attempt = with_value(value); attempt && gives_trace(*attempt)) return value;
    }
    return std::nullopt;
  }

  const StudentTrace& trace_;
  const Attempt& right_;
  std::uint64_t step_;
  StudentTrace opening_;
};

std::vector<bool> rows_never_moved(const StudentTrace& trace, const Attempt& right,
                                   std::uint64_t step) {
  const Iterates ours = right.iterates(trace.lines.back().sweep, step);
  std::vector<bool> still(right.problem.size());
  for (int i = 0; i < count(still); ++i)
    still[i] = std::ranges::all_of(trace.lines,
                                   [&](const auto& line) {
                                     return is_near(line, i, ours[0][i], max_abs(line.c));
                                   }) &&
               std::ranges::any_of(ours, [&](const auto& c) { return c[i] != ours[0][i]; });
  // If nothing moved at all, no row in particular was left out.
  if (std::ranges::all_of(trace.lines, [&](const auto& line) { return line.c == ours[0]; }))
    still.assign(still.size(), false);
  return still;
}

}  // namespace

std::optional<int> first_wrong_row(const StudentTrace::Line& line, const Iterates& ours,
                                   std::span<const int> order) {
  const std::vector<double>& c = after_sweep(ours, line.sweep);
  const std::vector<double>& before = after_sweep(ours, line.sweep - 1);
  const double largest = std::max(max_abs(c), max_abs(before));
  for (int k = 0; k < count(c); ++k) {
    const int i = order.empty() ? k : order[k];
    if (!is_near(line, i, c[i], largest) &&
        !(line.is_midway && is_near(line, i, before[i], largest)))
      return i;
  }
  return std::nullopt;
}

bool matches(const StudentTrace& trace, const Iterates& ours) {
  return std::ranges::none_of(
      trace.lines, [&](const auto& line) { return first_wrong_row(line, ours).has_value(); });
}

std::vector<Cause> find_causes(const StudentTrace& trace, Attempt right, std::uint64_t step) {
  const double updates = 1.0 * right.problem.size() * trace.lines.back().sweep;
  if (updates > 2e6) return {};
  Ingredients ingredients = *right.ingredients;
  ingredients.never_moved = rows_never_moved(trace, right, step);
  right.ingredients = &ingredients;

  const Diagnosis diagnosis(trace, right, step);
  std::vector<Cause> causes;
  const auto consider = [&](std::initializer_list<const Slip*> made) {
    Cause cause = diagnosis.with(made);
    const auto has_same_names = [&](const Cause& other) {
      return std::ranges::equal(cause, other, {}, &FoundSlip::name, &FoundSlip::name);
    };
    if (!cause.empty() && std::ranges::none_of(causes, has_same_names))
      causes.push_back(std::move(cause));
  };
  const std::span<const Slip> slips = classic_slips();
  for (const Slip& slip : slips) consider({&slip});
  // Among hundreds of pairs, one would match a few numbers by chance.
  if (!causes.empty() || updates > 2e4 || trace.lines.size() * trace.lines[0].c.size() < 3)
    return causes;
  for (const Slip& first : slips)
    for (const Slip& second : slips)
      if (!first.unknown && first.name != second.name &&
          (second.unknown ? updates < 2e3 : &first < &second) && causes.size() < 4)
        consider({&first, &second});
  return causes;
}

}  // namespace sweeplab
