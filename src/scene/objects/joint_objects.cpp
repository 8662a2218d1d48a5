#include <functional>

#include "base/text.hpp"
#include "physics/constraints/joint.hpp"
#include "scene/objects/object_fields.hpp"
#include "scene/objects/object_types.hpp"
#include "scene/objects/ties.hpp"

namespace sweeplab {
namespace {

int joined_shape(const Builder& builder, const Section& joint, const std::string& key) {
  const int body =
      named_handle(builder, joint, key,
                   builder.world.is_in_space() ? "a single shape, a ground or a chain of bars"
                                               : "a box, disc, polygon, ground or a chain of bars")
          .body;
  if (builder.world.bodies[body].is_point())
    joint.refuse(key,
                 "this chain ends in a point, which cannot turn; tie it with a link, or give the "
                 "chain a bar_width");
  return body;
}

std::optional<Travel::Spring> spring_in(const Section& joint, double unit) {
  const double stiffness = joint.number("stiffness");
  const double damping = joint.number("damping");
  if (joint.number("target") != 0 && !joint.has("stiffness"))
    joint.refuse("target", "nothing pulls the joint to its target; give it a stiffness too");
  if (stiffness < 1e-12 && damping < 1e-12) return std::nullopt;
  return Travel::Spring{stiffness, damping, unit * joint.number("target")};
}

/// `unit` takes the scene's numbers to radians or metres.
Travel travel_in(const Section& joint, double unit) {
  Travel travel;
  travel.spring = spring_in(joint, unit);
  if (joint.has("motor_speed") || joint.has("motor_limit"))
    travel.motor = {joint.has("motor_speed") ? unit * joint.number("motor_speed") : 0,
                    joint.has("motor_limit") ? joint.number("motor_limit") : infinity};
  if (!joint.has("limits")) return travel;
  const auto [low, high] = joint.point("limits");
  if (low > high)
    joint.refuse("limits", fmt::format("the low limit is above the high one; write [{}, {}]",
                                       all_digits(high), all_digits(low)));
  travel.limits = {unit * low, unit * high};
  return travel;
}

void join(Builder& builder, const Section& joint) {
  const JointType& type = *(*std::ranges::find(joint_types(), joint.text("type"), &JointType::name))
                               ->in(builder.world.dimensions);
  const Vec3 axis = joint.rule().field("axis") != nullptr ? joint.vector("axis") : world_axes[0];
  if (length(axis) < 1e-9)
    joint.refuse("axis", fmt::format("this has no direction; give one, such as {}",
                                     to_json(joint.rule().field("axis")->fallback)));
  const int b = joined_shape(builder, joint, "b");
  const Vec3 at = joint.has("at") ? joint.vector("at") : builder.place_of(b);
  const int a =
      joint.has("a") ? joined_shape(builder, joint, "a") : builder.add_point(Form::hook, 0, at);
  check_ends(builder, joint, a, b);
  const Travel travel = type.free != nullptr
                            ? travel_in(joint, type.free->name.is_torque ? to_radians(1) : 1)
                            : Travel{};
  add_joint(builder, a, b, {type, frame_between(builder, a, b, at, axis), travel}).collide =
      joint.flag("collide");
}

// clang-format off
using namespace fields;

Fields joint_fields(int dimensions) {
  return {
      field("a", text(), automatic, "shape a", "", "The name of a shape; with none, the world."),
      field("b", text(), required, "shape b", "", "The name of the shape that is joined to it."),
      field("at", vector(dimensions), automatic, "at", "m", "Where the joint starts; by default, b's centre.", {-10, 10}),
      field("collide", flag(), "false", "collide", "", "Whether the two shapes still collide.")};
}

Fields travel_fields(int dimensions, const std::string& unit, const char* effort, double range, double speed) {
  const bool turns = unit == "°";
  Fields own = joint_fields(dimensions);
  own.insert(own.end(), {
      field("limits", pair(), automatic, "limits", unit, "[low, high], measured from the start.", {-range, range}),
      field("motor_speed", number(), automatic, "motor speed", unit + "/s",
            "The speed that a motor drives b at, against a.", {-speed, speed}),
      field("motor_limit", number(0), automatic, "motor limit", effort,
            "The most that the motor can give; by default, any amount.", {0.01, 1000, true}),
      field("stiffness", number(0, 1e15), automatic, "stiffness k", turns ? "N·m/rad" : "N/m",
            "Of a spring that pulls the joint to its target. With damping, it is a servo.", {0.1, 1e5, true}),
      field("damping", number(0), "0", "damping η", turns ? "N·m s/rad" : "N s/m",
            "Resists the joint's speed.", {0, 50}),
      field("target", number(), "0", "target", unit,
            "Where the spring is at rest, measured from the start.", {-range, range})});
  return own;
}

Fields fields_of(const JointType& type, int dimensions) {
  Fields own = type.free == nullptr          ? joint_fields(dimensions)
               : type.free->name.is_torque ? travel_fields(dimensions, "°", "N·m", 180, 720)
                                           : travel_fields(dimensions, "m", "N", 5, 5);
  if (type.slides())
    own.push_back(field("axis", vector(dimensions), dimensions == 3 ? "[1, 0, 0]" : "[1, 0]", "axis", "",
                        "The direction of sliding, at the start.", {-1, 1}));
  if (type.free == &measure::turn)
    own.push_back(field("axis", triple(), "[0, 0, 1]", "axis", "", "What it turns about, at the start.", {-1, 1}));
  return own;
}
// clang-format on

}  // namespace

ObjectType joint_object(const JointType& type, int dimensions) {
  return {.name = type.name,
          .fields = [&type, dimensions] { return fields_of(type, dimensions); },
          .expand = join,
          .demand = [](const Section&) { return Demand{.particles = 1}; },
          .names_others = true};
}

}  // namespace sweeplab
