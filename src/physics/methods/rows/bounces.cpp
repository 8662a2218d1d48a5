#include "physics/methods/rows/bounces.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "physics/fast/twins.hpp"
#include "physics/methods/rows/impact.hpp"
#include "physics/problem/islands.hpp"

namespace sweeplab {
namespace {

/// An island's energy, if its bodies leave at (1 − α) v_stopped + α v_bounced.
struct Budget {
  double restitution = 0;  // The largest in the island.
  double lost = 0;         // What it came in with, less what it has at α = 0.
  double slope = 0;
  double curvature = 0;

  /// The largest α that gives back no more than ε² of the loss, as one frictionless contact does.
  double share() const {
    const double room = square(restitution) * std::max(0.0, lost);
    if (slope + curvature / 2 <= room * (1 + tolerances::exact)) return 1;
    return (std::sqrt(square(slope) + 2 * curvature * room) - slope) / curvature;
  }
};

/// The rules of restitution, for one step's impact.
class Bouncer {
 public:
  Bouncer(Step& step, Impact impact, const RowSolver& solver, const Settings& settings)
      : step_(step), impact_(std::move(impact)), solver_(solver), settings_(settings) {}

  // Newton's rule: each contact leaves at ε times the speed at which it came in.
  void by_newton() {
    apply(solve_for_rebounds());
    step_.report_impulses(solve_name::bounce);
  }

  // Poisson's rule: the impact has two phases. Compression stops each contact. Expansion then gives
  // it ε times the normal impulse that this took, and friction may use μ times that.
  //
  // Ours: a contact that would still close after that gets the further impulse that stops it, with
  // no friction.
  void by_poisson() {
    solve_stop();
    if (max_abs(impact_.stop.c) > 0)
      record_stop("The step has not quite stopped the contacts. This solve ends the compression.");
    apply(impact_.stop);
    step_.report_impulses(solve_name::stop);

    const std::vector<double> expansions = find_expansions();
    std::vector<Twist3> changes(step_.state.bodies.size());
    for (int k = 0; k < impact_.size(); ++k)
      if (expansions[k] > 0) give_impulse(step_, impact_.origins[k], expansions[k], changes);
    step_.report_impulses("expansion",
                          "The expansion is $ε$ times the normal impulse of the compression.");

    Problem rest = without_rows(step_.problem);
    RowWriter writer(rest);
    for (int k = 0; k < impact_.size(); ++k) {
      Row3 row = row_to_stop(step_, impact_.origins[k], changes);
      Block block = impact_.stop.block_of(k);
      if (row.kind == RowKind::friction && expansions[block.first] > 0) {
        const double bound = std::exchange(row.mu, 0) * expansions[block.first] / step_.h;
        row.bounds = {-bound, bound};
        // A cone keeps its shape, at a size that is now given. The convex solvers know only flat
        // bounds.
        if (!block.is_conical() || solver_.needs_bodies) {
          row.kind = RowKind::bounded;
          block.source = row_of(block.source, k - block.first);
        }
      }
      writer.add(row, block);
    }
    step_.solve_later(rest, settings_,
                      {.name = solve_name::bounce,
                       .solver = &solver_,
                       .note = "The expansion has been given already. This solve adds the friction "
                               "that goes with it, and keeps any other contacts and ties."});
    apply(rest);
    step_.report_impulses(solve_name::bounce);
  }

  // With friction, or several contacts at once, Newton's rule can create energy. So the rows are
  // solved twice, to stop and to bounce, and each island goes as far from the first answer towards
  // the second as its energy allows. Both answers keep the momentum and the links, and so does any
  // blend of them.
  void limited() {
    const Problem bounce = solve_for_rebounds();
    solve_stop();
    const Problem& stop = impact_.stop;
    const Islands islands(stop);
    std::vector<Budget> budgets = budgets_of(islands, bounce);

    const std::vector<Twist3> of_stop = accelerations_of_bodies(stop);
    const std::vector<Twist3> of_bounce = accelerations_of_bodies(bounce);
    const auto for_each_bouncing_body = [&](const auto& visit) {
      for (int i = 0; i < count(of_stop); ++i)
        if (const int mover = rigid_rows(stop).mover_of(i);
            mover >= 0 && islands.of_body[mover] >= 0)
          visit(i, budgets[islands.of_body[mover]],
                step_.state.velocity_of(i) + step_.h * of_stop[i],
                step_.h * (of_bounce[i] - of_stop[i]));
    };
    for_each_bouncing_body([&](int i, Budget& budget, const Twist3& stopped, const Twist3& kick) {
      add_energy_of(i, stopped, kick, budget);
    });
    for_each_bouncing_body(
        [&](int i, const Budget& budget, const Twist3& stopped, const Twist3& kick) {
          step_.state.set_velocity(i, stopped + budget.share() * kick);
        });

    std::vector<double> shares(stop.size());
    for (int island = 0; island < count(budgets); ++island)
      for (const int k : islands.rows[island]) shares[k] = budgets[island].share();
    hand_in_blend(bounce, shares);
  }

