#include "physics/reference/enumeration.hpp"

#include <Eigen/LU>

#include "base/cancel.hpp"
#include "physics/solvers/conditions.hpp"
#include "physics/solvers/linearised.hpp"
#include "physics/solvers/tableau.hpp"

namespace sweeplab {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;
// Thousands of small systems are solved, so these keep off the heap.
using Square = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::ColMajor,
                             max_enumerated_rows, max_enumerated_rows>;
using Forces = Eigen::Matrix<double, Eigen::Dynamic, 1, Eigen::ColMajor, max_enumerated_rows, 1>;

/// The point of {z : G z ≥ h} nearest to `from`, through the dual problem in G Gᵀ.
std::optional<VectorXd> nearest_inside(const MatrixXd& g, const VectorXd& h, const VectorXd& from) {
  DenseMatrix gram(g.rows());
  std::vector<double> needs;
  for (int i = 0; i < g.rows(); ++i) {
    needs.push_back(h[i] - g.row(i).dot(from));
    for (int j = 0; j < g.rows(); ++j) gram[i].push_back(g.row(i).dot(g.row(j)));
  }
  const auto weights = solve_lcp(gram, needs);
  if (!weights) return std::nullopt;
  VectorXd z = from;
  for (int i = 0; i < g.rows(); ++i) z += (*weights)[i] * g.row(i).transpose();
  return z;
}

class Enumeration {
 public:
  explicit Enumeration(Problem problem)
      : problem_(std::move(problem)),
        n_(problem_.size()),
        a_(n_, n_),
        b_(n_),
        supports_(n_),
        varies_(n_) {
    problem_.set_forces(std::vector<double>(n_));
    scale_ = force_scale(problem_) > 1e-20 ? force_scale(problem_) : 1;
    for (int i = 0; i < n_; ++i) {
      for (int j = 0; j < n_; ++j)
        a_(i, j) = problem_.entry(i, j) * force_per_residual(problem_, i);
      b_[i] = problem_.rows[i].b * force_per_residual(problem_, i) / scale_;
    }
  }

  Reference run() {
    choose(0);
    const bool several = std::ranges::find(varies_, true) != varies_.end();
    if (!answer_) return {budget_ < 0 ? Status::unknown : Status::none, {}, {}};
    if (budget_ < 0)
      return several ? Reference{Status::multiple, *answer_, std::vector<bool>(n_)} : Reference{};
    varies_.flip();
    return {several ? Status::multiple : Status::unique, *answer_, varies_};
  }

 private:
  void choose(int i) {
    if (budget_ < 0) return;
    if (i == n_) return try_supports();
    const RowCondition& row = problem_.rows[i];
    for (const Support support :
         {Support::free, Support::off, Support::at_lower, Support::at_upper}) {
      const bool lifted = row.kind == RowKind::friction && supports_[row.normal] == Support::off;
      const bool possible = row.kind == RowKind::friction || row.kind == RowKind::bounded
                                ? lifted == (support == Support::off)
                                : support == Support::free ||
                                      (support == Support::off && row.kind == RowKind::normal);
      supports_[i] = support;
      if (possible) choose(i + 1);
    }
  }

  /// The inequalities G c ≥ h that the chosen equations leave to be met.
  void list_inequalities(MatrixXd& g, VectorXd& h) const {
    g.setZero(2 * n_, n_);
    h.setZero(2 * n_);
    for (int i = 0; i < n_; ++i) {
      const RowCondition& row = problem_.rows[i];
      if (row.kind == RowKind::equality ||
          (row.kind == RowKind::friction && supports_[i] == Support::off))
        continue;
      if (supports_[i] != Support::free) {
        const double sign = supports_[i] == Support::at_upper ? -1 : 1;
        g.row(2 * i) = sign * a_.row(i);
        h[2 * i] = sign * b_[i];
        continue;
      }
      g(2 * i, i) = 1;
      if (row.kind == RowKind::normal) continue;
      g(2 * i + 1, i) = -1;
      if (row.kind == RowKind::friction) {
        g(2 * i, row.normal) = g(2 * i + 1, row.normal) = row.mu;
      } else {
        h[2 * i] = row.bounds.lower / scale_;
        h[2 * i + 1] = -row.bounds.upper / scale_;
      }
    }
  }

  void try_supports() {
    throw_if_cancelled();
    Square equations = a_;
    Forces right = b_;
    for (int i = 0; i < n_; ++i) {
      if (supports_[i] == Support::free) continue;
      equations.row(i).setZero();
      equations(i, problem_.rows[i].normal) = -slope_of(problem_.rows[i], supports_[i]);
      equations(i, i) = 1;
      right[i] = bound_of(problem_.rows[i], supports_[i]) / scale_;
    }
    lu_.setThreshold(1e-11).compute(equations);
    const Forces c = lu_.solve(right);
    if (lu_.isInvertible()) return consider(c);
    if ((equations.lazyProduct(c) - right).cwiseAbs().maxCoeff() <=
        1e-10 * std::max(1.0, c.cwiseAbs().maxCoeff()))
      explore(c, lu_.kernel());
  }

  /// A singular choice leaves forces c + N z. Find one that is feasible, and then see which forces
  /// can move: if pulling c_i both ways and projecting back leaves it where it was, it cannot.
  void explore(const Forces& c, MatrixXd null) {
    null.colwise().normalize();
    MatrixXd g;
    VectorXd h;
    list_inequalities(g, h);
    h = (h - g.lazyProduct(c)).array() - 1e-12;
    g = g.lazyProduct(null).eval();
    g = (g.array().abs() < 1e-10).select(0, g);
    --budget_;
    const auto z = nearest_inside(g, h, VectorXd::Zero(null.cols()));
    if (!z) return;
    consider(c + null.lazyProduct(*z));
    for (int i = 0; i < n_; ++i)
      for (const double sign : {1, -1}) {
        if (varies_[i] || null.row(i).norm() < 1e-9) continue;
        --budget_;
        if (const auto pulled =
                nearest_inside(g, h, *z + sign * null.row(i).normalized().transpose()))
          consider(c + null.lazyProduct(*pulled));
      }
  }

  void consider(const Forces& scaled) {
    const Forces c = scale_ * scaled;
    problem_.set_forces({c.begin(), c.end()});
    // Where zero is an answer, rounding noise has no force to be measured against.
    const bool solves =
        relative_residual(problem_) <= 1e-10 || force_scale(problem_) <= 1e-11 * scale_;
    if (!solves || !c.allFinite()) return;
    if (!answer_) answer_ = projected_forces(problem_);
    const double same = 1e-6 * std::max(scale_, max_abs(*answer_));
    for (int i = 0; i < n_; ++i) varies_[i] = varies_[i] || std::abs(c[i] - (*answer_)[i]) > same;
  }

  Problem problem_;
  int n_;
  Square a_;
  Forces b_;
  double scale_ = 1;
  Eigen::FullPivLU<Square> lu_;
  std::vector<Support> supports_;
  std::optional<std::vector<double>> answer_;
  std::vector<bool> varies_;
  int budget_ = 50'000;  // Projections.
};

}  // namespace

Reference enumerate_supports(Problem problem) {
  if (problem.size() > max_enumerated_rows) return {};
  return Enumeration(std::move(problem)).run();
}

}  // namespace sweeplab
