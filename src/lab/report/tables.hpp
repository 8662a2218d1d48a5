#pragma once

#include <ostream>

#include "physics/methods/method.hpp"
#include "physics/reference/coupled.hpp"

// What "system" and "simulate" print.
namespace sweeplab {

void write_system(std::ostream& out, const CoupledProblem& system, const State& state);

/// The measures that are printed for runs of these methods.
using MetricColumns = std::vector<const MetricInfo*>;
MetricColumns metric_columns(std::span<const Method* const> methods);

std::string metrics_header(const MetricColumns& columns, std::span<const Probe> probes);
std::string metrics_line(const Metrics& metrics, const MetricColumns& columns);
std::string state_line(const State& state, int frame);

}  // namespace sweeplab
