#include "base/text.hpp"
#include "physics/solvers/iterate.hpp"
#include "physics/solvers/lcp.hpp"
#include "physics/solvers/solvers.hpp"

namespace sweeplab {
namespace {

// Lemke's method, on the rows as lcp.cpp writes them, and with the ratio test of tableau.cpp.
//
// We want c ≥ 0 and w = A c − b ≥ 0, with c_i or w_i zero in each row. c = 0 meets all of that but
// w ≥ 0. So an artificial variable Z is added to every slack, just large enough to lift the lowest
// to zero:
//
//     w = A c − b + Z
//
// In that one row, c_i and w_i are now both zero, so c_i may grow. It grows until some other
// variable falls to zero. Then that variable's partner may grow in its turn, and so on. Each such
// exchange is a pivot. Every condition holds all the way, but for Z, and when it is Z that falls to
// zero, c is an answer. The iterates before that are not approximations to it.
//
// If nothing falls, the method ends on a ray. For a positive semidefinite A and no friction, that
// proves that there is no answer.
class Lemke {
 public:
  explicit Lemke(const Solve& solve) : solve_(solve) {}

  IterationReport iterate() {
    solve_.explain([&] { return Worksheets{explain_ratio_test()}; });
    const int line = lines_[0];
    const int leaving = tableau_.basic(line);
    const double element = tableau_.entry(line, entering_);
    IterationReport report{.work = tableau_.pivot(line, entering_) / problem_.sweep_cost()};
    problem_.set_forces(lcp_.forces(tableau_.unknowns()));
    solve_.explain([&] { return Worksheets{explain_pivot(line, leaving, element)}; });

    // These failures count only if the forces do not meet the rows' conditions.
    if (leaving == tableau_.artificial()) {
      report.failure = "rounding has spoilt its tableau";
      return report;
    }
    entering_ = tableau_.partner_of(leaving);
    lines_ = tableau_.ratio_test(entering_);
    if (lines_.empty()) {
      solve_.explain([&] { return Worksheets{explain_ratio_test()}; });
      report.failure = "it ended on a ray, so the rows may have no answer";
    }
    return report;
  }

 private:
  std::string name_of(int variable) const;
  WorkedTable tableau_round(int line) const;
  Exercise choice_of_pivot() const;
  Worksheet explain_ratio_test() const;
  Worksheet explain_pivot(int line, int leaving, double element) const;