 private:
  Problem solve_for_rebounds() {
    Problem bounce = impact_.stop;
    for (int k = 0; k < impact_.size(); ++k)
      if (const double rebound = impact_.arrivals[k].rebound; rebound != 0)
        bounce.rows[k].b += rebound / step_.h;
    step_.solve_later(
        bounce, settings_,
        {.name = solve_name::bounce, .solver = &solver_, .note = describe_rebounds()});
    return bounce;
  }

  // The step's own impulses also held up weights and undid overlaps, and none of that should come
  // back. So the compression is found again for the impact alone, from the speeds at the start. A
  // contact that bounces is taken to arrive at its rebound over ε, which allows for gravity as
  // Newton's rule does here, and for any speed that it has been given already.
  std::vector<double> find_expansions() {
    Problem compression = impact_.stop;
    compression.set_forces(std::vector<double>(impact_.size()));
    for (int k = 0; k < impact_.size(); ++k) {
      const RowOfJ3 row = rigid_rows(compression).row(k);
      const Arrival& arrival = impact_.arrivals[k];
      const double opening = std::max(0.0, speed_along(row, step_.state));
      const double closing =
          arrival.rebound != 0 ? (arrival.rebound - opening) / arrival.restitution
          : compression.block_of(k).source.is_tie() ? 0
                                                    : -speed_along(row, step_.start);
      compression.rows[k].b = closing / step_.h;
    }
    solve_unrecorded(compression);

    std::vector<double> expansions(impact_.size());
    for (int k = 0; k < impact_.size(); ++k)
      if (const Arrival& arrival = impact_.arrivals[k]; arrival.rebound != 0)
        expansions[k] = arrival.restitution * step_.h * compression.c[k];
    return expansions;
  }

  void solve_unrecorded(Problem& rows) {
    step_.note_outcome(
        solve_name::stop, solver_,
        solve_quickly(solver_, {rows, settings_, step_.workspaces[1], nullptr, step_.state.steps}),
        rows);
  }

  std::string describe_rebounds() const {
    if (step_.recorder == nullptr) return {};
    const auto& arrivals = impact_.arrivals;
    const auto first =
        std::ranges::find_if(arrivals, [](const Arrival& one) { return one.rebound != 0; });
    const auto k = static_cast<int>(first - arrivals.begin());
    const double speed = -step_.h * impact_.stop.rows[k].b;
    return fmt::format(
        "This solve comes after the move, and adds the bounce. Row {} opens at {} m/s, and should "
        "leave at {} m/s. Its $b$ is the difference, divided by $h$.",
        k, few_digits(std::abs(speed) < tolerances::indistinct * first->rebound ? 0 : speed),
        few_digits(first->rebound));
  }

  /// It is not recorded, since it mostly has nothing to do.
  void solve_stop() {
    Problem& stop = impact_.stop;
    // Contacts that have already stopped need only rounding, which an exact solver would strain
    // after.
    const double fastest = std::ranges::max(impact_.arrivals, {}, &Arrival::rebound).rebound;
    const double rounding = tolerances::indistinct * fastest / step_.h;
    for (RowCondition& row : stop.rows)
      if (solver_.style != SolveStyle::sweeping && std::abs(row.b) < rounding) row.b = 0;
    solve_unrecorded(stop);
  }

  void record_stop(const std::string& note) {
    if (step_.recorder == nullptr) return;
    Problem again = impact_.stop;
    again.set_forces(std::vector<double>(again.size()));
    step_.solve_later(again, settings_,
                      {.name = solve_name::stop, .solver = &solver_, .note = note});
  }

