#pragma once

#include "lab/session/probes.hpp"

namespace sweeplab {

/// Something to measure, and the probes that suit it.
struct Measurable {
  std::string title;  ///< "Body 2"
  std::vector<ProbeName> probes;
};
/// The joint, contact, link and body there. Probes count them as `start` has them.
std::vector<Measurable> measurables_at(const State& state, const World& start, Vec2 point,
                                       double reach);

/// The same in space, where it is a body that is clicked, with what holds it.
std::vector<Measurable> measurables_of_body(const State& state, const World& start, int body);

}  // namespace sweeplab
