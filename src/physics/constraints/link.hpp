#pragma once

#include "physics/constraints/constraint.hpp"
#include "physics/settings/tolerances.hpp"
#include "physics/world/measures.hpp"

namespace sweeplab {

/// With e from one end to the other, C = ½ (|e|² − ℓ²) has the Jacobian (−e, e). Dividing both by
/// −|e| changes no motion, and makes c the tension in newtons. A rope only pulls, and a spring
/// gives. Those two can be far from their length, so their C is ℓ − |e| itself.
///
/// A spring of no length pulls with −k e, whichever way e points. That is one spring for each axis,
/// with C = e_x and so on.
class LinkConstraint final : public Constraint3 {
 public:
  LinkConstraint(const Link& link, const World& world)
      : link_(link), rows_(link.rows(world.dimensions)) {}

  int row_count() const override { return rows_; }
  Row3 row3(const Ends& ends, int which) const override {
    return ends.row_along(link_.length == 0 ? world_axes[which] : -unit(span(ends)),
                          ends.arm(ends.a, link_.anchor_a), ends.arm(ends.b, link_.anchor_b),
                          link_.is_rope ? RowKind::normal : RowKind::equality);
  }

  double position_error(const Ends& ends, int which) const override {
    if (link_.is_rope || link_.elasticity) return plain_error(ends, which);
    const Vec3 e = span(ends);
    return -(dot(e, e) - square(link_.length)) /
           (2 * std::max(length(e), tolerances::coincident * link_.length));
  }

  double plain_error(const Ends& ends, int which) const override {
    return link_.length == 0 ? dot(world_axes[which], span(ends))
                             : link_.length - length(span(ends));
  }

  Drive drive(int /*which*/) const override {
    return link_.elasticity ? Drive{Drive::Kind::spring, 0, link_.elasticity->stiffness,
                                    link_.elasticity->damping}
                            : Drive{};
  }

  Lever lever(const Ends& ends) const override {
    return {in_plane(ends.arm(ends.a, link_.anchor_a)), in_plane(ends.arm(ends.b, link_.anchor_b)),
            link_.length == 0
                ? infinity
                : std::max(length(span(ends)), tolerances::coincident * link_.length)};
  }

  RowName name(int which) const override {
    if (link_.length == 0) return {which == 0 ? "spring x" : which == 1 ? "spring y" : "spring z"};
    return {link_.elasticity ? "spring" : link_.is_rope ? "rope" : "link"};
  }

  Vec3 place3(const Ends& ends) const override {
    return (ends.state.to_world(ends.a, link_.anchor_a) +
            ends.state.to_world(ends.b, link_.anchor_b)) /
           2;
  }

  double written_scale(const Ends& ends) const override {
    return link_.length == 0 ? 1 : -link_.length * (1 + stretch_of(ends.state, link_));
  }

 private:
  /// e
  Vec3 span(const Ends& ends) const {
    return (ends.state.position_of(ends.b) + ends.arm(ends.b, link_.anchor_b)) -
           (ends.state.position_of(ends.a) + ends.arm(ends.a, link_.anchor_a));
  }

  const Link& link_;
  int rows_;
};

}  // namespace sweeplab
