#include <utility>

#include "base/math.hpp"
#include "physics/fast/face_bundles.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/fast/face_bundles_wide.cpp"
#include <hwy/foreach_target.h>

#include "physics/fast/wide_lanes.hpp"

// Each face has a lane of a register to itself, and sees the very operations of the plain loop, in
// the same order. No sum goes across lanes, so their number cannot change a bit.
HWY_BEFORE_NAMESPACE();
namespace sweeplab::HWY_NAMESPACE {
namespace faces {

using Member = PackedBody::Pair PackedBody::*;

/// One side's body, for each face.
struct Side {
  HWY_INLINE Side(const FaceBundle& bundle, int first, int side, PackedBody* all)
      : bodies(all),
        which(&bundle.bodies[side][first]),
        inverse_mass(hn::Load(lanes, &bundle.inverse_mass[side][first])),
        inverse_inertia(hn::Load(lanes, &bundle.inverse_inertia[side][first])),
        acceleration(gather(&PackedBody::linear_acceleration)),
        spins(gather(&PackedBody::spins)) {}

  HWY_INLINE WidePair gather(Member member) const {
    return gather_pairs(which, [&](int body) { return (bodies[body].*member).data(); });
  }
  HWY_INLINE void scatter(const WidePair& pair, Member member) const {
    scatter_pairs(pair, which, [&](int body) { return (bodies[body].*member).data(); });
  }

  PackedBody* bodies;
  const int* which;
  Wide inverse_mass;
  Wide inverse_inertia;
  WidePair acceleration;
  WidePair spins;
};

/// As RowOfJ.
struct WideRow {
  WidePair axis;
  Wide turn_a;
  Wide turn_b;

  HWY_INLINE Wide times(const WidePair& of_a, Wide spin_a, const WidePair& of_b,
                        Wide spin_b) const {
    return (axis.x * (of_b.x - of_a.x) + axis.y * (of_b.y - of_a.y)) +
           (turn_b * spin_b - turn_a * spin_a);
  }
};

/// As many of a bundle's faces as fill a register.
class Faces {
 public:
  HWY_INLINE Faces(FaceBundle& bundle, int first, PackedBody* bodies)
      : bundle_(bundle),
        first_(first),
        a_(bundle_, first_, 0, bodies),
        b_(bundle_, first_, 1, bodies),
        normal_{read(bundle_.normal_x), read(bundle_.normal_y)} {}

  HWY_INLINE void start(int p) {
    FaceBundle::Point& point = bundle_.points[p];
    const WideRow normal = normal_row(point);
    const WideRow friction = friction_row(point);
    const Wide diagonal = diagonal_of(normal);
    const Wide compliance = read(bundle_.soft_share) * diagonal;
    const auto is_there = hn::Zero(lanes) < read(point.inverse_rigid);
    const Wide one = hn::Set(lanes, 1);
    write(point.gap, read(point.start_gap));
    write(point.compliance, compliance);
    write(point.inverse_rigid, hn::IfThenElseZero(is_there, one / diagonal));
    write(point.inverse_soft, hn::IfThenElseZero(is_there, one / (diagonal + compliance)));
    write(point.inverse_friction, hn::IfThenElseZero(is_there, one / diagonal_of(friction)));
  }

  HWY_INLINE void apply_forces(int p) {
    const FaceBundle::Point& point = bundle_.points[p];
    apply(normal_row(point), read(point.c_normal));
    apply(friction_row(point), read(point.c_friction));
  }

  /// As ContactConstraint::position_error.
  HWY_INLINE void measure_gaps(int points) const {
    const std::array shifts{a_.gather(&PackedBody::shift), b_.gather(&PackedBody::shift)};
    const std::array turns{a_.gather(&PackedBody::turn), b_.gather(&PackedBody::turn)};
    for (FaceBundle::Point& point : std::span(bundle_.points).first(points)) {
      std::array<WidePair, 2> moves{};
      for (int side = 0; side < 2; ++side) {
        const Wide x = read(point.arm_x[side]);
        const Wide y = read(point.arm_y[side]);
        moves[side] = {shifts[side].x + (x * turns[side].x - y * turns[side].y),
                       shifts[side].y + (x * turns[side].y + y * turns[side].x)};
      }
      write(point.gap, read(point.start_gap) + (normal_.x * (moves[1].x - moves[0].x) +
                                                normal_.y * (moves[1].y - moves[0].y)));
    }
  }

