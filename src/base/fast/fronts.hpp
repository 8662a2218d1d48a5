#pragma once

#include <cstddef>
#include <span>

#include "base/fast/simd.hpp"

// The dense arithmetic of a sparse factorisation. It gives the same bits at every SIMD width.
namespace sweeplab {

/// The columns that `eliminate` reads. They are a few more than it has pivots.
constexpr int columns_read(int pivots) { return (pivots + 3) / 4 * 4; }

/// A dense square matrix, by columns that are `padded(size)` long. It is kept as two lower
/// triangles: its own, and its transpose's. If it is symmetric, they are the same array. What lies
/// above their diagonals is scratch.
struct Triangles {
  double* lower = nullptr;
  double* upper = nullptr;
  int size = 0;

  /// The doubles that each needs.
  static std::size_t room_for(int size) {
    return static_cast<std::size_t>(padded(size)) * static_cast<std::size_t>(columns_read(size));
  }
};

/// Gaussian elimination of the first unknowns, as many as there is room for in `pivots`. The
/// columns that it does not read count as zeros, so what belongs there must be added afterwards.
///
///     for each such k:    d_k = a_kk,    l_ik = a_ik · (1 / d_k),    u_kj = a_kj · (1 / d_k),
///                         a_ij −= l_ik (d_k u_kj) below the diagonal, and u_kj (d_k l_ik) above it
///
/// L and U take the place of those columns and rows. Each entry sees just these operations, in this
/// order, at any SIMD width. False if a pivot is zero.
bool eliminate(const Triangles& matrix, std::span<double> pivots);

/// Fills the first columns of one triangle with zeros.
void clear_columns(double* triangle, int size, int columns);

/// Rows that follow each other in two triangles alike.
struct RowRun {
  int from = 0;
  int to = 0;
  int length = 0;
};

/// Part of one triangle, on its way into another.
struct Transfer {
  const double* from = nullptr;
  int from_size = 0;
  std::span<const RowRun> runs;  ///< Its rows, which are also its columns. They ascend.
  double* to = nullptr;
  int to_size = 0;
};

/// Adds what falls in columns `begin` to `end` − 1. Both arrays need `widest_simd` spare doubles
/// after them.
void add_columns(const Transfer& transfer, int begin, int end);

/// The first columns of L or of Uᵀ, laid out as in a triangle, but with zeros from the diagonal up.
struct Panel {
  double* columns = nullptr;
  int size = 0;
  int width = 0;
};

void fill_panel(const Panel& panel, const double* triangle);
/// For each column j in turn, x −= x_j · column. Here and below, x is padded with zeros.
void substitute_forwards(const Panel& panel, double* x);
/// For each column j from the last, x_j −= column · x.
void substitute_backwards(const Panel& panel, double* x);

/// Makes L D Lᵀ that of a matrix with `weight` · x xᵀ added, as far as this panel goes. It leaves
/// the x and the weight that later panels need. False if that takes away nearly all of a pivot.
bool update_panel(const Panel& panel, double* pivots, double* x, double& weight);

/// x += factor · more
void add_multiple(std::span<double> x, double factor, std::span<const double> more);

}  // namespace sweeplab
