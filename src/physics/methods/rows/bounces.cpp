#include "physics/methods/rows/bounces.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "physics/fast/twins.hpp"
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

/// ṽ, after closing a distance d from a speed u, with an acceleration g.
double landing_speed(double u, double g, double d, double h) {
  return std::sqrt(std::max(0.0, square(u + h * g / 2) + 2 * g * d));
}

/// A contact that is closed at the end of the step.
struct Arrival {
  int row = 0;
  double approach = 0;     // u, at the start.
  double closed = 0;       // By how much the gap has shrunk.
  double restitution = 0;  // Zero if it is too slow to bounce.
};

/// A bat that turns far in a step catches up with the ball again, which gives the two a second
/// contact. A ball that had bounced at the first would have been gone by then.
struct SecondHit {
  int first_row = 0;
  int row = 0;
};

std::vector<SecondHit> find_second_hits(const Step& step) {
  const std::vector<RowOfJ>& j = planar(step.problem).j;
  const std::vector<BodyState>& start = step.start.bodies;
  std::vector<SecondHit> hits;
  const Contact* first = nullptr;
  int first_row = 0;
  for_each_contact(step.problem, step.contacts, [&](const Contact& contact, int i) {
    if (contact.outlook != Outlook::swung) {
      if (contact.gap + step.h * j[i].times(start[contact.a].velocity, start[contact.b].velocity) <
          0)
        std::tie(first, first_row) = std::pair(&contact, i);
    } else if (first != nullptr && first->a == contact.a && first->b == contact.b &&
               length(first->normal - contact.normal) > tolerances::indistinct) {
      hits.push_back({first_row, i});
    }
  });
  return hits;
}

std::vector<Arrival> find_arrivals(const Step& step, std::span<const SecondHit> hits) {
  const std::vector<Body>& bodies = step.state.world->bodies;
  const std::vector<BodyState>& start = step.start.bodies;
  const std::vector<RowOfJ>& j = planar(step.problem).j;
  const double least_speed = step.settings[setting::bounce_threshold];
  std::vector<Arrival> arrivals;
  for_each_contact(step.problem, step.contacts, [&](const Contact& contact, int i) {
    const double closed = -j[i].times(move_between(start[contact.a], step.state.bodies[contact.a]),
                                      move_between(start[contact.b], step.state.bodies[contact.b]));
    // The gap decides, since c is rounding noise under Newton, and zero if they just arrive. But an
    // inexact solve can stop them short, so a push that is large beside the gap left counts too.
    const double held_back =
        step.h * std::max(0.0, step.impulses[i]) / step.problem.rows[i].inverse_diagonal;
    if (contact.gap - closed > tolerances::indistinct * std::abs(closed) + 100 * held_back &&
        !std::ranges::binary_search(hits, i, {}, &SecondHit::first_row))
      return;

    const double u = -j[i].times(start[contact.a].velocity, start[contact.b].velocity);
    const auto fall = [&](int body) { return bodies[body].free_acceleration(step.gravity); };
    const double speed =
        landing_speed(u, -j[i].times(fall(contact.a), fall(contact.b)), closed, step.last_substep);
    const bool bounces = u > 0 && std::max(u, speed) > least_speed;
    arrivals.push_back(
        {i, u, closed, bounces ? pair_restitution(bodies[contact.a], bodies[contact.b]) : 0});
  });
  return arrivals;
}

// Symplectic Euler's v belongs to half a step earlier: in flight it keeps ½ ṽ² − g·x, where
// ṽ = v + h g / 2. Asking for ε u would lose h u of height at each bounce. So with g the
// acceleration towards the contact, and d the distance closed, it is ṽ that is reflected:
//
//     v = ε √((u + h g / 2)² + 2 g d) + h g / 2
std::vector<double> rebound_speeds(const Step& step, std::span<const Arrival> arrivals) {
  const std::vector<RowOfJ>& j = planar(step.problem).j;
  const double h = step.last_substep;
  std::vector<Twist> falling;
  falling.reserve(step.state.bodies.size());
  for (const Body& body : step.state.world->bodies)
    falling.push_back(body.free_acceleration(step.gravity));
  // A body that lies on something does not fall.
  for (const Arrival& arrival : arrivals) {
    const RowOfJ& row = j[arrival.row];
    const double downwards = dot(row.axis, step.gravity);
    if (arrival.restitution == 0 && step.impulses[arrival.row] > 0 &&
        std::abs(downwards) > length(step.gravity) / 2)
      falling[downwards < 0 ? row.second : row.first] = {};
  }

  std::vector<double> speeds(j.size());
  for (const auto& [i, u, d, e] : arrivals) {
    const double g = -j[i].times(falling);
    const double speed = e * landing_speed(u, g, d, h) + h * g / 2;
    // A bounce that gravity would undo within one step is none.
    if (e > 0 && speed > std::max(0.0, (1 + tolerances::indistinct) * h * g)) speeds[i] = speed;
  }
  return speeds;
}

