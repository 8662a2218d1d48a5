#pragma once

#include <algorithm>
#include <span>

#include "physics/world/push.hpp"
#include "physics/world/state.hpp"

namespace sweeplab {

/// What a probe is put on. Each is counted from 0, in the scene's order.
enum class Probed {
  body,  ///< A shape or a particle.
  joint,
  link,
  contact,  ///< Between two bodies, or between one and the grounds.
  world,
};

struct Probe;

/// All that a probe may look at.
struct Reading {
  const State& state;
  std::span<const Push> pushes;  ///< Of the frame that led here.
  double kinetic = 0;
  double gravitational = 0;
  double elastic = 0;
};

struct ProbeKind {
  std::string_view name;
  Probed subject;
  std::string_view title;
  std::string_view unit;
  /// `index` is its subject's, in the state's own lists. NaN means that the method does not say.
  double (*read)(const Reading&, const Probe&, int index);
  std::string_view rate = {};  ///< The kind that goes with it in a phase portrait.
  bool is_force = false;
};
std::span<const ProbeKind> probe_kinds();
/// Null if there is none.
const ProbeKind* probe_kind_named(std::string_view name);

/// One quantity to follow through a run.
struct Probe {
  static constexpr int the_grounds = -1;

  std::string name;  ///< "angle0"
  const ProbeKind* kind = nullptr;
  std::optional<int> id = {};  ///< Of its subject. Nothing if this world has no such thing.
  int other = the_grounds;     ///< The id of a contact's other body.

  /// Nothing once its subject has gone.
  std::optional<double> read(const Reading& reading) const;
};

inline bool has_force_probe(std::span<const Probe> probes) {
  return std::ranges::any_of(probes, [](const Probe& probe) { return probe.kind->is_force; });
}

/// The bodies that probes and lessons count: the shapes and the particles.
std::vector<int> counted_bodies(const World& world);

/// The period of evenly spaced values, in samples. Nothing unless they go up and down regularly.
std::optional<double> period_of(std::span<const double> values);

}  // namespace sweeplab
