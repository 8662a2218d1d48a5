#pragma once

#include "lab/session/lane.hpp"
#include "physics/methods/probe.hpp"

namespace sweeplab {

/// A probe as it is written: "angle0", or "contact2,3".
struct ProbeName {
  const ProbeKind* kind = nullptr;
  std::vector<int> numbers = {};

  std::string text() const;
};
/// Throws InputError.
ProbeName parse_probe(std::string_view text);

/// The ids of the things that a probe's number counts.
std::vector<int> subjects_in(const World& world, Probed subject);
/// Why the world has nothing to put that probe on; empty if it has.
std::string why_no_probe(const ProbeName& name, const World& world);
/// If there is nothing to put it on, it reads nothing.
Probe place_probe(const ProbeName& name, const World& world);

/// The names in a scene's "probes", tidied. Throws PlacedError.
std::vector<ProbeName> probes_of(const Section& scene);
/// Checks that the "probe" and "against" of a view or a step are among those. Throws PlacedError.
void check_plotted_probes(const Section& scene, const Section& view);

/// Deleting an object renumbers the probes. This is the name in `after` of the probe that reads
/// what `name` did in `before`, or nothing if that has gone.
std::optional<std::string> renumbered_probe(const Lane& before, const Lane& after,
                                            const std::string& name);

/// Collects what a probe reads through a run.
class ProbeLog {
 public:
  void add(std::optional<double> value) {
    if (value) values_.push_back(*value);
  }
  /// In size.
  std::optional<double> largest() const {
    return values_.empty() ? std::nullopt : std::optional(max_abs(values_));
  }
  /// In seconds, for frames that are `dt` apart.
  std::optional<double> period(double dt) const {
    const std::optional<double> frames = period_of(values_);
    return frames ? std::optional(*frames * dt) : std::nullopt;
  }

 private:
  std::vector<double> values_;
};

}  // namespace sweeplab
