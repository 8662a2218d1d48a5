#include "lab/homework/slips.hpp"

#include <utility>

#include "base/text.hpp"
#include "physics/solvers/solvers.hpp"

namespace sweeplab {
namespace {

/// Adds a multiple of one of b's parts to it. False if there is no such part.
bool add_to_b(Attempt& attempt, std::span<const double> part, double times) {
  for (int i = 0; i < count(part); ++i) attempt.problem.rows[i].b += times * part[i];
  return max_abs(part) > 1e-9;
}

bool scale_bias(Attempt& attempt, double factor) {
  return add_to_b(attempt, attempt.ingredients->bias, factor - 1);
}

bool use_mass_for_inverse(Attempt& attempt, bool in_b_too) {
  Problem& problem = attempt.problem;
  const auto extra_fall = [&](int body) {
    const double inverse = problem.inverse_masses[body].linear;
    return Twist{(inverse > 0 ? 1 / square(inverse) - 1 : 0) * attempt.ingredients->gravity};
  };
  if (!problem.has_bodies()) return false;
  if (in_b_too)
    for (Row& row : problem.rows) row.b -= row.times(extra_fall(row.first), extra_fall(row.second));
  for (InverseMass& mass : problem.inverse_masses)
    for (double* part : {&mass.linear, &mass.angular}) *part = *part > 0 ? 1 / *part : 0;
  for (Row& row : problem.rows)
    row.inverse_diagonal = 1 / (problem.diagonal_of(row) + row.compliance);
  return true;
}

bool use_written_rows(Attempt& attempt, double factor) {
  const std::vector<double>& scales = attempt.ingredients->written_scale;
  for (int i = 0; i < count(scales); ++i) attempt.scale[i] *= factor / scales[i];
  return std::ranges::count(scales, 1) < count(scales);
}

bool use_new_values(Attempt& attempt, double /*unknown*/) {
  return std::exchange(attempt.reads_stale_values, false);
}

// clang-format off
constexpr auto slips = std::to_array<Slip>({
    {"stale values",
     "every row reads the last sweep's forces, which is Jacobi; Gauss-Seidel uses each new value at once",
     [](Attempt& a, double) {
       if (a.solver == &solvers::block_pgs) a.solver = &solvers::jacobi;
       return !std::exchange(a.reads_stale_values, true);
     }},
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
       return true;
     }},
    {"no projection", "forces are not clamped, so contacts pull; apply max(0, ·) after each row",
     [](Attempt& a, double) { a.remove_projection(); return true; }},
    {"min for max", "the projection is min(0, ·), so no contact can push; it is max(0, ·)",
     [](Attempt& a, double) {
       for (Row& row : a.problem.rows)
         if (row.kind == RowKind::normal) row.bounds = {-infinity, 0};
       return true;
     }},
    {"clamped increments",
     "each change is clamped, so a force can never fall; clamp the accumulated force instead",
     [](Attempt& a, double) { a.settings.set(setting::clamp, Clamp::increment); return true; }},
    {"flipped sign of b", "b has the wrong sign; the convention here is w = A c − b",
     [](Attempt& a, double) {
       for (Row& row : a.problem.rows) row.b = -row.b;
       return true;
     }},
    {"flipped update", "w is added to the force; subtract it, since w is A c − b",
     [](Attempt& a, double) { return a.flips_w = true; }},
    {"forgotten diagonal", "the change is w itself; divide it by the diagonal entry A_ii",
     [](Attempt& a, double) {
       for (Row& row : a.problem.rows) row.inverse_diagonal = 1;
       return true;
     }},
    {"forgotten diagonal", "b less the other rows' terms is A_ii c_i; divide it by the diagonal entry A_ii",
     [](Attempt& a, double) { return a.leaves_diagonal_in = true; }},
    {"the change alone",
     "the old force is lost; add the change to it, or else leave the row's own term out of the sum",
     [](Attempt& a, double) { a.keeps_of_old_force = 0; return true; }},
    {"integer arrays", "c holds integers, so every fraction is cut off; make it of floats, as np.zeros(n) does",
     [](Attempt& a, double) { return a.stores_integers = true; }},
    {"integer arrays", "the table of results holds integers, so every fraction is cut off; make it of floats",
     [](Attempt& a, double) { return a.prints_integers = true; }},
    {"skipped row", "the loop never updates {rows}; check both of its ends",
     [](Attempt& a, double) {
       const std::vector<bool>& skipped = a.ingredients->never_moved;
       for (int i = 0; i < count(skipped); ++i)
         if (skipped[i]) a.problem.rows[i].inverse_diagonal = 0;
       return std::ranges::count(skipped, true) > 0;
     }},
    {"another ω", "the updates are relaxed by ω = {value}, and the scene's omega is {right}",
     [](Attempt& a, double omega) { a.settings.set(setting::omega, omega); return omega > 0; },
     Slip::Unknown{[](const Attempt& a) { return a.settings[setting::omega]; }, {1, 1, 1}}},
    {"another g", "these forces are for gravity g = {value}, and the scene's is {right}",
     [](Attempt& a, double g) {
       const double right = length(a.ingredients->gravity);
       return right > 0 && g >= 0 && add_to_b(a, a.ingredients->weight, g / right - 1);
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
       return true;
     }},
    {"unscaled λ",
     "these are impulses λ for the blackboard's row (−e, e); convert each to a tension in newtons by c = −|e| λ / h",
     [](Attempt& a, double) { return use_written_rows(a, a.ingredients->h); }, {}, true},
    {"unscaled λ",
     "these are multipliers λ for the blackboard's row (−e, e); convert each to a tension in newtons by c = −|e| λ",
     [](Attempt& a, double) { return use_written_rows(a, 1); }, {}, true},
});
// clang-format on

}  // namespace

std::span<const Slip> classic_slips() { return slips; }

FoundSlip describe_slip(const Slip& slip, const Attempt& right, double unknown) {
  std::vector<std::string> rows;
  const std::vector<bool>& never_moved = right.ingredients->never_moved;
  for (int i = 0; i < count(never_moved) && rows.size() < 6; ++i)
    if (never_moved[i]) rows.push_back(rows.size() < 5 ? fmt::format("row {}", i) : "more");
  return {std::string(slip.name),
          fmt::format(
              fmt::runtime(slip.explanation), fmt::arg("value", rounded(unknown, 6)),
              fmt::arg("right", rounded(slip.unknown ? slip.unknown->right_value(right) : 0, 6)),
              fmt::arg("rows", joined(rows, " or "))),
          slip.is_convention};
}

}  // namespace sweeplab
