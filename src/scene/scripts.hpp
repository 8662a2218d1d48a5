#pragma once

#include "physics/script/script.hpp"
#include "scene/document.hpp"
#include "scene/section.hpp"

// How a scene holds a student's script, or names its file.
namespace sweeplab {

/// What a student starts from, where the usual script would give the answer away.
inline constexpr std::string_view blank_script =
    "for i = 0, n - 1 do\n  c[i] = c[i]  -- Work out the new force here.\nend";

/// Null if the solver's section gives none. Throws InputError and PlacedError.
std::shared_ptr<const Script> read_script(const Section& solver, const Document::Folder& folder);
/// These two throw InputError. `name` is what errors call the text.
Script script_from(const std::string& text, const std::string& name);
Script read_script_file(const std::filesystem::path& path);

/// Throws the fault again, at its line in the scene if it is written there.
[[noreturn]] void blame_script(const Section& solver, const ScriptFault& fault);

/// The value of "script" that has this text.
std::string script_as_json(std::string_view text);

/// The value of each "script" in any lane or lesson step, as JSON.
std::vector<std::string> scripts_written_in(const Document& document);

/// Those that any lane or lesson step names, whether or not they are there.
std::vector<std::filesystem::path> script_files_of(const Document& document);

/// With each script in place of its file's name, for a scene that is leaving its folder.
/// Throws InputError.
Document with_scripts_inside(const Document& document);

}  // namespace sweeplab
