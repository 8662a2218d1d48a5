#include "lab/homework/diagnosis.hpp"

#include "base/text.hpp"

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

bool never_leaves_start(const Evidence& evidence) {
  return std::ranges::all_of(evidence.trace->lines, [&](const StudentTrace::Line& line) {
    return line.c == evidence.model->problem.c;
  });
}

double updates_in(const Evidence& evidence) {
  return 1.0 * evidence.model->problem.size() * evidence.trace->lines.back().sweep;
}

using Slips = std::initializer_list<const Slip*>;

/// Tries slips on one trace.
class Diagnosis {
 public:
  explicit Diagnosis(const Evidence& evidence)
      : trace_(*evidence.trace), right_(*evidence.model), step_(evidence.model->step) {
    // Most slips are ruled out by the first sweep, which is quick.
    for (const StudentTrace::Line& line : trace_.lines)
      if (opening_.lines.empty() || opening_.lines.back().sweep == 0 ||
          opening_.lines.back().is_midway)
        opening_.lines.push_back(line);
    const Iterates ours = right_.iterates(trace_.lines.back().sweep, step_);
    for (int i = 0; i < right_.problem.size(); ++i)
      right_.never_moved[i] =
          std::ranges::all_of(
              trace_.lines,
              [&](const auto& line) { return is_near(line, i, ours[0][i], max_abs(line.c)); }) &&
          std::ranges::any_of(ours, [&](const auto& c) { return c[i] != ours[0][i]; });
  }

  /// If these slips give every line, the value of their unknown. Only the last may have one.
  std::optional<double> fits(Slips made) const {
    Attempt attempt = right_;
    std::optional<double> unknown;
    int possible = 0;
    for (const Slip* slip : made) {
      unknown = slip->unknown ? fit(*slip, attempt) : 0.0;
      if (!unknown) return std::nullopt;
      possible += commit_if_possible(*slip, attempt, *unknown) ? 1 : 0;
    }
    return possible > 0 && gives_trace(attempt) ? unknown : std::nullopt;
  }

  /// The same, with the value that another trace has shown.
  bool agrees(Slips made, double unknown) const {
    Attempt attempt = right_;
    for (const Slip* slip : made) commit_if_possible(*slip, attempt, unknown);
    return gives_trace(attempt);
  }

  FoundSlip describe(const Slip& slip, double unknown) const {
    return describe_slip(slip, right_, unknown);
  }

 private:
  /// A slip about contacts changes nothing in a system that has none.
  static bool commit_if_possible(const Slip& slip, Attempt& attempt, double unknown) {
    Attempt changed = attempt;
    if (!slip.commit(changed, unknown)) return false;
    attempt = std::move(changed);
    return true;
  }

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
  Attempt right_;
  std::uint64_t step_;
  StudentTrace opening_;
};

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

std::vector<Cause> find_causes(std::span<const Evidence> evidence) {
  if (std::ranges::all_of(evidence, never_leaves_start))
    return {
        {not_begun(evidence.size() > 1
                       ? "no force ever changes; write the update, and store its result in c"
                       : "no force ever changes. If you have written the update, check that its "
                         "loop starts at row 0, that w = A c − b, and that it uses max, not min")}};
  const double updates = updates_in(evidence[0]);
  if (!evidence[0].model->has_known_slips() || updates > 2e6) return {};
  constexpr double few_updates = 2e4;
  const Diagnosis first(evidence[0]);
  std::vector<Diagnosis> others;
  for (const Evidence& other : evidence.subspan(1))
    if (updates_in(other) <= few_updates) others.emplace_back(other);

  std::vector<Cause> causes;
  const auto consider = [&](Slips made) {
    const std::optional<double> fitted = first.fits(made);
    if (!fitted) return;
    const double unknown = *fitted;
    if (!std::ranges::all_of(others, [&](const auto& one) { return one.agrees(made, unknown); }))
      return;
    Cause cause;
    for (const Slip* slip : made) cause.push_back(first.describe(*slip, unknown));
    const auto has_same_names = [&](const Cause& other) {
      return std::ranges::equal(cause, other, {}, &FoundSlip::name, &FoundSlip::name);
    };
    if (std::ranges::none_of(causes, has_same_names)) causes.push_back(std::move(cause));
  };
  const std::span<const Slip> slips = classic_slips();
  for (const Slip& slip : slips)
    if (slip.kind != Slip::Kind::last_resort || causes.empty()) consider({&slip});
  // Among hundreds of pairs, one would match a few numbers by chance.
  const std::vector<StudentTrace::Line>& lines = evidence[0].trace->lines;
  if (!causes.empty() || updates > few_updates || lines.size() * lines[0].c.size() < 3)
    return causes;
  for (const Slip& one : slips)
    for (const Slip& two : slips)
      if (!one.unknown && one.name != two.name && (two.unknown ? updates < 2e3 : &one < &two) &&
          causes.size() < 4)
        consider({&one, &two});
  return causes;
}

std::vector<std::string> slips_that_pass(const ModelSolve& model, const StudentTrace& trace) {
  std::vector<std::string> names;
  if (!model.has_known_slips() || updates_in({&model, &trace}) > 2e5) return names;
  const Diagnosis diagnosis({&model, &trace});
  for (const Slip& slip : classic_slips())
    if (slip.kind == Slip::Kind::mistake && !slip.unknown &&
        std::ranges::count(names, slip.name) == 0 && diagnosis.fits({&slip}))
      names.emplace_back(slip.name);
  return names;
}

Verdict first_difference(const ModelSolve& model, const StudentTrace::Line& line, int row,
                         const Iterates& ours) {
  const bool is_from_file = line.number > 0;
  return {Verdict::Kind::wrong,
          fmt::format("First difference at sweep {0}, row {1}{2}: you have c{1} = {3}, and {4} "
                      "gives {5}.",
                      line.sweep, row, is_from_file ? fmt::format(" (line {})", line.number) : "",
                      is_from_file ? all_digits(line.c[row]) : rounded(line.c[row], 10),
                      model.method, rounded(after_sweep(ours, line.sweep)[row], 10)),
          {},
          line.sweep};
}

}  // namespace sweeplab
