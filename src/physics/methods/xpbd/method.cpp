#include "physics/methods/xpbd/method.hpp"

#include "physics/methods/rows/position_solve.hpp"
#include "physics/methods/rows/relax.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "physics/solvers/sweep.hpp"

namespace sweeplab {
namespace setting {

// clang-format off
inline constexpr Setting<double> pbd_stiffness{1, {
    .key = "pbd_stiffness", .label = "stiffness s",
    .help = "The share of its error that a row removes each time. It is not in N/m.",
    .least = 1e-6, .most = 1, .slider = {0.001, 1, true}, .place_on_panel = 2}};
// clang-format on

}  // namespace setting

namespace {

using Role = PositionRows::Role;

/// How far each sticking contact is from its anchor.
struct Anchors : RowMemories {};

constexpr std::string_view hard_row_working =
    R"(Δc &= -\frac{C}{h^2 A_{ii}} = -\frac{#0}{#1} \\ c_#i &← #2 + #3 → #4)";
constexpr std::string_view pbd_working =
    R"(Δc &= -\frac{s C}{h^2 A_{ii}} = -\frac{#5·#0}{#1} \\ c_#i &← #2 + #3 → #4)";
constexpr std::string_view spring_working =
    R"(Δc &= -\frac{C + α c}{h^2 A_{ii} + α} \\ &= -\frac{#0 + #6·#2}{#1 + #6} \\ c_#i &← #2 + #3 → #4)";
constexpr std::string_view damped_working =
    R"(Δc &= -\frac{w}{A_{ii} + R} = -\frac{#7}{#6} \\ c_#i &← #2 + #3 → #4)";

/// `Extended` is XPBD. Without it, this is plain PBD.
template <bool Extended>
class XpbdStepper final : public RowStepper {
 public:
  // Put every body at y, where it would fly freely, and then sweep over the rows. Each measures its
  // C and J afresh, and moves its two bodies at once. With a compliance α = 1 / k,
  //
  //     Δc = −(C + α c) / (h² A_ii + α),    c ← project(c + Δc),    x += h² M⁻¹ Jᵀ Δc
  //
  // and at the end v = (x − x_n) / h. Where J does not turn, this is PGS on soft rows with β = 1.
  // The term α c stops the sweeps at the spring's true extension. PBD lacks it, and removes a share
  // s of C each time, so its stiffness depends on K and h.
  //
  // Ours: friction pulls back to an anchor, which stays for as long as the row is inside its cone.
  StepReport take_step(State& state, const StepSettings& settings, RowRecorder* recorder) override {
    const int sweeps = settings.solver[setting::sweeps];
    Problem& problem = rows.problem;
    solve_and_move(state, settings, recorder, [&](RowRecorder* watching) {
      PositionRows positions(state, rows, settings.h, {.rigid_springs = !Extended});
      positions.limit_push_out(settings.solver[setting::push_speed]);
      slid_ = recall(problem, state.memory.read<Anchors>().rows);
      for (int i = 0; i < problem.size(); ++i) positions.aims[i].offset -= slid_[i];
      problem.c.assign(problem.size(), 0);
      for (int body = 0; body < count(state.bodies); ++body) positions.place(state, body, {});
      if (watching != nullptr) begin_with_exact_positions(*watching, positions, state, problem);

      const Solve solve{problem, settings.solver, workspace_, watching, state.steps};
      const double share = Extended ? 1 : settings.solver[setting::pbd_stiffness];
      RowOrder order(solve);
      for (int k = 0; k < sweeps; ++k) {
        throw_if_cancelled(1 + problem.size());
        if (watching != nullptr) watching->begin_pass(problem, {.relinearised = true});
        if (k == 0) report_bodies(watching, state);
        for (const int i : order.for_sweep(k)) update_row(positions, state, i, share, watching);
        if (watching == nullptr) continue;
        positions.linearise(state, problem);
        watching->iteration_done(problem, {.work = 2});
      }
      keep_anchors(positions, state);
      positions.set_velocities(state);
      if (settings.solver[setting::relax])
        settle_contacts(positions, state, settings.solver[setting::bounce_threshold]);
    });
    remember(problem, slid_, state.memory.edit<Anchors>().rows);
    return {.iterations = sweeps, .contacts = count(rows.contacts)};
  }

