#pragma once

#include <imgui.h>
#include <imgui_stdlib.h>

#include "base/math.hpp"

// The differences between the versions of Dear ImGui that SweepLab builds with (1.86 to 1.90).
namespace sweeplab::ui {

inline float single(double value) { return static_cast<float>(value); }
inline ImVec2 im(Vec2 v) { return {single(v.x), single(v.y)}; }
inline Vec2 from_im(ImVec2 v) { return {v.x, v.y}; }

/// A padded child window that the keyboard can move into and out of.
inline bool begin_child(const char* id, Vec2 size, ImGuiWindowFlags flags = 0) {
#if IMGUI_VERSION_NUM >= 19000
  return ImGui::BeginChild(id, im(size), ImGuiChildFlags_AlwaysUseWindowPadding,
                           flags | ImGuiWindowFlags_NavFlattened);
#else
  return ImGui::BeginChild(
      id, im(size), false,
      flags | ImGuiWindowFlags_AlwaysUseWindowPadding | ImGuiWindowFlags_NavFlattened);
#endif
}

/// ImGui 1.86 keeps a box's undo history when we replace its text, and undoing then writes out of
/// bounds. So boxes whose text we replace have no history.
inline constexpr ImGuiInputTextFlags one_line_flags =
    ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_NoUndoRedo;

/// Whether ImGui queues input itself. If not, a key must be seen down for one frame to count.
inline constexpr bool imgui_queues_input = IMGUI_VERSION_NUM >= 18700;

}  // namespace sweeplab::ui
