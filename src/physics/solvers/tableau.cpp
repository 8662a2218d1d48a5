#include "physics/solvers/tableau.hpp"

#include <algorithm>
#include <numeric>

#include "base/cancel.hpp"

namespace sweeplab {

Tableau::Tableau(const DenseMatrix& a, std::span<const double> b)
    : lines_(b.size(), std::vector<double>(2 * b.size() + 2)), basis_(b.size()) {
  std::iota(basis_.begin(), basis_.end(), 0);
  for (int i = 0; i < size(); ++i) {
    lines_[i][i] = 1;
    for (int j = 0; j < size(); ++j) lines_[i][size() + j] = -a[i][j];
    lines_[i][artificial()] = -1;
    lines_[i].back() = -b[i];
  }
}

double Tableau::value_of(int variable) const {
  const auto found = std::ranges::find(basis_, variable);
  return found != basis_.end() ? value(static_cast<int>(found - basis_.begin())) : 0;
}

std::vector<double> Tableau::unknowns() const {
  std::vector<double> c(size());
  for (int i = 0; i < size(); ++i)
    if (basis_[i] >= size() && basis_[i] != artificial()) c[basis_[i] - size()] = value(i);
  return c;
}

std::vector<bool> Tableau::falling_lines(int entering) const {
  constexpr double least_share = 1e-9;  // Of the column's largest. A smaller entry may be rounding.
  double largest = 0;
  for (const auto& line : lines_) largest = std::max(largest, std::abs(line[entering]));
  std::vector<bool> falls(size());
  for (int i = 0; i < size(); ++i) falls[i] = entry(i, entering) > least_share * largest;
  return falls;
}

// As the entering variable grows, each basic variable falls by its line's entry in that column. The
// first to reach zero must leave, and it is the one with the least value over that entry.
//
// Ties go to Z, since the method ends when Z leaves. Other ties are broken by the same ratio in the
// first w column, then the second, and so on. That is the lexicographic rule. It acts as if b were
// changed very slightly so that nothing ties, and so no tableau can ever come round again.
//
// Z itself enters first. It raises every w, so it takes the line of the lowest, and the last such.
std::vector<int> Tableau::ratio_test(int entering) const {
  constexpr double rounding = 1e-12;  // As a share of a column's largest entry.
  const bool is_first = entering == artificial();
  const std::vector<bool> falls = falling_lines(entering);
  std::vector<int> best;
  for (int i = 0; i < size(); ++i)
    if (is_first || falls[i]) best.push_back(i);

  const auto keep_least_ratios = [&](int column) {
    double largest = 0;
    for (const auto& line : lines_) largest = std::max(largest, std::abs(line[column]));
    const auto ratio = [&](int i, double margin) {
      return (entry(i, column) + margin) / std::abs(entry(i, entering));
    };
    double least = infinity;
    for (const int i : best) least = std::min(least, ratio(i, rounding * largest));
    std::erase_if(best, [&](int i) { return !(ratio(i, 0) <= least); });
  };
  keep_least_ratios(artificial() + 1);
  std::vector<int> tied = best;
  if (const auto ends = std::ranges::find(best, artificial(), [&](int i) { return basis_[i]; });
      ends != best.end())
    best = {*ends};
  for (int column = 0; column < size() && best.size() > 1; ++column) keep_least_ratios(column);
  if (!best.empty()) std::iter_swap(tied.begin(), std::ranges::find(tied, best.back()));
  return tied;
}

// One step of Gauss-Jordan elimination.
double Tableau::pivot(int line, int entering) {
  std::vector<double>& own = lines_[line];
  const double scale = 1 / own[entering];
  for (double& number : own) number *= scale;
  own[entering] = 1;
  double cost = count(own);
  for (int i = 0; i < size(); ++i) {
    const double factor = lines_[i][entering];
    if (i == line || factor == 0) continue;
    std::ranges::transform(lines_[i], own, lines_[i].begin(),
                           [factor](double mine, double its) { return mine - factor * its; });
    cost += count(own);
  }
  basis_[line] = entering;
  return cost;
}

// lemke.cpp derives this loop.
std::optional<std::vector<double>> solve_lcp(const DenseMatrix& a, std::span<const double> b) {
  Tableau tableau(a, b);
  if (std::ranges::all_of(b, [](double need) { return need <= 0; })) return tableau.unknowns();
  int entering = tableau.artificial();
  for (int pivots = 0; pivots < 20 * tableau.size() + 100; ++pivots) {
    throw_if_cancelled();
    const std::vector<int> lines = tableau.ratio_test(entering);
    if (lines.empty()) break;
    const int leaving = tableau.basic(lines[0]);
    tableau.pivot(lines[0], entering);
    if (leaving == tableau.artificial()) return tableau.unknowns();
    entering = tableau.partner_of(leaving);
  }
  return std::nullopt;
}

}  // namespace sweeplab
