#include "base/text.hpp"
#include "physics/solvers/conditions.hpp"
#include "physics/solvers/cone.hpp"
#include "physics/solvers/newton.hpp"

namespace sweeplab {
namespace {

/// Works F out again, at any point along one iteration's line.
class NewtonLine {
 public:
  NewtonLine(Problem solved, const FischerBurmeister& used, const LineSearch& search,
             const NewtonStep& step)
      : problem(std::move(solved)), search_(search), step_(step) {
    std::tie(f.delta, f.centre) = std::tie(used.delta, used.centre);
  }

  /// Returns the merit there.
  double go_to(double alpha) {
    problem.set_forces(alpha > 0 ? moved(step_.start, alpha, step_.change) : step_.start);
    f.sigma = step_.sigma * std::sqrt(1 - alpha * search_.cut);
    return f.linearise();
  }

  double value(int i) const { return -f.equations[i].right; }

  /// F′_ij
  double derivative(int i, int j) const {
    const RowEquation& row = f.equations[i];
    const auto of_y = [&](int k) { return force_per_residual(problem, k) * problem.entry(k, j); };
    return row.on_y * of_y(i) + (j == i ? row.on_c : 0) +
           (j == problem.rows[i].normal ? row.on_normal : 0);
  }

  /// Each row's place now, having come from `earlier`.
  ComplementarityPlot places(const ComplementarityPlot* earlier) const {
    constexpr int most_dots = 60;
    ComplementarityPlot plot{{}, f.sigma};
    for (int i = 0; i < problem.size() && count(plot.dots) < most_dots; ++i)
      if (const std::optional<Vec2> at = f.arguments(i))
        plot.dots.push_back(
            {i, earlier != nullptr ? earlier->dots[plot.dots.size()].to : *at, *at});
    return plot;
  }

  Problem problem;
  FischerBurmeister f{problem};

