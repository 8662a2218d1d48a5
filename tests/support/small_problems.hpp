#pragma once

#include "lab/report/trace.hpp"
#include "physics/solvers/solvers.hpp"
#include "support/support.hpp"

// Problems that are small enough to solve by hand.
namespace sweeplab::small {

/// c* = (30, 20, 10)
inline const std::string column = R"({"column": {}})";
/// c* = (0, 2)
inline const std::string separating = R"({"matrix": {"A": [[5, 2], [2, 1]], "b": [3, 2]}})";
/// A unit box at 2 m/s, with μ = 0.5: c* = (2.5, −1.25, 7.5, −3.75)
inline const std::string sliding = R"({"objects": [{"type": "ground", "friction": 0.5},
    {"type": "box", "position": [0, 0.5], "velocity": [2, 0], "friction": 0.5}]})";

inline Problem problem_of(const std::string& scene, const std::string& settings = "") {
  const Lane lane = lane_of(scene, "solver.method=direct " + settings);
  return problem_at(lane, lane.start);
}

inline Record solved_by(const std::string& method, const std::string& scene,
                        const std::string& settings = "") {
  return solve_of(lane_of(scene, fmt::format("solver.method={} {}", method, settings)));
}

/// The worksheet of one stage, which counts from 0.
inline const Worksheet& stage_of(const Record& record, int iteration, int stage) {
  return *record.solves[0].history.at(iteration - 1).moves.at(stage).worksheet;
}

/// The numbers under one heading of a stage's table.
inline Numbers column_of(const Worksheet& stage, std::string_view head) {
  for (const WorkedTable::Column& one : stage.table.value().columns)
    if (one.head == head) return one.numbers;
  ADD_FAILURE() << stage.name << " has no column " << head;
  return {};
}

/// A table's matrix line by line, each followed by the numbers under `last`, if that is given.
inline Numbers matrix_of(const Worksheet& stage, std::string_view last = {}) {
  const WorkedTable& table = stage.table.value();
  Numbers numbers;
  for (int line = 0; line < count(table.lines); ++line)
    for (const WorkedTable::Column& one : table.columns)
      if (one.in_matrix || one.head == last) numbers.push_back(one.numbers[line]);
  return numbers;
}

/// A named value, in each of some iterations.
inline Numbers values_of(const Record& record, const std::string& name, int first, int last) {
  Numbers values;
  for (int k = first; k <= last; ++k) values.push_back(record.value_of({name, {}, k}).value());
  return values;
}

}  // namespace sweeplab::small
