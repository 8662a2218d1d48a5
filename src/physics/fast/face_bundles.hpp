#pragma once

#include <array>
#include <span>

#include "base/fast/simd.hpp"

// The soft step's contacts, laid out for SIMD, and the loops that work on that layout.
namespace sweeplab {

/// Faces in contact that share no moving body. Each field is an array, with one entry a face.
struct alignas(sizeof(double) * widest_simd) FaceBundle {
  using Field = std::array<double, widest_simd>;

  struct Side {
    Field inverse_mass;
    Field inverse_inertia;
  };
  /// A face with only one point has a second that never pushes.
  struct Point {
    std::array<Field, 2> arm_x;  ///< From each side's centre.
    std::array<Field, 2> arm_y;
    Field start_gap;
    Field gap;
    Field c_normal;
    Field c_friction;
    Field mu;
    Field compliance;
    Field inverse_rigid;  ///< 1 / A_ii, of the normal row without its compliance and with it,
    Field inverse_soft;
    Field inverse_friction;  ///< and of the friction row.
  };

  std::array<std::array<int, widest_simd>, 2> bodies;
  std::array<Side, 2> sides;
  Field normal_x;
  Field normal_y;
  Field beta;
  Field soft_share;  ///< R over A_ii.
  std::array<Point, 2> points;
};

/// What the faces read of a body, in pairs that one load fetches.
struct alignas(16) BodyPairs {
  using Pair = std::array<double, 2>;
  Pair acceleration{};     ///< M⁻¹ Jᵀ c
  Pair spins{};            ///< Its angular part, and that of v* / τ.
  Pair v_star_over_tau{};  ///< v* / τ
  Pair shift{};            ///< Since the contacts were found.
  Pair turn{};             ///< Likewise: the cosine less 1, and the sine.
};

struct FaceSweep {
  double tau = 0;
  double push_speed = 0;
  bool soft = true;
  bool bodies_moved = false;  ///< Since the last sweep.
};

/// Fills in the diagonals, and applies the forces that the faces start with.
void start_faces(std::span<FaceBundle> bundles, std::span<BodyPairs> bodies);
void sweep_faces(std::span<FaceBundle> bundles, std::span<BodyPairs> bodies,
                 const FaceSweep& sweep);

}  // namespace sweeplab