/// Takes a contact's impulses back out of the velocities, and adds that change to `changes`.
void take_back(Step& step, int normal_row, std::span<Twist> changes) {
  const PlanarOperators& bodies = planar(step.problem);
  for (const int i : step.problem.block_of(normal_row).rows()) {
    const RowOfJ& j = bodies.j[i];
    bodies.respond(j, -step.impulses[i], changes[j.first], changes[j.second]);
    bodies.respond(j, -std::exchange(step.impulses[i], 0), step.state.bodies[j.first].velocity,
                   step.state.bodies[j.second].velocity);
  }
}

/// The rows that take part in a bounce, with the b that would just stop each contact.
struct BounceRows {
  Problem stop;
  std::vector<int> origins = {};  ///< Each one's number among the step's rows.
};

BounceRows rows_to_stop(const Step& step, std::span<const Twist> taken_back,
                        const std::function<bool(int)>& takes_part) {
  const Problem& problem = step.problem;
  const std::vector<BodyState>& bodies = step.state.bodies;
  BounceRows rows{without_rows(problem)};
  RowWriter writer(rows.stop);
  for (int i = 0; i < problem.size(); ++i) {
    if (!takes_part(i)) continue;
    Row row{planar(problem).j[i], problem.rows[i]};
    const double speed = row.times(bodies[row.first].velocity, bodies[row.second].velocity);
    row.b = -(problem.block_of(i).source.is_tie() ? row.times(taken_back) : speed) / step.h;
    writer.add(row, problem.block_of(i));
    rows.origins.push_back(i);
  }
  return rows;
}

/// Links and every closed contact take part, so that the bounce does not break them. An island in
/// which nothing bounces is left alone.
BounceRows rows_of_bounce(const Step& step, std::span<const Twist> taken_back,
                          std::span<const std::optional<double>> restitutions,
                          std::span<const double> rebounds) {
  const Problem& problem = step.problem;
  const BounceRows closed = rows_to_stop(step, taken_back, [&](int i) {
    const RowCondition& row = problem.rows[i];
    return problem.block_of(i).source.is_tie() ? row.kind != RowKind::normal || problem.c[i] > 0
                                               : restitutions[row.normal].has_value();
  });
  std::vector<bool> is_shaken(problem.size());
  for (const std::vector<int>& island : Islands(closed.stop).rows)
    if (std::ranges::any_of(island, [&](int k) { return rebounds[closed.origins[k]] != 0; }))
      for (const int k : island) is_shaken[closed.origins[k]] = true;
  return rows_to_stop(step, taken_back, [&](int i) { return is_shaken[i]; });
}

std::string describe_bounce(const Step& step, const BounceRows& rows,
                            std::span<const double> rebounds) {
  const int k =
      static_cast<int>(std::ranges::find_if(rows.origins, [&](int i) { return rebounds[i] != 0; }) -
                       rows.origins.begin());
  if (step.recorder == nullptr || k == count(rows.origins)) return {};
  const double rebound = rebounds[rows.origins[k]];
  const double speed = -step.h * rows.stop.rows[k].b;
  return fmt::format(
      "This solve comes after the move, and adds the bounce. Row {} opens at {} m/s, and should "
      "leave at {} m/s. Its $b$ is the difference, divided by $h$.",
      k, few_digits(std::abs(speed) < tolerances::indistinct * rebound ? 0 : speed),
      few_digits(rebound));
}

/// Adds the impulses of the blend to the step's. If it falls short of the whole bounce, both solves
/// play a part, and so both are shown.
void hand_in_impulses(Step& step, const BounceRows& rows, const Problem& bounce,
                      std::span<const double> shares, const std::function<void()>& record_stop) {
  const double least_share = std::ranges::min(shares);
  if (least_share < 1 && step.recorder != nullptr) {
    record_stop();
    std::vector<double> stopped = step.impulses;
    for (int k = 0; k < bounce.size(); ++k) stopped[rows.origins[k]] += step.h * rows.stop.c[k];
    step.recorder->impulses_changed(solve_name::stop, stopped, {});
  }
  for (int k = 0; k < bounce.size(); ++k)
    step.impulses[rows.origins[k]] +=
        step.h * (rows.stop.c[k] + shares[k] * (bounce.c[k] - rows.stop.c[k]));
  step.report_impulses(
      solve_name::bounce,
      least_share < 1 && step.recorder != nullptr
          ? fmt::format("The whole bounce would give back too much energy. So the bodies get the "
                        "stop, and then only {}{} of what the bounce would add to it.",
                        least_share < std::ranges::max(shares) ? "as little as " : "",
                        few_digits(least_share))
          : "");
}

}  // namespace

