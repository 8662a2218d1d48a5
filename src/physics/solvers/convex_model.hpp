#pragma once

#include "physics/solvers/elliptic_cone.hpp"
#include "physics/solvers/solver.hpp"

namespace sweeplab {

/// MuJoCo's form of the step. In terms of the bodies' accelerations a = (v − v*) / h, minimise
///
///     cost(a) = ½ aᵀ M a + Σ ½ max(0, b_e − J_e a)² / R_e,    R_e = softness · J_e M⁻¹ J_eᵀ
///
/// Each term is a one-sided spring whose force is f_e = max(0, b_e − J_e a) / R_e; a link has no
/// max, a bounded row is clamped instead, and a soft row adds its compliance to R. A contact with
/// friction is the edges of its cone. In the plane they are J_normal ± μ J_tangent, so that
/// c_normal = f₊ + f₋ and c_tangent = μ (f₊ − f₋). In space, a pyramid has one for each corner, and
/// a round cone has a term of its own.
///
/// The cost is strictly convex, so it has one minimum, however redundant the rows are. The price:
/// rows yield by R f, and a sliding contact parts at μ times its sliding speed.
class ConvexModel {
 public:
  struct Edge {
    int normal = 0;          ///< The first row of the block that it comes from,
    int frictions = 0;       ///< and how many friction rows follow that.
    Vec2 slopes = {};        ///< How much it has of each friction row, for 1 of that row.
    double stiffness = 0;    ///< 1 / R
    double compression = 0;  ///< b − J a
    Limits elastic =
        {};  ///< The compressions over which it is a spring. Beyond them its force stays put.

    bool is_one_sided() const { return elastic.lower == 0 && elastic.upper == infinity; }
    auto friction_rows() const { return std::views::iota(normal + 1, normal + 1 + frictions); }
    bool pushes() const { return elastic.project(compression) == compression; }
    double force() const { return stiffness * elastic.project(compression); }
    /// Its term of the cost, at any compression.
    double cost_at(double squeeze) const {
      const double elastic_part = elastic.project(squeeze);
      return stiffness * elastic_part * (squeeze - elastic_part / 2);
    }
    double slope(int friction_row) const {
      return friction_row == normal + 1 ? slopes.x : slopes.y;
    }
  };

  /// Starts from the accelerations that the problem's forces give.
  explicit ConvexModel(const Solve& solve);

  const std::vector<Edge>& edges() const { return edges_; }
  const std::vector<EllipticCone>& cones() const { return cones_; }
  /// Its first row among those of `operators`.
  int row_of_cone(int k) const { return count(edges_) + 3 * k; }
  /// That cone's three entries, of a list with one for each row of `operators`.
  Vec3 of_cone(std::span<const double> list, int k) const {
    const int e = row_of_cone(k);
    return {list[e], list[e + 1], list[e + 2]};
  }
  void set_of_cone(std::span<double> list, int k, const Vec3& entries) const {
    for (int axis = 0; axis < 3; ++axis) list[row_of_cone(k) + axis] = entries[axis];
  }
  /// Adds its part of H, if it has this stiffness.
  void add_products(int k, const Mat3& stiffness, std::vector<BodySystem::Product>& products) const;
  /// Their rows are the edges, and then three for each round cone.
  const PrimalOperators& operators() const { return *operators_; }
  const std::vector<double>& accelerations() const { return a_; }
  /// √(aᵀ M a)
  double size_of_accelerations() const { return std::sqrt(inertial_); }
  /// M a − Jᵀ f
  const std::vector<double>& gradient() const { return gradient_; }
  /// M⁻¹ gradient
  const std::vector<double>& scaled_gradient() const { return scaled_gradient_; }
  std::vector<bool> pushing() const;
  bool converged() const { return converged_; }

  /// Moves to the lowest cost along `direction`, and reports the iteration. `report` says what
  /// finding the direction took. Returns the step's length α, which is 0 if there was no way down.
  double descend(std::span<const double> direction, IterationReport report);
  /// The same for a step of central_path.hpp, whose length is given, and which may raise the cost.
  void follow_central_path(std::span<const double> direction, double step, IterationReport report);
  /// Hands the forces and accelerations to the problem.
  void finish();

 private:
  void add_edges(const Block& block, std::vector<PrimalOperators::Term>& terms);
  void take_step(std::span<const double> direction, double step, IterationReport report);
  double exact_line_search(std::span<const double> direction, int& passes);
  double cost() const;
  void update_gradient();
  /// For the window, before the step is made. It is in convex_worksheets.cpp.
  Worksheet explain_descent(std::span<const double> direction, double step) const;

  const Solve& solve_;
  double softness_ = solve_.settings[setting::softness];
  std::vector<Edge> edges_;
  std::vector<EllipticCone> cones_;
  std::unique_ptr<PrimalOperators> operators_;
  std::vector<double>& a_;
  std::vector<double> gradient_;
  std::vector<double> scaled_gradient_;
  std::vector<double> of_edges_;  // Room for one number of each.
  std::vector<double> rates_;     // J_e · direction
  double inertial_ = 0;
  bool converged_ = false;
};

constexpr RowSolver::Wording convex_wording(std::string_view direction) {
  return {direction, "a ← a + α δ", R"(\text{cost})",
          "This method makes contacts slightly soft, and one that slides with friction lifts off. "
          "So the error levels off above zero."};
}

}  // namespace sweeplab
