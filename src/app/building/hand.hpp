#pragma once

#include "app/building/handles.hpp"
#include "app/building/workbench.hpp"
#include "lab/sandbox/measurables.hpp"
#include "lab/sandbox/picking.hpp"

namespace sweeplab {

/// Where the mouse is in the world.
struct Pointer {
  Vec2 at;
  double reach = 0;  ///< About ten pixels, in metres.
  bool shift = false;
  bool twice = false;  ///< Whether the press was the second of a double click.
};

/// What to draw over the picture, to show what the mouse is about to do.
struct Preview {
  std::vector<Polygon> lines;  ///< One point alone is a dot.
  std::optional<Handles> handles;
  std::optional<std::pair<Vec2, Vec2>> arrow;
  std::string readout;  ///< "1.5 × 0.2 m"
  double grid = 0;
};

/// Turns presses and drags in the picture into the workbench's edits. Nothing changes until the
/// button is let go, so a drag is one step to undo.
class Hand {
 public:
  Hand(Messages& messages, Stage& stage, Workbench& bench)
      : messages_(messages), stage_(stage), bench_(bench) {}

  /// False if the tool has no use for it, so that it may pull or pan instead.
  bool press(const Pointer& pointer);
  void drag(const Pointer& pointer);
  /// `moved` is false for a click.
  void release(const Pointer& pointer, bool moved);
  /// A click that `press` did not take, on a body or on none.
  void click(const Pointer& pointer, std::optional<int> body);
  void abandon_drag() { drag_.reset(); }
  /// Gives up a drag or a half-drawn outline. False if there was none.
  bool let_go();
  /// Calls `let_go` if the tool has changed, or the start is no longer on show.
  void follow_bench();

  Preview preview(std::optional<Vec2> hover, double reach) const;

  /// What the Probe tool has just found, for the user to choose from.
  std::vector<Measurable> found;

 private:
  struct Drag {
    enum class Kind { sketch, move, handle, band };
    Kind kind = Kind::sketch;
    Pointer first;
    Pointer last;
    bool moved = false;
    std::optional<Handle> handle = {};
    Placement placement = {};
  };

  // In hand_selecting.cpp.
  Drag begin_selecting(const Pointer& pointer);
  /// What a drag takes with it.
  Selection carried_by(const Drag& drag) const;
  Placement placement_of(const Drag& drag) const;
  Vec2 velocity_of(const Drag& drag) const;
  void finish_selecting(const Drag& drag);
  void preview_selecting(Preview& preview, double reach) const;

  // In hand_sketching.cpp.
  Vec2 snapped(const Pointer& pointer) const;
  Bounds block_of(const Drag& drag) const;
  std::pair<Vec2, double> disc_of(const Drag& drag) const;
  void finish_sketch(const Drag& drag);
  void add_corner(const Pointer& pointer);
  void preview_sketch(Preview& preview, const Drag& drag) const;

  Snapper snapper(double reach) const;
  Handles handles(double reach) const {
    return {stage_.lane(), bench_.start(), bench_.selection(), reach};
  }
  const State& state_on_show() const {
    return stage_.session().frame().lanes[stage_.session().focus].state;
  }

  Messages& messages_;
  Stage& stage_;
  Workbench& bench_;
  std::optional<Drag> drag_;
  Polygon corners_;
  Tool last_tool_ = Tool::drag;
};

}  // namespace sweeplab