 private:
  const LineSearch& search_;
  const NewtonStep& step_;
};

Worksheet explain_equations(const NewtonLine& line, double merit) {
  const Problem& problem = line.problem;
  WorkedTable table(problem.size());
  table.add("$c$", problem.c).add("$w$", [&](int i) { return problem.residual(i); });
  table.add("$y$", [&](int i) { return problem.residual(i) * force_per_residual(problem, i); });
  table.add("$F$", [&](int i) { return line.value(i); });
  table.add("$∂F/∂c$", [&](int i) { return line.f.equations[i].on_c; });
  table.add("$∂F/∂y$", [&](int i) { return line.f.equations[i].on_y; });
  if (problem.has(RowKind::friction))
    table.add("$∂F/∂c_n$", [&](int i) { return line.f.equations[i].on_normal; });
  const bool has_limits = problem.has(RowKind::friction) || problem.has(RowKind::bounded);
  Worksheet sheet{
      .name = "F",
      .formula = fmt::format(R"(y &= w / A_{{ii}} \\ F &= {} \\ \tfrac12 ‖F‖^2 &= #first)",
                             !problem.has(RowKind::normal) && !has_limits ? "y"
                             : line.f.sigma > 0 ? R"(c + y - \sqrt{c^2 + y^2 + 2 · #sigma^2})"
                                                : R"(c + y - \sqrt{c^2 + y^2})"),
      .values = {{"first", merit}, {"sigma", line.f.sigma}},
      .table = table,
      .complementarity = line.places(nullptr)};
  if (problem.has(RowKind::normal) || has_limits)
    sheet.notes.push_back(fmt::format(
        R"($∂F/∂c = 1 - c / \text{{root}}$, and $∂F/∂y = 1 - y / \text{{root}}$.{})",
        line.f.sigma == 0 ? " Where the root is zero, they are taken as 0 and 1." : ""));
  if (problem.has(RowKind::equality) && (problem.has(RowKind::normal) || has_limits))
    sheet.notes.emplace_back("A row that may pull has just $F = y$.");
  if (has_limits)
    sheet.notes.emplace_back(
        R"(A row with two limits uses the function twice: $F(c - \text{lower}, -F(\text{upper} - c, -y))$. Friction's limits are $±μ c_n$, so its $F$ depends on its normal force too.)");
  if (line.f.delta > 0)
    sheet.notes.push_back(fmt::format(
        "The solve had stalled, so $y$ also gains {} times each force's change in this iteration.",
        rounded(line.f.delta, 2)));
  return sheet;
}

Worksheet explain_direction(NewtonLine& line, const LineSearch& search, const NewtonStep& step) {
  line.f.linearise(-search.cut * square(step.sigma));
  WorkedTable table(line.problem.size());
  table.add_matrix("$F′$", [&](int i, int j) { return line.derivative(i, j); });
  table.add("$-F$", [&](int i) { return -line.value(i); });
  if (!step.change.empty()) table.add("$Δc$", step.change);
  Worksheet sheet{
      .name = "direction",
      .formula = fmt::format(
          R"(F′ Δc &= -F \\ F′_i &= \frac{{∂F}}{{∂c}} \mathbf{{1}}_i + \frac{{∂F}}{{∂y}} \frac{{A_i}}{{A_{{ii}}}} {})",
          has_friction(line.problem) ? R"(+ \frac{∂F}{∂c_n} \mathbf{1}_n)" : ""),
      .notes =
          {step.change.empty()
               ? "$F′$ has no inverse here, so there is no direction."
               : R"(The subscripts pick rows of the matrices, and $\mathbf{1}$ is the identity. The derivatives are those of the stage before.)"},
      .table = table,
      .complementarity = line.places(nullptr)};
  if (search.cut > 0)
    sheet.notes.emplace_back("The right side also allows for $σ$, which shrinks along this step.");
  return sheet;
}

}  // namespace

Worksheets explain_newton(const Problem& problem, const FischerBurmeister& f,
                          const LineSearch& search, const NewtonStep& step) {
  constexpr int samples = 32;
  NewtonLine line(problem, f, search, step);
  const double first_merit = line.go_to(0);
  const ComplementarityPlot start = line.places(nullptr);
  Worksheets sheets{explain_equations(line, first_merit), explain_direction(line, search, step)};

  for (int k = 0; k < count(step.trials); ++k) {
    const auto [alpha, merit] = step.trials[k];
    // The plot closes in as the trials shorten.
    const double reach = step.trials[std::max(0, k - 2)].x;
    SearchPlot plot{
        "merit",
        {},
        {step.trials.begin() + std::max(0, k - 2), step.trials.begin() + k + 1},
        {{0, search.ceiling(first_merit, 0)}, {reach, search.ceiling(first_merit, reach)}}};
    for (int sample = 0; sample <= samples; ++sample)
      plot.curve.push_back({reach * sample / samples, line.go_to(reach * sample / samples)});

    line.go_to(alpha);
    WorkedTable table(problem.size());
    table.add("old $c$", step.start).add("$Δc$", step.change).add("$c$", line.problem.c);
    table.add("$F$", [&](int i) { return line.value(i); });
    const double ceiling = search.ceiling(first_merit, alpha);
    const bool is_last = k + 1 == count(step.trials);
    sheets.push_back({.name = fmt::format("trial {}", k + 1),
                      .formula = fmt::format(
                          R"(c &← c + α Δc, \quad α = #alpha \\ \tfrac12 ‖F‖^2 &= {} {} #ceiling)",
                          few_digits(merit) != few_digits(ceiling) ? "#merit"
                          : merit <= ceiling                       ? "#ceiling - #margin"
                                                                   : "#ceiling + #margin",
                          merit <= ceiling ? "≤" : ">"),
                      .values = {{"alpha", alpha},
                                 {"merit", merit},
                                 {"ceiling", ceiling},
                                 {"margin", std::abs(merit - ceiling)}},
                      .notes = {fmt::format(
                          "The merit was {}, and {}. {}", few_digits(first_merit),
                          search.rise > 1 ? fmt::format("may rise to {} times that", search.rise)
                          : search.armijo > 0 ? "must fall a little"
                                              : "must not rise",
                          !is_last         ? "This trial is refused."
                          : !step.accepted ? "No trial has passed, so the forces stay as they were."
                          : merit <= ceiling
                              ? "This trial is accepted."
                              : "This trial is accepted even so, since $F$ is small beside $σ$.")},
                      .table = table,
                      .forces = line.problem.c,
                      .is_provisional = true,
                      .search = plot,
                      .complementarity = line.places(&start)});
  }
  return sheets;
}

}  // namespace sweeplab
