#include "physics/solvers/path_search.hpp"

#include "base/cancel.hpp"
#include "base/fast/fronts.hpp"
#include "base/random.hpp"
#include "physics/solvers/by_islands.hpp"
#include "physics/solvers/conditions.hpp"
#include "physics/solvers/linearised.hpp"

namespace sweeplab {
namespace {

// Give each row one unknown z: its force is c = project(z), and the rest is its residual, so that
// every z meets the complementarity conditions by itself. With y = w / A_ii, what is left to solve
// is
//
//     F(z) = y(c) + δ (c − centre) + z − c = 0
//
// F is continuous, and linear wherever no row changes its support. So the points with F(z) = t d
// form a broken line, which can be followed from one change of support to the next until t = 0.
// δ makes up for redundant rows, and drops out once the centre is the answer.
class Path {
 public:
  Path(Problem& problem, double delta, std::vector<double> centre, Random& random)
      : problem_(problem),
        n_(problem.size()),
        delta_(delta),
        columns_(n_),
        supports_(n_, Support::off),
        centre_(std::move(centre)),
        z_(n_),
        inverse_(n_, std::vector<double>(n_)) {
    const std::vector<SparseRow> matrix = problem.matrix();
    for (int i = 0; i < n_; ++i) {
      for (const auto& [j, value] : matrix[i])
        columns_[j].push_back({i, value * force_per_residual(problem, i)});
      columns_[i].push_back({i, delta - 1});
      inverse_[i][i] = 1;
    }
    // Start with every contact far apart. The line from there has no way back, so it must arrive.
    // Random distances keep two rows from ever changing at once.
    for (int i = 0; i < n_; ++i) {
      const RowKind kind = problem.rows[i].kind;
      if (kind == RowKind::equality) change_support(i, Support::free);
      if (kind == RowKind::bounded) supports_[i] = Support::at_lower;
    }
    std::vector<double> far(n_);
    for (int i = 0; i < n_; ++i) {
      const RowKind kind = problem.rows[i].kind;
      far[i] = kind == RowKind::equality   ? 0
               : kind == RowKind::friction ? random.uniform(-0.01, 0.01)
                                           : random.uniform(1, 2);
    }
    z_ = moved(z_, -1, times_inverse(misfit()));
    double t = 0;
    for (int i = 0; i < n_; ++i)
      if (far[i] >= 1) t = std::max(t, 2 * (z_[i] - problem.rows[i].bounds.lower));
    z_ = moved(z_, -t, far);
  }

  /// Follows the line from the present z. False if it is lost, or too long.
  bool follow(int pivots_a_row) {
    pivots_before_ = pivots_;
    std::vector<double> direction = times_inverse(misfit());  // dz/dt
    int last = -1;
    const int most_pivots = pivots_ + pivots_a_row * n_ + 100;
    for (double t = 1; pivots_ < most_pivots; ++pivots_) {
      throw_if_cancelled(n_ * n_ / 50);
      const double way = reversed_ ? 1 : -1;
      const Crossing next = next_crossing(direction, way, last);
      if (!reversed_ && t <= next.distance) {
        z_ = moved(z_, -t, direction);
        return true;
      }
      if (!std::isfinite(next.distance)) return false;
      z_ = moved(z_, way * next.distance, direction);
      t += way * next.distance;
      change_support(next.row, next.support, &direction);
      last = next.wall;
    }
    return false;
  }

  /// Along nearly redundant rows the answer drifts only a little with each centre, so while no
  /// support changes, the centre runs ever farther ahead.
  void recentre() {
    lead_ = pivots_ == pivots_before_ ? std::min(2 * lead_ + 1, 1e4) : 0;
    const std::vector<double> c = forces();
    centre_ = moved(c, lead_, moved(c, -1, centre_));
    reversed_ = false;
  }
  std::vector<double> forces() const {
    std::vector<double> c(n_);
    for (int i = 0; i < n_; ++i) {
      const RowCondition& row = problem_.rows[i];
      c[i] = supports_[i] == Support::free
                 ? z_[i]
                 : bound_of(row, supports_[i]) + slope_of(row, supports_[i]) * c[row.normal];
    }
    return c;
  }
  const std::vector<Support>& supports() const { return supports_; }
  /// In multiply-adds.
  double cost() const { return (pivots_ + 3.0) * n_ * n_; }

 private:
  struct Crossing {
    double distance = infinity;  // In t.
    int row = 0;
    Support support = Support::off;
    int wall = -1;  // 2 row, or one more for its upper limit.
  };

  /// F(z)
  std::vector<double> misfit() {
    problem_.set_forces(forces());
    std::vector<double> f(n_);
    for (int i = 0; i < n_; ++i)
      f[i] = problem_.residual(i) * force_per_residual(problem_, i) +
             delta_ * (problem_.c[i] - centre_[i]) + (z_[i] - problem_.c[i]);
    return f;
  }

  std::vector<double> times_inverse(std::span<const double> values) const {
    std::vector<double> result(n_);
    for (int j = 0; j < n_; ++j)
      if (values[j] != 0) add_multiple(result, values[j], inverse_[j]);
    return result;
  }

