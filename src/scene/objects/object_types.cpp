#include "scene/objects/object_types.hpp"

#include "scene/objects/object_fields.hpp"

namespace sweeplab {
namespace {

// clang-format off
Rule rule_of(const ObjectType& kind, int dimensions) {
  using namespace fields;
  const std::string type(kind.name);
  Fields own = kind.fields();
  own.insert(own.begin(), field("type", choice({type}), required, "type", "", "What it is."));
  own.insert(own.end(), {
      field("name", text(), automatic, "name", "", "For links and messages to call it by."),
      field("group", text(), automatic, "group", "",
            "Objects with the same name here do not collide with each other."),
      field("color", colour(), automatic, "colour", "", "Instead of the lane's."),
      field("friction", number(0, 100), "0.6", "friction μ", "",
            "A pair uses √(μ₁μ₂).", {0, 1.5}),
      field("restitution", number(0, 1), "0", "restitution ε", "", "A pair uses the larger."),
      field("remove_at", number(0), automatic, "removed at", "s",
            "The time at which it vanishes.", {0, 10})});
  Rule rule = section(std::move(own));
  rule.dimensions = dimensions;
  return rule;
}
// clang-format on

/// The joints follow the other objects that tie things together.
std::vector<ObjectType> with_joints(std::span<const ObjectType* const> listed,
                                    const ObjectType& last_tie, int dimensions) {
  std::vector<ObjectType> types;
  for (const ObjectType* type : listed) {
    types.push_back(*type);
    if (type != &last_tie) continue;
    for (const JointType* joint : joint_types())
      if (const JointType* own = joint->in(dimensions))
        types.push_back(joint_object(*own, dimensions));
  }
  return types;
}

const std::vector<ObjectType>& every_object_type(int dimensions) {
  static const std::vector<ObjectType> planar = with_joints(objects::all, objects::lattice, 2);
  static const std::vector<ObjectType> spatial =
      with_joints(objects_in_space::all, objects_in_space::link, 3);
  return dimensions == 3 ? spatial : planar;
}

}  // namespace

const ObjectType& type_of(const Section& object) {
  return *std::ranges::find(every_object_type(object.rule().dimensions), object.text("type"),
                            &ObjectType::name);
}

Rule object_rule(int dimensions) {
  Rule rule{Rule::Kind::typed};
  rule.dimensions = dimensions;
  for (const ObjectType& type : every_object_type(dimensions)) {
    rule.choices.emplace_back(type.name);
    rule.parts.push_back(rule_of(type, dimensions));
  }
  for (const ObjectType& other : every_object_type(dimensions == 3 ? 2 : 3))
    if (std::ranges::count(rule.choices, other.name) == 0)
      rule.foreign_choices.emplace_back(other.name);
  return rule;
}

}  // namespace sweeplab