  HWY_INLINE void begin_sweep(const FaceSweep& plan, int points) {
    if (plan.bodies_moved) measure_gaps(points);
    v_star_a_ = a_.gather(&PackedBody::v_star_over_tau);
    v_star_b_ = b_.gather(&PackedBody::v_star_over_tau);
  }

  HWY_INLINE void push(int p, const FaceSweep& plan) {
    FaceBundle::Point& point = bundle_.points[p];
    const WideRow row = normal_row(point);
    const Wide b = target_of(read(point.gap), read(bundle_.beta), read(bundle_.soft_share), plan) -
                   coasting(row);
    const Wide c = read(point.c_normal);
    Wide w = j_times_a(row) - b;
    Wide inverse = read(point.inverse_rigid);
    if (plan.soft) {
      const auto open = hn::Zero(lanes) < read(point.gap);
      w += hn::IfThenZeroElse(open, read(point.compliance) * c);
      inverse = hn::IfThenElse(open, inverse, read(point.inverse_soft));
    }
    const Wide after = larger(c - w * inverse, hn::Zero(lanes));
    apply(row, after - c);
    write(point.c_normal, after);
  }

  HWY_INLINE void sweep_friction(int p) {
    FaceBundle::Point& point = bundle_.points[p];
    const WideRow row = friction_row(point);
    const Wide b = hn::Neg(coasting(row));
    const Wide c = read(point.c_friction);
    const Wide w = j_times_a(row) - b;
    const Wide cone = read(bundle_.mu) * read(point.c_normal);
    const Wide after = smaller(larger(c - w * read(point.inverse_friction), hn::Neg(cone)), cone);
    apply(row, after - c);
    write(point.c_friction, after);
  }

  HWY_INLINE void put_back() const {
    a_.scatter(a_.acceleration, &PackedBody::linear_acceleration);
    a_.scatter(a_.spins, &PackedBody::spins);
    b_.scatter(b_.acceleration, &PackedBody::linear_acceleration);
    b_.scatter(b_.spins, &PackedBody::spins);
  }

 private:
  HWY_INLINE Wide read(const FaceBundle::Field& field) const {
    return hn::Load(lanes, &field[first_]);
  }
  HWY_INLINE void write(FaceBundle::Field& field, Wide values) const {
    hn::Store(values, lanes, &field[first_]);
  }

  HWY_INLINE WideRow row_along(const WidePair& axis, const FaceBundle::Point& point) const {
    return {axis, read(point.arm_x[0]) * axis.y - read(point.arm_y[0]) * axis.x,
            read(point.arm_x[1]) * axis.y - read(point.arm_y[1]) * axis.x};
  }
  HWY_INLINE WideRow normal_row(const FaceBundle::Point& point) const {
    return row_along(normal_, point);
  }
  HWY_INLINE WideRow friction_row(const FaceBundle::Point& point) const {
    return row_along({normal_.y, hn::Neg(normal_.x)}, point);
  }

  HWY_INLINE Wide diagonal_of(const WideRow& row) const {
    return (a_.inverse_mass + b_.inverse_mass) *
               (row.axis.x * row.axis.x + row.axis.y * row.axis.y) +
           a_.inverse_inertia * (row.turn_a * row.turn_a) +
           b_.inverse_inertia * (row.turn_b * row.turn_b);
  }

  /// J v* / τ
  HWY_INLINE Wide coasting(const WideRow& row) const {
    return row.times(v_star_a_, a_.spins.y, v_star_b_, b_.spins.y);
  }

  /// J a
  HWY_INLINE Wide j_times_a(const WideRow& row) const {
    return row.times(a_.acceleration, a_.spins.x, b_.acceleration, b_.spins.x);
  }

