#pragma once

#include <array>
#include <span>

#include "base/fast/simd.hpp"
#include "base/math.hpp"

// The soft step's contacts, laid out for SIMD, and the loops that work on that layout.
namespace sweeplab {

/// Faces in contact that share no moving body. Each field is an array, with one entry a face.
struct alignas(sizeof(double) * widest_simd) FaceBundle {
  using Field = std::array<double, widest_simd>;

  /// A face with only one point has a second that never pushes.
  struct Point {
    std::array<Field, 2> arm_x;  ///< From each side's centre.
    std::array<Field, 2> arm_y;
    Field start_gap;
    Field gap;
    Field c_normal;
    Field c_friction;
    Field compliance;
    Field inverse_rigid;  ///< 1 / A_ii, of the normal row without its compliance and with it,
    Field inverse_soft;
    Field inverse_friction;  ///< and of the friction row.
  };

  std::array<std::array<int, widest_simd>, 2> bodies;
  Field normal_x;
  Field normal_y;
  Field mu;
  Field beta;
  Field soft_share;                   ///< R over A_ii.
  std::array<Field, 2> inverse_mass;  ///< Of each side.
  std::array<Field, 2> inverse_inertia;
  std::array<Point, 2> points;
  int point_count;  ///< The most that any of its faces has.
};

/// What the faces read of a body, in pairs that one load fetches.
struct alignas(16) PackedBody {
  using Pair = std::array<double, 2>;
  Pair linear_acceleration{};  ///< M⁻¹ Jᵀ c
  Pair spins{};                ///< Its angular part, and that of v* / τ.
  Pair v_star_over_tau{};      ///< v* / τ
  Pair shift{};                ///< Since the contacts were found.
  Pair turn{};                 ///< Likewise: the cosine less 1, and the sine.
  Pair inverse_mass{};

  Twist acceleration() const {
    return {{linear_acceleration[0], linear_acceleration[1]}, spins[0]};
  }
  Twist v_star() const { return {{v_star_over_tau[0], v_star_over_tau[1]}, spins[1]}; }
  Twist velocity_after(double tau) const { return tau * (v_star() + acceleration()); }
  void set_acceleration(const Twist& to) {
    linear_acceleration = {to.linear.x, to.linear.y};
    spins[0] = to.angular;
  }
  void set_v_star(const Twist& to) {
    v_star_over_tau = {to.linear.x, to.linear.y};
    spins[1] = to.angular;
  }
  /// By a row whose J at this body is `j`.
  void push(double force, const Twist& j) {
    set_acceleration(acceleration() + force * (InverseMass{inverse_mass[0], inverse_mass[1]} * j));
  }
};

struct FaceSweep {
  double tau = 0;
  double push_speed = 0;
  bool soft = true;
  bool bodies_moved = false;  ///< Since the last sweep.
};

/// Some of the bundles, in the order that they are to be taken.
struct FaceRun {
  std::span<FaceBundle> bundles;
  std::span<const int> order;
  std::span<PackedBody> bodies;
};

/// Applies the forces that the faces have. The first time, it fills in their diagonals too.
void apply_faces(const FaceRun& run, bool is_first);
void sweep_faces(const FaceRun& run, const FaceSweep& sweep);

}  // namespace sweeplab
