#include "lab/sandbox/measurables.hpp"

#include "base/text.hpp"
#include "lab/sandbox/picking.hpp"
#include "physics/constraints/joint.hpp"
#include "physics/world/alter.hpp"
#include "physics/world/collision.hpp"
#include "physics/world/grab.hpp"

namespace sweeplab {
namespace {

/// The ids of two bodies that touch near there, or of one that touches a ground.
std::vector<int> contact_at(State state, Vec2 point, double reach) {
  constexpr std::size_t most_near = 20;
  std::vector<int> nearby = bodies_near(state, point, reach);
  nearby.resize(std::min(nearby.size(), most_near));
  std::vector<bool> others(state.bodies.size());
  for (int i = 0; i < count(others); ++i)
    others[i] = state.world->bodies[i].form == Form::ground
                    ? std::abs(state.half_plane_of(i).height_of(point)) > reach
                    : std::ranges::count(nearby, i) == 0;
  remove_bodies(state, others);
  std::vector<Contact> contacts;
  CollisionDetector().detect(state, std::vector(state.bodies.size(), reach / 2), contacts);
  if (contacts.empty()) return {};
  const Contact nearest = std::ranges::min(
      contacts, {}, [&](const Contact& contact) { return length(contact.point - point); });
  std::vector<int> ids;
  for (const int body : {nearest.a, nearest.b})
    if (state.world->bodies[body].form != Form::ground) ids.push_back(state.world->bodies[body].id);
  return ids;
}

/// Collects the probes for one thing after another.
class Offers {
 public:
  explicit Offers(const World& start) : start_(start) {}

  /// Nothing is offered for a body that was added on the way, since the scene has no name for it.
  void add(std::string_view noun, Probed subject, const std::vector<int>& ids,
           std::string_view kinds) {
    const std::vector<int> known = subjects_in(start_, subject);
    std::vector<int> numbers;
    numbers.reserve(ids.size());
    for (const int id : ids)
      numbers.push_back(static_cast<int>(std::ranges::find(known, id) - known.begin()));
    if (std::ranges::count(numbers, count(known)) > 0) return;
    Measurable& thing = found.emplace_back(Measurable{fmt::format("{} {}", noun, numbers[0]), {}});
    if (subject == Probed::contact)
      thing.title += numbers.size() > 1 ? fmt::format(" and {}", numbers[1]) : " and the ground";
    for (const std::string_view kind : words(kinds))
      thing.probes.push_back({probe_kind_named(kind), numbers});
  }

  std::vector<Measurable> found;

 private:
  const World& start_;
};

}  // namespace

std::vector<Measurable> measurables_at(const State& state, const World& start, Vec2 point,
                                       double reach) {
  const std::vector<Body>& bodies = state.world->bodies;
  Offers offers(start);
  if (const Joint* joint = joint_at(state, point, reach)) {
    const JointConstraint* own = as_joint(*joint);
    offers.add(
        "Joint", Probed::joint, {joint->id},
        fmt::format(
            "{} {} joint_force joint_torque",
            own != nullptr && !own->type.holds(measure::angle) ? "joint_angle joint_spin" : "",
            own != nullptr && own->type.slides() ? "joint_travel joint_speed" : ""));
  }
  if (const std::vector<int> ids = contact_at(state, point, reach); !ids.empty())
    offers.add("Contact of body", Probed::contact, ids, "contact friction");
  if (const Link* link = link_at(state, point, reach))
    offers.add("Link", Probed::link, {link->id}, "length tension");
  std::optional<int> body = body_at(state, point, reach);
  for (const int other : bodies_near(state, point, reach))
    if (!body || bodies[*body].is_static()) body = other;
  if (body && !bodies[*body].is_static())
    offers.add("Body", Probed::body, {bodies[*body].id},
               bodies[*body].shape ? "x y angle speed spin force" : "x y speed force");
  return std::move(offers.found);
}

std::vector<Measurable> measurables_of_body(const State& state, const World& start, int body) {
  const World& world = *state.world;
  const Body& own = world.bodies[body];
  Offers offers(start);
  if (own.is_static()) return {};
  offers.add("Body", Probed::body, {own.id},
             own.shape3 ? "x y z speed spin own_spin_x own_spin_y own_spin_z angular_momentum force"
                        : "x y z speed force");
  if (world.has(Form::ground))
    offers.add("Contact of body", Probed::contact, {own.id}, "contact friction");
  if (const auto joint = std::ranges::find(world.joints, body, &Joint::b);
      joint != world.joints.end())
    offers.add("Joint", Probed::joint, {joint->id},
               joint->pin.value_or(Joint::Pin{}).slot != Vec3()
                   ? "joint_travel joint_force"
                   : "joint_angle joint_force joint_torque");
  if (const auto link = std::ranges::find(world.links, body, &Link::b); link != world.links.end())
    offers.add("Link", Probed::link, {link->id}, "length tension");
  return std::move(offers.found);
}

}  // namespace sweeplab
