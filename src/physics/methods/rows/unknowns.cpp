#include "physics/methods/rows/unknowns.hpp"

#include "base/text.hpp"

namespace sweeplab {

Unknowns::Unknowns(const Problem& problem, const World& world)
    : rows_(planar_rows(problem)),
      world_(world),
      trees_(trees_of(problem)),
      freedoms_(degrees_of_freedom(world)) {}

std::vector<std::string> Unknowns::names() const {
  constexpr std::array letters{"x", "y", "θ"};
  std::vector<std::string> names;
  for (int k = 0, number = -1; k < size(); ++k) {
    if (trees_ != nullptr || k == 0 || freedoms_[k].first != freedoms_[k - 1].first) ++number;
    names.push_back(trees_ != nullptr    ? subscripted("q", number)
                    : world_.is_column() ? fmt::format("box {}", number)
                                         : subscripted(letters[freedoms_[k].second], number));
  }
  return names;
}

std::optional<int> Unknowns::column_of(int place) const {
  if (trees_ != nullptr) return place;
  const auto found = std::ranges::find(freedoms_, std::pair(place / 3, place % 3));
  if (found == freedoms_.end()) return std::nullopt;
  return static_cast<int>(found - freedoms_.begin());
}

double Unknowns::j(int row, int column) const {
  if (trees_ == nullptr) return jacobian_entry(rows_.j[row], freedoms_[column]);
  const int t = trees_->tree_at(column);
  for (const TreeOperators::Share& share : trees_->shares_of(row))
    if (share.tree == t) return (*share.j)[column - trees_->first_of(t)];
  return 0;
}

std::vector<double> Unknowns::masses(int column) const {
  std::vector<double> row(size());
  if (trees_ != nullptr) {
    row[column] = 1;
    trees_->apply_mass(row);
  } else {
    const auto [body, which] = freedoms_[column];
    row[column] = which == 2 ? world_.bodies[body].inertia : world_.bodies[body].mass;
  }
  return row;
}

}  // namespace sweeplab
