#pragma once

#include "physics/constraints/constraint.hpp"

namespace sweeplab {

// A spring as a row. Its force depends on the new velocity v, so it is solved with the other rows.

/// An implicit spring, c = −k (C + h J v) − η J v, is a rigid row with a β of its own, and a
/// compliance R that is added to A_ii.
struct Softness {
  Softness(double stiffness, double damping, double h)
      : beta(h * stiffness / (h * stiffness + damping)),
        compliance(1 / (h * (h * stiffness + damping))) {}

  double beta;
  double compliance;
};

/// A rope that is also a spring has no damping while it is slack.
inline double damping_of(const Drive& drive, RowKind kind, double error) {
  return kind == RowKind::normal && error > 0 ? 0 : drive.damping;
}

/// Implicit Euler takes a spring's force at the end of the step, which damps it. Newmark's rule
/// takes C as ¼ C_{n−1} + ½ C_n + ¼ C_{n+1}. That is symmetric in time, so a linear spring keeps
/// its amplitude. With v_n the old velocity, and the damper centred likewise,
///
///     c = −k (C + ¼ h J (v − v_n)) − ½ η J (v + v_n)
///
/// Collect the terms in J v, whose factor is D = ¼ h k + ½ η, and divide by h D. That leaves a row
/// with
///
///     R = 1 / (h D),    target = −(k C + (½ η − ¼ h k) J v_n) / (h D)
struct NewmarkSpring {
  NewmarkSpring(double k, double eta, double h, double error, double old_speed)
      : compliance(1 / (h * (h * k / 4 + eta / 2))),
        target(-compliance * (k * error + (eta / 2 - h * k / 4) * old_speed)) {}

  /// Whether the step is short enough to follow it. Let go from rest, it swings √(1 + z²/4) times
  /// as far as it should, where z² = h² k / m, and a stiff damper turns it round at every step. So
  /// a spring whose period is under about four steps is left to implicit Euler.
  static bool resolves(double k, double eta, double h, double inverse_mass) {
    return h * h * k * inverse_mass <= 2 && h * eta * inverse_mass <= 2;
  }

  double compliance;
  double target;
};

/// Whether any row of a link or a joint is a spring.
bool has_spring_rows(const World& world);

}  // namespace sweeplab
