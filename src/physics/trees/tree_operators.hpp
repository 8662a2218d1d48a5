#pragma once

#include "physics/constraints/rigid_rows.hpp"
#include "physics/trees/joint_space.hpp"

namespace sweeplab {

/// Bodies in joint coordinates. A row's J has an entry for every coordinate of the one or two trees
/// that it pushes. M⁻¹ is the articulated-body algorithm, and M is Newton-Euler.
class TreeOperators final : public PlanarRows {
 public:
  /// The part of a row that is on one tree.
  struct Share {
    int tree = 0;
    std::shared_ptr<const std::vector<double>> j;
    std::shared_ptr<const std::vector<double>> response;  ///< M⁻¹ Jᵀ, which takes one pass.
  };

  explicit TreeOperators(const std::shared_ptr<const JointSpace>& space);
  /// With only some of its trees, which is enough for a solver. No rows can be written into it.
  TreeOperators(std::shared_ptr<const JointSpace> space, std::vector<const MovingTree*> trees);

  const JointSpace& space() const { return *space_; }
  int trees() const { return count(trees_); }
  const MovingTree& tree(int t) const { return *trees_[t]; }
  /// Where a tree's coordinates start, among the unknowns.
  int first_of(int t) const { return firsts_[t]; }
  /// A tree's part of a vector of unknowns.
  template <class Number>
  std::span<Number> part_of(int t, std::span<Number> values) const {
    return values.subspan(firsts_[t], trees_[t]->freedoms());
  }
  /// The tree that an unknown belongs to.
  int tree_at(int unknown) const;
  std::span<const Share> shares_of(int i) const { return shares_[i]; }
  /// Whether any coordinate can change this row's J v. If none can, its A_ii is zero.
  bool can_move(const RowOfJ& row) const;

  std::unique_ptr<Operators> clone() const override {
    return std::make_unique<TreeOperators>(*this);
  }
  int freedoms() const override { return firsts_.back(); }
  double j_times(int i, std::span<const double> v) const override;
  void add_j_transposed(int i, double force, std::span<double> f) const override;
  void apply_inverse_mass(std::span<double> f) const override;
  /// A push on one body of a tree moves them all, so here a whole tree counts as one body.
  Incidence incidence() const override;

  // These would follow from the others, but at the cost of a pass each time.
  void accelerate(int i, double change, std::span<double> a) const override;
  double entry(int i, int k) const override;
  /// A row takes one multiply-add for each entry to read w, and one to apply its change.
  double sweep_cost() const override { return 2 * entries_; }

  void apply_mass(std::span<double> v) const override;
  double inner_product(std::span<const double> u, std::span<const double> v) const override;
  std::unique_ptr<PrimalOperators> summed(std::span<const Term> terms) const override;
  std::unique_ptr<PrimalOperators> part(std::span<const int> rows) const override;
  std::unique_ptr<BodySystem> body_system(SparseSystem& workspace) const override;

  double set_row(int i, const RowOfJ3& given) override;
  std::unique_ptr<RigidRows> without_rows() const override {
    return std::make_unique<TreeOperators>(space_);
  }
  std::vector<Twist3> twists_of(std::span<const double> unknowns) const override;
  void for_each_response(int i, double impulse,
                         const std::function<void(int, const Twist3&)>& visit) const override;
  int mover_of(int body) const override { return space_->forest.seats[body].tree; }
  void add_reactions(const State& state, std::span<const double> c,
                     std::vector<Push>& pushes) const override;

 private:
  /// The trees of a row's two bodies, each once.
  std::vector<int> trees_pushed_by(const RowOfJ& row) const;
  /// Adds what a row does to tree t's bodies, at their nodes' origins.
  void add_push(const RowOfJ& row, double force, int t, std::span<Twist> pushes) const;
  std::vector<double> j_on(int t, const RowOfJ& row) const;
  void keep(int i, const RowOfJ& row, std::vector<Share> shares);

  std::shared_ptr<const JointSpace> space_;
  std::vector<const MovingTree*> trees_;
  std::vector<int> firsts_ = {0};
  std::vector<std::vector<Share>> shares_;
  double entries_ = 0;  // Of J.
};

/// Null unless the problem is in joint coordinates.
inline const TreeOperators* trees_of(const Problem& problem) {
  return problem.operators_as<TreeOperators>();
}

}  // namespace sweeplab
