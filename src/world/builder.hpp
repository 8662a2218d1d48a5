#pragma once

#include <map>

#include "scene/rules.hpp"
#include "scene/section.hpp"
#include "world/state.hpp"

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

  /// Bodies added from now on belong to this object, and take its surface.
  void begin_object(const Section& object, int index);
  int current_object() const { return object_; }

  /// A mass of zero fixes it. Each returns the body's index.
  int add_point(Form form, double mass, Vec2 position, Vec2 velocity = {});
  int add_shape(const std::shared_ptr<const Shape>& shape, double mass, const BodyState& state);
  void add_link(int a, int b, double length, Vec2 anchor_a = {}, Vec2 anchor_b = {});

 private:
  int object_ = 0;
  double friction_ = 0;
  double restitution_ = 0;
};

// One for each type of object. They throw PlacedError.
void add_ground(Builder& builder, const Section& object);
void add_box(Builder& builder, const Section& object);
void add_disc(Builder& builder, const Section& object);
void add_polygon(Builder& builder, const Section& object);
void add_stack(Builder& builder, const Section& object);
void add_pyramid(Builder& builder, const Section& object);
void add_pile(Builder& builder, const Section& object);
void add_chain(Builder& builder, const Section& object);
void add_springs(Builder& builder, const Section& object);
void add_lattice(Builder& builder, const Section& object);
/// Call this once every body is there. `names` gives the object for each folded name.
void add_link(Builder& builder, const Section& object, const std::map<std::string, int>& names);

}  // namespace sweeplab
