#pragma once

#include "physics/fast/face_bundles.hpp"
#include "physics/fast/face_slots.hpp"
#include "physics/methods/rows/step.hpp"
#include "physics/methods/soft_step/settings.hpp"
#include "physics/reference/coupled.hpp"

namespace sweeplab {

/// The links, springs and joints of the soft step's twin in the plane.
///
/// Their rows are laid out once for each world, and not in every step. The pin of a hinge or a weld
/// is then written out in full, from one sine and cosine for each body. Any other row is still
/// asked of its constraint.
class TwinTies {
 public:
  /// For a new world, or a new order.
  void lay_out(const State& state, const BodyTable& bodies, Order order);

  int row_count() const { return problem_.size(); }
  /// Those that the ties have taken.
  const BodyColours& colours() const { return colours_; }
  /// In the forward order, all the ties are in group 0, and are taken in turn.
  int group_count() const { return groups_.size(); }
  bool has_limits() const { return has_limits_; }

  void recall(Recollection& last_step);
  /// Gives each row the J and the C that it has in this state.
  void measure(const State& state);
  /// Adds what one group's forces do to the bodies' accelerations.
  void apply_forces(int group, std::span<PackedBody> bodies) const;
  /// With no spring, the sweep is rigid.
  void sweep(int group, std::span<PackedBody> bodies, const std::optional<Softness>& spring,
             double tau);
  /// `solve_limits_as_blocks`
  void solve_limits(const Step& step, std::span<PackedBody> bodies);

  /// Calls `visit(key, c)` for each row in turn.
  void for_each_force(const auto& visit) {
    write_forces();
    for (int i = 0; i < row_count(); ++i) visit(keys_[i], problem_.c[i]);
  }
  /// As the last sweep left them.
  const Problem& rows(std::span<const PackedBody> bodies);

 private:
  /// A pin's two rows, or any one other row, whose numbers stay in `problem_`.
  struct Whole {
    int row = 0;
    int a = 0;
    int b = 0;
    bool is_pin = false;
    Vec2 anchor_a = {};
    Vec2 anchor_b = {};
    Vec2 arm_a = {};
    Vec2 arm_b = {};
    Vec2 error = {};
    Vec2 c = {};
    Vec2 wanted = {};  // b
  };

  std::span<Whole> group(int number) {
    return {wholes_.begin() + groups_.before(number), wholes_.begin() + groups_.before(number + 1)};
  }
  void sweep_pin(Whole& pin, PackedBody& a, PackedBody& b, double tau) const;
  void sweep_row(const Whole& whole, PackedBody& a, PackedBody& b, double tau);
  /// From `problem_` to the pins, and back.
  void read_forces();
  void write_forces();

  Problem problem_;
  PlanarOperators* operators_ = nullptr;
  Couplings couplings_;
  std::vector<std::uint64_t> keys_;  // Of each row,
  std::vector<Drive> drives_;        // as are these.
  std::vector<Whole> wholes_;        // In the order of the sweep.
  Groups groups_;
  BodyColours colours_{0};
  std::vector<int> pinned_;  // The bodies.
  std::vector<Mat2> frames_;
  std::optional<Softness> spring_;  // Of the last sweep.
  bool has_limits_ = false;
};

}  // namespace sweeplab
