#include "lab/course/slips.hpp"

#include <fmt/format.h>

#include "physics/solvers/solvers.hpp"

namespace sweeplab {
namespace {

void remove_projection(Attempt& attempt) {
  for (int i = 0; i < attempt.problem.size(); ++i) {
    Row& row = attempt.problem.rows[i];
    row.mu = 0;
    row.kind = RowKind::equality;
    row.bounds = {};
  }
}

constexpr auto slips = std::to_array<Slip>({
    {"stale values",
     "every row reads the last sweep's forces, which is Jacobi; Gauss-Seidel uses each new value "
     "at once",
     [](Attempt& a) {
       if (a.solver == &solvers::gauss_seidel) remove_projection(a);
       a.solver = &solvers::jacobi;
     }},
    {"newest values",
     "each row reads forces from the same sweep, which is Gauss-Seidel; Jacobi reads only the last "
     "sweep's",
     [](Attempt& a) { a.solver = a.solver == &solvers::jacobi ? &solvers::pgs : a.solver; }},
    {"reversed order", "the rows are swept in the opposite order",
     [](Attempt& a) {
       const bool reversed = a.settings[setting::order] == Order::reverse;
       a.settings.set(setting::order, reversed ? Order::forward : Order::reverse);
     }},
    {"no projection", "forces are not clamped, so contacts pull; apply max(0, ·) after each row",
     remove_projection},
    {"clamped increments",
     "each change is clamped, so a force can never fall; clamp the accumulated force instead",
     [](Attempt& a) { a.settings.set(setting::clamp, Clamp::increment); }},
    {"flipped sign of b", "b has the wrong sign; the convention here is w = A c − b",
     [](Attempt& a) {
       for (Row& row : a.problem.rows) row.b = -row.b;
     }},
    {"impulses for forces", "the values are impulses λ = h c; divide them by the time step h",
     [](Attempt& a) { a.scale = a.h; }},
});

}  // namespace

std::span<const Slip> classic_slips() { return slips; }

std::string describe_slip(std::string_view name) {
  for (const Slip& slip : slips)
    if (slip.name == name) return fmt::format("{}: {}", name, slip.explanation);
  throw std::logic_error(fmt::format("no slip is called {}", name));
}

}  // namespace sweeplab
