#include "lab/sandbox/keep_state.hpp"

#include "base/text.hpp"
#include "lab/sandbox/mentions.hpp"
#include "lab/session/method_choice.hpp"
#include "physics/constraints/joint.hpp"
#include "physics/methods/ipc/settings.hpp"
#include "physics/world/lines.hpp"
#include "scene/objects/build.hpp"

namespace sweeplab {
namespace {

/// Writes a run's present bodies into the objects that they came from.
class StateWriter {
 public:
  StateWriter(ObjectEdits& edits, const Lane& lane, const State& now)
      : edits_(edits),
        lane_objects_(lane.scene().sections("objects")),
        start_(build_world(lane.scene())),
        now_(now),
        bodies_of_(lane_objects_.size()),
        present_(start_.bodies.size()),
        gone_(lane_objects_.size(), true) {
    if (lane_objects_.size() != edits.objects().size())
      throw InputError(
          "this lane has objects of its own; keep the state of the first lane instead");
    for (const Body& body : start_.world->bodies)
      if (!body.is_static() || body.form == Form::node) bodies_of_[body.object].push_back(body.id);
    for (int i = 0; i < count(now.bodies); ++i) {
      const Body& body = now.world->bodies[i];
      if (is_new(body)) continue;
      present_[body.id] = &now.bodies[i];
      // Even a static shape can have been dragged, while its collisions were being stepped.
      if (body.is_static() && body.shape && now.bodies[i] != start_.bodies[body.id])
        bodies_of_[body.object].push_back(body.id);
      if (body.form != Form::hook) gone_[body.object] = false;
    }
    for (const Link& link : now.world->links) gone_[link.object] = false;
    for (const Joint& joint : now.world->joints) gone_[joint.object] = false;
  }

  /// Whether it was added on the way.
  bool is_new(const Body& body) const { return body.object >= count(lane_objects_); }
  const std::vector<bool>& objects_gone() const { return gone_; }
  const World& world_at_start() const { return *start_.world; }

  bool survives(Probed subject, int id) const {
    if (subject == Probed::joint) return std::ranges::count(now_.world->joints, id, &Joint::id) > 0;
    if (subject == Probed::link) return std::ranges::count(now_.world->links, id, &Link::id) > 0;
    return present_[id] != nullptr;
  }

  void write(double time) {
    for (const Body& body : start_.world->bodies) {
      const bool is_loose =
          body.shape && !body.fixed() && lane_objects_[body.object].text("type") != "chain";
      if (present_[body.id] == nullptr && !gone_[body.object] && !is_loose)
        throw InputError(
            fmt::format("part of {} has been taken out, which a scene cannot describe; "
                        "press Reset, and change or delete it there",
                        start_.world->describe(body.object)));
    }
    for (int i = 0; i < count(gone_); ++i) {
      if (gone_[i]) continue;
      if (lane_objects_[i].has("remove_at"))
        edits_.set(i, "remove_at", tidy_number(lane_objects_[i].number("remove_at") - time));
      if (bodies_of_[i].empty()) continue;
      edits_.can_have(i, "state") ? write_many(i) : write_single(i);
    }
    for (const Link& link : now_.world->links)
      if (edits_.can_have(link.object, "length"))
        edits_.set(link.object, "length", tidy_number(link.length));
    for (const Joint& joint : now_.world->joints)
      if (edits_.can_have(joint.object, "at") && as_joint(joint) != nullptr) write_joint(joint);
  }

 private:
  void write_single(int index) {
    const BodyState& first = start_.bodies[bodies_of_[index][0]];
    const BodyState& last = *present_[bodies_of_[index][0]];
    // A polygon's "position" is not its centre.
    const Vec2 origin = lane_objects_[index].point("position") - first.position;
    edits_.set(index, "position",
               tidy_point(last.position + rotation(last.angle - first.angle) * origin));
    edits_.set(index, "angle", tidy_number(std::remainder(to_degrees(last.angle), 360)));
    edits_.set(index, "velocity", tidy_point(last.velocity.linear));
    edits_.set(index, "spin", tidy_number(to_degrees(last.velocity.angular)));
  }

  void write_many(int index) {
    const std::vector<Value>& earlier = lane_objects_[index]["state"].items;
    const std::vector<int>& ids = bodies_of_[index];
    std::vector<std::string> entries;
    for (int k = 0, next = 0; k < std::max(count(earlier), count(ids)); ++k) {
      const bool was_left_out = !earlier.empty() && earlier[k].items.empty();
      entries.push_back(
          was_left_out ? "[]" : entry_for(ids[next++], earlier.empty() ? nullptr : &earlier[k]));
    }
    edits_.set(index, "state", fmt::format("[\n      {}]", joined(entries, ",\n      ")));
  }

