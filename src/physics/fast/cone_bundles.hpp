#pragma once

#include "physics/fast/face_bundles.hpp"

// As face_bundles.hpp, for contacts in space, whose friction has a round cone.
namespace sweeplab {

struct alignas(sizeof(double) * widest_simd) ConeBundle {
  using Field = FaceBundle::Field;
  using Vector = std::array<Field, 3>;

  /// Its part of J is quicker to work out again than to fetch.
  struct Row {
    std::array<Vector, 2> spin;  ///< Of each side, for a unit of force.
    Field c;
  };

  /// The points that a face lacks never push.
  struct Point {
    std::array<Vector, 2> arm;  ///< From each side's centre.
    Field start_gap;
    Field gap;
    Field compliance;
    Field inverse_rigid;  ///< 1 / A_nn, without its compliance and with it,
    Field inverse_soft;
    Field inverse_friction;  ///< and 1 / Λ.
    std::array<Row, 3> rows;
  };

  std::array<std::array<int, widest_simd>, 2> bodies;
  std::array<Field, 2> inverse_mass;
  std::array<Vector, 3> axes;  ///< n, t₁ and t₂.
  Field mu;
  Field beta;
  Field soft_share;  ///< R over A_nn.
  std::array<Point, 4> points;
  int point_count = 0;  ///< The most that any of its faces has.
};

/// What the faces read of a body. Each matrix is stored by columns.
struct ConeBody {
  std::array<double, 6> acceleration{};  ///< M⁻¹ Jᵀ c
  std::array<double, 6> v_star_over_tau{};
  std::array<double, 12> move{};  ///< Since the contacts were found: its shift, and R − 𝟙.
  std::array<double, 9> inverse_inertia{};
};

/// Fills in the rows, and applies the forces that the faces start with.
void start_cones(std::span<ConeBundle> bundles, std::span<const int> order,
                 std::span<ConeBody> bodies);
void sweep_cones(std::span<ConeBundle> bundles, std::span<const int> order,
                 std::span<ConeBody> bodies, const FaceSweep& sweep);

}  // namespace sweeplab
