#pragma once

#include "physics/settings/shared.hpp"

namespace sweeplab {

enum class FrictionModel { ffd, coulomb };

namespace setting {

// clang-format off
inline constexpr std::array friction_models{
    Choice{"ffd", FrictionModel::ffd}, Choice{"coulomb", FrictionModel::coulomb}};
inline constexpr Setting<FrictionModel> friction_model{FrictionModel::ffd, {
    .key = "friction_model", .label = "friction",
    .help = "ffd is the published rule; coulomb is our addition, with textbook results.",
    .choices = friction_models, .place_on_panel = 5}};

inline constexpr Setting<bool> jam_rule{true, {
    .key = "jam_rule", .label = "jam rule (ours)",
    .help = "Our addition: stop a body that nearly opposite contacts would fire out."}};

inline constexpr Setting<bool> push_out{true, {
    .key = "push_out", .label = "push-out (ours)",
    .help = "Our addition: part overlapping bodies at β times their depth a step."}};
// clang-format on

}  // namespace setting
}  // namespace sweeplab
