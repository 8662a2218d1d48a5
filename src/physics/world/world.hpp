#pragma once

#include <array>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/colour.hpp"
#include "physics/geometry/shape.hpp"
#include "physics/geometry/space/shape3.hpp"

namespace sweeplab {

enum class Form {
  polygon,
  disc,
  particle,  ///< A chain's point mass.
  node,      ///< A point mass on springs, or in a solid.
  hook,      ///< A fixed point that holds a link.
  ground,    ///< A half-plane through the body's position, solid below its own x axis.
  sphere,    ///< This and the next are in space.
  parts,     ///< One or more convex parts, but not a lone sphere.
};

/// What never changes about a body.
struct Body {
  Form form = Form::hook;
  int id = 0;       ///< Ascends with the index, and survives the removal of other bodies.
  int object = 0;   ///< The entry of World::objects that it belongs to.
  double mass = 0;  ///< Zero if it is fixed.
  double inertia =
      0;  ///< Zero if it cannot turn. In space it is only the mean of the tensor's diagonal.
  double friction = 0;
  double restitution = 0;
  std::shared_ptr<const Shape> shape;  ///< For polygons and discs.
  Twist3 load = {};                    ///< A constant force at its centre, and a constant torque.
  Twist3 drive = {};                   ///< The velocity that a kinematic body keeps.
  double spacing = 0;  ///< A point has no size, so this stands in for one: its shortest link.
  std::shared_ptr<const Shape3> shape3 = {};  ///< For spheres and parts.

  /// No force can move it. It is static, or else kinematic.
  bool fixed() const { return mass == 0; }
  bool is_kinematic() const { return drive != Twist3(); }
  bool is_static() const { return fixed() && !is_kinematic(); }
  /// With no constraints: g + M⁻¹ load. This and the other twists here are for the plane, and
  /// `State` has those for space.
  Twist free_acceleration(Vec2 gravity) const {
    if (fixed()) return {};
    return in_plane(load) == Twist{} ? Twist{gravity}
                                     : Twist{gravity} + inverse_mass() * in_plane(load);
  }
  bool is_point() const { return form == Form::particle || form == Form::node; }
  bool has_shape() const { return shape || shape3; }
  /// Whether turning moves its surface to somewhere else.
  bool turns() const { return inertia > 0 || drive.angular != Vec3(); }
  bool has_corners() const { return form == Form::polygon || form == Form::parts; }
  double radius() const { return shape ? shape->radius : shape3 ? shape3->radius : 0; }
  /// Of a shape that moves; nothing else is ever too thin.
  double thickness() const {
    return fixed() ? infinity : shape ? shape->thickness : shape3 ? shape3->thickness : infinity;
  }
  /// aᵀ M b
  double weigh(const Twist& a, const Twist& b) const {
    return mass * dot(a.linear, b.linear) + inertia * a.angular * b.angular;
  }
  InverseMass inverse_mass() const {
    return {mass > 0 ? 1 / mass : 0, inertia > 0 ? 1 / inertia : 0};
  }
};

/// A distance between two anchors, each in its body's frame.
struct Link {
  struct Elasticity {
    double stiffness = 0;
    double damping = 0;
  };
  int a = 0;
  int b = 0;
  Vec3 anchor_a;
  Vec3 anchor_b;
  double length = 0;
  int id = 0;
  int object = 0;
  std::optional<Elasticity> elasticity = {};  ///< Makes it a spring.
  bool is_rope = false;                       ///< If so, it may be shorter.
  bool collide = true;                        ///< Whether its two bodies do.

  /// A spring of no length has no direction of its own, and so has a row for each axis.
  int rows(int dimensions) const { return length == 0 ? dimensions : 1; }
};

class Constraint;
class Problem;

/// Any other lasting tie between two bodies.
struct Joint {
  /// Two points that it should keep together, for measuring how well it does.
  struct Pin {
    Vec3 anchor_a;
    Vec3 anchor_b;
    Vec3 slot = {};                        ///< A direction in a, if they may part along one.
    std::optional<double> welded_at = {};  ///< θ_b − θ_a, if they may neither part nor turn.
    Quaternion first_turn = {};            ///< In space: q_a⁻¹ q_b at the start.
  };
  int a = 0;
  int b = 0;
  int id = 0;  ///< Ascends with the index, and survives the removal of other joints.
  int object = 0;
  std::shared_ptr<const Constraint> constraint;
  bool collide = true;
  double span = 0;  ///< In a chain of bars, its share of the chain's length.
  std::optional<Pin> pin = {};
};

struct Spring {
  int a = 0;
  int b = 0;
  double length = 0;
  double stiffness = 0;
  bool solid = true;     ///< Other objects collide with it. False inside a lattice.
  bool bracing = false;  ///< It crosses another spring at rest, so its own object does not.
  double damping = 0;

