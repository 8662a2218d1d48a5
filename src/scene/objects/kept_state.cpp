#include "scene/objects/kept_state.hpp"

#include "base/text.hpp"

namespace sweeplab {
namespace {

void leave_out(Builder& builder, int first, const std::vector<bool>& left_out) {
  int kept = first;
  for (int i = first; i < count(builder.states); ++i) {
    if (left_out[i - first]) continue;
    builder.states[kept] = builder.states[i];
    builder.world.bodies[kept] = builder.world.bodies[i];
    builder.world.bodies[kept].id = kept;
    ++kept;
  }
  builder.states.resize(kept);
  builder.world.bodies.resize(kept);
}

}  // namespace

void apply_kept_state(Builder& builder, const Section& object, int first) {
  if (!object.has("state") || object["state"].items.empty()) return;
  const std::vector<Value>& entries = object["state"].items;
  std::vector<int> moving;
  for (int i = first; i < count(builder.states); ++i)
    if (const Body& body = builder.world.bodies[i]; !body.fixed() || body.form == Form::node)
      moving.push_back(i);
  if (entries.size() != moving.size())
    object.refuse(
        "state",
        fmt::format(R"(this is for {} bodies, but there are {}; remove "state" to start afresh)",
                    entries.size(), moving.size()));

  std::vector<bool> left_out(builder.states.size() - first);
  for (int k = 0; k < count(moving); ++k) {
    const std::vector<Value>& numbers = entries[k].items;
    const bool is_loose = builder.world.bodies[moving[k]].shape && object.text("type") != "chain";
    left_out[moving[k] - first] = numbers.empty() && is_loose;
    if (left_out[moving[k] - first]) continue;
    if (numbers.size() != 6) refuse(entries[k], "give six numbers: x, y, angle, vx, vy and spin");
    const bool turns = builder.world.bodies[moving[k]].inertia > 0;
    const auto twist_at = [&](int i) {
      return Twist{{numbers[i].number, numbers[i + 1].number},
                   turns ? to_radians(numbers[i + 2].number) : 0};
    };
    shift(builder.states[moving[k]], twist_at(0));
    if (!builder.world.bodies[moving[k]].fixed()) builder.states[moving[k]].velocity = twist_at(3);
  }
  const State kept{nullptr, builder.states};
  for (const Triangle& triangle : builder.world.triangles)
    if (triangle.nodes[0] >= first && !(determinant(kept.edges_of(triangle)) > 0))
      object.refuse("state", R"(this turns a triangle inside out; remove "state" to start afresh)");
  leave_out(builder, first, left_out);
}

}  // namespace sweeplab
