#include "physics/world/surfaces.hpp"

#include "base/disjoint_sets.hpp"

namespace sweeplab {

void Surfaces::find(const State& state) {
  const World& world = *state.world;
  const auto is_weld = [](const Joint& joint) { return joint.pin && joint.pin->welded_at; };
  labels_.clear();
  plays_.clear();
  if (std::ranges::none_of(world.joints, is_weld)) return;

  const int scenery = count(world.bodies);
  DisjointSets sets(scenery + 1);
  std::vector<bool> is_welded(scenery);
  plays_.resize(scenery);
  for (const Joint& joint : world.joints) {
    if (!joint.pin || !joint.pin->welded_at) continue;
    const double gap = length(state.to_world(joint.b, joint.pin->anchor_b) -
                              state.to_world(joint.a, joint.pin->anchor_a));
    const double turn =
        state.is_in_space()
            ? length(rotation_vector_of(
                  inverse_of(state.orientation_of(joint.a) * joint.pin->first_turn) *
                  state.orientation_of(joint.b)))
            : state.bodies[joint.b].angle - state.bodies[joint.a].angle - *joint.pin->welded_at;
    sets.join(joint.a, joint.b);
    for (const auto& [body, anchor] :
         {std::pair(joint.a, joint.pin->anchor_a), {joint.b, joint.pin->anchor_b}}) {
      if (world.bodies[body].fixed()) continue;
      is_welded[body] = true;
      plays_[body] = std::max(
          plays_[body], gap + std::abs(turn) * (length(anchor) + world.bodies[body].radius()));
    }
  }
  for (int i = 0; i < scenery; ++i)
    if (world.bodies[i].fixed()) sets.join(i, scenery);
  for (int i = 0; i < scenery; ++i)
    labels_.push_back(is_welded[i] || world.bodies[i].fixed() ? sets.root_of(i) : none);
}

}  // namespace sweeplab
