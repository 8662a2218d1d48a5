#pragma once

#include <array>

#include "base/fast/fronts.hpp"
#include "base/sparse/pattern.hpp"

namespace sweeplab {

/// A = L D U for a sparse matrix of blocks, by the multifrontal method. If A is symmetric, U = Lᵀ.
///
/// Columns of L with nearly the same pattern are eliminated together, in a small dense matrix
/// called a front. What is left of a front is added into its parent's. So nearly all the arithmetic
/// is dense, and suits SIMD. The pivots are taken down the diagonal, with no exchange of rows.
class Multifrontal {
 public:
  /// Blocks have one to three rows.
  void analyse(const Pattern& pattern, const EliminationTree& tree, int block_size, bool symmetric);
  /// `values` has each block of the pattern, by columns. Of a symmetric matrix, only the blocks on
  /// and below the diagonal are read. False if a pivot vanishes.
  bool factorise(std::span<const double> values);
  void solve(std::span<double> x);
  /// Makes the factors those of A + weight · x xᵀ, for a symmetric A whose pattern has room for
  /// that. It uses x up. False if rounding would spoil them, and then they are lost.
  bool update(std::span<double> x, double weight);
  /// D
  std::span<const double> pivots() const { return pivots_; }

 private:
  /// Part of one of the lists below.
  struct Range {
    int first = 0;
    int size = 0;

    template <class Item>
    std::span<const Item> of(const std::vector<Item>& all) const {
      return std::span(all).subspan(first, size);
    }
  };

  /// All that it counts are blocks.
  struct Front {
    int first = 0;  // The first of the columns that it eliminates,
    int width = 0;  // and how many they are.
    int size = 0;
    int parent = -1;
    int first_child = -1;
    int next_sibling = -1;
    Range rows = {};
    Range loads = {};
    Range runs = {};
    std::size_t scratch = 0;  // Where it is worked on.
    std::size_t stored = 0;   // Where its columns are kept.
  };

  /// A block of A, and its place in a front.
  struct Load {
    int below = 0;  // Its entry in the pattern,
    int above = 0;  // and that of its mirror image.
    int row = 0;
    int column = 0;
  };

  void form_fronts(const EliminationTree& tree);
  void find_rows(const Pattern& pattern);
  void find_runs(Front& child, std::span<const int> place_in_parent);
  void lay_out_memory();
  template <int Block>
  void load(const Front& front, std::span<const double> values, int triangle);
  void add_children(const Front& front, int triangle, int begin, int end);
  double* scratch_of(const Front& front, int triangle);
  Panel panel_of(const Front& front, int triangle);
  /// Fills `local_` with the entries of x on a front's rows.
  double* gather(const Front& front, std::span<const double> x);
  void scatter(const Front& front, std::span<double> x);
  /// Calls `visit(entry of local_, unknown)` for each of a front's rows.
  void for_each_unknown(const Front& front, const auto& visit);

  int block_ = 1;
  int triangles_ = 1;
  std::vector<Front> fronts_;
  std::vector<int> order_;  // Each front comes straight after its children's subtrees.
  std::vector<int> rows_;   // Of each front: its own columns, and then those below.
  std::vector<Load> loads_;
  std::vector<RowRun> runs_;  // From each front to its parent, in single rows.

  /// Starts on a cache line, since a load that straddles two is slow.
  class Doubles {
   public:
    void make_room(std::size_t size);
    double* data() { return lines_[0].data.data(); }

   private:
    struct alignas(sizeof(double) * widest_simd) Line {
      std::array<double, widest_simd> data;
    };
    std::vector<Line> lines_;
  };
  Doubles scratch_;
  Doubles factors_;
  Doubles local_;
  std::vector<double> pivots_;
};

}  // namespace sweeplab
