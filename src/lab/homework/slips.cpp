#include "lab/homework/slips.hpp"

#include <utility>

#include "base/text.hpp"
#include "lab/homework/conjugate_gradients.hpp"
#include "physics/constraints/planar_operators.hpp"
#include "physics/solvers/solvers.hpp"

namespace sweeplab {
namespace {

/// Adds a multiple of one of b's parts to it. False if there is no such part.
bool add_to_b(Attempt& attempt, std::span<const double> part, double times) {
  for (int i = 0; i < count(part); ++i) attempt.problem.rows[i].b += times * part[i];
  return !part.empty();
}

bool scale_bias(Attempt& attempt, double factor) {
  return add_to_b(attempt, attempt.ingredients->bias, factor - 1);
}

bool use_mass_for_inverse(Attempt& attempt, bool in_b_too) {
  if (attempt.problem.operators_as<PlanarOperators>() == nullptr ||
      attempt.ingredients->weight.empty())
    return false;
  std::vector<RowCondition>& rows = attempt.problem.rows;
  PlanarOperators& bodies = planar(attempt.problem);
  const auto extra_fall = [&](int body) {
    const double inverse = bodies.inverse_masses[body].linear;
    return Twist{(inverse > 0 ? 1 / square(inverse) - 1 : 0) *
                 in_plane(attempt.ingredients->gravity)};
  };
  for (int i = 0; in_b_too && i < count(rows); ++i)
    rows[i].b -= bodies.j[i].times(extra_fall(bodies.j[i].first), extra_fall(bodies.j[i].second));
  for (InverseMass& mass : bodies.inverse_masses)
    for (double* part : {&mass.linear, &mass.angular}) *part = *part > 0 ? 1 / *part : 0;
  for (int i = 0; i < count(rows); ++i)
    rows[i].inverse_diagonal = 1 / (bodies.diagonal(i) + rows[i].compliance);
  return true;
}

bool use_written_rows(Attempt& attempt, double factor) {
  const std::vector<double>& scales = attempt.ingredients->written_scale;
  for (int i = 0; i < count(scales); ++i) attempt.scale[i] *= factor / scales[i];
  return std::ranges::count(scales, 1) < count(scales);
}

bool use_new_values(Attempt& attempt, double /*unknown*/) {
  attempt.reads_stale_limits = false;
  return std::exchange(attempt.reads_stale_values, false);
}

bool use_stale_values(Attempt& attempt, bool in_limits_too) {
  if (attempt.solver == &solvers::block_pgs) attempt.solver = &solvers::jacobi;
  attempt.reads_stale_limits = in_limits_too;
  return attempt.goes_row_by_row() && !std::exchange(attempt.reads_stale_values, true);
}

template <Clamping Wrong>
bool project_by(Attempt& attempt, double /*unknown*/) {
  attempt.projection = Wrong;
  return attempt.goes_row_by_row() && attempt.has_limits();
}

bool bound_friction_by(Attempt& attempt, Limits (*limits_for)(RowKind, Limits)) {
  attempt.limits_for = limits_for;
  return attempt.goes_row_by_row() && attempt.ingredients->has_friction;
}

bool skip_row(Attempt& attempt, int i) {
  attempt.problem.rows[i].inverse_diagonal = 0;
  return attempt.goes_row_by_row();
}

// clang-format off
constexpr auto slips = std::to_array<Slip>({
    {"stale values",
     "every row reads the last sweep's forces, which is Jacobi; Gauss-Seidel uses each new value at once",
     [](Attempt& a, double) { return use_stale_values(a, true); }},
    {"stale values",
     "every w is from the last sweep's forces, which is Jacobi; Gauss-Seidel uses each new value at once",
     [](Attempt& a, double) { return a.ingredients->has_friction && use_stale_values(a, false); }},
    {"newest values",
     "each row reads forces from the same sweep, which is Gauss-Seidel; Jacobi reads only the last sweep's",
     use_new_values},
    {"aliased lists", "after old = c, both names are one list; copy it, as in old = c.copy()", use_new_values},
    {"aliased lists",
     "every line is the last sweep, because one list was stored again and again; store a copy, as in history.append(c.copy())",
     [](Attempt& a, double) { return a.prints_only_the_last = true; }},
    {"reversed order", "the rows are swept in the opposite order",
     [](Attempt& a, double) {
       const bool reversed = a.settings[setting::order] == Order::reverse;
       a.settings.set(setting::order, reversed ? Order::forward : Order::reverse);
       return a.solver->style == SolveStyle::sweeping && a.solver != &solvers::jacobi && a.problem.size() > 1;
     }},
    {"reversed order", "the rows are swept in the opposite order",
     [](Attempt& a, double) { return a.reverses_every_row = a.goes_row_by_row() && a.ingredients->has_friction; }},
    {"no projection", "forces are not clamped, so contacts pull; apply max(0, ·) after each row",
     [](Attempt& a, double) {
       const bool applies = a.has_limits() && !a.ingredients->has_friction;
       a.remove_projection();
       return applies;
     }},
    {"min for max", "the projection is min(0, ·), so no contact can push; it is max(0, ·)",
     [](Attempt& a, double) {
       for (RowCondition& row : a.problem.rows)
         if (row.kind == RowKind::normal) row.bounds = {-infinity, 0};
       return a.has_limits();
     }},
    {"clamped increments",
     "each change is clamped, so a force can never fall; clamp the accumulated force instead",
     [](Attempt& a, double) {
       const bool applies = a.has_limits() && a.settings[setting::clamp] == Clamp::total;
       a.settings.set(setting::clamp, Clamp::increment);
       return applies;
     }},
    {"never released",
     "a value beyond its limit is skipped, so the old force stays; set the force to that limit, which is 0 for a contact",
     project_by<Clamping::keeps_old_force>},
    {"abs for max", "a negative force is made positive; set it to 0, by max(0, ·)",
     project_by<Clamping::absolute_value>},
    {"late projection",
     "the forces are clamped only once the sweep is over, so later rows read values that pull; clamp each force as you set it",
     [](Attempt& a, double) { return project_by<Clamping::after_the_sweep>(a, 0) && !a.reads_stale_values; }},
    {"early projection",
     "the force is clamped first and relaxed by ω afterwards, which can take it past its limit; relax it first",
     [](Attempt& a, double) { return project_by<Clamping::before_relaxing>(a, 0) && a.settings[setting::omega] != 1; }},
    {"clamped links", "max(0, ·) is applied to a link, whose force may have either sign; leave it out",
     [](Attempt& a, double) {
       a.limits_for = [](RowKind kind, Limits right) { return kind == RowKind::equality ? Limits{0, infinity} : right; };
       return a.goes_row_by_row() && a.solver != &solvers::gauss_seidel &&
              a.problem.has(RowKind::equality);
     }},
    {"friction's bounds",
     "a friction row is clamped by max(0, ·), like a contact; it may push either way, up to μ times its contact's force",
     [](Attempt& a, double) { return bound_friction_by(a, [](RowKind, Limits) { return Limits{0, infinity}; }); }},
    {"friction's bounds", "no force is clamped; keep each between its own lower and upper limit",
     [](Attempt& a, double) { return bound_friction_by(a, [](RowKind, Limits) { return Limits{}; }); }},
    {"friction's bounds", "the lower limit is not applied; friction may not go below −μ times its contact's force",
     [](Attempt& a, double) {
       return bound_friction_by(a, [](RowKind, Limits right) { return Limits{-infinity, right.upper}; });
     }},
    {"friction's bounds", "the upper limit is not applied; friction may not go above μ times its contact's force",
     [](Attempt& a, double) {
       return bound_friction_by(a, [](RowKind, Limits right) { return Limits{right.lower, infinity}; });
     }},
    {"friction's bounds", "friction is kept above 0; it may push either way, so its lower limit is −μ times its contact's force",
     [](Attempt& a, double) {
       return bound_friction_by(a, [](RowKind, Limits right) { return Limits{0, right.upper}; });
     }},
    {"friction's bounds", "friction has no limit, so nothing slides; keep it within μ times its contact's force",
     [](Attempt& a, double) {
       return bound_friction_by(a, [](RowKind kind, Limits right) { return kind == RowKind::friction ? Limits{} : right; });
     }},
    {"square cone", "each friction row is clamped alone, which allows too much along the diagonals; project the two together",
     [](Attempt& a, double) {
       if (!a.problem.has_cones()) return false;
       for (Block& block : a.problem.blocks) block.cone.shape = ConeShape::box;
       for (int i = 0; i < a.problem.size(); ++i) a.problem.complete_row(i);
       return true;
     }},
    {"stale bounds", "friction's limits are from before the sweep; work them out from its contact's newest force",
     [](Attempt& a, double) {
       a.reads_stale_limits = true;
       return a.goes_row_by_row() && a.ingredients->has_friction && !a.reads_stale_values;
     }},
    {"flipped sign of b", "b has the wrong sign; the convention here is w = A c − b",
     [](Attempt& a, double) {
       for (RowCondition& row : a.problem.rows) row.b = -row.b;
       return true;
     }},
    {"flipped update", "w is added to the force; subtract it, since w is A c − b",
     [](Attempt& a, double) { return a.flips_w = a.goes_row_by_row(); }},
    {"forgotten diagonal", "the change is w itself; divide it by the diagonal entry A_ii",
     [](Attempt& a, double) {
       for (RowCondition& row : a.problem.rows) row.inverse_diagonal = 1;
       return a.solver->style == SolveStyle::sweeping;
     }},
    {"forgotten diagonal", "b less the other rows' terms is A_ii c_i; divide it by the diagonal entry A_ii",
     [](Attempt& a, double) { return a.leaves_diagonal_in = a.goes_row_by_row(); }},
    {"the change alone",
     "the old force is lost; add the change to it, or else leave the row's own term out of the sum",
     [](Attempt& a, double) { a.keeps_of_old_force = 0; return a.goes_row_by_row(); }},
    {"integer arrays", "c holds integers, so every fraction is cut off; make it of floats, as np.zeros(n) does",
     [](Attempt& a, double) { return a.stores_integers = a.goes_row_by_row(); }},
    {"integer arrays", "the table of results holds integers, so every fraction is cut off; make it of floats",
     [](Attempt& a, double) { return a.prints_integers = true; }},
    {"skipped row", "the loop never updates row 0; rows are counted from 0",
     [](Attempt& a, double) { return skip_row(a, 0); }},
    {"skipped row", "the loop never updates row {last}, which is the last; check where it ends",
     [](Attempt& a, double) { return skip_row(a, a.problem.size() - 1); }},
    {"steepest descent", "each step goes along r alone; add β times the last direction, which must be kept in a global",
     [](Attempt& a, double) { return std::exchange(a.solver, &steepest_descent) == &conjugate_gradients; }},
    {"another ω", "the updates are relaxed by ω = {value}, and the scene's omega is {right}",
     [](Attempt& a, double omega) {
       a.settings.set(setting::omega, omega);
       return omega > 0 && a.solver->style == SolveStyle::sweeping;
     },
     Slip::Unknown{[](const Attempt& a) { return a.settings[setting::omega]; }, {1, 1, 1}}},
    {"another g", "these forces are for gravity g = {value}, and the scene's is {right}",
     [](Attempt& a, double g) {
       const double right = length(a.ingredients->gravity);
       return max_abs(a.ingredients->weight) > 1e-9 && g > 0 && add_to_b(a, a.ingredients->weight, g / right - 1);
     },
     Slip::Unknown{[](const Attempt& a) { return length(a.ingredients->gravity); }, {9.81, 9.8, 10}}},
    {"M for M⁻¹", "A is built as J M Jᵀ; it is J M⁻¹ Jᵀ, with the inverse of each mass",
     [](Attempt& a, double) { return use_mass_for_inverse(a, false); }},
    {"M for M⁻¹", "both A and b multiply by the mass, where they should use its inverse",
     [](Attempt& a, double) { return use_mass_for_inverse(a, true); }},
    {"missing bias", "b lacks the Baumgarte term −β C / h², so nothing takes back the drift",
     [](Attempt& a, double) { return scale_bias(a, 0); }},
    {"flipped bias",
     "the Baumgarte term has the wrong sign; it is −β C / h², with C negative for an overlap or a link that is too long",
     [](Attempt& a, double) { return scale_bias(a, -1); }},
    {"undivided bias", "the Baumgarte term lacks a division by h; c is a force, so it is −β C / h²",
     [](Attempt& a, double) { return scale_bias(a, a.ingredients->h); }},
    {"undivided bias", "the Baumgarte term is not divided at all; c is a force, so it is −β C / h²",
     [](Attempt& a, double) { return scale_bias(a, square(a.ingredients->h)); }},
    {"impulses for forces", "the values are impulses λ = h c; divide them by the time step h",
     [](Attempt& a, double) {
       for (double& scale : a.scale) scale *= a.ingredients->h;
       return a.ingredients->h > 0;
     }},
    {"unscaled λ",
     "these are impulses λ for the blackboard's row (−e, e); convert each to a tension in newtons by c = −|e| λ / h",
     [](Attempt& a, double) { return use_written_rows(a, a.ingredients->h); }, {}, Slip::Kind::convention},
    {"unscaled λ",
     "these are multipliers λ for the blackboard's row (−e, e); convert each to a tension in newtons by c = −|e| λ",
     [](Attempt& a, double) { return use_written_rows(a, 1); }, {}, Slip::Kind::convention},
    {"skipped row", "the loop never updates {rows}; check both of its ends",
     [](Attempt& a, double) {
       for (int i = 0; i < a.problem.size(); ++i)
         if (a.never_moved[i]) skip_row(a, i);
       return a.goes_row_by_row() && std::ranges::count(a.never_moved, true) > 0;
     }, {}, Slip::Kind::last_resort},
});
// clang-format on

}  // namespace

std::span<const Slip> classic_slips() { return slips; }

FoundSlip describe_slip(const Slip& slip, const Attempt& right, double unknown) {
  std::vector<std::string> rows;
  const std::vector<bool>& never_moved = right.never_moved;
  for (int i = 0; i < count(never_moved) && rows.size() < 6; ++i)
    if (never_moved[i]) rows.push_back(rows.size() < 5 ? fmt::format("row {}", i) : "more");
  return {std::string(slip.name),
          fmt::format(
              fmt::runtime(slip.explanation), fmt::arg("value", rounded(unknown, 6)),
              fmt::arg("right", rounded(slip.unknown ? slip.unknown->right_value(right) : 0, 6)),
              fmt::arg("rows", joined(rows, " or ")), fmt::arg("last", right.problem.size() - 1)),
          slip.kind == Slip::Kind::convention};
}

}  // namespace sweeplab