  HWY_INLINE void apply(const WideRow& row, Wide change) {
    a_.acceleration.x -= change * (a_.inverse_mass * row.axis.x);
    a_.acceleration.y -= change * (a_.inverse_mass * row.axis.y);
    a_.spins.x -= change * (a_.inverse_inertia * row.turn_a);
    b_.acceleration.x += change * (b_.inverse_mass * row.axis.x);
    b_.acceleration.y += change * (b_.inverse_mass * row.axis.y);
    b_.spins.x += change * (b_.inverse_inertia * row.turn_b);
  }

  FaceBundle& bundle_;
  int first_;
  Side a_;
  Side b_;
  WidePair normal_;
  // Without the braces, GCC for Arm makes a constructor that lacks the instruction set.
  WidePair v_star_a_{};
  WidePair v_star_b_{};
};

// A row must wait for the one before it. So where a bundle fills several registers, they take
// turns, and the processor works on one while another waits.
template <int Points, int... Set>
HWY_INLINE void sweep_in_turns(FaceBundle& bundle, int first, PackedBody* bodies,
                               const FaceSweep& plan, std::integer_sequence<int, Set...> /*sets*/) {
  std::array<Faces, sizeof...(Set)> faces{Faces(bundle, first + Set * width, bodies)...};
  (faces[Set].begin_sweep(plan, Points), ...);
  (faces[Set].push(0, plan), ...);
  if constexpr (Points == 2) (faces[Set].push(1, plan), ...);
  (faces[Set].sweep_friction(0), ...);
  if constexpr (Points == 2) (faces[Set].sweep_friction(1), ...);
  (faces[Set].put_back(), ...);
}

HWY_INLINE void fetch_masses(FaceBundle& bundle, int first, const PackedBody* bodies) {
  for (int side = 0; side < 2; ++side) {
    const WidePair inverse = gather_pairs(
        &bundle.bodies[side][first], [&](int body) { return bodies[body].inverse_mass.data(); });
    hn::Store(inverse.x, lanes, &bundle.inverse_mass[side][first]);
    hn::Store(inverse.y, lanes, &bundle.inverse_inertia[side][first]);
  }
}

}  // namespace faces

void apply_wide(const FaceRun& run, bool is_first) {
  for (const int number : run.order)
    for (int first = 0; first < widest_simd; first += faces::width) {
      FaceBundle& bundle = run.bundles[number];
      if (is_first) faces::fetch_masses(bundle, first, run.bodies.data());
      faces::Faces faces(bundle, first, run.bodies.data());
      for (int p = 0; p < bundle.point_count; ++p) {
        if (is_first) faces.start(p);
        faces.apply_forces(p);
      }
      faces.put_back();
    }
}

void sweep_wide(const FaceRun& run, const FaceSweep& given) {
  // More than two sets of emulated registers are too many for the compiler to keep track of.
  constexpr int sets = HWY_TARGET == HWY_EMU128 ? 2 : widest_simd / faces::width;
  constexpr auto turns = std::make_integer_sequence<int, sets>();
  const FaceSweep sweep = given;  // No store can change a copy, so it need not be read again.
  PackedBody* const bodies = run.bodies.data();
  for (const int number : run.order) {
    FaceBundle& bundle = run.bundles[number];
    for (int first = 0; first < widest_simd; first += sets * faces::width) {
      if (bundle.point_count == 1)
        faces::sweep_in_turns<1>(bundle, first, bodies, sweep, turns);
      else
        faces::sweep_in_turns<2>(bundle, first, bodies, sweep, turns);
    }
  }
}

}  // namespace sweeplab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sweeplab {

HWY_EXPORT(apply_wide);
HWY_EXPORT(sweep_wide);

void apply_faces(const FaceRun& run, bool is_first) {
  HWY_DYNAMIC_DISPATCH(apply_wide)(run, is_first);
}

void sweep_faces(const FaceRun& run, const FaceSweep& sweep) {
  HWY_DYNAMIC_DISPATCH(sweep_wide)(run, sweep);
}

}  // namespace sweeplab
#endif
