#include "physics/methods/rows/bounces.hpp"

#include <algorithm>

#include "physics/constraints/islands.hpp"
#include "physics/fast/twins.hpp"

namespace sweeplab {
namespace {

/// An island's energy, if its bodies leave at (1 − α) v_stopped + α v_bounced.
struct Budget {
  double restitution = 0;  // The largest in the island.
  double lost = 0;         // What it came in with, less what it has at α = 0.
  double slope = 0;
  double curvature = 0;

  /// The largest α that gives back no more than e² of the loss, as one frictionless contact does.
  double share() const {
    const double room = square(restitution) * std::max(0.0, lost);
    if (slope + curvature / 2 <= room * (1 + 1e-12)) return 1;
    return (std::sqrt(square(slope) + 2 * curvature * room) - slope) / curvature;
  }
};

/// ṽ, after closing a distance d from a speed u, with an acceleration g.
double landing_speed(double u, double g, double d, double h) {
  return std::sqrt(std::max(0.0, square(u + h * g / 2) + 2 * g * d));
}

}  // namespace

void Bounces::begin(const State& state, const Problem& problem) {
  start_.clear();
  impulses_.clear();
  if (!state.world->has_restitution()) return;
  start_ = state.bodies;
  impulses_.resize(problem.size());
}

void Bounces::note_pushes(const Problem& problem, double h) {
  h_ = h;
  for (int i = 0; i < count(impulses_); ++i) impulses_[i] += h * problem.c[i];
}

std::vector<Bounces::Arrival> Bounces::find_arrivals(const State& state, const StepRows& step,
                                                     const StepSettings& settings) const {
  const std::vector<Body>& bodies = state.world->bodies;
  const double least_speed = settings.solver[setting::bounce_threshold];
  std::vector<Arrival> arrivals;
  for_each_contact(step.problem, step.contacts, [&](const Contact& contact, int i) {
    const Row& row = step.problem.rows[i];
    const double closed = -row.times(move_between(start_[contact.a], state.bodies[contact.a]),
                                     move_between(start_[contact.b], state.bodies[contact.b]));
    // The gap decides, since c is rounding noise under Newton, and zero if they just arrive. But an
    // inexact solve can stop them short, so a push that is large beside the gap left counts too.
    const double held_back = settings.h * std::max(0.0, impulses_[i]) / row.inverse_diagonal;
    if (contact.gap - closed > 1e-6 * std::abs(closed) + 100 * held_back) return;
    const double u = -row.times(start_[contact.a].velocity, start_[contact.b].velocity);
    const auto fall = [&](int body) { return bodies[body].free_acceleration(settings.gravity); };
    const double speed = landing_speed(u, -row.times(fall(contact.a), fall(contact.b)), closed, h_);
    const bool bounces = u > 0 && std::max(u, speed) > least_speed;
    arrivals.push_back(
        {i, u, closed, bounces ? pair_restitution(bodies[contact.a], bodies[contact.b]) : 0});
  });
  return arrivals;
}

// Symplectic Euler's v belongs to half a step earlier: in flight it keeps ½ ṽ² − g·x, where
// ṽ = v + h g / 2. Asking for e u would lose h u of height at each bounce. So with g the
// acceleration towards the contact, and d the distance closed, it is ṽ that is reflected:
//
//     v = e √((u + h g / 2)² + 2 g d) + h g / 2
std::vector<double> Bounces::rebound_speeds(const State& state, const Problem& problem,
                                            std::span<const Arrival> arrivals, Vec2 gravity) const {
  std::vector<Twist> falling;
  falling.reserve(start_.size());
  for (const Body& body : state.world->bodies) falling.push_back(body.free_acceleration(gravity));
  // A body that lies on something does not fall.
  for (const Arrival& arrival : arrivals) {
    const Row& row = problem.rows[arrival.row];
    if (arrival.restitution == 0 && impulses_[arrival.row] > 0 &&
        std::abs(dot(row.axis, gravity)) > length(gravity) / 2)
      falling[dot(row.axis, gravity) < 0 ? row.second : row.first] = {};
  }

  std::vector<double> speeds(problem.size());
  for (const auto& [i, u, d, e] : arrivals) {
    const double g = -problem.rows[i].times(falling);
    const double speed = e * landing_speed(u, g, d, h_) + h_ * g / 2;
    // A bounce that gravity would undo within one step is none.
    if (e > 0 && speed > std::max(0.0, (1 + 1e-6) * h_ * g)) speeds[i] = speed;
  }
  return speeds;
}

// With friction, or several contacts at once, Newton's rule v = e u can create energy. So the rows
// are solved twice, to stop and to bounce, and each island goes as far from the first answer
// towards the second as its energy allows. Both answers keep the momentum and the links, and so
// does any blend of them.
void Bounces::apply(State& state, const StepRows& step, const StepSettings& settings,
                    const RowSolver& solver) const {
  if (start_.empty()) return;
  const Problem& problem = step.problem;
  const std::vector<Arrival> arrivals = find_arrivals(state, step, settings);
  const std::vector<double> rebounds = rebound_speeds(state, problem, arrivals, settings.gravity);
  if (max_abs(rebounds) == 0) return;

  // Links and every closed contact take part, so that the bounce does not break them.
  std::vector<std::optional<double>> restitutions(problem.size());
  for (const Arrival& arrival : arrivals) restitutions[arrival.row] = arrival.restitution;
  Problem stop;
  stop.inverse_masses = problem.inverse_masses;
  stop.accelerations.resize(start_.size());
  std::vector<int> origins;
  for (int i = 0; i < problem.size(); ++i) {
    Row row = problem.rows[i];
    const bool is_contact = row.manifold >= 0;
    if (is_contact ? !restitutions[row.normal] : row.kind == RowKind::normal && problem.c[i] <= 0)
      continue;
    const double speed =
        row.times(state.bodies[row.first].velocity, state.bodies[row.second].velocity);
    row.b = is_contact ? -speed / settings.h : 0;
    stop.add_row(row);
    origins.push_back(i);
  }
  Problem bounce = stop;
  const Islands islands(stop);
  std::vector<Budget> budgets(islands.rows.size());
  for (int island = 0; island < count(budgets); ++island)
    for (const int k : islands.rows[island]) {
      if (rebounds[origins[k]] == 0) continue;
      bounce.rows[k].b += rebounds[origins[k]] / settings.h;
      budgets[island].restitution =
          std::max(budgets[island].restitution, restitutions[origins[k]].value_or(0));
    }
  SparseSystem workspace;
  for (Problem* rows : {&stop, &bounce})
    solve_quickly(solver, {*rows, settings.solver, workspace, nullptr, state.steps});

  const auto for_each_bouncing_body = [&](const auto& visit) {
    for (int i = 0; i < count(start_); ++i)
      if (const int island = islands.of_body[i]; island >= 0 && budgets[island].restitution > 0)
        visit(i, budgets[island], state.bodies[i].velocity + settings.h * stop.accelerations[i],
              settings.h * (bounce.accelerations[i] - stop.accelerations[i]));
  };
  // What a kinematic body gives is work done, and no gain.
  const std::vector<Body>& bodies = state.world->bodies;
  for (int island = 0; island < count(budgets); ++island)
    for (const int k : islands.rows[island]) {
      const Row& row = stop.rows[k];
      const double speed = -row.times(bodies[row.first].drive, bodies[row.second].drive);
      if (speed == 0) continue;
      budgets[island].lost += speed * (impulses_[origins[k]] + settings.h * stop.c[k]);
      budgets[island].slope -= speed * settings.h * (bounce.c[k] - stop.c[k]);
    }
  for_each_bouncing_body([&](int i, Budget& budget, const Twist& stopped, const Twist& kick) {
    const Body& body = bodies[i];
    const Twist half_step = h_ / 2 * body.free_acceleration(settings.gravity);
    const Twist before = start_[i].velocity + half_step;
    const Twist after = stopped + half_step;
    budget.lost += body.weigh(before - after, before + after) / 2 +
                   body.mass * dot(settings.gravity, state.bodies[i].position - start_[i].position);
    budget.lost += dot(body.load, move_between(start_[i], state.bodies[i]));
    budget.slope += body.weigh(after, kick);
    budget.curvature += body.weigh(kick, kick);
  });
  for_each_bouncing_body([&](int i, const Budget& budget, const Twist& stopped, const Twist& kick) {
    state.bodies[i].velocity = stopped + budget.share() * kick;
  });
}

}  // namespace sweeplab
