#pragma once

#include <map>

#include "physics/world/state.hpp"
#include "scene/objects/object_names.hpp"
#include "scene/rules.hpp"
#include "scene/section.hpp"

namespace sweeplab {

/// Collects a world, one object at a time.
class Builder {
 public:
  World world;
  std::vector<BodyState> states;

  /// What a link means by an object's name.
  struct Handle {
    int body = 0;
    Vec2 origin;  ///< The object's "position", in the body's frame.
  };
  std::map<int, Handle> handles;  ///< By object, for those that have one.

  ObjectNames names;

  /// Bodies added from now on belong to this object, and take its surface.
  void begin_object(const Section& object, int index);
  int current_object() const { return object_; }

  /// A mass of zero fixes it. Each returns the body's index.
  int add_point(Form form, double mass, Vec2 position, Vec2 velocity = {});
  int add_shape(const std::shared_ptr<const Shape>& shape, double mass, const BodyState& state);
  void add_link(int a, int b, double length, Vec2 anchor_a = {}, Vec2 anchor_b = {});

  /// Anything else that ties two bodies.
  void add_joint(int a, int b, std::shared_ptr<const Constraint> constraint) {
    world.joints.push_back({a, b, count(world.joints), object_, std::move(constraint)});
  }

 private:
  int object_ = 0;
  double friction_ = 0;
  double restitution_ = 0;
};

}  // namespace sweeplab
