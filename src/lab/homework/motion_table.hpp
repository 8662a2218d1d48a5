#pragma once

#include <unordered_map>

#include "lab/homework/student_trace.hpp"
#include "lab/homework/task.hpp"

// Reading what a student printed after each frame, or after each Newton iteration.
namespace sweeplab {

/// A trace whose columns have names. An empty cell is NaN.
struct MotionTable {
  std::vector<std::string> names;
  StudentTrace trace;
  bool is_headed = false;  ///< Whether the file itself names its columns.
};

enum class WhichPoints { free, all };
/// The columns of a table of positions: "x of point 1", "y of point 1", and so on.
std::vector<std::string> position_names(const World& world, WhichPoints which);

/// Each position by those names and, if `as_state_line`, all that `simulate --state` gives.
using NamedValues = std::unordered_map<std::string, double>;
NamedValues values_in(const State& state, bool as_state_line);

/// What `simulate` prints, or writes with --state. Nothing if the text is neither.
/// `name` is for errors. Throws InputError.
std::optional<MotionTable> read_simulate_output(const HomeworkTask& task, std::string_view text,
                                                std::string_view name);

/// Every way to read the text as the task's trajectory or iterates. There is at least one.
/// Throws InputError.
std::vector<MotionTable> read_motion(const HomeworkTask& task, std::string_view text,
                                     std::string_view name);

/// "frame" or "iteration".
std::string_view line_noun(HandIn hand_in);

}  // namespace sweeplab
