#include "base/sparse/sparse_system.hpp"

#include <Eigen/OrderingMethods>
#include <Eigen/SparseCholesky>
#include <Eigen/SparseLU>
#include <numeric>

#include "base/math.hpp"
#include "base/sparse/supernodal_ldlt.hpp"

namespace sweeplab {

using Matrix = Eigen::SparseMatrix<double>;

struct SparseSystem::Implementation {
  int blocks = -1;
  int block_size = 0;
  Symmetry symmetry = Symmetry::symmetric;
  std::vector<Coupling> couplings;
  std::vector<int> place;  // Where each block row goes in the fill-reducing order.
  Matrix graph;            // One entry a block, in that order.
  Matrix matrix;
  Eigen::VectorXd ordered;
  Eigen::SimplicialLDLT<Matrix, Eigen::Upper, Eigen::NaturalOrdering<int>> ldlt;
  Eigen::SparseLU<Matrix, Eigen::NaturalOrdering<int>> lu;
  SupernodalLdlt supernodal;
  double factor_cost = 0;
  double solve_cost = 0;

  /// Dense panels pay once a column of L has some fifteen entries.
  bool fills_in() const {
    return symmetry == Symmetry::symmetric && factor_cost > 120.0 * blocks * block_size;
  }
  static SupernodalLdlt::Pattern pattern_of(const Matrix& m) {
    return {{m.outerIndexPtr(), m.outerIndexPtr() + m.cols() + 1},
            {m.innerIndexPtr(), m.innerIndexPtr() + m.nonZeros()}};
  }

  void build_graph() {
    std::vector<Eigen::Triplet<double>> entries;
    entries.reserve(blocks + 2 * couplings.size());
    for (int i = 0; i < blocks; ++i) entries.emplace_back(i, i, 1);
    for (const auto& [i, j] : couplings) {
      entries.emplace_back(place[i], place[j], 1);
      entries.emplace_back(place[j], place[i], 1);
    }
    graph.resize(blocks, blocks);
    graph.setFromTriplets(entries.begin(), entries.end());
  }

  /// Orders blocks rather than single unknowns, which is as good and several times quicker.
  void choose_order() {
    place.resize(blocks);
    std::iota(place.begin(), place.end(), 0);
    build_graph();
    Eigen::PermutationMatrix<Eigen::Dynamic> order;
    Eigen::AMDOrdering<int>()(graph, order);
    for (int i = 0; i < blocks; ++i) place[order.indices()[i]] = i;
    build_graph();
  }

  void lay_out_matrix() {
    const int size = blocks * block_size;
    matrix.resize(size, size);
    matrix.reserve(graph.nonZeros() * block_size * block_size);
    for (int column = 0; column < size; ++column) {
      matrix.startVec(column);
      for (Matrix::InnerIterator entry(graph, column / block_size); entry; ++entry)
        for (int k = 0; k < block_size; ++k)
          matrix.insertBack(entry.row() * block_size + k, column) = 0;
    }
    matrix.finalize();
    ordered.resize(size);
  }

