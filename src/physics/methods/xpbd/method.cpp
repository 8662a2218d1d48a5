#include "physics/methods/xpbd/method.hpp"

#include "physics/methods/rows/position_solve.hpp"
#include "physics/methods/rows/relax.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "physics/methods/xpbd/settle.hpp"
#include "physics/solvers/sweep.hpp"

namespace sweeplab {
namespace setting {

// clang-format off
inline constexpr Setting<double> pbd_stiffness{1, {
    .key = "pbd_stiffness", .label = "stiffness s",
    .help = "The share of its error that a row removes in a step, over all K sweeps. It is not in N/m.",
    .least = 1e-6, .most = 1, .slider = {0.001, 1, true}, .place_on_panel = 2}};
// clang-format on

}  // namespace setting

namespace {

using Role = PositionRows::Role;

/// How far each sticking contact is from its anchor.
struct Anchors : RowMemories {};

constexpr std::string_view hard_row_working =
    R"(Δc &= -\frac{C}{h^2 A_{ii}} = -\frac{#C}{#hhA} \\ c_#i &← #c + #change → #after)";
constexpr std::string_view pbd_working =
    R"(Δc &= -\frac{s′ C}{h^2 A_{ii}} = -\frac{#s·#C}{#hhA} \\ c_#i &← #c + #change → #after)";
constexpr std::string_view spring_working =
    R"(Δc &= -\frac{C + c / k}{h^2 A_{ii} + 1 / k} \\ &= -\frac{#C + #alpha·#c}{#hhA + #alpha} \\ c_#i &← #c + #change → #after)";
constexpr std::string_view damped_working =
    R"(Δc &= -\frac{w}{A_{ii} + R} = -\frac{#w}{#AR} \\ c_#i &← #c + #change → #after)";

/// The share s′ of its error that a PBD row removes in a sweep, or nothing under XPBD.
using PbdStiffness = std::optional<double>;

void project_row(Step& step, const PositionRows& rows, int i, PbdStiffness s) {
  Problem& problem = step.problem;
  const PositionRows::Measured row = rows.measure(i, step.state);
  const double c = problem.c[i];
  const double compliance = rows.compliance(i);
  const double diagonal = rows.bodies.diagonal_of(row.j);
  const double w = rows.rigid_residual(i, row, step.state) + compliance * c;
  const double change = -s.value_or(1) * w / (diagonal + compliance);
  const Limits limits = problem.limits(i);
  const double after = problem.c[i] = limits.project(c + change);
  const double h2 = square(step.h);
  rows.nudge(step.state, row.j, h2 * (after - c));

  if (step.recorder == nullptr) return;
  const Working working{s.value_or(1) < 1          ? pbd_working
                        : rows.aims[i].damping > 0 ? damped_working
                        : compliance > 0           ? spring_working
                                                   : hard_row_working,
                        {{"C", row.error},
                         {"hhA", h2 * diagonal},
                         {"c", c},
                         {"change", change},
                         {"after", after},
                         {"s", s.value_or(1)},
                         {"alpha", h2 * compliance},
                         {"AR", diagonal + compliance},
                         {"w", w}},
                        {"$C$ and $J$ are measured afresh, and the row's bodies move at once."}};
  step.recorder->moved(
      {.update = RowUpdate{i, c, w, c + change, limits, after}, .working = worked(working)});
  for (const int body : {row.j.first, row.j.second}) step.recorder->body_moved(body, step.state);
}

std::vector<double> anchors_after(const Step& step, const PositionRows& rows) {
  std::vector<double> anchors(step.problem.size());
  for (int i = 0; i < count(anchors); ++i)
    if (rows.aims[i].role == Role::friction &&
        std::abs(step.problem.c[i]) < step.problem.limits(i).upper)
      anchors[i] = rows.measure(i, step.state).error;
  return anchors;
}

// Put every body at x̃, where it would fly freely, and then sweep over the rows. Each measures its
// C and J afresh, and moves its two bodies at once. With a stiffness k, and so a compliance 1 / k,
//
//     Δc = −(C + c / k) / (h² A_ii + 1 / k),    c ← project(c + Δc),    x += h² M⁻¹ Jᵀ Δc
//
// and at the end v = (x − x_n) / h. Where J does not turn, this is PGS on soft rows with β = 1.
// The term c / k stops the sweeps at the spring's true extension. PBD lacks it, and removes a share
// s′ of C each time. K sweeps leave (1 − s′)^K, so PBD takes s′ = 1 − (1 − s)^(1/K). A lone row
// then removes s in a step, whatever K is. Its stiffness still depends on h, and on the row's mass.
//
// Ours: friction pulls back to an anchor, which stays for as long as the row is inside its cone.
// PBD has no spring on a joint, and none of zero length, so it takes XPBD's.
Outcome position_based_step(Step& step, PbdStiffness s) {
  const int sweeps = step.settings[setting::sweeps];
  PositionRows rows = PositionRows::built(step, {.rigid_springs = s.has_value()});
  rows.limit_push_out(step.settings[setting::push_speed]);
  const std::vector<double> anchors = step.recall<Anchors>();
  for (int i = 0; i < count(anchors); ++i) rows.aims[i].offset -= anchors[i];

  rows.place_freely(step.state);
  begin_with_exact_positions(step, rows);
  RowOrder order(step.sweeps());
  for (int k = 0; k < sweeps; ++k) {
    throw_if_cancelled(1 + step.problem.size());
    rows.record_pass(k == 0);
    for (const int i : order.for_sweep(k))
      project_row(step, rows, i, rows.aims[i].role == Role::spring ? std::nullopt : s);
    rows.record_iteration(2);
  }

  step.remember<Anchors>(anchors_after(step, rows));
  rows.set_velocities(step.state);
  if (step.settings[setting::relax]) settle_contacts(step, rows);
  step.end_substep(step.h);
  return {sweeps};
}

Outcome xpbd_step(Step& step) { return position_based_step(step, std::nullopt); }
Outcome pbd_step(Step& step) {
  const double s = step.settings[setting::pbd_stiffness];
  const int sweeps = step.settings[setting::sweeps];
  return position_based_step(
      step, sweeps <= 1 || s == 1 ? s : 1 - elementary::exp(elementary::log(1 - s) / sweeps));
}

struct PbdMethod final : RowMethod {
  using RowMethod::RowMethod;

