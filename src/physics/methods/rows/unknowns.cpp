#include "physics/methods/rows/unknowns.hpp"

#include "base/text.hpp"

namespace sweeplab {

Unknowns::Unknowns(const Problem& problem, const State& state)
    : rows_(rigid_rows(problem)),
      state_(state),
      trees_(trees_of(problem)),
      freedoms_(degrees_of_freedom(*state.world)) {}

std::vector<std::string> Unknowns::names() const {
  const std::array letters{"x", "y", "z", "θx", "θy", state_.is_in_space() ? "θz" : "θ"};
  std::vector<std::string> names;
  for (int k = 0, number = -1; k < size(); ++k) {
    if (trees_ != nullptr || k == 0 || freedoms_[k].first != freedoms_[k - 1].first) ++number;
    names.push_back(trees_ != nullptr ? subscripted("q", number)
                    : state_.world->is_column()
                        ? fmt::format("box {}", number)
                        : subscripted(letters[freedoms_[k].second], number));
  }
  return names;
}

std::optional<int> Unknowns::column_of(int place) const {
  if (trees_ != nullptr) return place;
  const auto found = std::ranges::find(
      freedoms_, state_.is_in_space() ? std::pair(place / 6, place % 6)
                                      : std::pair(place / 3, place % 3 == 2 ? 5 : place % 3));
  if (found == freedoms_.end()) return std::nullopt;
  return static_cast<int>(found - freedoms_.begin());
}

double Unknowns::j(int row, int column) const {
  if (trees_ == nullptr) return jacobian_entry(rows_.row(row), freedoms_[column]);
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
    if (which < 3) row[column] = state_.world->bodies[body].mass;
    for (int k = 0; k < size() && which >= 3; ++k)
      if (freedoms_[k].first == body && freedoms_[k].second >= 3)
        row[k] = state_.inertia_of(body)[which - 3][freedoms_[k].second - 3];
  }
  return row;
}

}  // namespace sweeplab
