#pragma once

#include <map>

#include "physics/world/state.hpp"
#include "scene/document.hpp"
#include "scene/objects/object_names.hpp"
#include "scene/rules.hpp"
#include "scene/section.hpp"

namespace sweeplab {

/// Collects a world, one object at a time.
class Builder {
 public:
  World world;
  std::vector<BodyState> states;
  std::vector<BodyState3>
      states_in_space;      ///< Only for a world in space, where they are the whole truth.
  Document::Folder folder;  ///< Where any files that the objects name are.
  std::map<std::string, std::vector<Vec3>> corners_in_files;  ///< So that each is read once.

  /// What a link means by an object's name.
  struct Handle {
    int body = 0;
    Vec3 origin;  ///< The object's "position", in the body's frame.
  };
  std::map<int, Handle> handles;  ///< By object, for those that have one.

  ObjectNames names;

  /// Bodies added from now on belong to this object, and take its surface.
  void begin_object(const Section& object, int index);
  int current_object() const { return object_; }

  /// A mass of zero fixes it. Each returns the body's index.
  int add_point(Form form, double mass, const Vec3& position, const Vec3& velocity = {});
  int add_shape(const std::shared_ptr<const Shape>& shape, double mass, const BodyState& state);
  int add_shape(const std::shared_ptr<const Shape3>& shape, double mass, const BodyState3& state);
  /// Where a point of a body's own frame starts.
  Vec3 place_of(int body, const Vec3& local = {}) const;
  void add_link(int a, int b, double length, const Vec3& anchor_a = {}, const Vec3& anchor_b = {});

  /// Anything else that ties two bodies.
  void add_joint(int a, int b, std::shared_ptr<const Constraint> constraint) {
    world.joints.push_back({a, b, count(world.joints), object_, std::move(constraint)});
  }

 private:
  int object_ = 0;
  double friction_ = 0;
  double restitution_ = 0;
};

/// An object's "rotation".
inline Quaternion turn_of(const Section& object) {
  return turn_by(to_radians(1) * object.vector("rotation"));
}

}  // namespace sweeplab