  Crossing next_crossing(std::span<const double> direction, double way, int just_crossed) const {
    Crossing first;
    for (int i = 0; i < n_; ++i) {
      const RowCondition& row = problem_.rows[i];
      const Support now = supports_[i];
      if (row.kind == RowKind::equality || (row.kind == RowKind::friction && now == Support::off))
        continue;
      for (const Support side : {Support::at_lower, Support::at_upper}) {
        const bool upper = side == Support::at_upper;
        const Support beyond = row.kind == RowKind::normal ? Support::off : side;
        const int wall = 2 * i + (upper ? 1 : 0);
        if ((upper && row.kind == RowKind::normal) || wall == just_crossed ||
            (now != Support::free && now != beyond))
          continue;
        const double sign = (now == Support::free) == upper ? -1 : 1;
        const double slope = slope_of(row, side);
        const double room = sign * (z_[i] - bound_of(row, side) - slope * z_[row.normal]);
        const double closing = -way * sign * (direction[i] - slope * direction[row.normal]);
        if (closing > 0 && std::max(0.0, room) < first.distance * closing)
          first = {std::max(0.0, room) / closing, i, now == Support::free ? beyond : Support::free,
                   wall};
      }
    }
    return first;
  }

  // Each change alters F′ by a matrix of rank one, u vᵀ, so its inverse follows by the formula of
  // Sherman and Morrison. Where the determinant changes sign, the line turns back in t.
  void change_support(int i, Support support, std::vector<double>* direction = nullptr) {
    const bool holds = support == Support::free;
    std::vector<double> u(n_);
    const auto add_column = [&](int j, double weight) {
      for (const auto& [row, value] : columns_[j]) u[row] += (holds ? weight : -weight) * value;
    };
    add_column(i, 1);
    for (const int t : problem_.friction_rows(i)) {  // A contact opens and closes while it slides.
      const Support slide = !holds      ? supports_[t]
                            : z_[t] > 0 ? Support::at_upper
                                        : Support::at_lower;
      add_column(t, slope_of(problem_.rows[t], slide));
      supports_[t] = holds ? slide : Support::off;
    }
    const double slope = slope_of(problem_.rows[i], holds ? supports_[i] : support);
    const auto v_dot = [&, normal = problem_.rows[i].normal](std::span<const double> x) {
      return x[i] - slope * x[normal];
    };
    supports_[i] = support;

    const std::vector<double> response = times_inverse(u);
    const double pivot = 1 + v_dot(response);
    reversed_ = reversed_ != (pivot < 0);
    const auto update = [&](std::vector<double>& x) {
      if (const double weight = v_dot(x); weight != 0) add_multiple(x, -weight / pivot, response);
    };
    std::ranges::for_each(inverse_, update);
    if (direction != nullptr) update(*direction);
  }

  Problem& problem_;
  int n_;
  double delta_;
  std::vector<SparseRow> columns_;  // Of ∂y/∂c + δ − 1.
  std::vector<Support> supports_;
  std::vector<double> centre_;
  std::vector<double> z_;
  std::vector<std::vector<double>> inverse_;  // Of F′, by columns.
  bool reversed_ = false;
  int pivots_ = 0;
  int pivots_before_ = 0;  // The last call of `follow`.
  double lead_ = 0;
};

/// True if it leaves an answer in `problem`. Adds its multiply-adds to `cost`.
bool solve_island(Problem& problem, double& cost) {
  constexpr int most_centres = 300;
  constexpr int centres_to_polish = 3;
  // A search that succeeds takes a few pivots a row, and seldom over 25. One with no answer to find
  // could take thousands.
  double budget = (40.0 * problem.size() + 5000) * square(problem.size());
  Random random(1);
  SparseSystem workspace;
  LinearisedRows linear(problem, workspace);
  const auto solved = [&] {
    problem.set_forces(projected_forces(problem));
    return is_certified(problem);
  };
  // A smaller δ needs fewer centres, but rounding can lose the line.
  std::vector<double> last(problem.size());
  for (const double delta : {1e-7, 1e-6, 3e-8, 1e-5, 3e-7}) {
    Path path(problem, delta, last, random);
    bool found = false;
    for (int centre = 0; centre < most_centres && !found && path.cost() < budget &&
                         path.follow(centre == 0 ? 6 : 2);
         ++centre) {
      problem.set_forces(last = path.forces());
      found = centre < centres_to_polish && solve_on_support(problem, linear, path.supports()) &&
              solved();
      if (!found) problem.set_forces(last);
      found = found || solved();
      path.recentre();
    }
    cost += path.cost() + linear.take_work() * problem.sweep_cost();
    budget -= path.cost();
    if (found || budget <= 0) return found;
  }
  return false;
}

}  // namespace

double finish_by_path_search(Problem& problem) {
  double cost = 0;
  Islands islands(problem);
  std::erase_if(islands.rows,
                [](const std::vector<int>& rows) { return count(rows) > max_path_search_rows; });
  solve_by_islands(problem, islands, [&](Problem& island) { return solve_island(island, cost); });
  return cost / problem.sweep_cost();
}

}  // namespace sweeplab