  const Solve& solve_;
  Problem& problem_ = solve_.problem;
  Lcp lcp_{problem_};
  Tableau tableau_{lcp_.a, lcp_.b};
  int entering_ = tableau_.artificial();
  std::vector<int> lines_ = tableau_.ratio_test(entering_);
};

Outcome solve_lemke(const Solve& solve) {
  constexpr int most_unknowns = 2000;  // The tableau then takes 64 MB.
  solve.problem.set_forces(std::vector<double>(solve.problem.size()));
  if (std::ranges::any_of(solve.problem.blocks, [](const Block& block) {
        return block.size == 3 && block.cone.corner_count() == 0;
      }))
    return {.failure = "a round friction cone is not a linear complementarity problem"};
  if (most_lcp_unknowns(solve.problem) > most_unknowns)
    return {.failure = "its tableau would have over 2,000 lines, so it did not start"};
  Lemke lemke(solve);
  return iterate(solve, Assumes::nothing, [&] { return lemke.iterate(); });
}

// The rest is what the window shows.

constexpr int most_lines_in_full = 4;

std::string Lemke::name_of(int variable) const {
  const int n = tableau_.size();
  return variable == tableau_.artificial() ? "Z"
         : variable < n                    ? lcp_.unknowns[variable].slack_name
                                           : lcp_.unknowns[variable - n].name;
}

/// A larger tableau loses its basic columns, which are 0 but for a 1. The largest keep one column.
WorkedTable Lemke::tableau_round(int line) const {
  WorkedTable table(tableau_.size(), line);
  table.corner = "line";
  table.matrix_name = "the tableau";
  std::vector<bool> is_basic(tableau_.artificial() + 1);
  for (int i = 0; i < tableau_.size(); ++i) is_basic[tableau_.basic(i)] = true;
  for (const int i : table.lines)
    table.line_names.push_back(fmt::format("${}$", name_of(tableau_.basic(i))));
  for (int variable = 0; variable <= tableau_.artificial(); ++variable) {
    if (variable == entering_)
      table.lit_column = count(table.columns);
    else if (!table.is_whole() || (is_basic[variable] && tableau_.size() > most_lines_in_full))
      continue;
    table.add(fmt::format("${}$", name_of(variable)),
              [&](int i) { return tableau_.entry(i, variable); });
    table.columns.back().in_matrix = true;
  }
  table.add("value", [&](int i) { return tableau_.value(i); });
  table.lit_line = line;
  return table;
}

Exercise Lemke::choice_of_pivot() const {
  const bool is_first = entering_ == tableau_.artificial();
  Exercise exercise{fmt::format(R"({} \text{{ enters}})", name_of(entering_)),
                    "On which line is the pivot? Type its number.",
                    {1.0 * lines_[0]},
                    0,
                    "Type the number of one of the tableau's lines."};
  const std::vector<bool> falls = tableau_.falling_lines(entering_);
  for (int i = 0; i < tableau_.size() && i < WorkedTable::most_lines; ++i) {
    const bool ties = std::ranges::count(lines_, i) > 0;
    exercise.replies.push_back(
        {{1.0 * i},
         ties       ? fmt::format("That line ties with line {}, which the rule for ties chooses.",
                                  lines_[0])
         : is_first ? "$Z$ must lift every value to zero or more, so look for the lowest."
         : !falls[i]
             ? fmt::format("Its entry is not positive, so ${}$ does not fall as ${}$ grows.",
                           name_of(tableau_.basic(i)), name_of(entering_))
             : fmt::format("Its value over its entry is {}, and another line's ratio is less.",
                           few_digits(tableau_.value(i) / tableau_.entry(i, entering_))),
         ties});
  }
  return exercise;
}

Worksheet Lemke::explain_ratio_test() const {
  const std::string entering = name_of(entering_);
  if (lines_.empty())
    return {"ray",
            fmt::format(R"({} \text{{ enters, and nothing leaves}})", entering),
            {},
            {"No entry in its column is positive, so it could grow for ever. That is a ray."},
            tableau_round(-1)};

  const int line = lines_[0];
  Worksheet sheet{.name = "ratio test",
                  .formula = fmt::format(R"({} &\text{{ enters}} \\ {} &\text{{ leaves}})",
                                         entering, name_of(tableau_.basic(line))),
                  .values = {{"value", tableau_.value(line)},
                             {"entry", tableau_.entry(line, entering_)},
                             {"ratio", tableau_.value(line) / tableau_.entry(line, entering_)}},
                  .exercise = choice_of_pivot()};
  WorkedTable table = tableau_round(line);
  if (entering_ == tableau_.artificial()) {
    sheet.notes = {
        fmt::format("$Z$ enters first, on the line with the lowest value: line {}.", line),
        "Each line is an equation: its entries times the variables above them add up to its value. "
        "The variable on its left is basic, and every variable that is not basic is zero."};
    if (tableau_.size() > problem_.size())
      sheet.notes.emplace_back(
          "A force that may have either sign is split into $c^+ - c^-$. If it has limits, $ψ$ is "
          "the size of its slack, and $χ$ is the force that it has to spare.");
  } else {
    const std::vector<bool> falls = tableau_.falling_lines(entering_);
    table
        .add("ratio",
             [&](int i) {
               return falls[i] ? tableau_.value(i) / tableau_.entry(i, entering_) : std::nan("");
             })
        .as_result();
    sheet.formula += R"(, \text{ at } \frac{#value}{#entry} = #ratio)";
    sheet.notes = {fmt::format("${}$ enters because its partner ${}$ has just left.", entering,
                               name_of(tableau_.partner_of(entering_))),
                   "Where its column is positive, divide the value by that entry. The least ratio "
                   "says which variable falls to zero first."};
  }
  if (std::vector<int> tied = lines_; tied.size() > 1) {
    std::ranges::sort(tied);
    sheet.notes.push_back(fmt::format("There is a tie between {}. {}", name_rows(tied, "line"),
                                      entering_ == tableau_.artificial() ? "The last is taken."
                                      : tableau_.basic(line) == tableau_.artificial()
                                          ? "The line of $Z$ wins, since that ends the solve."
                                          : "The same ratio in the first slack's column decides, "
                                            "or else in the next, and so on."));
  }
  sheet.table = table;
  return sheet;
}

Worksheet Lemke::explain_pivot(int line, int leaving, double element) const {
  Worksheet sheet{
      "elimination",
      fmt::format(R"(\text{{line {0}}} &← \frac{{\text{{line {0}}}}}{{#element}} \\ Z &= #Z)",
                  line),
      {{"element", element}, {"Z", tableau_.value_of(tableau_.artificial())}},
      {fmt::format("Every other line then loses line {} times its own entry in the column of ${}$.",
                   line, name_of(entering_))},
      tableau_round(line),
      problem_.c};
  if (leaving == tableau_.artificial())
    sheet.notes.emplace_back("$Z$ has left, so this is the end.");
  if (tableau_.size() > most_lines_in_full && tableau_.size() <= WorkedTable::most_lines)
    sheet.notes.emplace_back(
        "The other basic variables' columns are left out. Each is 0 but for a 1.");
  return sheet;
}

}  // namespace

const RowSolver solvers::lemke{
    .name = "lemke",
    .title = "Lemke's method",
    .summary = "Exchanges one unknown at a time in a tableau, and ends exactly or on a ray.",
    .family = &family::exact,
    .style = SolveStyle::iterating,
    .iteration = "pivot",
    .default_sweeps = 10'000,
    .most_bodies = 300,
    .takes_warm_start = false,
    .takes_round_cones = false,
    .wording = {R"(w = A c - b + Z)"},
    .quantities = "Z ratio",
    .solve = solve_lemke};

}  // namespace sweeplab
