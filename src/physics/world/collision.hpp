#pragma once

#include <span>
#include <vector>

#include "physics/geometry/space/cell_grid.hpp"
#include "physics/geometry/spatial_hash.hpp"
#include "physics/world/contact.hpp"
#include "physics/world/placed_parts.hpp"
#include "physics/world/surfaces.hpp"

namespace sweeplab {

/// How each body is expected to move in a step.
struct Paths {
  std::span<const Twist3> moves = {};     ///< None, to find only what is near now.
  std::span<const Twist3> coasting = {};  ///< The same, were there no gravity.
};

/// Collision detection for rigid shapes, chain particles and grounds, in the plane or in space.
/// Each call of `find_pairs` starts afresh.
class CollisionDetector {
 public:
  CollisionDetector() = default;
  CollisionDetector(const CollisionDetector&) = default;
  CollisionDetector& operator=(const CollisionDetector&) = default;
  virtual ~CollisionDetector() = default;

  /// The broad phase: pairs of bodies whose boxes, each grown by its margin, overlap.
  void find_pairs(const State& state, std::span<const double> margins);
  /// The same again, for the same state with other margins. It leaves out the pairs that have
  /// neither body marked.
  void find_pairs_of(const std::vector<bool>& marked, const State& state,
                     std::span<const double> margins);
  /// The narrow phase, on the pairs just found: contacts whose gap is within the two margins, in
  /// the scene's order.
  void find_contacts(const State& state, std::span<const double> margins,
                     std::vector<Contact>& contacts, Paths paths = {});
  /// Both phases.
  void detect(const State& state, std::span<const double> margins, std::vector<Contact>& contacts,
              Paths paths = {}) {
    if (!state.world->is_column()) find_pairs(state, margins);
    find_contacts(state, margins, contacts, paths);
  }

  /// Whether the two parts that a contact is between come so near, as they make these moves.
  bool come_within(double reach, const State& state, const Contact& contact,
                   std::span<const Twist3> moves) const;
  /// Where those two parts, by turning quickly, would first swing into each other. The result lasts
  /// until the next call.
  std::span<const Contact> find_swing(const State& state, const Contact& beside,
                                      std::span<const Twist3> moves);
  /// The moving bodies for which the narrow phase left out a doubtful contact. Some come twice.
  const std::vector<int>& bodies_in_doubt() const { return in_doubt_; }
  const std::vector<std::pair<int, int>>& pairs() const { return pairs_; }
  /// Of the grid that holds the most bodies, for drawing.
  double cell_size() const { return std::max(hash_.main_cell_size(), grid_.main_cell_size()); }

  // These three are for the plane.
  /// Each body's, grown by its margin. Those of grounds and hooks are empty.
  const std::vector<Bounds>& boxes() const { return boxes_; }
  int parts_in(int body) const { return first_part_[body + 1] - first_part_[body]; }
  /// It lasts until the next broad phase.
  Convex part_of(const State& state, int body, int part) const;
  /// Two bodies, in the order that the narrow phase takes them.
  static std::pair<int, int> in_order(const State& state, int a, int b) {
    const Meeting meeting = meeting_of(state, a, b);
    return {meeting.first, meeting.second};
  }

 protected:
  // The twin replaces these two, and reads the rest.
  virtual void find_overlaps(std::span<const Bounds> boxes,
                             std::vector<std::pair<int, int>>& pairs);
  virtual void collide_pairs(const State& state, std::span<const double> margins, Paths paths);
  void collide_pair(const State& state, std::pair<int, int> pair, std::span<const double> margins,
                    Paths paths);

  struct PlacedPart {
    int first = 0;  // Among the corners.
    int size = 0;
    Bounds tight;
    Bounds box = {};  // Grown by its body's margin.
  };
  std::vector<Corner> corners_;  // Of every convex part, in the world's coordinates.
  std::vector<PlacedPart> parts_;
  std::vector<int> first_part_;
  Surfaces surfaces_;
  std::vector<Contact> contacts_;
  int manifolds_ = 0;

 private:
  /// Two bodies, in the order that the narrow phase wants: a ground or a polygon first.
  struct Meeting {
    const State& state;
    int first = 0;
    int second = 0;
    double margin = 0;
    Paths paths = {};  // None if they hardly move past each other.
  };
  static Meeting meeting_of(const State& state, int a, int b);
  /// A contact's `parts` is this times the first body's part, plus the second's.
  static constexpr int most_parts = 1024;

  void pair_up(const State& state, std::span<const double> margins);
  void find_pairs_of_shapes(const State& state, std::span<const double> margins);

  // What the plane and space share, in narrow_phase.hpp.
  template <class Geometry>
  Foresight<Geometry> foresee(const Meeting& meeting, int parts,
                              const typename Geometry::Touches& now);
  template <class Geometry>
  void add_swing(const Meeting& meeting, const Contact& beside, std::span<const Twist3> moves);
  template <class Geometry>
  void add(const Meeting& meeting, int parts, const Foresight<Geometry>& found);
  /// Calls `visit(a body that is part of the same surface as own, the step that may lie between
  /// them)`.
  void for_each_flush_body(int own, const Meeting& meeting, const auto& visit) const;
  void doubt(const Meeting& meeting);

  // In the plane.
  void place_body(const State& state, int body);
  Flight<PlaneGeometry> flight_of(PlaneGeometry, const Meeting& meeting, int parts,
                                  std::span<const Twist3> moves) const;
  void collide_parts(const Meeting& meeting);
  void collide_with_ground(const Meeting& meeting);
  void keep_to_surface(const Meeting& meeting, int parts, Manifold& manifold);
  void keep_to_surface_of(int own, const Meeting& meeting, int parts, Manifold& manifold);

  // In space.
  Flight<SpaceGeometry> flight_of(SpaceGeometry, const Meeting& meeting, int parts,
                                  std::span<const Twist3> moves) const;
  void collide_in_space(const Meeting& meeting);
  void keep_to_surface(const Meeting& meeting, int parts, Manifold3& manifold);

  PlacedParts in_space_;
  CellGrid grid_;
  std::vector<Convex3> neighbours_in_space_;
  SpatialHash hash_;
  std::vector<Bounds> boxes_;
  std::vector<std::pair<int, int>> pairs_;
  std::vector<std::pair<int, int>> surfaces_near_;  // (moving body, part of a surface), in order.
  std::vector<Convex> neighbours_;
  std::vector<int> in_doubt_;
};

}  // namespace sweeplab
