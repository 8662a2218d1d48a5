#include "physics/methods/method.hpp"

namespace sweeplab {

std::optional<std::string> Method::advise(const Setup& /*setup*/, TroubleKind kind) const {
  if (!wording.weakness(kind).empty()) return std::string(wording.weakness(kind));
  if (kind >= TroubleKind::topples) return std::nullopt;
  return "the step may be too long; raise solver.substeps";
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

std::string_view blame_large_beta(const Setup& setup) {
  return setup.world().moves() && setup.settings.solver[setting::beta] > 2
             ? "β is over 2, so each correction overshoots by more than the error"
             : "";
}

}  // namespace sweeplab
