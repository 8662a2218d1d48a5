#pragma once

#include "view/records/record_view.hpp"

namespace sweeplab {

/// How something that comes before the solve is put into words and drawn, move by move. Move 0 is
/// its start. It is worked out from the frame on show, so it follows a body that is dragged.
class PreludeView {
 public:
  virtual ~PreludeView() = default;

  int moves() const { return pass_ends.empty() ? 0 : pass_ends.back(); }
  int clamped(int move) const { return std::clamp(move, 0, moves()); }
  /// Where a small or a large step leads.
  int stride_from(int move, Stride stride, bool forwards) const;

  virtual Explanation explain(int move) const = 0;
  virtual void draw_overlay(Canvas& /*canvas*/, const Viewport& /*viewport*/, int /*move*/) const {}
  /// Its "figure" and its "working".
  virtual void write(Sheet& /*sheet*/, int /*move*/) const {}

  std::string title;           ///< Such as "sweep and prune".
  std::vector<int> pass_ends;  ///< The last move of each pass.

 protected:
  /// Unless it has no moves.
  void add_pass(int its_moves) {
    if (its_moves > 0) pass_ends.push_back(moves() + its_moves);
  }
};

/// For the lane with the focus. If that has no such prelude, the view says why.
std::unique_ptr<PreludeView> view_of_prelude(const Session& session, const StageView& view);

/// Empty if the lane can show it.
std::string why_no_prelude(Prelude prelude, const Setup& lane, const State& state);

/// Such as "sweep and prune".
std::string_view title_of(BroadPhase way);

/// It takes the place of the solve's inspector.
void write_prelude(Sheet& sheet, const Inspector& inspector);

/// The buttons that choose among the three recursions of a tree.
std::vector<Sheet::Button> recursion_tabs(const Inspector& inspector);

}  // namespace sweeplab
