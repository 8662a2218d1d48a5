#include "physics/methods/method.hpp"

#include "base/text.hpp"
#include "physics/methods/ipc/settings.hpp"

namespace sweeplab {

void account_for(std::span<const Push> pushes, const State& after, double h,
                 std::span<Exchange> exchanges) {
  const World& world = *after.world;
  const bool has_kinematic = world.has_kinematic_bodies();
  for (const Push& push : pushes) {
    if (push.kind == Push::Kind::spring || push.kind == Push::Kind::solid) continue;
    const std::optional<int> body = world.index_of(push.body);
    if (!body) continue;
    exchanges[*body].dissipates = true;
    if (const std::optional<int> by = has_kinematic ? world.index_of(push.by) : std::nullopt)
      exchanges[*body].work +=
          h * dot(wrench(push.force, push.at - after.position_of(*by)), world.bodies[*by].drive);
  }
}

void account_for(std::span<const Contact> contacts, const World& world,
                 std::span<Exchange> exchanges) {
  for (const Contact& contact : contacts)
    for (const int body : {contact.a, contact.b}) {
      exchanges[body].dissipates = true;
      if (-contact.gap > tolerances::deep_overlap / 2 * world.bodies[body].thickness())
        exchanges[body].may_have_sunk = true;
    }
}

std::vector<std::string_view> Method::ignored_keys(const World& world) const {
  std::vector<std::string_view> keys;
  if (!bounces && world.has_restitution()) keys.emplace_back("restitution");
  if (!uses(setting::affine_stiffness) && std::ranges::any_of(world.objects, [](const Object& one) {
        return one.affine_stiffness.has_value();
      }))
    keys.push_back(setting::affine_stiffness.key);
  return keys;
}

std::optional<std::string> Method::advise(const Setup& /*setup*/, TroubleKind kind) const {
  if (!wording.weakness(kind).empty()) return std::string(wording.weakness(kind));
  if (kind >= TroubleKind::topples) return std::nullopt;
  return "the step may be too long; raise solver.substeps";
}

std::string why_not_with(const Method& method, const World& world, const Settings& given) {
  if (world.is_in_space())
    return method.works_in_space ? method.why_not_in_space(world, given)
                                 : "it is planar, and this scene is in three dimensions";
  std::string reason = method.why_not(world);
  if (!reason.empty() || given[setting::coordinates] == Coordinates::bodies || !world.has_ties() ||
      method.uses(setting::coordinates))
    return reason;
  return fmt::format("it cannot work in joint coordinates, because {}", method.why_not_in_joints());
}

std::string refuse_without_motion(const World& world) {
  return world.moves() ? "" : "it needs bodies that move, and this scene has only A and b";
}

std::string refuse_solids(const World& world) {
  return world.triangles.empty() ? "" : "a solid is an energy, and has no rows";
}

std::string refuse_springs(const World& world) {
  if (!world.triangles.empty()) return refuse_solids(world);
  return world.has(Form::node) ? "springs and lattices need a method that is made for soft bodies"
                               : "";
}

std::string refuse_columns_and_ties(const World& world) {
  if (!world.moves()) return refuse_without_motion(world);
  if (world.is_column())
    return "it needs free shapes, such as a \"stack\" object, and not a column";
  if (!world.joints.empty()) return "a joint needs constraint rows, and it has none";
  return world.has_ties() ? "it does not handle links or chains" : "";
}

std::optional<std::string> blame_gyroscopic_rule(const Setup& setup, TroubleKind kind) {
  const Settings& given = setup.settings.solver;
  if ((kind != TroubleKind::gains_energy && kind != TroubleKind::diverges) ||
      given[setting::gyroscopic] != Gyroscopic::explicit_euler ||
      !setting::if_it_tumbles(setup.world(), given))
    return std::nullopt;
  return "the explicit gyroscopic term speeds a tumbling body up in every step; set "
         "solver.gyroscopic to implicit";
}

std::string_view blame_large_beta(const Setup& setup) {
  return setup.world().moves() && setup.settings.solver[setting::beta] > 2
             ? "β is over 2, so each correction overshoots by more than the error"
             : "";
}

}  // namespace sweeplab
