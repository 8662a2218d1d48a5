#include "base/text.hpp"
#include "physics/solvers/block_pivoting.hpp"
#include "physics/solvers/tableau.hpp"

namespace sweeplab {
namespace {

/// The equations of the free rows, as they are solved on a blackboard: by Gaussian elimination in
/// the rows' own order. The solver's factorisation may choose another order, for the same forces.
class Blackboard {
 public:
  Blackboard(const Problem& problem, const Guess& guess, std::vector<int> free)
      : free_(std::move(free)),
        a_(problem.size(), std::vector<double>(problem.size())),
        b_(problem.size()),
        c_(problem.size(), std::nan("")) {
    // A force at a limit is known, or is ±μ times a normal force.
    for (const int i : free_) {
      b_[i] = problem.rows[i].b;
      for (int j = 0; j < problem.size(); ++j) {
        const RowCondition& other = problem.rows[j];
        if (guess[j] == Support::free) a_[i][j] += problem.entry(i, j);
        a_[i][other.normal] += slope_of(other, guess[j]) * problem.entry(i, j);
        b_[i] -= bound_of(other, guess[j]) * problem.entry(i, j);
      }
    }
    for (const int i : free_)
      smallest_pivot_ = std::max(smallest_pivot_, 1e-9 * std::abs(a_[i][i]));
  }

  /// It stops at a pivot that is zero.
  Worksheets solve(std::string introduction) {
    Worksheets sheets{{"equations",
                       R"(A c = b \quad \text{on the free rows})",
                       {},
                       {std::move(introduction)},
                       table_at(-1)}};
    for (const int k : free_) {
      if (!(std::abs(a_[k][k]) > smallest_pivot_)) {
        sheets.push_back(
            {"zero pivot",
             fmt::format(R"(\text{{row {0} has no }} c_{{{0}}} \text{{ left}})", k),
             {},
             {"Plain elimination stops here. That happens when rows are redundant, as a box's two "
              "friction rows are. The solver adds a tiny number to the diagonal, which picks one "
              "of the many answers."},
             table_at(k)});
        return sheets;
      }
      if (std::optional<Worksheet> sheet = eliminate(k)) sheets.push_back(std::move(*sheet));
    }
    for (const int k : std::views::reverse(free_)) sheets.push_back(substitute(k));
    return sheets;
  }

 private:
  std::optional<Worksheet> eliminate(int k) {
    std::vector<std::string> lines;
    for (const int i : free_) {
      if (i <= k || std::abs(a_[i][k]) <= 1e-3 * smallest_pivot_) continue;
      lines.push_back(fmt::format(
          R"(\text{{row {0}}} &← \text{{row {0}}} - \frac{{{1}}}{{{2}}} \, \text{{row {3}}})", i,
          in_formula(a_[i][k]), in_formula(a_[k][k]), k));
      const double factor = a_[i][k] / a_[k][k];
      for (const int j : free_) a_[i][j] = j <= k ? 0 : a_[i][j] - factor * a_[k][j];
      b_[i] -= factor * b_[k];
    }
    if (lines.empty()) return std::nullopt;
    return Worksheet{fmt::format("eliminate {}", subscripted("c", k)),
                     joined(lines, R"( \\ )"),
                     {},
                     {fmt::format("This takes $c_{{{0}}}$ out of the rows below row {0}.", k)},
                     table_at(k)};
  }

  Worksheet substitute(int k) {
    std::string sum = in_formula(b_[k]);
    double rest = b_[k];
    for (const int j : free_) {
      if (j <= k || std::abs(a_[k][j]) <= 1e-3 * smallest_pivot_) continue;
      sum += fmt::format(" - {}·{}", in_formula(a_[k][j]), in_formula(c_[j]));
      rest -= a_[k][j] * c_[j];
    }
    c_[k] = rest / a_[k][k];
    std::vector<double> forces = c_;
    std::ranges::replace_if(forces, [](double force) { return std::isnan(force); }, 0);
    return {fmt::format("solve for {}", subscripted("c", k)),
            fmt::format(R"(c_{{{}}} = \frac{{{}}}{{{}}} = {})", k, sum, in_formula(a_[k][k]),
                        in_formula(c_[k])),
            {},
            {k == free_.back() ? "The last row now has only one unknown."
                               : "The later forces are known, so this row has only one unknown."},
            table_at(k),
            forces,
            /*is_provisional=*/true};
  }