  Link as_link() const {
    return {a, b, {}, {}, length, 0, 0, Link::Elasticity{stiffness, damping}};
  }
};

/// A piece of a solid, between three nodes that go anticlockwise.
struct Triangle {
  std::array<int, 3> nodes{};
  std::array<bool, 3> on_outline{};  ///< For the edge that starts at each node.
  double mu = 0;                     ///< Lamé's μ and Λ, in pascals.
  double lambda = 0;
  Mat2 rest = {};  ///< D₀, whose columns are the edges from the first node.
};

/// How an object's nodes are laid out.
enum class Weave {
  none,
  grid,  ///< Row by row from a corner, with an outline and an inside.
  web,   ///< In any pattern, with no inside.
};

/// One entry of the scene's "objects".
struct Object {
  std::string type;  ///< As the scene has it. The physics uses it only in messages.
  std::string name;
  Weave weave = Weave::none;
  std::optional<Colour> colour;
  std::optional<double> affine_stiffness;
  double remove_at = infinity;
  std::optional<int> group = {};  ///< Objects of one collision group pass through each other.
  std::optional<Bounds3> bin =
      {};  ///< The inside of a pile's bin in space, in the frame of its floor.
};

enum class Content { matrix, load_column, delassus_column, objects };

/// Bodies, links and joints are each kept in the order of their ids.
template <class Item>
std::optional<int> index_with_id(const std::vector<Item>& items, int id) {
  const auto found = std::ranges::lower_bound(items, id, {}, &Item::id);
  if (found == items.end() || found->id != id) return std::nullopt;
  return static_cast<int>(found - items.begin());
}

/// A scene expanded into bodies, links and springs.
struct World {
  Content content = Content::objects;
  int dimensions = 2;
  std::vector<Object> objects;
  std::vector<Body> bodies;  ///< A column's are the ground, then its boxes bottom up.
  std::vector<Link> links;
  std::vector<Joint> joints;
  std::vector<Spring> springs;
  std::vector<Triangle> triangles;
  int ids_given = 0;  ///< At least one more than the id of any body that has been removed.
  std::shared_ptr<const Problem>
      problem;                  ///< That of a matrix or a load column, which do not move.
  std::optional<double> shelf;  ///< The height of one that a column's top box also stands on.

  bool moves() const { return content == Content::delassus_column || content == Content::objects; }
  bool is_in_space() const { return dimensions == 3; }
  bool is_column() const {
    return content == Content::load_column || content == Content::delassus_column;
  }
  bool has(Form form) const { return std::ranges::find(bodies, form, &Body::form) != bodies.end(); }
  bool has_shapes() const { return std::ranges::any_of(bodies, &Body::has_shape); }
  bool has_restitution() const {
    return std::ranges::any_of(bodies, [](const Body& body) { return body.restitution > 0; });
  }
  bool has_friction() const {
    return can_overlap() && std::ranges::count_if(bodies, [](const Body& body) {
                              return body.friction > 0 && body.form != Form::hook;
                            }) > 1;
  }
  bool has_kinematic_bodies() const { return std::ranges::any_of(bodies, &Body::is_kinematic); }
  bool has_groups() const {
    return std::ranges::any_of(objects, [](const Object& one) { return one.group.has_value(); });
  }
  /// Whether a collision group lets two bodies pass. Those of one object still meet each other.
  bool share_group(int a, int b) const {
    const std::optional<int>& group = objects[bodies[a].object].group;
    return group && bodies[a].object != bodies[b].object &&
           group == objects[bodies[b].object].group;
  }
  bool has_ties() const { return !links.empty() || !joints.empty(); }

  /// Whether it has links, and no ground for them to land on.
  bool hangs_freely() const { return !links.empty() && !has(Form::ground); }
  /// Whether it has anything whose stretch is measured.
  bool can_stretch() const {
    return !links.empty() || !springs.empty() ||
           std::ranges::any_of(joints, [](const Joint& joint) { return joint.span > 0; });
  }
  bool can_overlap() const { return has(Form::ground) || has_shapes(); }
  /// Nothing if the body with this id has been removed.
  std::optional<int> index_of(int id) const { return index_with_id(bodies, id); }
  /// Of two bodies, one that is free to move, if either is.
  int mover_of(int a, int b) const { return bodies[b].fixed() ? a : b; }

  /// How messages refer to an object: `objects.2 (box "lid")`.
  std::string describe(int object) const;
};

/// A bin's floor is the first of its fixed bodies.
inline bool is_floor_of_bin(const World& world, int body) {
  const auto is_of_bin = [&](int one) {
    return one >= 0 && world.bodies[one].fixed() &&
           world.bodies[one].object == world.bodies[body].object;
  };
  return world.objects[world.bodies[body].object].bin && is_of_bin(body) && !is_of_bin(body - 1);
}

/// A fault in the scene that only the physics can find.
struct ObjectError : std::runtime_error {
  ObjectError(int blamed, const std::string& message)
      : std::runtime_error(message), object(blamed) {}
  int object;  ///< An index into World::objects.
};

}  // namespace sweeplab
