#include "scene/settings.hpp"

namespace sweeplab {
namespace {

/// The enumerators are declared in the order of the field's choices.
template <class Enum>
Enum chosen(const Section& section, std::string_view name) {
  const auto& choices = section.rule().field(name)->rule.choices;
  return static_cast<Enum>(std::ranges::find(choices, section.text(name)) - choices.begin());
}

}  // namespace

Settings read_settings(const Section& solver) {
  const auto if_given = [&](std::string_view name) {
    return solver.has(name) ? std::optional(solver.number(name)) : std::nullopt;
  };
  return {.sweeps = solver.integer("sweeps"),
          .beta = solver.number("beta"),
          .substeps = solver.integer("substeps"),
          .warm_start = solver.flag("warm_start"),
          .order = chosen<Order>(solver, "order"),
          .seed = solver.integer("seed"),
          .omega = solver.number("omega"),
          .clamp = chosen<Clamp>(solver, "clamp"),
          .slop = solver.number("slop"),
          .speculative = solver.flag("speculative"),
          .softness = solver.number("softness"),
          .ipc = {.d_hat = if_given("d_hat"),
                  .kappa = if_given("kappa"),
                  .tolerance = if_given("tolerance"),
                  .eps_v = if_given("eps_v"),
                  .affine_stiffness = if_given("affine_stiffness"),
                  .no_ccd = solver.flag("no_ccd"),
                  .no_projection = solver.flag("no_projection"),
                  .gradient_descent = solver.flag("gradient_descent"),
                  .explicit_euler = solver.flag("explicit_euler")},
          .ffd = {.friction_model = chosen<FrictionModel>(solver, "friction_model"),
                  .jam_rule = solver.flag("jam_rule"),
                  .push_out = solver.flag("push_out")}};
}

}  // namespace sweeplab