  WorkedTable table_at(int row) const {
    WorkedTable table(free_);
    table.add_matrix("the matrix", [&](int i, int j) { return a_[i][j]; });
    table.add("right side", b_).add("$c$", c_);
    table.lit_line = row;
    return table;
  }

  std::vector<int> free_;
  DenseMatrix a_;
  std::vector<double> b_;
  std::vector<double> c_;  // NaN until it is known.
  double smallest_pivot_ = 0;
};

std::string name_of_support(const RowCondition& row, Support support) {
  if (support == Support::free) return "free";
  if (support == Support::off) return "zero";
  if (row.kind == RowKind::friction) return support == Support::at_upper ? "$+μ c_n$" : "$-μ c_n$";
  return support == Support::at_upper ? "highest" : "lowest";
}

Worksheet explain_exchange(const BlockPivoting& pivoting) {
  const Problem& problem = pivoting.problem();
  const Guess next = pivoting.revised();
  const std::vector<int> wrong = exchanged_rows(pivoting.guess, next);
  WorkedTable table(problem.size(), wrong.empty() ? 0 : wrong[0]);
  table.add_words("guess",
                  [&](int i) { return name_of_support(problem.rows[i], pivoting.guess[i]); });
  table.add("$c$", problem.c).add("$w$", [&](int i) { return problem.residual(i); });
  if (!wrong.empty())
    table.add_words("next guess", [&](int i) {
      return next[i] != pivoting.guess[i] ? name_of_support(problem.rows[i], next[i]) : "";
    });
  Worksheet sheet{
      .name = "check",
      .formula = R"(A c = b \quad \text{on the free rows})",
      .values = {{"wrong", 1.0 * count(wrong)}},
      .notes = {wrong.empty() ? "Every force is within its limits, and no slack has the wrong sign."
                              : fmt::format("The guess was wrong about {}. A free row's force must "
                                            "be within its limits, and a row that is kept at a "
                                            "limit must not want to leave it.",
                                            name_rows(wrong))},
      .table = table,
      .forces = problem.c};
  if (pivoting.delta() > 0)
    sheet.notes.push_back(fmt::format(
        "An earlier guess failed, so each force is also tied to its last good value, by {} times "
        "its diagonal entry. That tie is eased off as the guesses settle.",
        rounded(pivoting.delta(), 2)));
  return sheet;
}

}  // namespace

Worksheets explain_round(const BlockPivoting& pivoting, int round) {
  constexpr int most_rows_by_hand = 8;
  const Problem& problem = pivoting.problem();
  std::vector<int> free;
  std::vector<int> limited;
  for (int i = 0; i < problem.size(); ++i)
    (pivoting.guess[i] == Support::free ? free : limited).push_back(i);

  Worksheets sheets;
  if (pivoting.delta() == 0 && count(free) > 1 && count(free) <= most_rows_by_hand &&
      problem.size() <= WorkedTable::most_lines)
    sheets =
        Blackboard(problem, pivoting.guess, free)
            .solve(limited.empty()
                       ? "The guess is that every row is free: its slack is zero, whatever force "
                         "that takes."
                       : fmt::format("The guess keeps {} at a limit, and that has been put into "
                                     "these equations. The other rows are free, with zero slack.",
                                     name_rows(limited)));
  sheets.push_back(explain_exchange(pivoting));
  for (Worksheet& sheet : sheets) {
    sheet.name = fmt::format("round {} · {}", round, sheet.name);
    sheet.values.push_back({"rounds", 1.0 * round});
  }
  return sheets;
}

}  // namespace sweeplab
