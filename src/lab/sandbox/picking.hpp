#pragma once

#include "lab/sandbox/object_list.hpp"
#include "lab/session/probes.hpp"

namespace sweeplab {

// What is under the mouse.

/// All but grounds. Points come first, then the shapes that hold the point, from the top down, and
/// then those that only come within reach of it.
std::vector<int> bodies_near(const State& state, Vec2 point, double reach);
std::optional<int> object_at(const State& state, Vec2 point, double reach);
/// Those that lie wholly inside.
Selection objects_within(const State& state, const Bounds& bounds);

/// Lines that trace these objects. A ground's reaches `ground_reach` each way.
std::vector<Polygon> tracing_of(const State& state, const Selection& selection,
                                double ground_reach);

/// Something to measure, and the probes that suit it.
struct Measurable {
  std::string title;  ///< "Body 2"
  std::vector<ProbeName> probes;
};
/// The joint, contact, link and body there. Probes count them as `start` has them.
std::vector<Measurable> measurables_at(const State& state, const World& start, Vec2 point,
                                       double reach);

}  // namespace sweeplab
