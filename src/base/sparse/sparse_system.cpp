#include "base/sparse/sparse_system.hpp"

#include <Eigen/OrderingMethods>
#include <Eigen/SparseCholesky>
#include <Eigen/SparseLU>
#include <numeric>

#include "base/math.hpp"
#include "base/sparse/multifrontal.hpp"

namespace sweeplab {
namespace {

using Matrix = Eigen::SparseMatrix<double>;

/// Of zeros, with an entry for each block.
Matrix matrix_of(const Pattern& pattern) {
  Matrix matrix(pattern.size(), pattern.size());
  matrix.resizeNonZeros(count(pattern.rows));
  std::ranges::copy(pattern.starts, matrix.outerIndexPtr());
  std::ranges::copy(pattern.rows, matrix.innerIndexPtr());
  matrix.coeffs().setZero();
  return matrix;
}

/// Where each block goes, by approximate minimum degree. Ordering blocks rather than single
/// unknowns is as good, and several times quicker.
std::vector<int> fill_reducing_order(int blocks,
                                     std::span<const SparseSystem::Coupling> couplings) {
  std::vector<int> place(blocks);
  std::iota(place.begin(), place.end(), 0);
  Eigen::PermutationMatrix<Eigen::Dynamic> order;
  const Matrix matrix = matrix_of(Pattern(couplings, place));
  Eigen::AMDOrdering<int>()(matrix.selfadjointView<Eigen::Lower>(), order);
  for (int i = 0; i < blocks; ++i) place[order.indices()[i]] = i;
  return place;
}

}  // namespace

struct SparseSystem::Implementation {
  enum class Way {
    frontal,
    thin,     // Fronts pay only once a column of L has some fifteen entries, or there are blocks.
    pivoting  // A matrix that is typed in may have zeros on its diagonal.
  };

  int blocks = -1;
  int block_size = 0;
  Symmetry symmetry = Symmetry::symmetric;
  std::vector<Coupling> couplings;

  std::vector<int> place;
  Pattern pattern;  // In that order.
  std::vector<double> values;
  double factor_cost = 0;
  double solve_cost = 0;

  Way way = Way::frontal;
  Multifrontal frontal;
  Matrix matrix;
  Eigen::VectorXd ordered;
  Eigen::VectorXd solved;
  Eigen::SimplicialLDLT<Matrix, Eigen::Upper, Eigen::NaturalOrdering<int>> ldlt;
  Eigen::SparseLU<Matrix, Eigen::NaturalOrdering<int>> lu;

  std::span<double> put_in_order(std::span<const double> x) {
    ordered.resize(count(x));
    for (int i = 0; i < blocks; ++i)
      for (int k = 0; k < block_size; ++k)
        ordered[place[i] * block_size + k] = x[i * block_size + k];
    return {ordered.data(), x.size()};
  }

