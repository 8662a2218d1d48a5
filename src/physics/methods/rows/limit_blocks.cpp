#include "physics/methods/rows/limit_blocks.hpp"

#include <optional>

namespace sweeplab {
namespace {

constexpr std::string_view limit_block_working =
    R"(Δc &= -A^{-1} w \quad \text{on three rows} \\ c_#i &← #c + #change → #after)";

/// The first of the two rows that follow a joint's limits, and hold it.
std::optional<int> held_rows_after(const Problem& problem, int limit) {
  const Source& own = problem.block_of(limit).source;
  const auto is_row = [&](int i, RowKind kind) {
    return i < problem.size() && problem.rows[i].kind == kind &&
           problem.block_of(i).source.kind == own.kind &&
           problem.block_of(i).source.index == own.index;
  };
  const int first = is_row(limit + 1, RowKind::normal) ? limit + 2 : limit + 1;
  return is_row(first, RowKind::equality) && is_row(first + 1, RowKind::equality)
             ? std::optional(first)
             : std::nullopt;
}

}  // namespace

// A limit's row stops a door by turning it about its centre, and the pin's rows then undo three
// quarters of that. After one sweep the door is still going, and it tears its hinge open. So with l
// for the limit and p for the pin, eliminate the pin's two forces:
//
//     Δc_l = −(w_l − A_lp A_pp⁻¹ w_p) / (A_ll − A_lp A_pp⁻¹ A_pl)
//     Δc_p = −A_pp⁻¹ (w_p + A_pl Δc_l)
//
// c_l is projected as usual, before Δc_p is found.
void solve_limits_as_blocks(const Solve& solve, std::span<const double> couplings) {
  Problem& problem = solve.problem;
  for (const Block& block : problem.blocks) {
    if (!block.source.is_tie()) break;
    const int l = block.first;
    if (block.source.kind != Source::Kind::joint || problem.rows[l].kind != RowKind::normal ||
        (problem.c[l] == 0 && problem.residual(l) >= 0))
      continue;
    const std::optional<int> held = held_rows_after(problem, l);
    if (!held) continue;

    const int p = *held;
    const double coupling = couplings.empty() ? 0 : couplings[p];
    const double across = problem.entry(p, p + 1) + coupling;
    const Mat2 inverse =
        inverse_of({{problem.entry(p, p), across}, {across, problem.entry(p + 1, p + 1)}});
    const Vec2 a_pl{problem.entry(p, l), problem.entry(p + 1, l)};
    const Vec2 w_p = Vec2{problem.residual(p), problem.residual(p + 1)} +
                     coupling * Vec2{problem.c[p + 1], problem.c[p]};
    const double w_l = problem.residual(l);
    const double of_limit =
        std::max(-problem.c[l], -(w_l - dot(a_pl, inverse * w_p)) /
                                    (problem.entry(l, l) - dot(a_pl, inverse * a_pl)));
    const Vec2 of_pin = -(inverse * (w_p + of_limit * a_pl));

    for (const auto& [row, w, change] :
         {std::tuple(l, w_l, of_limit), {p, w_p.x, of_pin.x}, {p + 1, w_p.y, of_pin.y}}) {
      const double c = problem.c[row];
      problem.set_force(row, c + change);
      if (solve.recorder == nullptr) continue;
      solve.recorder->moved(
          {.update = RowUpdate{row, c, w, c + change, problem.limits(row), c + change},
           .working = worked({limit_block_working,
                              {{"c", c}, {"change", change}, {"after", c + change}},
                              {"This joint is at its limit, so that row is solved again together "
                               "with the two that hold it."}})});
    }
  }
}

}  // namespace sweeplab
