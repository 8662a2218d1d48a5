#include "physics/methods/rows/limit_blocks.hpp"

#include <optional>

#include "physics/constraints/space_operators.hpp"
#include "physics/methods/rows/held_rows.hpp"

namespace sweeplab {
namespace {

constexpr std::string_view limit_block_working =
    R"(Δc &= -A^{-1} w \quad \text{on the joint's rows} \\ c_#i &← #c + #change → #after)";

/// The first of so many rows that follow a joint's limits, and hold it.
std::optional<int> held_rows_after(const Problem& problem, int limit, int size) {
  const Source& own = problem.block_of(limit).source;
  const auto is_row = [&](int i, RowKind kind) {
    return i < problem.size() && problem.rows[i].kind == kind &&
           problem.block_of(i).source.kind == own.kind &&
           problem.block_of(i).source.index == own.index;
  };
  const int first = is_row(limit + 1, RowKind::normal) ? limit + 2 : limit + 1;
  return is_row(first, RowKind::equality) && is_row(first + size - 1, RowKind::equality)
             ? std::optional(first)
             : std::nullopt;
}

}  // namespace

// A limit's row stops a door by turning it about its centre, and the pin's rows then undo three
// quarters of that. After one sweep the door is still going, and it tears its hinge open. So with l
// for the limit and p for the pin, eliminate the pin's forces:
//
//     Δc_l = −(w_l − A_lp A_pp⁻¹ w_p) / (A_ll − A_lp A_pp⁻¹ A_pl)
//     Δc_p = −A_pp⁻¹ (w_p + A_pl Δc_l)
//
// c_l is projected as usual, before Δc_p is found.
void solve_limits_as_blocks(const Solve& solve, const Couplings& couplings) {
  Problem& problem = solve.problem;
  const int size = problem.operators_as<SpaceOperators>() != nullptr ? 5 : 2;
  for (const Block& block : problem.blocks) {
    if (!block.source.is_tie()) break;
    const int l = block.first;
    if (block.source.kind != Source::Kind::joint || problem.rows[l].kind != RowKind::normal ||
        (problem.c[l] == 0 && problem.residual(l) >= 0))
      continue;
    const std::optional<int> held = held_rows_after(problem, l, size);
    if (!held) continue;

    const HeldRows pin(problem, couplings, *held, size);
    const HeldRows::Numbers a_pl = pin.list([&](int p) { return problem.entry(p, l); });
    const HeldRows::Numbers w_p = pin.residuals();
    const double w_l = problem.residual(l);
    const double of_limit =
        std::max(-problem.c[l], -(w_l - pin.product(a_pl, pin.solve(w_p))) /
                                    (problem.entry(l, l) - pin.product(a_pl, pin.solve(a_pl))));
    const HeldRows::Numbers undone =
        pin.solve(pin.list([&](int p) { return w_p[p - *held] + of_limit * a_pl[p - *held]; }));

    for (int k = -1; k < size; ++k) {
      const auto [row, w, change] =
          k < 0 ? std::tuple(l, w_l, of_limit) : std::tuple(*held + k, w_p[k], -undone[k]);
      const double c = problem.c[row];
      problem.set_force(row, c + change);
      if (solve.recorder == nullptr) continue;
      solve.recorder->moved(
          {.update = RowUpdate{row, c, w, c + change, problem.limits(row), c + change},
           .working = worked({limit_block_working,
                              {{"c", c}, {"change", change}, {"after", c + change}},
                              {"This joint is at its limit, so that row is solved again together "
                               "with those that hold it."}})});
    }
  }
}

}  // namespace sweeplab
