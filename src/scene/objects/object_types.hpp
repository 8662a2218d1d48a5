#pragma once

#include <array>
#include <functional>

#include "physics/constraints/joint.hpp"
#include "scene/objects/builder.hpp"

namespace sweeplab {

/// What an object expands into. It is counted before any of it is allocated.
struct Demand {
  double shapes = 0;
  double particles = 0;     ///< Links and nodes.
  double polygon_work = 0;  ///< Pairs of corners.
  double grounds = 0;
};

/// One value of an object's "type".
struct ObjectType {
  std::string_view name;
  /// Besides those that every object has.
  std::function<std::vector<Field>()> fields = {};
  /// Adds its bodies, links, joints or springs to the world. Throws PlacedError.
  void (*expand)(Builder&, const Section&) = nullptr;
  Demand (*demand)(const Section&) = [](const Section&) { return Demand{.shapes = 1}; };
  std::string_view count_key = {};  ///< The field that the window's N slider sets.
  Weave weave = Weave::none;
  bool names_others = false;  ///< If so, it is expanded after every object that does not.
};

namespace objects {

extern const ObjectType ground;
extern const ObjectType box;
extern const ObjectType disc;
extern const ObjectType polygon;
extern const ObjectType stack;
extern const ObjectType pyramid;
extern const ObjectType pile;
extern const ObjectType chain;
extern const ObjectType link;
extern const ObjectType springs;
extern const ObjectType lattice;
extern const ObjectType polyline;
extern const ObjectType solid;

/// A place in this list puts a type in the scene format, the schema and the window. Joints need
/// none.
inline constexpr std::array all{&ground, &box,  &disc,    &polygon, &stack,    &pyramid, &pile,
                                &chain,  &link, &springs, &lattice, &polyline, &solid};

}  // namespace objects

/// The same, for a scene in three dimensions.
namespace objects_in_space {

extern const ObjectType ground;
extern const ObjectType box;
extern const ObjectType sphere;
extern const ObjectType capsule;
extern const ObjectType hull;
extern const ObjectType compound;
extern const ObjectType stack;
extern const ObjectType pyramid;
extern const ObjectType pile;
extern const ObjectType chain;
extern const ObjectType link;

inline constexpr std::array all{&ground, &box,     &sphere, &capsule, &hull, &compound,
                                &stack,  &pyramid, &pile,   &chain,   &link};

}  // namespace objects_in_space

ObjectType joint_object(const JointType& type, int dimensions);

/// Of an object that has been checked.
const ObjectType& type_of(const Section& object);
/// What an entry of "objects" may be.
Rule object_rule(int dimensions);

}  // namespace sweeplab
