#include "physics/fast/ties.hpp"

#include "physics/constraints/joint.hpp"
#include "physics/constraints/travel.hpp"
#include "physics/methods/rows/limit_blocks.hpp"

namespace sweeplab {
namespace {

/// As `PlanarOperators::accelerate`, for a pin's x and then its y. Their turns are −r_y and r_x.
void push_at_pin(PackedBody& body, Vec2 arm, Vec2 force) {
  const auto [linear, angular] = body.inverse_mass;
  body.linear_acceleration[0] += force.x * linear;
  body.linear_acceleration[1] += force.y * linear;
  body.spins[0] = body.spins[0] - force.x * (angular * arm.y) + force.y * (angular * arm.x);
}

}  // namespace

void TwinTies::lay_out(const State& state, const BodyTable& bodies, Order order) {
  build_rows(state, {}, velocities_over_h(state, 1), Baumgarte(0, 0, 1), problem_);
  operators_ = &planar(problem_);
  couplings_.ahead.assign(row_count(), {});
  drives_.resize(row_count());
  keys_.clear();
  for (Block& block : problem_.blocks) {
    keys_.push_back(block.source.key);
    block.drift = 0;  // This and the next would be of an old state. Only exact solvers read them.
  }
  problem_.harmless_residual = 0;
  has_limits_ = sweeplab::has_limits(*state.world);
  colours_ = BodyColours(bodies.size());

  std::vector<Whole> wholes;
  std::vector<int> groups;
  std::vector<bool> is_pinned(bodies.size());
  int first_row = 0;
  for_each_tie(state, [&](const Constraint& tie, const Ends& ends, const Source& /*source*/) {
    const int group = order == Order::colored ? take_colour(colours_, bodies, ends.a, ends.b) : 0;
    for (int which = 0; which < tie.row_count(); which += tie.rows_together(which)) {
      Whole whole{first_row + which, ends.a, ends.b, tie.rows_together(which) == 2};
      if (whole.is_pin) {
        const JointFrame& frame = dynamic_cast<const JointConstraint&>(tie).frame;
        std::tie(whole.anchor_a, whole.anchor_b) =
            std::pair(in_plane(frame.anchor_a), in_plane(frame.anchor_b));
        is_pinned[ends.a] = is_pinned[ends.b] = true;
      }
      wholes.push_back(whole);
      groups.push_back(group);
    }
    first_row += tie.row_count();
  });
  groups_ = Groups(groups);
  wholes_.clear();
  for (const int k : groups_.items) wholes_.push_back(wholes[k]);
  pinned_.clear();
  for (int i = 0; i < bodies.size(); ++i)
    if (is_pinned[i]) pinned_.push_back(i);
  frames_.resize(bodies.size());
}

void TwinTies::recall(Recollection& last_step) {
  for (int i = 0; i < row_count(); ++i) problem_.c[i] = last_step.of(keys_[i]);
  read_forces();
}

void TwinTies::read_forces() {
  for (Whole& whole : wholes_)
    if (whole.is_pin) whole.c = {problem_.c[whole.row], problem_.c[whole.row + 1]};
}

void TwinTies::measure(const State& state) {
  for (const int body : pinned_) frames_[body] = state.frame_of(body);
  for (Whole& whole : wholes_) {
    if (whole.is_pin) {
      whole.arm_a = frames_[whole.a] * whole.anchor_a;
      whole.arm_b = frames_[whole.b] * whole.anchor_b;
      whole.error = (state.bodies[whole.b].position + whole.arm_b) -
                    (state.bodies[whole.a].position + whole.arm_a);
      continue;
    }
    ask_source(problem_, whole.row, state, {}, [&](const auto& tie, const Ends& ends, int which) {
      operators_->j[whole.row] = in_plane(tie.row3(ends, which));
      whole.error.x = tie.plain_error(ends, which);
      drives_[whole.row] = drive_of(tie, ends, which);
    });
  }
}

void TwinTies::apply_forces(int group, std::span<PackedBody> bodies) const {
  for (int k = groups_.before(group); k < groups_.before(group + 1); ++k) {
    const Whole& whole = wholes_[k];
    PackedBody& a = bodies[whole.a];
    PackedBody& b = bodies[whole.b];
    if (whole.is_pin) {
      push_at_pin(a, whole.arm_a, -whole.c);
      push_at_pin(b, whole.arm_b, whole.c);
    } else {
      a.push(problem_.c[whole.row], operators_->j[whole.row].at_first());
      b.push(problem_.c[whole.row], operators_->j[whole.row].at_second());
    }
  }
}

void TwinTies::sweep(int number, std::span<PackedBody> bodies,
                     const std::optional<Softness>& spring, double tau) {
  spring_ = spring;
  for (Whole& whole : group(number)) {
    if (whole.is_pin)
      sweep_pin(whole, bodies[whole.a], bodies[whole.b], tau);
    else
      sweep_row(whole, bodies[whole.a], bodies[whole.b], tau);
  }
}

// `SoftRows::tune`, `set_b` and `update_pin`, without the zeros of J.
void TwinTies::sweep_pin(Whole& pin, PackedBody& a, PackedBody& b, double tau) const {
  const Vec2 turn_a = perp(pin.arm_a);
  const Vec2 turn_b = perp(pin.arm_b);
  const auto j_times = [&](const Twist& of_a, const Twist& of_b) {
    return (of_b.linear - of_a.linear) + (of_b.angular * turn_b - of_a.angular * turn_a);
  };
  const double linear = a.inverse_mass[0] + b.inverse_mass[0];
  const double angular_a = a.inverse_mass[1];
  const double angular_b = b.inverse_mass[1];
  const auto turning = [&](double Vec2::* one, double Vec2::* other) {
    return turn_b.*one * (angular_b * turn_b.*other) + turn_a.*one * (angular_a * turn_a.*other);
  };
  Vec2 diagonal{linear + turning(&Vec2::x, &Vec2::x), linear + turning(&Vec2::y, &Vec2::y)};
  double across = turning(&Vec2::x, &Vec2::y);

  const Vec2 target = spring_ ? (-spring_->beta * pin.error) / tau / tau : Vec2{};
  pin.wanted = target - j_times(a.v_star(), b.v_star());
  Vec2 w = j_times(a.acceleration(), b.acceleration()) - pin.wanted;
  if (spring_) {
    const Vec2 r = spring_->compliance *
                   Vec2{linear + angular_a * square(turn_a.x) + angular_b * square(turn_b.x),
                        linear + angular_a * square(turn_a.y) + angular_b * square(turn_b.y)};
    const double coupling = spring_->compliance * across;
    w = w + Vec2{r.x * pin.c.x, r.y * pin.c.y} + coupling * Vec2{pin.c.y, pin.c.x};
    diagonal += r;
    across += coupling;
  }
  const Mat2 block{{diagonal.x, across}, {across, diagonal.y}};
  const Vec2 after = pin.c - Vec2{cross(w, block.y), cross(block.x, w)} / determinant(block);
  push_at_pin(a, pin.arm_a, pin.c - after);
  push_at_pin(b, pin.arm_b, after - pin.c);
  pin.c = after;
}

void TwinTies::sweep_row(const Whole& whole, PackedBody& a, PackedBody& b, double tau) {
  const RowOfJ& j = operators_->j[whole.row];
  RowCondition& row = problem_.rows[whole.row];
  double& c = problem_.c[whole.row];
  const double diagonal = operators_->diagonal_of(j);
  row.b = aim_softly(row, drives_[whole.row], whole.error.x, diagonal, {spring_, infinity, tau}) -
          j.times(a.v_star(), b.v_star());
  const double w = j.times(a.acceleration(), b.acceleration()) - row.b + row.compliance * c;
  const double after = row.bounds.project(c - w * (1 / (diagonal + row.compliance)));
  a.push(after - c, j.at_first());
  b.push(after - c, j.at_second());
  c = after;
}

void TwinTies::solve_limits(const Step& step, std::span<PackedBody> bodies) {
  rows(bodies);
  solve_limits_as_blocks({problem_, step.settings, step.workspaces[0]}, couplings_);
  read_forces();
  for (int i = 0; i < count(frames_); ++i)
    bodies[i].set_acceleration(twist_at(problem_.accelerations, i));
}

void TwinTies::write_forces() {
  for (const Whole& whole : wholes_)
    if (whole.is_pin)
      std::tie(problem_.c[whole.row], problem_.c[whole.row + 1]) = std::pair(whole.c.x, whole.c.y);
}

const Problem& TwinTies::rows(std::span<const PackedBody> bodies) {
  write_forces();
  const double share = spring_ ? spring_->compliance : 0;
  for (const Whole& pin : wholes_) {
    if (!pin.is_pin) continue;
    const int x = pin.row;
    operators_->j[x] = {pin.a, pin.b, {1, 0}, -pin.arm_a.y, -pin.arm_b.y};
    operators_->j[x + 1] = {pin.a, pin.b, {0, 1}, pin.arm_a.x, pin.arm_b.x};
    std::tie(problem_.rows[x].b, problem_.rows[x + 1].b) = std::pair(pin.wanted.x, pin.wanted.y);
    for (const int i : {x, x + 1}) problem_.rows[i].compliance = share * operators_->diagonal(i);
    couplings_.ahead[x][0] = share * operators_->entry(x, x + 1);
  }
  for (int i = 0; i < row_count(); ++i) problem_.complete_row(i);
  for (int i = 0; i < count(frames_); ++i)
    set_twist(problem_.accelerations, i, bodies[i].acceleration());
  return problem_;
}

}  // namespace sweeplab
