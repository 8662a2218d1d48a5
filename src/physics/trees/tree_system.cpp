#include <map>

#include "base/cancel.hpp"
#include "base/errors.hpp"
#include "physics/trees/tree_operators.hpp"

namespace sweeplab {
namespace {

/// M + Jᵀ G J, with one unknown for each coordinate of the trees that have a row. A row couples all
/// the coordinates of its trees, so each tree's part is a full matrix.
class TreeSystem final : public BodySystem {
 public:
  TreeSystem(const TreeOperators& operators, SparseSystem& workspace)
      : operators_(operators), system_(workspace), first_(operators.trees(), -1) {
    for (int i = 0; i < count(operators.j); ++i)
      for (const auto& one : operators.shares_of(i)) {
        if (first_[one.tree] < 0)
          first_[one.tree] = std::exchange(size_, size_ + size_of(one.tree));
        for (const auto& other : operators.shares_of(i)) blocks_[{one.tree, other.tree}];
      }
    for (const auto& [trees, block] : blocks_) couple(trees.first, trees.second);
  }

  bool factorise(std::span<const Product> products, SparseSystem::Symmetry symmetry) override {
    for (auto& [trees, block] : blocks_) {
      block.assign(static_cast<std::size_t>(size_of(trees.first)) * size_of(trees.second), 0);
      if (trees.first == trees.second) add_mass(operators_.tree(trees.first), block);
    }
    for (const Product& product : products) add(product);

    system_.begin(size_, 1, couplings_, symmetry);
    for (const auto& [trees, block] : blocks_)
      for (int k = 0, columns = size_of(trees.second); k < count(block); ++k)
        system_.block(first_[trees.first] + k / columns, first_[trees.second] + k % columns)(0, 0) =
            block[k];
    return system_.factorise();
  }

  /// A row reaches too many unknowns for an update to save anything.
  bool update(int /*i*/, double /*weight*/) override { return false; }

  void solve(std::span<double> f) override {
    std::vector<double> values(size_);
    for (int t = 0; t < count(first_); ++t)
      if (first_[t] >= 0) std::ranges::copy(operators_.part_of(t, f), values.begin() + first_[t]);
    system_.solve(values);
    std::ranges::fill(f, 0);
    for (int t = 0; t < count(first_); ++t)
      if (first_[t] >= 0)
        std::copy_n(values.begin() + first_[t], size_of(t), operators_.part_of(t, f).begin());
  }

 private:
  int size_of(int tree) const { return operators_.tree(tree).freedoms(); }

  void couple(int one, int other) {
    constexpr double most_couplings = 1e6;
    if (count(couplings_) + 0.5 * size_of(one) * size_of(other) > most_couplings)
      throw InputError(
          "in joint coordinates this method needs a full matrix for each tree that has a row, and "
          "that is too large here; set solver.method to pgs, or solver.coordinates to bodies");
    for (int row = first_[one]; row < first_[one] + size_of(one); ++row)
      for (int column = first_[other]; column < std::min(row, first_[other] + size_of(other));
           ++column)
        couplings_.emplace_back(row, column);
  }

  static void add_mass(const MovingTree& tree, std::span<double> block) {
    const CompositeBodies composite(tree.pose);
    const int n = tree.freedoms();
    for (int node = 0; node < count(tree.pose); ++node)
      composite.for_each_entry(tree.pose, node, [&](int k, double entry) {
        const int i = tree.pose[node].coordinate;
        block[i * n + k] = block[k * n + i] = entry;
      });
  }

  void add(const Product& product) {
    for (const auto& left : operators_.shares_of(product.i))
      for (const auto& right : operators_.shares_of(product.j)) {
        std::vector<double>& block = blocks_[{left.tree, right.tree}];
        give_way(count(block) / 10);
        auto entry = block.begin();
        for (const double of_left : *left.j)
          for (const double of_right : *right.j) *entry++ += product.weight * of_left * of_right;
      }
  }

  const TreeOperators& operators_;
  SparseSystem& system_;
  std::vector<int> first_;  // Of each tree's unknowns, or −1 if it has no row.
  int size_ = 0;
  std::map<std::pair<int, int>, std::vector<double>> blocks_;  // By pairs of trees, row by row.
  std::vector<SparseSystem::Coupling> couplings_;
};

}  // namespace

std::unique_ptr<BodySystem> TreeOperators::body_system(SparseSystem& workspace) const {
  return std::make_unique<TreeSystem>(*this, workspace);
}

}  // namespace sweeplab
