#pragma once

#include <span>
#include <vector>

namespace sweeplab {

/// LDLᵀ for matrices whose factor fills in, such as a lattice's or a pyramid's. Columns of L with
/// the same pattern are stored as one dense panel, so that Eigen's dense kernels do the work.
/// Eigen's own sparse LDLᵀ goes an entry at a time, and is kept for thin factors.
class SupernodalLdlt {
 public:
  /// A compressed-column pattern.
  struct Pattern {
    std::span<const int> starts;
    std::span<const int> rows;
  };
  /// `blocks` is the symmetric pattern of the blocks, and `entries` that of the matrix itself.
  void analyse(const Pattern& blocks, int block_size, const Pattern& entries);
  /// Reads the upper triangle. False if a pivot vanishes.
  bool factorise(std::span<const double> values);
  void solve(std::span<double> x) const;
  std::span<const double> pivots() const { return pivots_; }

 private:
  struct Panel {
    int first = 0;  // Its first column.
    int width = 0;
    std::size_t offset = 0;
    std::vector<int> rows;  // Its own columns, then those below.
  };
  /// Rows that follow each other in a later panel too, `shift` places farther down.
  struct Run {
    int begin = 0;
    int end = 0;
    int shift = 0;
  };

  void find_panels(const Pattern& blocks);
  void find_runs(std::span<const int> rows, int begin, const Panel& target);
  void update_later_panels(const Panel& panel);

  int block_size_ = 1;
  std::vector<Panel> panels_;
  std::vector<int> panel_of_;
  std::vector<std::pair<int, std::size_t>> loads_;  // From the matrix's values to the factor's.
  std::vector<double> factor_;
  std::vector<double> pivots_;
  std::vector<double> scaled_;
  std::vector<double> update_;
  std::vector<Run> runs_;
};

}  // namespace sweeplab