  std::string entry_for(int id, const Value* earlier) const {
    const BodyState* last = present_[id];
    if (last == nullptr) return "[]";
    const Twist move = move_between(start_.bodies[id], *last);
    std::array numbers{
        move.linear.x,           move.linear.y,           to_degrees(move.angular),
        last->velocity.linear.x, last->velocity.linear.y, to_degrees(last->velocity.angular)};
    for (int i = 0; i < 3 && earlier != nullptr; ++i) numbers[i] += earlier->items[i].number;
    std::vector<std::string> texts;
    std::ranges::transform(numbers, std::back_inserter(texts), tidy_number);
    return json_list_of(texts);
  }

  // Limits and targets are measured from the start, so they move back by as far as the joint has
  // gone.
  void write_joint(const Joint& joint) {
    const JointConstraint& constraint = *as_joint(joint);
    const Ends ends{now_, joint.a, joint.b};
    edits_.set(joint.object, "at", tidy_point(constraint.place(ends)));
    if (constraint.type.slides())
      edits_.set(joint.object, "axis",
                 tidy_point(ends.arm(joint.a, in_plane(constraint.frame.axis_in_a))));

    const Section& object = lane_objects_[joint.object];
    if (constraint.type.free == nullptr) return;
    const JointMeasure& free = *constraint.type.free;
    const double q = free.value(constraint.frame, ends);
    const double travelled = free.name.is_torque ? to_degrees(q) : q;
    if (object.has("stiffness"))
      edits_.set(joint.object, "target", tidy_number(object.number("target") - travelled));
    if (object.has("limits"))
      edits_.set(joint.object, "limits",
                 tidy_point(object.point("limits") - Vec2{travelled, travelled}));
  }

  ObjectEdits& edits_;
  std::vector<Section> lane_objects_;
  State start_;  // As the text has it, before any method has fitted it.
  const State& now_;
  std::vector<std::vector<int>> bodies_of_;  // The ids of those that move, for each object.
  std::vector<const BodyState*> present_;    // For each id; null if it has gone.
  std::vector<bool> gone_;                   // For each object.
};

std::string object_for(const Body& body, const BodyState& state) {
  const std::string outline =
      body.form == Form::disc
          ? R"("disc", "radius": )" + tidy_number(body.radius())
          : R"("box", "size": )" + tidy_point(bounds_of(body.shape->outline).size());
  return fmt::format(
      R"({{"type": {}, "position": {}, "angle": {}, "velocity": {}, "spin": {}}})", outline,
      tidy_point(state.position), tidy_number(std::remainder(to_degrees(state.angle), 360)),
      tidy_point(state.velocity.linear), tidy_number(to_degrees(state.velocity.angular)));
}

/// Resting shapes are a little squashed under ipc, and overlap a little under the other methods.
/// Either way, ipc would refuse them as a start.
Document with_overlap_allowed(const Document& document, const World& world) {
  const Value root = checked_root(document);
  bool has_ipc = false;
  for (int lane = 0; lane < lanes_in(root); ++lane) {
    const Value own = lane_root(root, lane);
    has_ipc =
        has_ipc || method_of(Section(own, scene_format()), world).uses(setting::start_overlap);
  }
  double thinnest = infinity;
  for (const Body& body : world.bodies) thinnest = std::min(thinnest, body.thickness());
  return has_ipc && std::isfinite(thinnest)
             ? document.with(scene_format(), {"solver", std::string(setting::start_overlap.key)},
                             fmt::format("{:.2g}", thinnest / 4))
             : document;
}

}  // namespace

Document with_state_kept(const Document& document, const Lane& lane, const State& now,
                         double time) {
  ObjectEdits edits(document);
  State lifted = now;
  lift_sunk_points(lifted);
  StateWriter writer(edits, lane, lifted);
  writer.write(time);
  Document kept =
      with_probes_renumbered(edits.result(), writer.world_at_start(),
                             [&](Probed subject, int id) { return writer.survives(subject, id); });
  kept = without_entries(kept, writer.objects_gone());
  for (int i = 0; i < count(now.bodies); ++i)
    if (writer.is_new(now.world->bodies[i]))
      kept = with_object(kept, object_for(now.world->bodies[i], now.bodies[i]));
  return with_overlap_allowed(kept, *now.world);
}

}  // namespace sweeplab
