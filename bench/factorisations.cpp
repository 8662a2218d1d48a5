#include <cholmod.h>
#include <fmt/format.h>

#include "base/math.hpp"
#include "base/sparse/sparse_system.hpp"
#include "suite.hpp"

namespace sweeplab {
namespace {

/// A positive definite matrix with the pattern of a scene's Hessian.
struct Grid {
  int blocks = 0;
  int block_size = 0;
  std::vector<SparseSystem::Coupling> couplings = {};

  /// Calls `visit(block row, block column, row, column, value)` for both triangles.
  void for_each_entry(const auto& visit) const {
    const auto fill = [&](int a, int b) {
      for (int i = 0; i < block_size; ++i)
        for (int j = 0; j < block_size; ++j) visit(a, b, i, j, a == b && i == j ? 30.0 : -1.0);
    };
    for (int a = 0; a < blocks; ++a) fill(a, a);
    for (const auto& [a, b] : couplings) {
      fill(a, b);
      fill(b, a);
    }
  }
};

/// Each node is joined to its eight neighbours.
Grid lattice_grid(int side) {
  Grid grid{side * side, 2};
  for (int y = 0; y < side; ++y)
    for (int x = 0; x < side; ++x)
      for (const auto& [dx, dy] : {std::pair(1, 0), {-1, 1}, {0, 1}, {1, 1}})
        if (x + dx >= 0 && x + dx < side && y + dy < side)
          grid.couplings.emplace_back(y * side + x, (y + dy) * side + x + dx);
  return grid;
}

/// Each box touches the one before it, and the two below.
Grid pyramid_grid(int base) {
  Grid grid{0, 3};
  for (int width = base; width > 0; --width)
    for (int i = 0; i < width; ++i) {
      const int box = grid.blocks++;
      if (i > 0) grid.couplings.emplace_back(box - 1, box);
      if (width < base)
        grid.couplings.insert(grid.couplings.end(), {{box - width - 1, box}, {box - width, box}});
    }
  return grid;
}

/// CHOLMOD at its defaults, on whichever BLAS the system has.
class CholmodPeer {
 public:
  explicit CholmodPeer(const Grid& grid) {
    cholmod_start(&common_);
    const int size = grid.blocks * grid.block_size;
    const std::size_t most = (grid.blocks + grid.couplings.size()) * 9;
    cholmod_triplet* entries =
        cholmod_allocate_triplet(size, size, most, 1, CHOLMOD_REAL, &common_);
    grid.for_each_entry([&](int a, int b, int i, int j, double value) {
      const int row = a * grid.block_size + i;
      const int column = b * grid.block_size + j;
      if (row > column) return;
      static_cast<int*>(entries->i)[entries->nnz] = row;
      static_cast<int*>(entries->j)[entries->nnz] = column;
      static_cast<double*>(entries->x)[entries->nnz++] = value;
    });
    matrix_ = cholmod_triplet_to_sparse(entries, 0, &common_);
    cholmod_free_triplet(&entries, &common_);
    factor_ = cholmod_analyze(matrix_, &common_);
  }
  ~CholmodPeer() {
    cholmod_free_factor(&factor_, &common_);
    cholmod_free_sparse(&matrix_, &common_);
    cholmod_finish(&common_);
  }
  CholmodPeer(const CholmodPeer&) = delete;
  CholmodPeer& operator=(const CholmodPeer&) = delete;

  bool factorise() {
    return cholmod_factorize(matrix_, factor_, &common_) != 0 && common_.status == CHOLMOD_OK;
  }

 private:
  cholmod_common common_{};
  cholmod_sparse* matrix_ = nullptr;
  cholmod_factor* factor_ = nullptr;
};

void race_cholmod(Timer& timer, const Grid& grid) {
  SparseSystem system;
  const CpuWatch analysis;
  system.begin(grid.blocks, grid.block_size, grid.couplings, SparseSystem::Symmetry::symmetric);
  timer.counters["analysis_ms"] = 1e3 * analysis.seconds();
  grid.for_each_entry([&](int a, int b, int i, int j, double value) {
    if (system.reads(a, b)) system.block(a, b)(i, j) = value;
  });
  CholmodPeer peer(grid);
  double ours = 0;
  double theirs = 0;
  for (int round = 0; timer.KeepRunning(); ++round) {
    const CpuWatch watch;
    const bool done = system.factorise();
    const double taken = watch.seconds();
    if (!done || !peer.factorise()) return timer.SkipWithError("a factorisation failed");
    timer.SetIterationTime(taken);
    if (round == 0) continue;  // Both ask for their memory then.
    ours += taken;
    theirs += watch.seconds() - taken;
  }
  timer.counters["of_cholmod"] = ours / theirs;
  timer.counters["million_madds"] = system.factor_cost() / 1e6;
}

}  // namespace

void add_factorisations() {
  for (const int base : {20, 50, 158})
    add(fmt::format("factorise/pyramid/{}", base), 40,
        [=](Timer& timer) { race_cholmod(timer, pyramid_grid(base)); });
  for (const int side : {20, 63, 200})
    add(fmt::format("factorise/lattice/{}", side * side), 40,
        [=](Timer& timer) { race_cholmod(timer, lattice_grid(side)); });
}

}  // namespace sweeplab
