#include "physics/solvers/interior_cone.hpp"

namespace sweeplab {
namespace {

Vec3 tangent_part(const Vec3& v) { return {0, v.y, v.z}; }
Vec3 mirrored_in_axis(const Vec3& v) { return {v.x, -v.y, -v.z}; }

/// v_n² − |v_t|², which is positive inside the cone.
double depth_in_cone(const Vec3& v) {
  const double sideways = length(tangent_part(v));
  return (v.x - sideways) * (v.x + sideways);
}

/// a ∘ b
Vec3 cone_product(const Vec3& a, const Vec3& b) {
  return Vec3{dot(a, b), 0, 0} + tangent_part(a.x * b + b.x * a);
}

/// The v for which a ∘ v = b.
Vec3 cone_quotient(const Vec3& b, const Vec3& a) {
  const double normal = dot(mirrored_in_axis(a), b) / depth_in_cone(a);
  return Vec3{normal, 0, 0} + tangent_part(b - normal * a) / a.x;
}

/// The symmetric matrix that keeps the cone, and takes its axis to w, whose depth is 1.
Mat3 boost_to(const Vec3& w) {
  const Vec3 lifted = w + Vec3{1, 0, 0};
  return (1 / lifted.x) * outer(lifted, lifted) + diagonal_matrix({-1, 1, 1});
}

/// 1 over the step at which v + step · change leaves the cone: the larger root of a quadratic.
double rate_of_leaving(const Vec3& v, const Vec3& change) {
  const double middle = dot(mirrored_in_axis(v), change);
  const double spread = square(middle) - depth_in_cone(v) * depth_in_cone(change);
  return (std::sqrt(std::max(0.0, spread)) - middle) / depth_in_cone(v);
}

}  // namespace

InteriorCone::InteriorCone(double mu, const Vec3& force, const Vec3& slack)
    : mu_(mu), x_{mu * force.x, force.y, force.z}, y_{slack.x / mu, slack.y, slack.z} {}

// The stiffness is the inverse of R + D W⁻² D, with D = diag(μ, 1, 1). Its entries differ hugely
// where a contact slides, so it is inverted by hand: as a 2×2 block along the axis and w_t, whose
// determinant is written with no differences, and one entry round the axis.
Mat3 InteriorCone::soften(double r) {
  const double size_x = std::sqrt(depth_in_cone(x_));
  const double size_y = std::sqrt(depth_in_cone(y_));
  const Vec3 w = (x_ / size_x + mirrored_in_axis(y_) / size_y) /
                 std::sqrt(2 + 2 * dot(x_, y_) / (size_x * size_y));
  const double ratio = size_y / size_x;
  w_ = (1 / std::sqrt(ratio)) * boost_to(w);
  inverse_w_ = std::sqrt(ratio) * boost_to(mirrored_in_axis(w));

  const Vec2 way = unit(Vec2{w.y, w.z});
  const Vec3 axis{1, 0, 0};
  const Vec3 along{0, way.x, way.y};
  const Vec3 round{0, -way.y, way.x};
  const double diagonal = ratio * dot(w, w);
  const double across = 2 * mu_ * ratio * w.x * dot(along, w);
  const double determinant = r * (r + (1 + square(mu_)) * diagonal) + square(mu_ * ratio);
  return (1 / determinant) * ((r + diagonal) * outer(axis, axis) +
                              across * (outer(axis, along) + outer(along, axis)) +
                              (r + square(mu_) * diagonal) * outer(along, along)) +
         (1 / (r + ratio)) * outer(round, round);
}

Vec3 InteriorCone::aim(double tau, bool corrects) const {
  const Vec3 left_out = corrects ? cone_product(inverse_w_ * dx_, w_ * dy_) : Vec3();
  const Vec3 pull = inverse_w_ * cone_quotient(Vec3{tau, 0, 0} - left_out, w_ * y_);
  return {mu_ * pull.x, pull.y, pull.z};
}

double InteriorCone::follow(const Vec3& change_of_force, const Vec3& slack) {
  dx_ = {mu_ * change_of_force.x, change_of_force.y, change_of_force.z};
  dy_ = Vec3{slack.x / mu_, slack.y, slack.z} - y_;
  return worst(rate_of_leaving(x_, dx_), rate_of_leaving(y_, dy_));
}

void InteriorCone::take_step(double step) {
  x_ += step * dx_;
  y_ += step * dy_;
}

}  // namespace sweeplab
