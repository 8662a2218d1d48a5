#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "physics/geometry/basic_manifold.hpp"
#include "physics/geometry/shape.hpp"

namespace sweeplab {

using Manifold = BasicManifold<Vec2, 2>;

/// Breaks a tie between two faces. It leans, so that it also tells left from right.
constexpr Vec2 nearly_up{0.0123, 1};

struct Circle {
  Vec2 centre;
  double radius = 0;
};

/// A convex part of a body, in the world's coordinates.
struct Convex {
  std::span<const Corner> corners;  ///< None for a disc or a point, and one for a half-plane.
  Vec2 centre;                      ///< Of its body.
  double radius = 0;                ///< Likewise.

  bool is_round() const { return corners.empty(); }
  bool is_half_plane() const { return corners.size() == 1; }
  /// Where it would be after this move. The result lasts as long as `room` does.
  Convex moved(const Twist& move, std::vector<Corner>& room) const;
};

/// What `collide` did, for stepping by hand.
struct CollisionNotes {
  /// A face that was tried as a separating axis.
  struct Axis {
    bool of_second = false;
    int face = 0;
    double gap = 0;
  };
  struct Clip {
    bool on_second = false;  ///< Which of the two has the reference face.
    int reference = 0;
    int incident = 0;
    /// What is left of the incident face: its point on the side where the reference face starts,
    /// and that on the other. There are none if all of it was cut off.
    std::vector<Manifold::Point> ends = {};
  };

  std::vector<Axis> axes;
  std::optional<Clip> clip;
  std::optional<Vec2> corner;  ///< The one that is nearest a circle, if no face is.
};

// Each reports the points whose gap is at most `margin`. All coordinates are the world's.
Manifold collide(std::span<const Corner> a, std::span<const Corner> b, double margin,
                 CollisionNotes* notes = nullptr);
Manifold collide(std::span<const Corner> a, const Circle& b, double margin,
                 CollisionNotes* notes = nullptr);
Manifold collide(const Circle& a, const Circle& b, double margin);
/// For a circle whose centre is inside an anticlockwise outline, which need not be convex.
Manifold collide_from_inside(std::span<const Vec2> outline, const Circle& b);
/// On the face of one of them that looks most nearly along `normal`, which is from a to b.
Manifold collide_on_face(std::span<const Corner> a, std::span<const Corner> b, bool face_is_of_b,
                         Vec2 normal, double margin);
/// Only the deepest corner.
Manifold collide_with_half_plane(const Corner& plane, std::span<const Corner> b, double margin);
/// The line that parts them best.
Divide<Vec2> widest_divide(const Convex& a, const Convex& b);

/// `a` is round only if `b` is, and a half-plane only if `b` is not.
inline Manifold collide(const Convex& a, const Convex& b, double margin,
                        CollisionNotes* notes = nullptr) {
  if (a.is_half_plane()) return collide_with_half_plane(a.corners[0], b.corners, margin);
  if (!b.is_round()) return collide(a.corners, b.corners, margin, notes);
  const Circle circle{b.centre, b.radius};
  return a.is_round() ? collide(Circle{a.centre, a.radius}, circle, margin)
                      : collide(a.corners, circle, margin, notes);
}

}  // namespace sweeplab