  /// Counts the entries in each column of L by walking up the elimination tree.
  void count_cost() {
    std::vector<int> parent(blocks, -1);
    std::vector<int> visited(blocks, -1);
    std::vector<double> height(blocks, 1);
    for (int k = 0; k < blocks; ++k)
      for (Matrix::InnerIterator entry(graph, k); entry; ++entry)
        for (int i = entry.index(); i < k && visited[i] != k; i = parent[i]) {
          if (parent[i] < 0) parent[i] = k;
          visited[i] = k;
          ++height[i];
        }
    factor_cost = solve_cost = 0;
    for (const double blocks_below : height) {
      factor_cost += block_size * square(blocks_below * block_size) *
                     (symmetry == Symmetry::symmetric ? 0.5 : 1);
      solve_cost += 2 * blocks_below * square(block_size);
    }
  }
};

SparseSystem::SparseSystem() : self_(std::make_unique<Implementation>()) {}
SparseSystem::~SparseSystem() = default;

void SparseSystem::begin(int blocks, int block_size, std::span<const Coupling> couplings,
                         Symmetry symmetry) {
  Implementation& s = *self_;
  if (blocks == s.blocks && block_size == s.block_size && symmetry == s.symmetry &&
      std::ranges::equal(couplings, s.couplings)) {
    clear();
    return;
  }
  s.blocks = blocks;
  s.block_size = block_size;
  s.symmetry = symmetry;
  s.couplings.assign(couplings.begin(), couplings.end());
  if (blocks == 0) return;
  s.choose_order();
  s.lay_out_matrix();
  s.count_cost();
  if (s.fills_in())
    s.supernodal.analyse(Implementation::pattern_of(s.graph), block_size,
                         Implementation::pattern_of(s.matrix));
  else if (symmetry == Symmetry::symmetric)
    s.ldlt.analyzePattern(s.matrix);
  else
    s.lu.analyzePattern(s.matrix);
}

void SparseSystem::clear() { self_->matrix.coeffs().setZero(); }

SparseSystem::Block SparseSystem::block(int row, int column) {
  Implementation& s = *self_;
  const int j = s.place[column];
  const int* first = s.graph.innerIndexPtr() + s.graph.outerIndexPtr()[j];
  const int* last = s.graph.innerIndexPtr() + s.graph.outerIndexPtr()[j + 1];
  // Most columns are short, and counting has no branch to mispredict.
  const auto is_above = [i = s.place[row]](int other) { return other < i; };
  const auto above = last - first < 32 ? std::count_if(first, last, is_above)
                                       : std::partition_point(first, last, is_above) - first;
  if (first + above == last || first[above] != s.place[row]) return {nullptr, 0};
  return {s.matrix.valuePtr() + s.matrix.outerIndexPtr()[j * s.block_size] + above * s.block_size,
          static_cast<int>(last - first) * s.block_size};
}

bool SparseSystem::reads(int row, int column) const {
  return self_->symmetry == Symmetry::general || self_->place[row] <= self_->place[column];
}

bool SparseSystem::factorise() {
  Implementation& s = *self_;
  if (s.blocks == 0) return true;
  if (!s.matrix.coeffs().allFinite()) return false;
  if (s.fills_in())
    return s.supernodal.factorise({s.matrix.valuePtr(), s.matrix.valuePtr() + s.matrix.nonZeros()});
  if (s.symmetry == Symmetry::symmetric) {
    s.ldlt.factorize(s.matrix);
    return s.ldlt.info() == Eigen::Success;
  }
  s.lu.factorize(s.matrix);
  return s.lu.info() == Eigen::Success;
}

bool SparseSystem::positive_definite() const {
  if (self_->fills_in()) return std::ranges::min(self_->supernodal.pivots()) > 0;
  return self_->blocks == 0 || self_->ldlt.vectorD().minCoeff() > 0;
}

void SparseSystem::solve(std::span<double> values) {
  Implementation& s = *self_;
  if (s.blocks == 0) return;
  const int size = s.block_size;
  for (int i = 0; i < s.blocks; ++i)
    std::copy_n(&values[i * size], size, &s.ordered[s.place[i] * size]);
  if (s.fills_in())
    s.supernodal.solve({s.ordered.data(), values.size()});
  else if (s.symmetry == Symmetry::symmetric)
    s.ordered = s.ldlt.solve(s.ordered).eval();
  else
    s.ordered = s.lu.solve(s.ordered).eval();
  for (int i = 0; i < s.blocks; ++i)
    std::copy_n(&s.ordered[s.place[i] * size], size, &values[i * size]);
}

double SparseSystem::factor_cost() const { return self_->factor_cost; }
double SparseSystem::solve_cost() const { return self_->solve_cost; }

}  // namespace sweeplab
