#pragma once

#include "physics/methods/rows/step.hpp"

namespace sweeplab {

/// A step's rows, for the methods that solve for positions: each C and J can be had afresh,
/// wherever the bodies have got to. With x_n the start, and y where the bodies would fly freely,
/// they all seek
///
///     x = y + h² M⁻¹ J(x)ᵀ c,    with C(x) = 0, or C(x) ≥ 0, for each row.
class PositionRows {
 public:
  enum class Role { equality, one_sided, friction, motor, spring };
  struct Options {
    bool straight_contacts = false;  ///< A contact keeps the J that it has at x_n.
    bool rigid_springs = false;      ///< A spring that is one row, along its own length, is a link.
  };
  struct Measured {
    RowOfJ j;
    double error = 0;  ///< C, less the row's offset.
    Lever lever = {};
  };
  struct Aim {
    Role role = Role::equality;
    double first_error = 0;  ///< C at x_n.
    double offset = 0;       ///< The C that it is to have at the end of the step.
    double stiffness = infinity;
    double damping = 0;
  };

  /// The step's rows must have been built.
  PositionRows(const Step& step, Options options);
  /// Builds them first. Their b plays no part.
  static PositionRows built(const Step& step, Options options);

  Measured measure(int i, const State& now) const;
  /// J (x − x_n)
  double travel(const RowOfJ& j, const State& now) const {
    return j.times(move_between(start_[j.first], now.bodies[j.first]),
                   move_between(start_[j.second], now.bodies[j.second]));
  }
  /// Row i's w, but for its compliance times c. For a rigid row it is C / h².
  double rigid_residual(int i, const Measured& measured, const State& now) const;
  double compliance(int i) const;
  /// The deepest overlap, or the largest |C| of a rigid link or joint.
  double largest_error(const State& now) const;

  /// An overlap that a contact starts with may leave no faster than this.
  void limit_push_out(double speed);
  /// Puts a body at y + h² a.
  void place(State& now, int body, const Twist& acceleration) const;
  /// Puts every body at y.
  void place_freely(State& now) const;
  /// x += amount · M⁻¹ Jᵀ
  void nudge(State& now, const RowOfJ& j, double amount) const;
  /// (x − x̃) / h²
  Twist acceleration_of(const State& now, int body) const {
    return (1 / (h * h)) * move_between(start_[body], now.bodies[body]) -
           twist_at(v_star_over_h_, body);
  }
  /// v = (x − x_n) / h
  void set_velocities(State& now) const;
  /// Gives the problem the J, b and accelerations of where the bodies now are. Its forces stay.
  void linearise(const State& now, Problem& problem) const;

  /// If the step is being recorded, begins a pass. The first shows where the bodies start.
  void record_pass(bool is_first) const;
  /// Likewise, ends an iteration that took this much work.
  void record_iteration(double work) const;

  double h;
  const PlanarOperators& bodies;
  std::vector<Aim> aims;

 private:
  Measured measure_contact(int i, const State& now) const;

  const Step& step_;
  Options options_;
  const std::vector<BodyState>& start_;
  std::vector<double> v_star_over_h_;
  std::vector<RowOfJ> first_j_;
};

/// Tells a recorder where every free body is.
void report_bodies(StepRecorder* recorder, const State& state);

}  // namespace sweeplab
