#pragma once

#include <array>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace sweeplab {

/// A square sparse matrix made of small dense blocks, and its factorisation: LDLᵀ if it is
/// symmetric, LU if not. This is the one place where Eigen's sparse solvers are instantiated.
class SparseSystem {
 public:
  enum class Symmetry { symmetric, general };
  using Coupling = std::pair<int, int>;

  /// One block, to be added to. Its entries follow each other, by columns.
  struct Block {
    double* first;
    int stride;
    double& operator()(int row, int column) const { return first[column * stride + row]; }
  };

  SparseSystem();
  ~SparseSystem();
  SparseSystem(const SparseSystem&) = delete;
  SparseSystem& operator=(const SparseSystem&) = delete;

  /// Starts a matrix of zeros with room for the diagonal blocks and, for each coupling (i, j),
  /// the blocks (i, j) and (j, i). The symbolic analysis is kept if the pattern is unchanged.
  void begin(int blocks, int block_size, std::span<const Coupling> couplings, Symmetry symmetry);
  /// Its `first` is null if the pattern has no room for it.
  Block block(int row, int column);
  /// These two need no search.
  Block diagonal(int i) const { return diagonal_[i]; }
  /// The blocks (i, j) and (j, i) of a coupling. One that is not read is null.
  const std::array<Block, 2>& across(int coupling) const { return across_[coupling]; }
  /// A symmetric matrix is read from only one triangle, so the other need not be filled in.
  bool reads(int row, int column) const;

  /// False if a pivot vanished.
  bool factorise();
  /// Changes the factors of a symmetric matrix, with blocks of two, three or six, as if weight · x
  /// xᵀ had been added to it. x may be non-zero only on two coupled blocks. If this fails,
  /// factorise again.
  bool update(std::span<const double> x, double weight);
  /// For a symmetric matrix that has been factorised.
  bool positive_definite() const;
  /// Replaces the right-hand side with the solution.
  void solve(std::span<double> values);

  /// Multiply-adds in one factorisation and in one solve.
  double factor_cost() const;
  double solve_cost() const;

 private:
  struct Implementation;
  std::unique_ptr<Implementation> self_;
  std::vector<Block> diagonal_;
  std::vector<std::array<Block, 2>> across_;
};

}  // namespace sweeplab
