#pragma once

#include <filesystem>

#include "lab/homework/diagnosis.hpp"
#include "lab/homework/verdict.hpp"
#include "lab/session/lane.hpp"
#include "physics/script/script.hpp"

namespace sweeplab {

/// Whether a trace must go on to the K that the scene states.
enum class Extent { whole, partial };

/// Compares what a student printed with the solve from `state`, and if they differ, looks for the
/// slip. `name` is for errors. Throws InputError if the text cannot be read as a trace.
Verdict verify_text(const Lane& lane, const State& state, std::string_view text,
                    std::string_view name, Extent extent = Extent::whole);

/// What a script is compared with: the lane's own method or, if that is a script, `pgs`.
Lane with_pgs_for_script(Lane lane);

/// As `verify_text`, for the iterates of a script. Throws ScriptFault.
Verdict verify_script(const Lane& lane, const State& state, const Script& script);

/// Every sweep of a script on this problem, as a student would have printed it. Throws ScriptFault.
StudentTrace trace_of_script(const Script& script, const Problem& problem, Settings settings,
                             std::uint64_t step);

/// A trace or a .lua file. If the scene sets an exercise, a script is checked against that.
/// Throws InputError if the file cannot be read.
Verdict verify_file(const Lane& lane, const State& state, const std::filesystem::path& path,
                    Extent extent = Extent::whole);

/// (sweep, max|c − c*|) for each of a trace's sweeps.
std::vector<Vec2> errors_of(const Lane& lane, const State& state, const StudentTrace& trace);

}  // namespace sweeplab
