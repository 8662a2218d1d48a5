#pragma once

#include "physics/constraints/rows.hpp"
#include "physics/methods/rows/relax.hpp"

namespace sweeplab {
namespace setting {

// clang-format off
inline constexpr Setting<double> contact_hertz{30, {
    .key = "contact_hertz", .label = "contact hertz", .unit = "Hz",
    .help = "The frequency of a contact's spring. It is kept under an eighth of the substeps' rate.",
    .least = 1e-3, .slider = {1, 120, true}, .place_on_panel = 2, .matters = if_it_can_overlap}};

inline constexpr Setting<double> contact_damping{10, {
    .key = "contact_damping", .label = "contact damping ζ", .help = "A ratio: 1 is critical damping.",
    .slider = {0, 20}, .matters = if_it_can_overlap}};

inline constexpr Setting<double> joint_hertz{60, {
    .key = "joint_hertz", .label = "joint hertz", .unit = "Hz",
    .help = "The same for links and joints. It is kept under a quarter of the substeps' rate.",
    .least = 1e-3, .slider = {1, 240, true}, .place_on_panel = 2, .matters = if_it_has_ties}};

inline constexpr Setting<double> joint_damping{2, {
    .key = "joint_damping", .label = "joint damping ζ", .help = "A ratio: 1 is critical damping.",
    .slider = {0, 20}, .matters = if_it_has_ties}};
// clang-format on

}  // namespace setting

/// How one sweep treats a row.
struct Firmness {
  std::optional<Softness> spring;  ///< None if the sweep is rigid.
  double fastest;                  ///< That the spring may push bodies apart, in m/s.
  double span;                     ///< The length of the step that the sweep is for.
};

/// Gives a row its R, and returns its target: the speed that it asks for, over the span. `error` is
/// its C, and `diagonal` its A_ii. An open contact, limit or rope is rigid, and may close its gap.
inline double aim_softly(RowCondition& row, const Drive& drive, double error, double diagonal,
                         const Firmness& firmness) {
  const auto& [spring, fastest, span] = firmness;
  row.compliance = 0;
  if (!spring || drive.kind != Drive::Kind::rigid || (row.kind == RowKind::normal && !(error <= 0)))
    return Baumgarte(0, 0, span).aim(row, drive, error);
  row.compliance = spring->compliance * diagonal;
  return std::min(-spring->beta * error / span, fastest * (1 + spring->compliance)) / span;
}

/// The settings of one step, as its substeps use them.
struct SoftStepPlan {
  SoftStepPlan(const Settings& settings, double h) : given(settings), tau(h / substeps) {}

  const Settings& given;
  int substeps = std::max(1, given[setting::sweeps]);
  double tau;
  double push_speed = given[setting::push_speed];
  bool relaxes = given[setting::relax];
  Order order = given[setting::order];

  /// A spring that would swing the row's own mass at a frequency f, with a damping ratio ζ. With
  /// Ω = 2π f, it has k = Ω² / A_ii and η = 2 ζ Ω / A_ii. So its β, and its R over A_ii, are the
  /// same for every row. `span` is the length of the step that it is for.
  static Softness tuned_to(double hertz, double ratio, double span) {
    const double omega = 2 * pi * hertz;
    return {square(omega), 2 * ratio * omega, span};
  }

  Softness contact_spring(bool against_static, double span) const {
    const double hertz = std::min(given[setting::contact_hertz], 1 / (8 * tau));
    return tuned_to(against_static ? 2 * hertz : hertz, given[setting::contact_damping], span);
  }

  Softness tie_spring(double span) const {
    return tuned_to(std::min(given[setting::joint_hertz], 1 / (4 * tau)),
                    given[setting::joint_damping], span);
  }
};

}  // namespace sweeplab
