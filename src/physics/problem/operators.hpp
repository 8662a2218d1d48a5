#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/math.hpp"
#include "base/sparse/explicit_system.hpp"
#include "base/sparse/sparse_system.hpp"

namespace sweeplab {

/// The matrix A, as the things that a solver can do with it. A solver sees nothing else, and so
/// works alike on a matrix that was typed in and on bodies in any number of dimensions.
///
/// With bodies, A is never formed. The problem keeps their accelerations a = M⁻¹ Jᵀ c beside c, so
/// that A c is just J a.
class Operators {
 public:
  virtual ~Operators() = default;
  virtual std::unique_ptr<Operators> clone() const = 0;

  /// The length of a.
  virtual int freedoms() const { return 0; }
  /// Row i of A c.
  virtual double a_times(int i, std::span<const double> c, std::span<const double> a) const = 0;
  /// The same for every row.
  virtual void all_a_times(std::span<const double> c, std::span<const double> a,
                           std::span<double> product) const;
  /// Keeps a in step, when c_i has grown by `change`.
  virtual void accelerate(int /*i*/, double /*change*/, std::span<double> /*a*/) const {}
  /// Works a out afresh.
  virtual void find_accelerations(std::span<const double> /*c*/, std::span<double> /*a*/) const {}

  /// A_ij
  virtual double entry(int i, int j) const = 0;
  virtual double diagonal(int i) const { return entry(i, i); }
  /// All of A, for display and for factorising.
  virtual std::vector<SparseRow> matrix() const = 0;
  /// How many entries `matrix` would have, at most.
  virtual double matrix_entries() const = 0;
  /// Multiply-adds in one pass over the rows: the unit of work.
  virtual double sweep_cost() const { return matrix_entries(); }
  /// Whether A is certain to be symmetric and positive semidefinite.
  virtual bool is_semidefinite() const { return false; }
};

/// A matrix that is given, entry by entry.
class MatrixOperators final : public Operators {
 public:
  explicit MatrixOperators(std::vector<SparseRow> rows)
      : rows_(std::make_shared<const std::vector<SparseRow>>(std::move(rows))) {}

  std::unique_ptr<Operators> clone() const override {
    return std::make_unique<MatrixOperators>(*this);
  }
  double a_times(int i, std::span<const double> c, std::span<const double> a) const override;
  double entry(int i, int j) const override { return entry_at((*rows_)[i], j); }
  std::vector<SparseRow> matrix() const override { return *rows_; }
  double matrix_entries() const override;

 private:
  std::shared_ptr<const std::vector<SparseRow>> rows_;
};

/// For each row, the bodies that it can move. Two rows affect each other only if they share one.
struct Incidence {
  int bodies = 0;  ///< How many there are in all.
  std::vector<int> moved = {};
  std::vector<int> ends = {0};  ///< Where each row's part of `moved` ends.

  void end_row() { ends.push_back(count(moved)); }
  int rows() const { return count(ends) - 1; }
  std::span<const int> of_row(int i) const {
    return std::span(moved).subspan(ends[i], ends[i + 1] - ends[i]);
  }
};

/// A = J M⁻¹ Jᵀ. A new kind of system gives its `freedoms` and these four, and the rest follows. It
/// may override the rest too, to be quicker.
class BodyOperators : public Operators {
 public:
  /// Row i of J v.
  virtual double j_times(int i, std::span<const double> v) const = 0;
  /// f ← f + J_iᵀ force
  virtual void add_j_transposed(int i, double force, std::span<double> f) const = 0;
  /// f ← M⁻¹ f
  virtual void apply_inverse_mass(std::span<double> f) const = 0;
  virtual Incidence incidence() const = 0;

  /// J v
  virtual void all_j_times(std::span<const double> v, std::span<double> product) const;
  /// f ← f + Jᵀ c
  virtual void add_all_j_transposed(std::span<const double> c, std::span<double> f) const;

  double a_times(int i, std::span<const double> /*c*/, std::span<const double> a) const override {
    return j_times(i, a);
  }
  void all_a_times(std::span<const double> /*c*/, std::span<const double> a,
                   std::span<double> product) const final {
    all_j_times(a, product);
  }
  void accelerate(int i, double change, std::span<double> a) const override;
  void find_accelerations(std::span<const double> c, std::span<double> a) const final;
  double entry(int i, int j) const override;
  std::vector<SparseRow> matrix() const final;
  double matrix_entries() const final;
  bool is_semidefinite() const final { return true; }

 private:
  /// M⁻¹ J_iᵀ
  std::vector<double> response_to(int i) const;
};

/// The matrix M + Jᵀ G J, whose unknowns are the bodies' accelerations.
class BodySystem {
 public:
  virtual ~BodySystem() = default;

  /// `weight` · J_iᵀ J_j, for two rows of one block.
  struct Product {
    int i = 0;
    int j = 0;
    double weight = 0;
  };

  /// Factorises M plus these, which come in the order of their blocks.
  virtual bool factorise(std::span<const Product> products, SparseSystem::Symmetry symmetry) = 0;
  /// After `factorise`: the same as having added `weight` · J_iᵀ J_i before it, at less than the
  /// cost of a solve. If it fails, factorise again.
  virtual bool update(int i, double weight) = 0;
  /// Replaces forces on the bodies with the solution.
  virtual void solve(std::span<double> f) = 0;
};

/// What a solver needs besides, if its unknowns are the accelerations: the primal form of the step.
/// The convex solvers need this, and it makes the other exact solvers quicker on large piles.
class PrimalOperators : public BodyOperators {
 public:
  /// One term of a weighted sum of rows of J.
  struct Term {
    int sum = 0;
    int row = 0;
    double weight = 1;
  };

  /// v ← M v
  virtual void apply_mass(std::span<double> v) const = 0;
  /// uᵀ v, added up body by body.
  virtual double inner_product(std::span<const double> u, std::span<const double> v) const = 0;
  /// The same bodies, with these sums as their rows. The terms come sum by sum, and those of one
  /// sum are between the same bodies.
  virtual std::unique_ptr<PrimalOperators> summed(std::span<const Term> terms) const = 0;
  /// Some of the rows, and only the bodies that they need.
  virtual std::unique_ptr<PrimalOperators> part(std::span<const int> rows) const = 0;
  virtual std::unique_ptr<BodySystem> body_system(SparseSystem& workspace) const = 0;
};

}  // namespace sweeplab
