#include "physics/methods/rows/position_rows.hpp"

#include <utility>

namespace sweeplab {

PositionRows::PositionRows(const Step& step, Options options)
    : h(step.h),
      bodies(planar(step.problem)),
      aims(step.problem.size()),
      step_(step),
      options_(options),
      start_(step.start.bodies),
      v_star_over_h_(tentative_velocities_over_h(step.start, step.gravity, h)),
      first_j_(bodies.j) {
  for (int i = 0; i < count(aims); ++i) {
    const RowCondition& row = step.problem.rows[i];
    aims[i] = ask_source(step.problem, i, step.start, step.contacts,
                         [&](const auto& constraint, const Ends& ends, int which) {
                           const double error = constraint.plain_error(ends, which);
                           const Drive drive = drive_of(constraint, ends, which);
                           if (drive.kind == Drive::Kind::motor)
                             return Aim{Role::motor, error, error + h * drive.speed};
                           if (drive.kind == Drive::Kind::spring &&
                               !(options.rigid_springs && constraint.row_count() == 1))
                             return Aim{Role::spring, error, 0, drive.stiffness,
                                        damping_of(drive, row.kind, error)};
                           return Aim{row.kind == RowKind::friction ? Role::friction
                                      : row.kind == RowKind::normal ? Role::one_sided
                                                                    : Role::equality,
                                      error};
                         });
  }
}

PositionRows PositionRows::built(const Step& step, Options options) {
  build_rows(step.start, step.contacts,
             tentative_velocities_over_h(step.start, step.gravity, step.h), Baumgarte(0, 0, step.h),
             step.problem);
  return {step, options};
}

PositionRows::Measured PositionRows::measure(int i, const State& now) const {
  if (!step_.problem.block_of(i).source.is_tie()) return measure_contact(i, now);
  return ask_source(step_.problem, i, now, {}, [&](const auto& tie, const Ends& ends, int which) {
    return Measured{tie.row(ends, which), tie.plain_error(ends, which) - aims[i].offset,
                    tie.lever(ends)};
  });
}

// The normal stays as it was found. Friction's C is how far it has slid since x_n.
PositionRows::Measured PositionRows::measure_contact(int i, const State& now) const {
  const RowOfJ& row = first_j_[i];
  Measured measured{row, aims[i].first_error - aims[i].offset + travel(row, now)};
  if (options_.straight_contacts || aims[i].role == Role::friction) return measured;

  // A polygon's corner goes round an arc, where `travel` has taken it along the tangent.
  const Contact& contact = step_.contacts[step_.problem.block_of(i).source.index];
  const auto bend = [&](int body, double& turn) {
    const double angle = now.bodies[body].angle - start_[body].angle;
    if (angle == 0 || now.world->bodies[body].form != Form::polygon) return 0.0;
    const Vec2 first_arm = in_plane(contact.point_on(body)) - start_[body].position;
    const Vec2 arm = rotation(angle) * first_arm;
    return dot(row.axis, arm - first_arm) - angle * std::exchange(turn, cross(arm, row.axis));
  };
  measured.error += bend(row.second, measured.j.turn_b) - bend(row.first, measured.j.turn_a);
  return measured;
}

// A spring asks for c = −k C − η J (x − x_n) / h. Dividing by h (h k + η) gives it the form of
// the others.
double PositionRows::rigid_residual(int i, const Measured& measured, const State& now) const {
  if (aims[i].role != Role::spring) return measured.error / (h * h);
  const double beta = Softness(aims[i].stiffness, aims[i].damping, h).beta;
  return (beta * measured.error + (1 - beta) * travel(measured.j, now)) / (h * h);
}

double PositionRows::largest_error(const State& now) const {
  double largest = 0;
  for (int i = 0; i < count(aims); ++i) {
    const RowKind kind = step_.problem.rows[i].kind;
    if (kind != RowKind::normal && aims[i].role != Role::equality) continue;
    const double error = measure(i, now).error + aims[i].offset;
    largest = worst(largest, kind == RowKind::normal ? -error : std::abs(error));
  }
  return largest;
}

double PositionRows::compliance(int i) const {
  return aims[i].role == Role::spring ? Softness(aims[i].stiffness, aims[i].damping, h).compliance
                                      : 0;
}

void PositionRows::limit_push_out(double speed) {
  for (int i = 0; i < count(aims); ++i)
    if (aims[i].role == Role::one_sided && !step_.problem.block_of(i).source.is_tie())
      aims[i].offset = std::min(0.0, aims[i].first_error + speed * h);
}

void PositionRows::place(State& now, int body, const Twist& acceleration) const {
  const Twist move = (h * h) * (twist_at(v_star_over_h_, body) + acceleration);
  now.bodies[body].position = start_[body].position + move.linear;
  now.bodies[body].angle = start_[body].angle + move.angular;
}

void PositionRows::place_freely(State& now) const {
  for (int body = 0; body < count(start_); ++body) place(now, body, {});
}

void PositionRows::nudge(State& now, const RowOfJ& j, double amount) const {
  shift(now.bodies[j.first], amount * (bodies.inverse_masses[j.first] * j.at_first()));
  shift(now.bodies[j.second], amount * (bodies.inverse_masses[j.second] * j.at_second()));
}

void PositionRows::set_velocities(State& now) const {
  for (int body = 0; body < count(start_); ++body)
    now.bodies[body].velocity = (1 / h) * move_between(start_[body], now.bodies[body]);
}

void PositionRows::linearise(const State& now, Problem& problem) const {
  for (int body = 0; body < count(start_); ++body)
    set_twist(problem.accelerations, body, acceleration_of(now, body));
  std::vector<RowOfJ>& j = planar(problem).j;
  for (int i = 0; i < count(aims); ++i) {
    const Measured measured = measure(i, now);
    RowCondition& row = problem.rows[i];
    j[i] = measured.j;
    row.b = j[i].times(problem.accelerations) - rigid_residual(i, measured, now);
    row.compliance = compliance(i);
    problem.complete_row(i);
    if (aims[i].role != Role::equality) continue;
    // Newton's method leaves no drift, so what a step along the tangents would leave counts too.
    const auto turn_of = [&](int body) {
      return std::abs(now.bodies[body].angle - start_[body].angle);
    };
    const double turn = std::min(1.0, std::max(turn_of(j[i].first), turn_of(j[i].second)));
    problem.blocks[row.block].drift = std::max(drift_of(*now.world, j[i], row.kind, measured.error),
                                               static_cast<float>(square(turn) / 2));
  }
}

void PositionRows::record_pass(bool is_first) const {
  if (step_.recorder != nullptr) step_.recorder->begin_pass(step_.problem, {.relinearised = true});
  if (is_first) report_bodies(step_.recorder, step_.state);
}

void PositionRows::record_iteration(double work) const {
  if (step_.recorder == nullptr) return;
  linearise(step_.state, step_.problem);
  step_.recorder->iteration_done(step_.problem, {.work = work});
}

void report_bodies(StepRecorder* recorder, const State& state) {
  for (int body = 0; recorder != nullptr && body < count(state.bodies); ++body)
    if (!state.world->bodies[body].is_static()) recorder->body_moved(body, state);
}

}  // namespace sweeplab
