#pragma once

#include "physics/geometry/broad_phases.hpp"
#include "physics/geometry/gjk.hpp"
#include "physics/methods/rows/contact_finder.hpp"

namespace sweeplab {

/// The narrow phase on one pair of bodies, as they stand.
struct PairRecord {
  /// One body of the pair or, if it is concave, its convex piece that is nearest the other.
  struct Side {
    int body = 0;
    std::vector<Corner> corners = {};  ///< As in a `Convex`.
    Vec2 centre = {};
    double radius = 0;  ///< Of a disc, and otherwise 0.
    bool is_piece = false;
    /// Of each face: the place of its first corner in the body's own outline.
    std::vector<int> face_numbers = {};

    bool is_round() const { return corners.empty(); }
    bool is_ground() const { return corners.size() == 1; }
    /// A polygon's corners, or a disc's centre.
    Polygon core() const;
  };

  Side first;
  Side second;
  double margin = 0;             ///< The widest gap that still makes a contact.
  CollisionNotes notes;          ///< From the engine's own test.
  Manifold manifold;             ///< What that test gave.
  std::optional<GjkRecord> gjk;  ///< On the two cores. A ground has no support points, and so none.
  /// What the step really gets, once it has looked along the bodies' paths too.
  std::vector<Contact> contacts;
  bool passed_broad_phase = false;

  /// By GJK and EPA, between the surfaces.
  std::optional<double> gap() const {
    return gjk ? std::optional(gjk->gap - first.radius - second.radius) : std::nullopt;
  }
};

/// The collision detection that a step with rows starts with, kept so that it can be stepped.
class Detection {
 public:
  Detection(State state, const Setup& setup);

  const std::vector<Bounds>& boxes() const { return finder_.detector().boxes(); }
  /// Those for the narrow phase: with grounds, and without bodies that cannot collide.
  const std::vector<std::pair<int, int>>& pairs() const { return finder_.detector().pairs(); }

  /// Whether the narrow phase has a test for these two.
  bool can_pair(int a, int b) const;
  /// The two that come nearest to a point.
  std::optional<std::pair<int, int>> pair_at(Vec2 point) const;
  /// The bodies with those ids, if they make a pair. Otherwise one that is worth seeing first: two
  /// shapes in contact, or else any two that are close.
  std::optional<std::pair<int, int>> pair_or_usual(std::optional<std::pair<int, int>> wanted) const;
  /// They must be two that it `can_pair`.
  PairRecord record_pair(int a, int b) const;

 private:
  PairRecord::Side side_of(int body, int part) const;
  double distance_to(int body, Vec2 point) const;

  State state_;
  ContactFinder finder_;
  std::vector<Contact> contacts_;
};

/// The boxes laid side by side over and over, in a growing square, until there are so many.
std::vector<Bounds> tiled(std::span<const Bounds> boxes, int wanted);

}  // namespace sweeplab
