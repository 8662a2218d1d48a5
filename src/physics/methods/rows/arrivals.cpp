#include "physics/methods/rows/arrivals.hpp"

#include <algorithm>

namespace sweeplab {
namespace {

/// ṽ, after closing a distance d from a speed u, with an acceleration g.
double landing_speed(double u, double g, double d, double h) {
  return std::sqrt(std::max(0.0, square(u + h * g / 2) + 2 * g * d));
}

// Symplectic Euler's v belongs to half a step earlier: in flight it keeps ½ ṽ² − g·x, where
// ṽ = v + h g / 2. Asking for ε u would lose h u of height at each bounce. So with g the
// acceleration towards the contact, and d the distance closed, it is ṽ that is reflected:
//
//     v = ε √((u + h g / 2)² + 2 g d) + h g / 2
void work_out_rebounds(const Step& step, std::span<Arrival> arrivals) {
  const RigidRows& rows = rigid_rows(step.problem);
  const double h = step.last_substep;
  std::vector<Twist3> falling;
  falling.reserve(step.state.bodies.size());
  for (int i = 0; i < count(step.start.bodies); ++i)
    falling.push_back(step.start.free_acceleration(i, step.gravity));
  // A body that lies on something does not fall.
  for (const Arrival& arrival : arrivals) {
    const RowOfJ3 row = rows.row(arrival.row);
    const double downwards = dot(row.axis, step.gravity);
    if (arrival.restitution == 0 && step.impulses[arrival.row] > 0 &&
        std::abs(downwards) > length(step.gravity) / 2)
      falling[downwards < 0 ? row.second : row.first] = {};
  }

  for (auto& [i, u, d, e, rebound] : arrivals) {
    const double g = -rows.row(i).times(falling);
    const double speed = e * landing_speed(u, g, d, h) + h * g / 2;
    // A bounce that gravity would undo within one step is none.
    if (e > 0 && speed > std::max(0.0, (1 + tolerances::indistinct) * h * g)) rebound = speed;
  }
}

}  // namespace

bool has_quick_arrival(const Step& step) {
  const State& start = step.start;
  std::vector<Twist3> velocities;
  std::vector<Twist3> falls;
  std::vector<Twist3> moves;
  for (int i = 0; i < count(start.bodies); ++i) {
    velocities.push_back(start.velocity_of(i));
    falls.push_back(start.free_acceleration(i, step.gravity));
    moves.push_back(move_between(start, step.state, i));
  }
  const double least_speed = step.settings[setting::bounce_threshold] / 2;  // With plenty to spare.
  return std::ranges::any_of(step.contacts, [&](const Contact& contact) {
    const auto towards = [&](std::span<const Twist3> twists) {
      return std::abs(contact.gap_after(start, twists) - contact.gap);
    };
    return pair_restitution(start.world->bodies[contact.a], start.world->bodies[contact.b]) > 0 &&
           !(landing_speed(towards(velocities), towards(falls), towards(moves), step.h) <
             least_speed);
  });
}

std::vector<SecondHit> find_second_hits(const Step& step) {
  const RigidRows& rows = rigid_rows(step.problem);
  std::vector<SecondHit> hits;
  const Contact* first = nullptr;
  int first_row = 0;
  for_each_contact(step.problem, step.contacts, [&](const Contact& contact, int i) {
    if (contact.outlook != Outlook::swung) {
      if (contact.gap + step.h * speed_along(rows.row(i), step.start) < 0)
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
  const RigidRows& rows = rigid_rows(step.problem);
  const double least_speed = step.settings[setting::bounce_threshold];
  std::vector<Arrival> arrivals;
  for_each_contact(step.problem, step.contacts, [&](const Contact& contact, int i) {
    const double closed = -move_along(rows.row(i), step.start, step.state);
    // The gap decides, since c is rounding noise under Newton, and zero if they just arrive. But an
    // inexact solve can stop them short, so a push that is large beside the gap left counts too.
    const double held_back =
        step.h * std::max(0.0, step.impulses[i]) / step.problem.rows[i].inverse_diagonal;
    if (contact.gap - closed > tolerances::indistinct * std::abs(closed) + 100 * held_back &&
        !std::ranges::binary_search(hits, i, {}, &SecondHit::first_row))
      return;

    const double u = -speed_along(rows.row(i), step.start);
    const auto fall = [&](int body) { return step.start.free_acceleration(body, step.gravity); };
    const double speed = landing_speed(u, -rows.row(i).times(fall(contact.a), fall(contact.b)),
                                       closed, step.last_substep);
    const bool bounces = u > 0 && std::max(u, speed) > least_speed;
    arrivals.push_back(
        {i, u, closed, bounces ? pair_restitution(bodies[contact.a], bodies[contact.b]) : 0});
  });
  work_out_rebounds(step, arrivals);
  return arrivals;
}

}  // namespace sweeplab
