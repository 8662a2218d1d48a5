#pragma once

#include "scene/settings.hpp"
#include "solvers/problem.hpp"
#include "world/collision.hpp"

// From bodies, links and contacts to constraint rows.
namespace sweeplab {

/// The rate −(position error) / h at which a contact with this gap is asked to open. One that is
/// apart may close its whole gap; one that overlaps is pushed out by β of its depth.
inline double contact_target(double gap, const Settings& settings, double h) {
  return (gap > 0 ? -gap : -settings.beta * std::min(0.0, gap + settings.slop)) / h;
}

/// v* / h = v / h + g for each body: how it would move with no constraints.
void find_free_rates(const State& state, Vec2 gravity, double h, std::vector<Twist>& rates);

/// A link's row, with b set from the free rates.
Row link_row(const State& state, const Link& link, std::span<const Twist> rates, double beta,
             double h);

/// Links first, then each contact's normal row and, unless μ = 0, its friction row.
void build_rows(const State& state, std::span<const Contact> contacts, std::span<const Twist> rates,
                const StepSettings& settings, Problem& problem);

/// Calls `visit(contact, index of its normal row)` for each contact.
template <class Visit>
void for_each_contact(const Problem& problem, std::span<const Contact> contacts, Visit&& visit) {
  int next = 0;
  for (int i = 0; i < problem.size() && next < count(contacts); ++i)
    if (problem.rows[i].kind == RowKind::normal) visit(contacts[next++], i);
}

}  // namespace sweeplab
