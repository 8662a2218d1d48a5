#include "lab/report/notation.hpp"

#include "base/text.hpp"
#include "lab/report/latex.hpp"

namespace sweeplab {
namespace {

using Entries = std::vector<std::vector<double>>;

std::string latex_number(double value) {
  const std::string text = replaced(replaced(rounded(value, 6), "−", "-"), "∞", "\\infty");
  const std::size_t exponent = text.find('e');
  return exponent == std::string::npos
             ? text
             : fmt::format("{} \\times 10^{{{}}}", text.substr(0, exponent),
                           text.substr(exponent + 1));
}

std::string body_of(Notation notation, const Entries& grid) {
  const bool latex = notation == Notation::latex;
  std::vector<std::string> lines;
  for (const auto& row : grid) {
    std::vector<std::string> cells;
    cells.reserve(row.size());
    for (const double value : row)
      cells.push_back(latex ? latex_number(value)
                            : (std::isfinite(value) ? all_digits(value) : "np.nan"));
    lines.push_back(latex ? joined(cells, " & ") : "[" + joined(cells, ", ") + "]");
  }
  return joined(lines, latex ? " \\\\\n  " : ",\n  ");
}

}  // namespace

std::string system_as(Notation notation, const Problem& problem, std::string_view title) {
  Entries a(problem.size());
  Entries b;
  for (int i = 0; i < problem.size(); ++i) {
    for (int j = 0; j < problem.size(); ++j) a[i].push_back(problem.entry(i, j));
    b.push_back({problem.rows[i].b});
  }
  if (notation == Notation::numpy)
    return fmt::format("# {}\nA = np.array([\n  {}])\nb = np.array([\n  {}]).ravel()\n",
                       in_quotes(title), body_of(notation, a), body_of(notation, b));
  const auto bracketed = [&](const Entries& grid, int columns) {
    return fmt::format("\\left[\\begin{{array}}{{{}}}\n  {}\n\\end{{array}}\\right]",
                       std::string(columns, 'r'), body_of(notation, grid));
  };
  return fmt::format("{}:\n\\[\nA = {}, \\quad\nb = {}\n\\]\n", latex_text(title),
                     bracketed(a, problem.size()), bracketed(b, 1));
}

std::string sweeps_as(Notation notation, const Record& record, int last) {
  const RecordedSolve& solve = record.solve_at(last == Place::all ? 0 : last);
  const bool with_error = solve.start.error.has_value();
  Entries grid;
  for (int k = 0; k <= std::min(last - solve.earlier_iterations, count(solve.history)); ++k) {
    grid.push_back(k == 0 ? solve.problem.c : solve.history[k - 1].c);
    grid.back().insert(grid.back().begin(), k);
    if (with_error) grid.back().push_back(record.sample_in(solve, k).error.value_or(0));
  }
  if (notation == Notation::numpy)
    return fmt::format("# {}: sweep, the forces{}\nsweeps = np.array([\n  {}])\n",
                       in_quotes(record.setup->label), with_error ? ", error" : "",
                       body_of(notation, grid));
  std::string header = "k";
  for (int i = 0; i < solve.problem.size(); ++i) header += fmt::format(" & c_{{{}}}", i);
  if (with_error) header += " & \\max|c - c^*|";
  return fmt::format(
      "{}:\n\\[\n\\begin{{array}}{{{}}}\n  {} \\\\ \\hline\n  {}\n\\end{{array}}\n\\]\n",
      latex_text(record.setup->label), std::string(grid[0].size(), 'r'), header,
      body_of(notation, grid));
}

}  // namespace sweeplab
