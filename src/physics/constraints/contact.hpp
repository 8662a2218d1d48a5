#pragma once

#include "physics/constraints/constraint.hpp"
#include "physics/world/contact.hpp"

namespace sweeplab {

/// How the bodies have moved since their contacts were found.
class Motion {
 public:
  Motion(std::span<const BodyState> start, const State& now);

  /// The contact's gap now, along the normal that it was found with.
  double gap_of(const Contact& contact) const {
    return contact.gap + dot(contact.normal, shift(contact.b, contact.point_on(contact.b)) -
                                                 shift(contact.a, contact.point));
  }

 private:
  /// How far the body has carried what was at `point`.
  Vec2 shift(int body, Vec2 point) const {
    return now_[body].position - start_[body].position +
           turns_[body] * (point - start_[body].position);
  }

  std::span<const BodyState> start_;
  std::span<const BodyState> now_;
  std::vector<Mat2> turns_;  // Each body's rotation, less the identity.
};

/// One point of contact. Row 0 keeps the gap from closing: C = gap ≥ 0. Row 1, unless μ = 0, is
/// friction, which has no position to keep.
class ContactConstraint final : public Constraint {
 public:
  ContactConstraint(const Contact& contact, const World& world)
      : contact_(contact),
        mu_(contact.has_friction ? pair_friction(world.bodies[contact.a], world.bodies[contact.b])
                                 : 0) {}

  int row_count() const override { return mu_ > 0 ? 2 : 1; }

  Row row(const Ends& ends, int which) const override {
    const auto arm = [&](int body) {
      const Body& info = ends.state.world->bodies[body];
      return info.inertia > 0 || info.drive.angular != 0
                 ? contact_.point_on(body) - ends.state.bodies[body].position
                 : Vec2{};
    };
    const bool is_friction = which == 1;
    Row row = ends.row_along(is_friction ? -perp(contact_.normal) : contact_.normal, arm(ends.a),
                             arm(ends.b), is_friction ? RowKind::friction : RowKind::normal);
    row.mu = is_friction ? mu_ : 0;
    row.manifold = contact_.manifold;
    return row;
  }

  double position_error(const Ends& /*ends*/, int which) const override {
    return which == 0 ? contact_.gap : 0;
  }

  RowName name(int which) const override { return {which == 0 ? "contact" : "friction"}; }
  Vec2 place(const Ends& /*ends*/) const override { return contact_.point; }

 private:
  const Contact& contact_;
  double mu_;
};

}  // namespace sweeplab
