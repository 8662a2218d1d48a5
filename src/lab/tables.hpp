#pragma once

#include <ostream>

#include "lab/inspection.hpp"
#include "lab/metrics.hpp"

// What "system" and "simulate" print.
namespace sweeplab {

void write_system(std::ostream& out, const Problem& problem, const World& world);

std::string metrics_header(bool ipc);
std::string metrics_line(const Metrics& metrics, bool ipc);
std::string state_line(const State& state, int frame);

}  // namespace sweeplab
