#pragma once

#include <memory>
#include <vector>

#include "base/cloned.hpp"
#include "physics/problem/operators.hpp"
#include "physics/problem/row.hpp"

namespace sweeplab {

/// Find forces c for which w = A c − b meets each row's condition. Forces are impulses over the
/// step, c = λ / h, so that they are in newtons and w is an acceleration.
class Problem {
 public:
  Cloned<Operators> operators;  ///< A, but for the rows' compliance.
  std::vector<RowCondition> rows;
  std::vector<Block> blocks;
  std::vector<double> c;
  std::vector<double> accelerations;  ///< M⁻¹ Jᵀ c
  /// Redundant rows always contradict each other a little, by rounding and by drift. A w under this
  /// moves no body by enough to see.
  double harmless_residual = 0;
  /// If not, large forces are meant: a chain that is pulled straight really has them.
  bool may_be_redundant = true;

  /// With no rows yet.
  explicit Problem(std::unique_ptr<Operators> a);
  explicit Problem(const ExplicitSystem& system);
  Problem() : Problem(ExplicitSystem{}) {}

  // These fill each new entry where it lies, since copying one that was just built stalls the
  // processor.

  /// The rows that are added next belong to this block.
  void begin_block(Block block) {
    block.first = size();
    block.size = 0;

    blocks.emplace_back() = block;
  }

  /// With no force. The operators must know of the row already.
  void add_row(const RowCondition& row) { add_row(row, operators->diagonal(size())); }
  /// The same, if its entry on the operators' diagonal is at hand.
  void add_row(const RowCondition& row, double diagonal) {
    rows.emplace_back() = completed(row, count(blocks) - 1, diagonal);
    c.push_back(0);
    if (++blocks.back().size == 3) share_friction_step(blocks.back());
  }
  /// For a row that has been changed.
  void complete_row(int i) {
    rows[i] = completed(rows[i], rows[i].block, operators->diagonal(i));
    if (is_conical(i)) share_friction_step(block_of(i));
  }
  /// Takes every row out, and keeps their memory.
  void clear_rows();

  int size() const { return count(rows); }
  bool has(RowKind kind) const { return std::ranges::count(rows, kind, &RowCondition::kind) > 0; }
  const Block& block_of(int i) const { return blocks[rows[i].block]; }
  /// The rows that row i bounds.
  auto friction_rows(int i) const {
    return std::views::iota(i + 1, i + (rows[i].normal == i ? block_of(i).size : 1));
  }
  /// Null if the operators are of another kind.
  template <class Kind>
  const Kind* operators_as() const {
    return dynamic_cast<const Kind*>(operators.get());
  }
  /// Whether any row has ever had compliance.
  bool may_be_soft() const { return soft_; }
  /// Whether any block is conical.
  bool has_cones() const { return has_cones_; }
  /// Whether this is a friction row of such a block.
  bool is_conical(int i) const {
    return has_cones_ && rows[i].kind == RowKind::friction && block_of(i).is_conical();
  }
  /// ℓ = μ c_n, for a block with friction.
  double cone_size(const Block& block) const {
    return rows[block.first + 1].limits(std::max(0.0, c[block.first])).upper;
  }

  /// w_i
  double residual(int i) const {
    const double w = operators->a_times(i, c, accelerations) - rows[i].b;
    return rows[i].compliance > 0 ? w + rows[i].compliance * c[i] : w;
  }

  /// w
  std::vector<double> residuals() const;

  /// The values that c_i may take, with the other forces as they are.
  Limits limits(int i) const {
    const Limits alone = rows[i].limits(c[rows[i].normal]);
    return is_conical(i) ? narrowed_by_cone(i, alone) : alone;
  }

  /// Moves a block's part of `forces` to what is allowed: the first force by itself, and then any
  /// friction by the first.
  void project(const Block& block, std::span<double> forces) const;

  /// Sets c_i, and applies its change Δ to the row's bodies at once: a ← a + M⁻¹ J_iᵀ Δ.
  void set_force(int i, double force) {
    operators->accelerate(i, force - c[i], accelerations);
    c[i] = force;
  }

  /// Sets every force, and works out the accelerations afresh.
  void set_forces(std::vector<double> forces) {
    c = std::move(forces);
    operators->find_accelerations(c, accelerations);
  }

  /// A_ij
  double entry(int i, int j) const {
    return i == j ? operators->entry(i, j) + rows[i].compliance : operators->entry(i, j);
  }
  /// All of A, for display and for factorising.
  std::vector<SparseRow> matrix() const;
  /// Multiply-adds in one pass over the rows: the unit of work.
  double sweep_cost() const { return std::max(1.0, operators->sweep_cost()); }

 private:
  RowCondition completed(const RowCondition& row, int block, double diagonal) {
    if (row.compliance > 0) soft_ = true;
    const bool has_own_bounds = row.kind == RowKind::bounded ||
                                (row.kind == RowKind::friction && row.bounds.upper < infinity);
    return {.kind = row.kind,
            .normal = blocks[block].first,
            .b = row.b,
            .bounds = has_own_bounds ? row.bounds : usual_bounds(row.kind),
            .mu = row.mu,
            .compliance = row.compliance,
            .inverse_diagonal = 1 / (diagonal + row.compliance),
            .manifold = row.manifold,
            .block = block};
  }
  void share_friction_step(const Block& block);
  Limits narrowed_by_cone(int i, Limits alone) const;

  bool soft_ = false;
  bool has_cones_ = false;
};

/// The two friction entries of a list that has one entry for each row.
inline Vec2 friction_in(std::span<const double> values, const Block& block) {
  return {values[block.first + 1], values[block.first + 2]};
}

}  // namespace sweeplab