  void analyse() {
    const bool symmetric = symmetry == Symmetry::symmetric;
    const EliminationTree tree(pattern);
    factor_cost = solve_cost = 0;
    for (const double height : tree.height) {
      factor_cost += block_size * square(height * block_size) * (symmetric ? 0.5 : 1);
      solve_cost += 2 * height * square(block_size);
    }
    way = block_size > 1                 ? Way::frontal
          : !symmetric                   ? Way::pivoting
          : factor_cost > 120.0 * blocks ? Way::frontal
                                         : Way::thin;
    if (way == Way::frontal) return frontal.analyse(pattern, tree, block_size, symmetric);
    matrix = matrix_of(pattern);
    if (way == Way::thin) return ldlt.analyzePattern(matrix);
    lu.analyzePattern(matrix);
  }
};

SparseSystem::SparseSystem() : self_(std::make_unique<Implementation>()) {}
SparseSystem::~SparseSystem() = default;

void SparseSystem::begin(int blocks, int block_size, std::span<const Coupling> couplings,
                         Symmetry symmetry) {
  Implementation& s = *self_;
  if (blocks != s.blocks || !std::ranges::equal(couplings, s.couplings)) {
    s.place = blocks > 0 ? fill_reducing_order(blocks, couplings) : std::vector<int>();
    s.pattern = Pattern(couplings, s.place);
    s.couplings.assign(couplings.begin(), couplings.end());
    s.blocks = blocks;
    s.block_size = 0;
  }
  if (blocks > 0 && (block_size != s.block_size || symmetry != s.symmetry)) {
    s.block_size = block_size;
    s.symmetry = symmetry;
    s.analyse();
    s.values.resize(s.pattern.rows.size() * block_size * block_size);
    diagonal_.clear();
    across_.clear();
    for (int i = 0; i < blocks; ++i) diagonal_.push_back(block(i, i));
    for (const auto& [i, j] : couplings)
      across_.push_back({reads(i, j) ? block(i, j) : Block{}, reads(j, i) ? block(j, i) : Block{}});
  }
  std::ranges::fill(s.values, 0.0);
}

SparseSystem::Block SparseSystem::block(int row, int column) {
  Implementation& s = *self_;
  const std::span<const int> rows = s.pattern.column(s.place[column]);
  // Most columns are short, and counting has no branch to mispredict.
  const auto is_above = [i = s.place[row]](int other) { return other < i; };
  const auto above = rows.size() < 32 ? std::ranges::count_if(rows, is_above)
                                      : std::ranges::partition_point(rows, is_above) - rows.begin();
  if (above == count(rows) || rows[above] != s.place[row]) return {nullptr, 0};
  return {&s.values[(s.pattern.starts[s.place[column]] + above) * s.block_size * s.block_size],
          s.block_size};
}

bool SparseSystem::reads(int row, int column) const {
  const Implementation& s = *self_;
  if (s.way == Implementation::Way::thin) std::swap(row, column);
  return s.symmetry == Symmetry::general || s.place[row] >= s.place[column];
}

bool SparseSystem::factorise() {
  Implementation& s = *self_;
  if (s.blocks == 0) return true;
  const Eigen::Map<const Eigen::ArrayXd> values(s.values.data(), count(s.values));
  if ((0 * values).sum() != 0) return false;  // One is not finite.
  if (s.way == Implementation::Way::frontal) return s.frontal.factorise(s.values);
  s.matrix.coeffs() = values;
  if (s.way == Implementation::Way::thin) {
    s.ldlt.factorize(s.matrix);
    return s.ldlt.info() == Eigen::Success;
  }
  s.lu.factorize(s.matrix);
  return s.lu.info() == Eigen::Success;
}

bool SparseSystem::update(std::span<const double> x, double weight) {
  return self_->frontal.update(self_->put_in_order(x), weight);
}

bool SparseSystem::positive_definite() const {
  const Implementation& s = *self_;
  if (s.blocks == 0) return true;
  return (s.way == Implementation::Way::frontal ? std::ranges::min(s.frontal.pivots())
                                                : s.ldlt.vectorD().minCoeff()) > 0;
}

void SparseSystem::solve(std::span<double> values) {
  Implementation& s = *self_;
  if (s.blocks == 0) return;
  const int size = s.block_size;
  const std::span<double> ordered = s.put_in_order(values);
  if (s.way == Implementation::Way::frontal)
    s.frontal.solve(ordered);
  else if (s.way == Implementation::Way::thin)
    s.solved = s.ldlt.solve(s.ordered);
  else
    s.solved = s.lu.solve(s.ordered);
  const Eigen::VectorXd& answer = s.way == Implementation::Way::frontal ? s.ordered : s.solved;
  for (int i = 0; i < s.blocks; ++i)
    for (int k = 0; k < size; ++k) values[i * size + k] = answer[s.place[i] * size + k];
}

double SparseSystem::factor_cost() const { return self_->factor_cost; }
double SparseSystem::solve_cost() const { return self_->solve_cost; }

}  // namespace sweeplab
