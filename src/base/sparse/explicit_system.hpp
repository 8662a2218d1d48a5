#pragma once

#include <algorithm>
#include <vector>

namespace sweeplab {

/// The non-zero entries of one row of a matrix, by ascending column.
struct MatrixEntry {
  int column = 0;
  double value = 0;
};
using SparseRow = std::vector<MatrixEntry>;

inline double entry_at(const SparseRow& row, int column) {
  const auto found = std::ranges::lower_bound(row, column, {}, &MatrixEntry::column);
  return found != row.end() && found->column == column ? found->value : 0;
}

/// A system without bodies: w = A c − b.
struct ExplicitSystem {
  std::vector<SparseRow> rows;
  std::vector<double> b;
  std::vector<bool> equality;
};

}  // namespace sweeplab
