#pragma once

#include "physics/constraints/constraint.hpp"
#include "physics/world/contact.hpp"

namespace sweeplab {

/// How the bodies have moved since their contacts were found.
class Motion {
 public:
  struct Move {
    Vec3 from;
    Vec3 shift;
    Mat3 turn = {};  ///< Its rotation, less the identity.
  };

  Motion(const State& start, const State& now);
  static Move of_body(const State& start, const State& now, int body);

  /// The contact's gap now, along the normal that it was found with.
  double gap_of(const Contact& contact) const {
    return contact.gap + dot(contact.normal, shift(contact.b, contact.point_on(contact.b)) -
                                                 shift(contact.a, contact.point));
  }

 private:
  /// How far the body has carried what was at `point`.
  Vec3 shift(int body, const Vec3& point) const {
    return moves_[body].shift + moves_[body].turn * (point - moves_[body].from);
  }

  std::vector<Move> moves_;
};

/// One point of contact. Row 0 keeps the gap from closing: C = gap ≥ 0. Unless μ = 0, each tangent
/// has a row of friction, which has no position to keep.
///
/// Play may run a tuned twin of this. Before changing it, turn that off in fast/twins.hpp.
class ContactConstraint final : public Constraint {
 public:
  ContactConstraint(const Contact& contact, const World& world)
      : contact_(contact),
        mu_(contact.has_friction ? pair_friction(world.bodies[contact.a], world.bodies[contact.b])
                                 : 0),
        dimensions_(world.dimensions) {}

  int row_count() const override { return mu_ > 0 ? dimensions_ : 1; }

  Row row(const Ends& ends, int which) const override {
    const auto arm = [&](int body) {
      return ends.state.world->bodies[body].turns()
                 ? in_plane(contact_.point_on(body)) - ends.state.bodies[body].position
                 : Vec2{};
    };
    const Vec2 normal = in_plane(contact_.normal);
    return marked(ends.row_along(which == 0 ? normal : -perp(normal), arm(ends.a), arm(ends.b),
                                 kind_of(which)));
  }

  Row3 row3(const Ends& ends, int which) const override {
    const auto arm = [&](int body) {
      return ends.state.world->bodies[body].turns()
                 ? contact_.point_on(body) - ends.state.position_of(body)
                 : Vec3();
    };
    const Vec3 axis = which == 0 ? contact_.normal : tangents_of(contact_.normal)[which - 1];
    return marked(ends.row_along(axis, arm(ends.a), arm(ends.b), kind_of(which)));
  }

  double position_error(const Ends& /*ends*/, int which) const override {
    return which == 0 ? contact_.gap : 0;
  }

  RowName name(int which) const override {
    return {which == 0         ? "contact"
            : dimensions_ == 2 ? "friction"
            : which == 1       ? "friction t₁"
                               : "friction t₂"};
  }
  Vec2 place(const Ends& /*ends*/) const override { return in_plane(contact_.point); }
  Vec3 place3(const Ends& /*ends*/) const override { return contact_.point; }

 private:
  static RowKind kind_of(int which) { return which == 0 ? RowKind::normal : RowKind::friction; }
  template <class AnyRow>
  AnyRow marked(AnyRow row) const {
    row.mu = row.kind == RowKind::friction ? mu_ : 0;
    row.manifold = contact_.manifold;
    return row;
  }

  const Contact& contact_;
  double mu_;
  int dimensions_;
};

}  // namespace sweeplab