  /// Lets the forces of a solve of the impact's rows act.
  void apply(const Problem& solved) {
    const std::vector<Twist3> accelerations = accelerations_of_bodies(solved);
    for (int i = 0; i < count(accelerations); ++i)
      step_.state.set_velocity(i, step_.state.velocity_of(i) + step_.h * accelerations[i]);
    for (int k = 0; k < solved.size(); ++k)
      step_.impulses[impact_.origins[k]] += step_.h * solved.c[k];
  }

  /// With no bodies in them yet. What a kinematic body gives is work done, and no gain.
  std::vector<Budget> budgets_of(const Islands& islands, const Problem& bounce) const {
    const std::vector<Body>& bodies = step_.state.world->bodies;
    const Problem& stop = impact_.stop;
    std::vector<Budget> budgets(islands.rows.size());
    for (int island = 0; island < count(budgets); ++island)
      for (const int k : islands.rows[island]) {
        Budget& budget = budgets[island];
        if (const Arrival& arrival = impact_.arrivals[k]; arrival.rebound != 0)
          budget.restitution = std::max(budget.restitution, arrival.restitution);
        const RowOfJ3 row = rigid_rows(stop).row(k);
        const double speed = -row.times(bodies[row.first].drive, bodies[row.second].drive);
        if (speed == 0) continue;
        budget.lost += speed * (step_.impulses[impact_.origins[k]] + step_.h * stop.c[k]);
        budget.slope -= speed * step_.h * (bounce.c[k] - stop.c[k]);
      }
    return budgets;
  }

  void add_energy_of(int i, const Twist3& stopped, const Twist3& kick, Budget& budget) const {
    const Body& body = step_.state.world->bodies[i];
    const State& start = step_.start;
    const Twist3 move = move_between(start, step_.state, i);
    const Twist3 half_step = step_.last_substep / 2 * start.free_acceleration(i, step_.gravity);
    const Twist3 before = start.velocity_of(i) + half_step;
    const Twist3 after = stopped + half_step;
    // In space the body has turned since, and its inertia with it.
    const double by_turning = start.weigh(i, before, before) - step_.state.weigh(i, before, before);
    budget.lost += (step_.state.weigh(i, before - after, before + after) + by_turning) / 2 +
                   body.mass * dot(step_.gravity, move.linear);
    budget.lost += dot(body.load, move);
    budget.slope += step_.state.weigh(i, after, kick);
    budget.curvature += step_.state.weigh(i, kick, kick);
  }

  /// Adds the impulses of the blend to the step's. If it falls short of the whole bounce, both
  /// solves play a part, and so both are shown.
  void hand_in_blend(const Problem& bounce, std::span<const double> shares) {
    const Problem& stop = impact_.stop;
    const double least_share = std::ranges::min(shares);
    const bool shows_both = least_share < 1 && step_.recorder != nullptr;
    if (shows_both) {
      record_stop(
          "The whole bounce would give back too much energy. So these are its rows with no "
          "restitution, and the bodies get a blend of the two answers.");
      std::vector<double> stopped = step_.impulses;
      for (int k = 0; k < stop.size(); ++k) stopped[impact_.origins[k]] += step_.h * stop.c[k];
      step_.recorder->impulses_changed(solve_name::stop, stopped, {});
    }
    for (int k = 0; k < stop.size(); ++k)
      step_.impulses[impact_.origins[k]] +=
          step_.h * (stop.c[k] + shares[k] * (bounce.c[k] - stop.c[k]));
    step_.report_impulses(
        solve_name::bounce,
        shows_both
            ? fmt::format("The whole bounce would give back too much energy. So the bodies get the "
                          "stop, and then only {}{} of what the bounce would add to it.",
                          least_share < std::ranges::max(shares) ? "as little as " : "",
                          few_digits(least_share))
            : "");
  }

  Step& step_;
  Impact impact_;
  const RowSolver& solver_;
  const Settings& settings_;
};

}  // namespace

void apply_bounces(Step& step, const RowSolver& solver, const Settings& settings) {
  const RestitutionModel model = step.settings[setting::restitution_model];
  std::optional<Impact> impact = find_impact(step, model == RestitutionModel::newton);
  if (!impact) return;
  Bouncer bouncer(step, std::move(*impact), solver, settings);
  if (model == RestitutionModel::newton) return bouncer.by_newton();
  if (model == RestitutionModel::poisson) return bouncer.by_poisson();
  bouncer.limited();
}

}  // namespace sweeplab