  std::vector<std::string_view> ignored_keys(const World& world) const override {
    std::vector<std::string_view> keys = RowMethod::ignored_keys(world);
    std::vector<Link::Elasticity> springs;
    for (const Link& link : world.links)
      if (link.elasticity && link.length > 0) springs.push_back(*link.elasticity);
    for (const Spring& spring : world.springs)
      springs.push_back({spring.stiffness, spring.damping});
    if (!springs.empty()) keys.emplace_back("stiffness");
    if (std::ranges::any_of(springs, [](const auto& spring) { return spring.damping > 0; }))
      keys.emplace_back("damping");
    return keys;
  }
};

}  // namespace

std::shared_ptr<const Method> xpbd_method() {
  return row_method(
      {.name = "xpbd",
       .title = "XPBD",
       .summary = "Sweeps that move the bodies, in small steps. A spring keeps its true stiffness.",
       .time_step = "xpbd",
       .family = &family::on_positions,
       .style = SolveStyle::sweeping,
       .wording = {.iteration = "sweep",
                   .weaknesses = {{TroubleKind::unfinished,
                                   "it relies on small steps, not on converging"}}},
       .settings = {&setting::sweeps, &setting::order, &setting::seed, &setting::push_speed,
                    &setting::relax},
       .defaults = Settings().set(setting::sweeps, 1).set(setting::substeps, 8)},
      {.take = xpbd_step});
}

std::shared_ptr<const Method> pbd_method() {
  return std::make_shared<PbdMethod>(
      MethodDescription{
          .name = "pbd",
          .title = "Position-based dynamics",
          .summary = "Sweeps that move the bodies. How stiff a row is depends on the time step.",
          .time_step = "xpbd",
          .family = &family::on_positions,
          .style = SolveStyle::sweeping,
          .wording = {.iteration = "sweep",
                      .weaknesses = {{TroubleKind::unfinished,
                                      "its softness is its lack of convergence"}}},
          .settings = {&setting::sweeps, &setting::pbd_stiffness, &setting::order, &setting::seed,
                       &setting::push_speed, &setting::relax},
          .defaults = Settings().set(setting::sweeps, 1).set(setting::substeps, 8)},
      TimeStep{.take = pbd_step});
}

}  // namespace sweeplab