// With friction, or several contacts at once, Newton's rule v = ε u can create energy. So the rows
// are solved twice, to stop and to bounce, and each island goes as far from the first answer
// towards the second as its energy allows. Both answers keep the momentum and the links, and so
// does any blend of them.
void apply_bounces(Step& step, const RowSolver& solver, const Settings& settings) {
  const std::vector<SecondHit> hits = find_second_hits(step);
  const std::vector<Arrival> arrivals = find_arrivals(step, hits);
  const std::vector<double> rebounds = rebound_speeds(step, arrivals);
  if (max_abs(rebounds) == 0) return;

  State& state = step.state;
  const std::vector<RowOfJ>& j = planar(step.problem).j;
  std::vector<std::optional<double>> restitutions(j.size());
  for (const Arrival& arrival : arrivals) restitutions[arrival.row] = arrival.restitution;
  std::vector<Twist> taken_back(state.bodies.size());
  for (const SecondHit& hit : hits) {
    if (rebounds[hit.first_row] == 0) continue;
    take_back(step, hit.row, taken_back);
    restitutions[hit.row].reset();
    step.report_impulses("taken back", "A body that has bounced is gone before a second hit.");
  }
  BounceRows rows = rows_of_bounce(step, taken_back, restitutions, rebounds);
  if (rows.origins.empty()) return;
  const std::vector<int>& origins = rows.origins;
  Problem& stop = rows.stop;

  Problem bounce = stop;
  const Islands islands(stop);
  std::vector<Budget> budgets(islands.rows.size());
  for (int island = 0; island < count(budgets); ++island)
    for (const int k : islands.rows[island]) {
      if (rebounds[origins[k]] == 0) continue;
      bounce.rows[k].b += rebounds[origins[k]] / step.h;
      budgets[island].restitution =
          std::max(budgets[island].restitution, restitutions[origins[k]].value_or(0));
    }
  step.solve_later(bounce, settings,
                   {.name = solve_name::bounce,
                    .solver = &solver,
                    .note = describe_bounce(step, rows, rebounds)});
  // Contacts that have already stopped need only rounding, which an exact solver would strain
  // after.
  const double rounding = tolerances::indistinct * max_abs(rebounds) / step.h;
  for (RowCondition& row : stop.rows)
    if (solver.style != SolveStyle::sweeping && std::abs(row.b) < rounding) row.b = 0;
  step.note_outcome(
      solve_name::stop, solver,
      solve_quickly(solver, {stop, settings, step.workspaces[1], nullptr, state.steps}), stop);

  const auto for_each_bouncing_body = [&](const auto& visit) {
    for (int i = 0; i < count(step.start.bodies); ++i)
      if (const int island = islands.of_body[i]; island >= 0)
        visit(i, budgets[island],
              state.bodies[i].velocity + step.h * twist_at(stop.accelerations, i),
              step.h * (twist_at(bounce.accelerations, i) - twist_at(stop.accelerations, i)));
  };
  // What a kinematic body gives is work done, and no gain.
  const std::vector<Body>& bodies = state.world->bodies;
  for (int island = 0; island < count(budgets); ++island)
    for (const int k : islands.rows[island]) {
      const RowOfJ& row = j[origins[k]];
      const double speed = -row.times(bodies[row.first].drive, bodies[row.second].drive);
      if (speed == 0) continue;
      budgets[island].lost += speed * (step.impulses[origins[k]] + step.h * stop.c[k]);
      budgets[island].slope -= speed * step.h * (bounce.c[k] - stop.c[k]);
    }
  for_each_bouncing_body([&](int i, Budget& budget, const Twist& stopped, const Twist& kick) {
    const Body& body = bodies[i];
    const Twist half_step = step.last_substep / 2 * body.free_acceleration(step.gravity);
    const Twist before = step.start.bodies[i].velocity + half_step;
    const Twist after = stopped + half_step;
    budget.lost +=
        body.weigh(before - after, before + after) / 2 +
        body.mass * dot(step.gravity, state.bodies[i].position - step.start.bodies[i].position);
    budget.lost += dot(body.load, move_between(step.start.bodies[i], state.bodies[i]));
    budget.slope += body.weigh(after, kick);
    budget.curvature += body.weigh(kick, kick);
  });
  for_each_bouncing_body([&](int i, const Budget& budget, const Twist& stopped, const Twist& kick) {
    state.bodies[i].velocity = stopped + budget.share() * kick;
  });

  std::vector<double> shares(stop.size());
  for (int island = 0; island < count(budgets); ++island)
    for (const int k : islands.rows[island]) shares[k] = budgets[island].share();
  hand_in_impulses(step, rows, bounce, shares, [&] {
    Problem again = stop;
    again.set_forces(std::vector<double>(stop.size()));
    step.solve_later(
        again, settings,
        {.name = solve_name::stop,
         .solver = &solver,
         .note = "The whole bounce would give back too much energy. So these are its "
                 "rows with no restitution, and the bodies get a blend of the two answers."});
  });
}

}  // namespace sweeplab
