#include "physics/constraints/joints/joint.hpp"
#include "view/figure/picture.hpp"

namespace sweeplab {
namespace {

/// Anticlockwise in the world, from one angle to another.
std::vector<Vec2> arc_about(Vec2 centre, double radius, double from, double to) {
  constexpr int pieces = 20;
  std::vector<Vec2> points;
  to = std::clamp(to, from - 2 * pi, from + 2 * pi);
  for (int i = 0; i <= pieces; ++i)
    points.push_back(centre + radius * flipped(direction(from + (to - from) * i / pieces)));
  return points;
}

class JointPainter {
 public:
  JointPainter(Canvas& canvas, const Viewport& viewport, const State& state, const Joint& joint,
               const JointConstraint& constraint)
      : canvas_(canvas),
        viewport_(viewport),
        state_(state),
        joint_(joint),
        constraint_(constraint) {}

  void draw() {
    if (size_ < 1.2) return;
    // A gap is the solver's error, and stays on show.
    if (constraint_.kind != JointConstraint::Kind::prismatic && length(on_a_ - on_b_) > 1.5)
      canvas_.line(on_a_, on_b_, canvas_.theme().alarm, canvas_.look.stroke(2));
    if (constraint_.kind == JointConstraint::Kind::hinge) return draw_hinge();
    if (constraint_.kind == JointConstraint::Kind::prismatic) return draw_slider();
    const Vec2 along = size_ * flipped(direction(state_.bodies[joint_.b].angle));
    canvas_.fill(std::array{on_b_ + along + perp(along), on_b_ - along + perp(along),
                            on_b_ - along - perp(along), on_b_ + along - perp(along)},
                 ink_);
  }

 private:
  void draw_hinge() {
    const auto& [motor, limits] = constraint_.travel;
    // The fan is where b's centre may go.
    if (const Vec2 arm = -constraint_.frame.anchor_b; limits && size_ > 2.5) {
      const double start =
          state_.bodies[joint_.a].angle + constraint_.frame.first_angle + std::atan2(arm.y, arm.x);
      const std::vector<Vec2> arc =
          arc_about(on_a_, 4.5 * size_, start + limits->lower, start + limits->upper);
      for (int i = 1; i < count(arc); ++i)
        canvas_.fill(std::array{on_a_, arc[i - 1], arc[i]}, canvas_.theme().cursor.faded(0.4));
    }
    if (motor && motor->speed != 0 && size_ > 2.5)
      draw_turning_arrow(canvas_, on_b_, 3 * size_, motor->speed, ink_);
    canvas_.dot(on_b_, size_, ink_);
    canvas_.dot(on_b_, 0.55 * size_, canvas_.theme().paper);
  }

  /// Two rails along the travel that is allowed, with a stop at each limit.
  void draw_slider() {
    const auto& [motor, limits] = constraint_.travel;
    const Vec2 axis = flipped(state_.frame_of(joint_.a) * constraint_.frame.axis_in_a);
    const double now = dot(on_b_ - on_a_, axis);
    const double spare = 1.6 * viewport_.scale * state_.world->bodies[joint_.b].radius();
    const Vec2 low =
        on_a_ +
        (limits ? viewport_.scale * limits->lower - size_ : std::min(0.0, now) - spare) * axis;
    const Vec2 high =
        on_a_ +
        (limits ? viewport_.scale * limits->upper + size_ : std::max(0.0, now) + spare) * axis;
    const Vec2 aside = 1.2 * size_ * perp(axis);
    const double width = canvas_.look.stroke(1.4);
    for (const double side : {-1, 1})
      canvas_.line(low + side * aside, high + side * aside, ink_, width);
    for (const Vec2 end : {low, high})
      if (limits) canvas_.line(end - aside, end + aside, ink_, 2 * width);
    canvas_.line(on_b_ - size_ / 2 * axis, on_b_ + size_ / 2 * axis, ink_, 1.4 * size_);
    if (motor && motor->speed != 0)
      canvas_.arrow(on_b_ + 2 * aside,
                    on_b_ + 2 * aside + std::copysign(5 * size_, motor->speed) * axis, ink_, width);
  }

  double smaller_body() const {
    return std::min(state_.world->bodies[joint_.a].thickness(),
                    state_.world->bodies[joint_.b].thickness());
  }

  Canvas& canvas_;
  const Viewport& viewport_;
  const State& state_;
  const Joint& joint_;
  const JointConstraint& constraint_;
  Colour ink_ = canvas_.theme().ink;
  Vec2 on_a_ = viewport_.pixel(state_.to_world(joint_.a, constraint_.frame.anchor_a));
  Vec2 on_b_ = viewport_.pixel(state_.to_world(joint_.b, constraint_.frame.anchor_b));
  double size_ = std::min(canvas_.look.stroke(6), 0.45 * viewport_.scale * smaller_body());
};

}  // namespace

void draw_turning_arrow(Canvas& canvas, Vec2 centre, double radius, double sign, Colour colour) {
  const std::vector<Vec2> arc =
      arc_about(centre, radius, pi / 2, pi / 2 + std::copysign(4.4, sign));
  canvas.polyline(std::span(arc).first(arc.size() - 3), colour, canvas.look.stroke(1.6));
  canvas.arrow(arc[arc.size() - 5], arc.back(), colour, canvas.look.stroke(1.6));
}

void draw_joints(Canvas& canvas, const Viewport& viewport, const State& state) {
  for (const Joint& joint : state.world->joints)
    if (const JointConstraint* constraint = as_joint(joint))
      JointPainter(canvas, viewport, state, joint, *constraint).draw();
}

}  // namespace sweeplab
