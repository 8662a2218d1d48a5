#include "scene/objects/ties.hpp"

#include "base/text.hpp"

namespace sweeplab {

Builder::Handle named_handle(const Builder& builder, const Section& tie, const std::string& key,
                             std::string_view can_hold) {
  const std::optional<int> named = builder.names.find(tie.text(key));
  if (!named) {
    std::vector<std::string> known;
    for (const Object& object : builder.world.objects)
      if (!object.name.empty()) known.push_back(object.name);
    tie.refuse(key, fmt::format("no object is called {}; {}", in_quotes(tie.text(key)),
                                known.empty() ? "give one that \"name\""
                                              : suggestion(tie.text(key), known)));
  }
  const auto handle = builder.handles.find(*named);
  if (handle == builder.handles.end())
    tie.refuse(key, fmt::format("a {} cannot hold {}; name {}", tie.text("type"),
                                builder.world.describe(*named), can_hold));
  return handle->second;
}

void check_ends(const Builder& builder, const Section& tie, int a, int b) {
  if (a == b) tie.refuse("b", "both ends are on the same object; name another");
  if (builder.world.bodies[a].fixed() && builder.world.bodies[b].fixed())
    tie.refuse("b", "neither end can move; tie one to a body that is neither static nor kinematic");
}

Joint& add_joint(Builder& builder, int a, int b, const JointConstraint& constraint) {
  builder.add_joint(a, b, std::make_shared<const JointConstraint>(constraint));
  Joint& joint = builder.world.joints.back();
  joint.collide = false;
  joint.pin = constraint.pin();
  return joint;
}

JointFrame frame_between(const Builder& builder, int a, int b, const Vec3& at, const Vec3& axis) {
  if (builder.world.is_in_space())
    return {builder.states_in_space[a], builder.states_in_space[b], at, axis};
  return {builder.states[a], builder.states[b], in_plane(at), in_plane(axis)};
}

}  // namespace sweeplab
