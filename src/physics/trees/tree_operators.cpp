#include "physics/trees/tree_operators.hpp"

#include <map>
#include <numeric>

#include "base/cancel.hpp"
#include "base/errors.hpp"
#include "physics/settings/tolerances.hpp"
#include "physics/solvers/linearised.hpp"

namespace sweeplab {
namespace {

using Numbers = std::vector<double>;

double sum_of_products(std::span<const double> a, std::span<const double> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

void add_multiple(double factor, std::span<const double> of, std::span<double> to) {
  for (int k = 0; k < count(of); ++k) to[k] += factor * of[k];
}

/// Calls `visit(body, its twist)`, at these joint speeds.
void for_each_body(const MovingTree& one, std::span<const double> speeds, const auto& visit) {
  const std::vector<Twist> motions = motions_of(one.pose, speeds);
  for (int i = 0; i < count(motions); ++i)
    if (const TreeNode& node = one.tree.nodes[i]; node.body != TreeNode::none)
      visit(node.body, Twist{motion_at(motions[i], one.pose[i].arm).linear,
                             node.inertia > 0 ? motions[i].angular : 0});
}

std::vector<const MovingTree*> all_trees_of(const JointSpace& space) {
  std::vector<const MovingTree*> trees;
  trees.reserve(space.trees.size());
  for (const MovingTree& tree : space.trees) trees.push_back(&tree);
  return trees;
}

}  // namespace

TreeOperators::TreeOperators(std::shared_ptr<const JointSpace> space,
                             std::vector<const MovingTree*> trees)
    : space_(std::move(space)), trees_(std::move(trees)) {
  for (const MovingTree* tree : trees_) firsts_.push_back(firsts_.back() + tree->freedoms());
}

TreeOperators::TreeOperators(const std::shared_ptr<const JointSpace>& space)
    : TreeOperators(space, all_trees_of(*space)) {}

int TreeOperators::tree_at(int unknown) const {
  return static_cast<int>(std::ranges::upper_bound(firsts_, unknown) - firsts_.begin()) - 1;
}

std::vector<int> TreeOperators::trees_pushed_by(const RowOfJ& row) const {
  std::vector<int> trees{mover_of(row.first)};
  if (mover_of(row.second) != trees[0]) trees.push_back(mover_of(row.second));
  std::erase(trees, TreeNode::none);
  return trees;
}

void TreeOperators::add_push(const RowOfJ& row, double force, int t,
                             std::span<Twist> pushes) const {
  for (const int body : {row.first, row.second})
    if (const auto [its_tree, node] = space_->forest.seats[body]; its_tree == t)
      pushes[node] += force_before(force * row.at(body), tree(t).pose[node].arm);
}

// Jᵀ c is the force along each coordinate. So J is what a unit force in the row comes to: at each
// hinge between its body and the root, the torque of that force about the hinge.
Numbers TreeOperators::j_on(int t, const RowOfJ& row) const {
  std::vector<Twist> pushes(tree(t).pose.size());
  add_push(row, 1, t, pushes);
  Numbers entries(tree(t).freedoms());
  add_joint_forces(tree(t).pose, std::move(pushes), entries);
  return entries;
}

bool TreeOperators::can_move(const RowOfJ& row) const {
  const double lever = std::abs(row.turn_a) + std::abs(row.turn_b);
  for (const int t : trees_pushed_by(row)) {
    const Numbers entries = j_on(t, row);
    double size = lever;
    for (const PosedNode& node : tree(t).pose) size = std::max(size, lever + length(node.arm));
    for (const PosedNode& node : tree(t).pose)
      if (std::abs(node.own(entries)) >
          tolerances::indistinct * (node.freedom.angular != 0 ? size : 1))
        return true;
  }
  return false;
}

double TreeOperators::set_row(int i, const RowOfJ3& given) {
  const RowOfJ row = in_plane(given);
  std::vector<Share> shares;
  for (const int t : trees_pushed_by(row)) {
    throw_if_cancelled(tree(t).freedoms());
    const auto entries = std::make_shared<const Numbers>(j_on(t, row));
    shares.push_back({t, entries, std::make_shared<const Numbers>(tree(t).response_to(*entries))});
  }
  keep(i, row, std::move(shares));
  return entry(i, i);
}

void TreeOperators::keep(int i, const RowOfJ& row, std::vector<Share> shares) {
  constexpr double most_entries = 2e7;  // They take a third of a gigabyte.
  j.resize(std::max(count(j), i + 1));
  shares_.resize(j.size());
  for (const Share& share : shares_[i]) entries_ -= count(*share.j);
  for (const Share& share : shares) entries_ += count(*share.j);
  j[i] = row;
  shares_[i] = std::move(shares);
  if (entries_ > most_entries)
    throw InputError(
        "in joint coordinates each row has an entry for every joint of its tree, and this scene "
        "has too many of both; use fewer links, or set solver.coordinates to bodies");
}

double TreeOperators::j_times(int i, std::span<const double> v) const {
  double sum = 0;
  for (const Share& share : shares_[i]) sum += sum_of_products(*share.j, part_of(share.tree, v));
  return sum;
}

void TreeOperators::add_j_transposed(int i, double force, std::span<double> f) const {
  for (const Share& share : shares_[i]) add_multiple(force, *share.j, part_of(share.tree, f));
}

void TreeOperators::apply_inverse_mass(std::span<double> f) const {
  for (int t = 0; t < trees(); ++t)
    std::ranges::copy(tree(t).response_to(part_of(t, f)), part_of(t, f).begin());
}

Incidence TreeOperators::incidence() const {
  Incidence result{trees()};
  for (const std::vector<Share>& shares : shares_) {
    for (const Share& share : shares) result.moved.push_back(share.tree);
    result.end_row();
  }
  return result;
}

void TreeOperators::accelerate(int i, double change, std::span<double> a) const {
  for (const Share& share : shares_[i])
    add_multiple(change, *share.response, part_of(share.tree, a));
}

double TreeOperators::entry(int i, int k) const {
  double sum = 0;
  for (const Share& own : shares_[std::min(i, k)])
    for (const Share& other : shares_[std::max(i, k)])
      if (own.tree == other.tree) sum += sum_of_products(*own.j, *other.response);
  return sum;
}

void TreeOperators::apply_mass(std::span<double> v) const {
  for (int t = 0; t < trees(); ++t) {
    const Pose& pose = tree(t).pose;
    std::ranges::copy(NewtonEuler(pose, BiasTerms(pose), part_of(t, v)).tau, part_of(t, v).begin());
  }
}

double TreeOperators::inner_product(std::span<const double> u, std::span<const double> v) const {
  return sum_of_products(u, v);
}

std::unique_ptr<PrimalOperators> TreeOperators::summed(std::span<const Term> terms) const {
  auto sums = std::make_unique<TreeOperators>(space_, trees_);
  for (const auto& [sum, i, weight] : terms) {
    std::vector<Share> total = shares_[i];
    for (int s = 0; s < count(total); ++s)
      for (const auto part : {&Share::j, &Share::response}) {
        const Numbers& term = *(total[s].*part);
        const Numbers so_far =
            sum < count(sums->j) ? *(sums->shares_[sum][s].*part) : Numbers(term.size());
        total[s].*part = std::make_shared<const Numbers>(moved(so_far, weight, term));
      }
    sums->keep(sum, j[i], std::move(total));
  }
  return sums;
}

std::unique_ptr<PrimalOperators> TreeOperators::part(std::span<const int> rows) const {
  std::map<int, int> new_index;
  std::vector<const MovingTree*> needed;
  for (const int i : rows)
    for (const Share& share : shares_[i])
      if (new_index.emplace(share.tree, count(needed)).second) needed.push_back(trees_[share.tree]);

  auto result = std::make_unique<TreeOperators>(space_, std::move(needed));
  for (const int i : rows) {
    std::vector<Share> shares = shares_[i];
    for (Share& share : shares) share.tree = new_index[share.tree];
    result->keep(count(result->j), j[i], std::move(shares));
  }
  return result;
}

std::vector<Twist3> TreeOperators::twists_of(std::span<const double> unknowns) const {
  std::vector<Twist3> twists(space_->forest.seats.size());
  for (int t = 0; t < trees(); ++t)
    for_each_body(tree(t), part_of(t, unknowns),
                  [&](int body, const Twist& twist) { twists[body] = twist; });
  return twists;
}

void TreeOperators::for_each_response(int i, double impulse,
                                      const std::function<void(int, const Twist3&)>& visit) const {
  for (const Share& share : shares_[i])
    for_each_body(tree(share.tree), *share.response,
                  [&](int body, const Twist& twist) { visit(body, impulse * twist); });
}

void TreeOperators::add_reactions(const State& state, std::span<const double> c,
                                  std::vector<Push>& pushes) const {
  std::vector<std::vector<Twist>> of_rows;
  of_rows.reserve(trees_.size());
  for (const MovingTree* one : trees_) of_rows.emplace_back(one->pose.size());
  for (int i = 0; i < count(c); ++i)
    for (const Share& share : shares_[i]) add_push(j[i], c[i], share.tree, of_rows[share.tree]);
  for (int t = 0; t < trees(); ++t)
    if (!tree(t).tree.is_lone_body()) tree(t).add_reactions(state, std::move(of_rows[t]), pushes);
}

}  // namespace sweeplab
