#pragma once

#include <ostream>

#include "lab/inspection.hpp"
#include "lab/metrics.hpp"

// Results as text: CSV and JSON for scripts, LaTeX and NumPy for notes.
namespace sweeplab {

/// A CSV cell. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csv_text(std::string_view text);
std::string csv_number(std::optional<double> value);

enum class TraceDetail { sweeps, rows };

struct TraceResult {
  bool diverged = false;
  std::string warning;
};

/// One solve from `state`, written as it goes.
TraceResult write_trace(std::ostream& out, const std::shared_ptr<const Lane>& lane,
                        const State& state, TraceDetail detail);

/// The rows of the step from `state`, with their starting forces. Throws InputError under ipc and
/// ffd, which have none.
Problem problem_at(const Lane& lane, const State& state);
void write_system(std::ostream& out, const Problem& problem, const World& world);

/// Which parts of each body's twist are unknowns, as (body, 0 for x, 1 for y or 2 for the angle):
/// the columns of J.
std::vector<std::pair<int, int>> degrees_of_freedom(const World& world);
double jacobian_entry(const Row& row, std::pair<int, int> freedom);

std::string metrics_header(bool ipc);
std::string metrics_line(const Metrics& metrics, bool ipc);
std::string state_line(const State& state, int frame);

enum class Notation { latex, numpy };
/// A and b.
std::string system_as(Notation notation, const Problem& problem, std::string_view title);
/// The forces after each sweep up to `last`.
std::string sweeps_as(Notation notation, const Inspection& inspection, int last);
std::string latex_text(std::string_view text);

}  // namespace sweeplab
