#include "physics/fast/cone_bundles.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/fast/cone_bundles_wide.cpp"
#include <hwy/foreach_target.h>

#include "physics/fast/wide_lanes.hpp"

// As in the plane, each face has a lane to itself, and sees the very operations of the plain loop.
HWY_BEFORE_NAMESPACE();
namespace sweeplab::HWY_NAMESPACE {
namespace faces {

struct Wide3 {
  Wide x;
  Wide y;
  Wide z;
};

HWY_INLINE Wide3 operator+(const Wide3& a, const Wide3& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Wide3 operator-(const Wide3& a, const Wide3& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Wide3 operator*(Wide s, const Wide3& a) { return {s * a.x, s * a.y, s * a.z}; }
HWY_INLINE Wide dot(const Wide3& a, const Wide3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Wide3 cross(const Wide3& a, const Wide3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

struct WideMatrix {
  HWY_INLINE Wide3 times(const Wide3& v) const { return v.x * x + v.y * y + v.z * z; }

  Wide3 x;
  Wide3 y;
  Wide3 z;
};

/// Six numbers of a body, such as a twist.
struct WideSix {
  Wide3 linear;
  Wide3 angular;
};

/// As many of a bundle's faces as fill a register.
class Cones {
 public:
  using Point = ConeBundle::Point;

  HWY_INLINE Cones(ConeBundle& bundle, int first, ConeBody* bodies)
      : bundle_(bundle),
        first_(first),
        bodies_(bodies),
        a_(gather(0, &ConeBody::acceleration)),
        b_(gather(1, &ConeBody::acceleration)) {}

  /// As `SpaceOperators::set_row`, for every row.
  HWY_INLINE void build_rows(int side) const {
    const WideSix columns = gather(side, &ConeBody::inverse_inertia);
    const WideMatrix inverse{columns.linear, columns.angular,
                             gather(side, &ConeBody::inverse_inertia, 3).angular};
    for (Point& point : points())
      for (int d = 0; d < 3; ++d)
        write(point.rows[d].spin[side], inverse.times(turn_of(point, d, side)));
  }

  HWY_INLINE void start(Point& point) {
    const Wide one = hn::Set(lanes, 1);
    const Wide half = hn::Set(lanes, 0.5);
    const Wide diagonal = entry(point, 0, 0);
    const Wide compliance = read(bundle_.soft_share) * diagonal;
    const Wide first = entry(point, 1, 1);
    const Wide second = entry(point, 2, 2);
    const Wide lean = half * (first - second);
    const Wide coupling = entry(point, 1, 2);
    const Wide lambda = half * (first + second) + hn::Sqrt(lean * lean + coupling * coupling);
    const auto is_there = hn::Zero(lanes) < read(point.inverse_rigid);
    write(point.gap, read(point.start_gap));
    write(point.compliance, compliance);
    write(point.inverse_rigid, hn::IfThenElseZero(is_there, one / diagonal));
    write(point.inverse_soft, hn::IfThenElseZero(is_there, one / (diagonal + compliance)));
    write(point.inverse_friction, hn::IfThenElseZero(is_there, one / lambda));
    for (int d = 0; d < 3; ++d) apply(point, d, read(point.rows[d].c));
  }

  /// As `Motion::gap_of`.
  HWY_INLINE void measure_gaps() const {
    std::array<Wide3, 2> shifts{};
    std::array<WideMatrix, 2> turns{};
    for (int side = 0; side < 2; ++side) {
      const WideSix first = gather(side, &ConeBody::move);
      const WideSix rest = gather(side, &ConeBody::move, 6);
      shifts[side] = first.linear;
      turns[side] = {first.angular, rest.linear, rest.angular};
    }
    for (Point& point : points())
      write(point.gap,
            read(point.start_gap) +
                dot(read(bundle_.axes[0]), (shifts[1] + turns[1].times(read(point.arm[1]))) -
                                               (shifts[0] + turns[0].times(read(point.arm[0])))));
  }

  HWY_INLINE void begin_sweep(const FaceSweep& plan) {
    if (plan.bodies_moved) measure_gaps();
    v_star_a_ = gather(0, &ConeBody::v_star_over_tau);
    v_star_b_ = gather(1, &ConeBody::v_star_over_tau);
  }

  HWY_INLINE void push(Point& point, const FaceSweep& plan) {
    const Wide gap = read(point.gap);
    const Wide c = read(point.rows[0].c);
    Wide w = residual(point, 0, target_of(gap, read(bundle_.beta), read(bundle_.soft_share), plan));
    Wide inverse = read(point.inverse_rigid);
    if (plan.soft) {
      const auto open = hn::Zero(lanes) < gap;
      w += hn::IfThenZeroElse(open, read(point.compliance) * c);
      inverse = hn::IfThenElse(open, inverse, read(point.inverse_soft));
    }
    set_force(point, 0, larger(c - w * inverse, hn::Zero(lanes)));
  }

  /// As `propose_friction`.
  HWY_INLINE void sweep_friction(Point& point) {
    const Wide inverse = read(point.inverse_friction);
    const Wide x = read(point.rows[1].c) - inverse * residual(point, 1, hn::Zero(lanes));
    const Wide y = read(point.rows[2].c) - inverse * residual(point, 2, hn::Zero(lanes));
    const Wide size = read(bundle_.mu) * read(point.rows[0].c);
    const Wide squared = x * x + y * y;
    const Wide share =
        hn::IfThenElse(squared <= size * size, hn::Set(lanes, 1), size / hn::Sqrt(squared));
    set_force(point, 1, share * x);
    set_force(point, 2, share * y);
  }

  HWY_INLINE void put_back() const {
    scatter(0, a_);
    scatter(1, b_);
  }

  HWY_INLINE std::span<Point> points() const {
    return std::span(bundle_.points).first(bundle_.point_count);
  }

 private:
  HWY_INLINE Wide read(const ConeBundle::Field& field) const {
    return hn::Load(lanes, &field[first_]);
  }
  HWY_INLINE Wide3 read(const ConeBundle::Vector& v) const {
    return {read(v[0]), read(v[1]), read(v[2])};
  }
  HWY_INLINE void write(ConeBundle::Field& field, Wide values) const {
    hn::Store(values, lanes, &field[first_]);
  }
  HWY_INLINE void write(ConeBundle::Vector& v, const Wide3& values) const {
    write(v[0], values.x);
    write(v[1], values.y);
    write(v[2], values.z);
  }

  HWY_INLINE WidePair gather_two(int side, auto member, int from) const {
    return gather_pairs(&bundle_.bodies[side][first_],
                        [&](int body) { return &(bodies_[body].*member)[from]; });
  }
  HWY_INLINE WideSix gather(int side, auto member, int from = 0) const {
    const WidePair p = gather_two(side, member, from);
    const WidePair q = gather_two(side, member, from + 2);
    const WidePair r = gather_two(side, member, from + 4);
    return {{p.x, p.y, q.x}, {q.y, r.x, r.y}};
  }
  HWY_INLINE void scatter(int side, const WideSix& a) const {
    const std::array<WidePair, 3> pairs{
        {{a.linear.x, a.linear.y}, {a.linear.z, a.angular.x}, {a.angular.y, a.angular.z}}};
    for (std::size_t k = 0; k < pairs.size(); ++k)
      scatter_pairs(pairs[k], &bundle_.bodies[side][first_],
                    [&](int body) { return &bodies_[body].acceleration[2 * k]; });
  }

  HWY_INLINE Wide3 turn_of(const Point& point, int d, int side) const {
    return cross(read(point.arm[side]), read(bundle_.axes[d]));
  }
  /// As `RowOfJ3::times`.
  HWY_INLINE Wide times(const Point& point, int d, const WideSix& of_a, const WideSix& of_b) const {
    return dot(read(bundle_.axes[d]), of_b.linear - of_a.linear) +
           (dot(turn_of(point, d, 1), of_b.angular) - dot(turn_of(point, d, 0), of_a.angular));
  }
  /// M⁻¹ Jᵀ of one side, as if it were the second.
  HWY_INLINE WideSix response(const Point& point, int d, int side) const {
    return {read(bundle_.inverse_mass[side]) * read(bundle_.axes[d]),
            read(point.rows[d].spin[side])};
  }
  HWY_INLINE Wide entry(const Point& point, int d, int e) const {
    const Wide minus = hn::Set(lanes, -1);
    const WideSix of_a = response(point, e, 0);
    return times(point, d, {minus * of_a.linear, minus * of_a.angular}, response(point, e, 1));
  }
  HWY_INLINE Wide residual(const Point& point, int d, Wide target) const {
    return times(point, d, a_, b_) - (target - times(point, d, v_star_a_, v_star_b_));
  }
  HWY_INLINE void apply(const Point& point, int d, Wide change) {
    const WideSix of_a = response(point, d, 0);
    const WideSix of_b = response(point, d, 1);
    a_ = {a_.linear - change * of_a.linear, a_.angular - change * of_a.angular};
    b_ = {b_.linear + change * of_b.linear, b_.angular + change * of_b.angular};
  }
  HWY_INLINE void set_force(Point& point, int d, Wide force) {
    apply(point, d, force - read(point.rows[d].c));
    write(point.rows[d].c, force);
  }

  ConeBundle& bundle_;
  int first_;
  ConeBody* bodies_;
  WideSix a_;  // The acceleration of each side.
  WideSix b_;
  WideSix v_star_a_{};
  WideSix v_star_b_{};
};

}  // namespace faces

void start_cones_wide(std::span<ConeBundle> bundles, std::span<const int> order,
                      std::span<ConeBody> bodies) {
  for (const int number : order)
    for (int first = 0; first < widest_simd; first += faces::width) {
      faces::Cones cones(bundles[number], first, bodies.data());
      for (int side = 0; side < 2; ++side) cones.build_rows(side);
      for (ConeBundle::Point& point : cones.points()) cones.start(point);
      cones.put_back();
    }
}

void sweep_cones_wide(std::span<ConeBundle> bundles, std::span<const int> order,
                      std::span<ConeBody> bodies, const FaceSweep& sweep) {
  for (const int number : order)
    for (int first = 0; first < widest_simd; first += faces::width) {
      faces::Cones cones(bundles[number], first, bodies.data());
      cones.begin_sweep(sweep);
      for (ConeBundle::Point& point : cones.points()) cones.push(point, sweep);
      for (ConeBundle::Point& point : cones.points()) cones.sweep_friction(point);
      cones.put_back();
    }
}

}  // namespace sweeplab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sweeplab {

HWY_EXPORT(start_cones_wide);
HWY_EXPORT(sweep_cones_wide);

void start_cones(std::span<ConeBundle> bundles, std::span<const int> order,
                 std::span<ConeBody> bodies) {
  HWY_DYNAMIC_DISPATCH(start_cones_wide)(bundles, order, bodies);
}

void sweep_cones(std::span<ConeBundle> bundles, std::span<const int> order,
                 std::span<ConeBody> bodies, const FaceSweep& sweep) {
  HWY_DYNAMIC_DISPATCH(sweep_cones_wide)(bundles, order, bodies, sweep);
}

}  // namespace sweeplab
#endif
