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
  const std::vector<RowOfJ>& j = planar_rows(step.problem).j;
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

  for (auto& [i, u, d, e, rebound] : arrivals) {
    const double g = -j[i].times(falling);
    const double speed = e * landing_speed(u, g, d, h) + h * g / 2;
    // A bounce that gravity would undo within one step is none.
    if (e > 0 && speed > std::max(0.0, (1 + tolerances::indistinct) * h * g)) rebound = speed;
  }
}

}  // namespace

std::vector<SecondHit> find_second_hits(const Step& step) {
  const std::vector<RowOfJ>& j = planar_rows(step.problem).j;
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
  const std::vector<RowOfJ>& j = planar_rows(step.problem).j;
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
  work_out_rebounds(step, arrivals);
  return arrivals;
}

}  // namespace sweeplab
