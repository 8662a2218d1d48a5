#include "physics/methods/rows/position_rows.hpp"

#include <utility>

namespace sweeplab {

PositionRows::PositionRows(const State& start, const StepRows& rows, double step, Options options)
    : h(step),
      aims(rows.problem.size()),
      rows_(rows),
      options_(options),
      start_(start.bodies),
      first_rows_(rows.problem.rows),
      ties_(count(start.world->links) + count(start.world->springs) + count(start.world->joints)) {
  for (int i = 0; i < count(aims); ++i) {
    const Row& row = first_rows_[i];
    aims[i] = ask_source(
        row, start, rows.contacts, [&](const auto& constraint, const Ends& ends, int which) {
          const double error = constraint.plain_error(ends, which);
          const Drive drive = constraint.drive(which);
          if (drive.kind == Drive::Kind::motor)
            return Aim{Role::motor, error, error + h * drive.speed};
          if (drive.kind == Drive::Kind::spring && !options.rigid_springs)
            return Aim{Role::spring, error, 0, drive.stiffness, damping_of(drive, row.kind, error)};
          return Aim{row.kind == RowKind::friction ? Role::friction
                     : row.kind == RowKind::normal ? Role::one_sided
                                                   : Role::equality,
                     error};
        });
  }
}

PositionRows::Measured PositionRows::measure(int i, const State& now) const {
  if (first_rows_[i].source >= ties_) return measure_contact(i, now);
  return ask_source(first_rows_[i], now, {}, [&](const auto& tie, const Ends& ends, int which) {
    return Measured{tie.row(ends, which), tie.plain_error(ends, which) - aims[i].offset,
                    tie.lever(ends)};
  });
}

// The normal stays as it was found. Friction's C is how far it has slid since x_n.
PositionRows::Measured PositionRows::measure_contact(int i, const State& now) const {
  const Row& row = first_rows_[i];
  Measured measured{row, aims[i].first_error - aims[i].offset + travel(row, now)};
  if (options_.straight_contacts || row.kind == RowKind::friction) return measured;

  // A polygon's corner goes round an arc, where `travel` has taken it along the tangent.
  const Contact& contact = rows_.contacts[row.source - ties_];
  const auto bend = [&](int body, double& turn) {
    const double angle = now.bodies[body].angle - start_[body].angle;
    if (angle == 0 || now.world->bodies[body].form != Form::polygon) return 0.0;
    const Vec2 first_arm = contact.point_on(body) - start_[body].position;
    const Vec2 arm = rotation(angle) * first_arm;
    return dot(row.axis, arm - first_arm) - angle * std::exchange(turn, cross(arm, row.axis));
  };
  measured.error += bend(row.second, measured.j.turn_b) - bend(row.first, measured.j.turn_a);
  return measured;
}

// A spring asks for c = −k C − η J (x − x_n) / h. Dividing by h (h k + η) gives it the form of
// the others.
double PositionRows::slack(int i, const Measured& measured, const State& now) const {
  if (aims[i].role != Role::spring) return measured.error / (h * h);
  const double beta = Softness(aims[i].stiffness, aims[i].damping, h).beta;
  return (beta * measured.error + (1 - beta) * travel(measured.j, now)) / (h * h);
}

double PositionRows::compliance(int i) const {
  return aims[i].role == Role::spring ? Softness(aims[i].stiffness, aims[i].damping, h).compliance
                                      : 0;
}

void PositionRows::limit_push_out(double speed) {
  for (int i = 0; i < count(aims); ++i)
    if (aims[i].role == Role::one_sided && first_rows_[i].source >= ties_)
      aims[i].offset = std::min(0.0, aims[i].first_error + speed * h);
}

void PositionRows::place(State& now, int body, const Twist& acceleration) const {
  const Twist move = (h * h) * (rows_.rates[body] + acceleration);
  now.bodies[body].position = start_[body].position + move.linear;
  now.bodies[body].angle = start_[body].angle + move.angular;
}

void PositionRows::set_velocities(State& now) const {
  for (int body = 0; body < count(start_); ++body)
    now.bodies[body].velocity = (1 / h) * move_between(start_[body], now.bodies[body]);
}

void PositionRows::linearise(const State& now, Problem& problem) const {
  for (int body = 0; body < count(start_); ++body)
    problem.accelerations[body] = acceleration_of(now, body);
  for (int i = 0; i < count(aims); ++i) {
    const Measured measured = measure(i, now);
    Row& row = problem.rows[i];
    static_cast<RowOfJ&>(row) = measured.j;
    row.b = row.times(problem.accelerations) - slack(i, measured, now);
    row.compliance = compliance(i);
    problem.complete_row(i);
  }
}

void report_bodies(RowRecorder* recorder, const State& state) {
  for (int body = 0; recorder != nullptr && body < count(state.bodies); ++body)
    if (!state.world->bodies[body].is_static()) recorder->body_moved(body, state.bodies[body]);
}

}  // namespace sweeplab
