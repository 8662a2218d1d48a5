#pragma once

#include "physics/solvers/convex_model.hpp"
#include "physics/solvers/interior_cone.hpp"

namespace sweeplab {

/// Our way out, for when `convex-newton` crawls. It is Mehrotra's interior-point method.
///
/// In a large pile, every line search stops at the first few stiff edges that start to push, so an
/// iteration settles only those. Here no edge is ever quite off. Each has a force f > 0 and a slack
/// s > 0 as unknowns of its own, and Newton's method is applied to
///
///     M a = Σ J_eᵀ f_e,    R f − (b − J a) = s,    f s = τ
///
/// With τ = 0 these are the conditions for the least cost. As τ falls, their answer traces the
/// central path, along which all the edges are settled together. Eliminating Δs and Δf leaves the
/// usual H, but with each edge softened from R to R + s / f. An edge with two bounds has a slack
/// for each, and a link has none. interior_cone.hpp does the same for a round cone.
class CentralPath {
 public:
  /// It starts from the model's a, and from a little inside these forces, one for each row of its
  /// operators.
  CentralPath(ConvexModel& model, BodySystem& system, std::vector<double> forces);

  /// Whether τ is so small that it is plain which edges push.
  bool has_arrived() const;
  /// One iteration, which takes a factorisation and two solves. False if rounding has stopped it.
  bool advance(double work);

 private:
  /// One bound on an edge's force.
  struct Bound {
    int edge = 0;
    double sign = 1;  // 1 for a lower bound.
    double room = 0;  // From the force to the bound.
    double slack = 0;
    double target = 0;  // What this step asks room · slack to be.
    double change_of_room = 0;
    double change_of_slack = 0;
  };

  bool factorise();
  /// Newton's direction towards this τ. With `corrects`, it allows for the last direction's Δf Δs.
  /// Returns the longest step that stays inside.
  double find_direction(double tau, bool corrects);
  /// τ, after a step of this length.
  double mean_product(double step) const;

  ConvexModel& model_;
  BodySystem& system_;
  std::span<const ConvexModel::Edge> edges_ = model_.edges();
  std::vector<double> forces_;
  std::vector<Bound> bounds_;
  std::vector<InteriorCone> cones_;
  std::vector<Mat3> cone_stiffnesses_;
  std::vector<double> stiffnesses_;  // 1 / (R + s / f)
  std::vector<double> change_of_forces_;
  std::vector<double> direction_;  // Δa
  double last_step_ = 1;
};

}  // namespace sweeplab
