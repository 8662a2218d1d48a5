#pragma once

#include <array>
#include <string_view>

namespace sweeplab {

/// What the mouse does in the picture.
enum class Tool {
  drag,
  select,
  probe,
  remove,
  box,
  disc,
  polygon,
  ground,
  polyline,
  link,
  spring,
  chain,
  hinge,
  prismatic,
  weld,
  lattice,
  solid,
  pin,
};

struct ToolInfo {
  Tool tool;
  std::string_view name;
  std::string_view hint;
  std::string_view heading = {};  ///< If it is the first of a group.
};

// clang-format off
inline constexpr auto tools = std::to_array<ToolInfo>({
    {Tool::drag, "Drag", "Drag a body to pull it, or click it to edit its object.", "HANDLE"},
    {Tool::select, "Select", "Click an object, or drag a box round several; Shift adds more. Drag them to move them. The handles resize, turn and throw."},
    {Tool::probe, "Probe", "Click a body, a joint, a link or a contact, and choose what to plot."},
    {Tool::remove, "Remove", "Click an object to delete it. In a run, this takes out one body until Reset."},
    {Tool::box, "Box", "Click, or drag from corner to corner.", "SHAPES"},
    {Tool::disc, "Disc", "Click, or drag from the centre to the rim."},
    {Tool::polygon, "Polygon", "Click each corner, and then the first again. Esc gives up."},
    {Tool::ground, "Ground", "Click for a level floor, or drag along a slope."},
    {Tool::polyline, "Polyline", "Click each point of a fixed line, and the last one twice. Esc gives up."},
    {Tool::link, "Link", "Drag from a body to another, or to an empty place.", "TIES"},
    {Tool::spring, "Spring", "Drag from a body to another, or to an empty place. A click on a body makes a spring of zero length."},
    {Tool::chain, "Chain", "Drag from its hook to its end, which may be on a body."},
    {Tool::hinge, "Hinge", "Click where two shapes meet, or on one to hinge it to the world. Then give it limits, a motor, or a stiffness that makes it a servo."},
    {Tool::prismatic, "Prismatic", "Press on one shape or two, and drag the way that they slide."},
    {Tool::weld, "Weld", "Click where two shapes meet, or on one to fix it to the world."},
    {Tool::lattice, "Lattice", "A block of springs. Click, or drag from corner to corner.", "SOFT BODIES"},
    {Tool::solid, "Solid", "A block of triangles. Click, or drag from corner to corner."},
    {Tool::pin, "Pin", "Click a node of a soft body to pin it, or to free it."},
});
// clang-format on

constexpr const ToolInfo& info_of(Tool tool) { return tools[static_cast<int>(tool)]; }

}  // namespace sweeplab