 private:
  void update_row(const PositionRows& positions, State& state, int i, double share,
                  RowRecorder* recorder) {
    Problem& problem = rows.problem;
    const PositionRows::Measured row = positions.measure(i, state);
    const double c = problem.c[i];
    const double compliance = positions.compliance(i);
    const double diagonal = problem.diagonal_of(row.j);
    const double w = positions.slack(i, row, state) + compliance * c;
    const double change = -share * w / (diagonal + compliance);
    const Limits limits = problem.limits(i);
    const double after = problem.c[i] = limits.project(c + change);
    const double h2 = square(positions.h);
    nudge_bodies(state, problem, row.j, h2 * (after - c));
    if (recorder == nullptr) return;

    const bool damped = positions.aims[i].damping > 0;
    recorder->worked({!Extended        ? pbd_working
                      : damped         ? damped_working
                      : compliance > 0 ? spring_working
                                       : hard_row_working,
                      {row.error, h2 * diagonal, c, change, after, share,
                       damped ? diagonal + compliance : h2 * compliance, w},
                      "$C$ and $J$ are measured afresh, and the row's bodies move at once."});
    recorder->row_updated({i, c, w, c + change, limits, after});
    for (const int body : {row.j.first, row.j.second})
      recorder->body_moved(body, state.bodies[body]);
  }

  void keep_anchors(const PositionRows& positions, const State& state) {
    const Problem& problem = rows.problem;
    for (int i = 0; i < problem.size(); ++i) {
      const bool sticks = positions.aims[i].role == Role::friction &&
                          std::abs(problem.c[i]) < problem.limits(i).upper;
      slid_[i] = sticks ? positions.measure(i, state).error : 0;
    }
  }

  /// A move that undid an overlap has become speed. One more sweep, on velocities, replaces that
  /// with the bounce that is due.
  void settle_contacts(const PositionRows& positions, State& state, double least_speed) const {
    const Problem& problem = rows.problem;
    const std::vector<Body>& bodies = state.world->bodies;
    for_each_contact(problem, rows.contacts, [&](const Contact& contact, int i) {
      if (problem.c[i] <= 0) return;
      const RowOfJ j = positions.measure(i, state).j;
      Twist& first = state.bodies[j.first].velocity;
      Twist& second = state.bodies[j.second].velocity;
      const double arrival =
          j.times(positions.start(j.first).velocity, positions.start(j.second).velocity);
      const double wanted = arrival < -least_speed
                                ? -pair_restitution(bodies[contact.a], bodies[contact.b]) * arrival
                                : 0;
      const double impulse = (wanted - j.times(first, second)) / problem.diagonal_of(j);
      first += impulse * (problem.inverse_masses[j.first] * j.at_first());
      second += impulse * (problem.inverse_masses[j.second] * j.at_second());
    });
  }

  SparseSystem workspace_;
  std::vector<double> slid_;
};

}  // namespace

std::shared_ptr<const Method> xpbd_method() {
  return row_method<XpbdStepper<true>>(
      {.name = "xpbd",
       .title = "XPBD",
       .summary = "Sweeps that move the bodies, in small steps. A spring keeps its true stiffness.",
       .time_step = "xpbd",
       .family = &family::on_positions,
       .style = SolveStyle::sweeping,
       .iteration_name = "sweep",
       .settings = {&setting::sweeps, &setting::order, &setting::seed, &setting::push_speed,
                    &setting::relax},
       .defaults = Settings().set(setting::sweeps, 1).set(setting::substeps, 8),
       .why_unconverged = "it relies on small steps, not on converging"});
}

std::shared_ptr<const Method> pbd_method() {
  return row_method<XpbdStepper<false>>(
      {.name = "pbd",
       .title = "Position-based dynamics",
       .summary = "Sweeps that move the bodies. How stiff a row is depends on K and on the step.",
       .time_step = "xpbd",
       .family = &family::on_positions,
       .style = SolveStyle::sweeping,
       .iteration_name = "sweep",
       .settings = {&setting::sweeps, &setting::pbd_stiffness, &setting::order, &setting::seed,
                    &setting::push_speed, &setting::relax},
       .defaults = Settings().set(setting::sweeps, 1).set(setting::substeps, 8),
       .why_unconverged = "its softness is its lack of convergence"});
}

}  // namespace sweeplab
