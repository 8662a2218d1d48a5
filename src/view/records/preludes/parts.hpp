#pragma once

#include "physics/methods/rows/detection.hpp"
#include "view/records/preludes/prelude_view.hpp"

namespace sweeplab {

// `numbers` are the `body_numbers`.
std::unique_ptr<PreludeView> view_of_broad_phase(const Detection& detection,
                                                 std::span<const int> numbers,
                                                 const PreludeChoice& choice);
std::unique_ptr<PreludeView> view_of_axes(std::span<const int> numbers, PairRecord pair);
std::unique_ptr<PreludeView> view_of_gjk(std::span<const int> numbers, PairRecord pair,
                                         const GjkRecord& record);
/// For the tree of the chosen body, or else for the first that has a joint.
std::unique_ptr<PreludeView> view_of_recursion(Prelude which, const Setup& lane, const State& state,
                                               int chosen_body);

// For those views to share.

/// Each body's number as a probe has it, which outlasts the removal of others. Grounds and hooks
/// have −1.
std::vector<int> body_numbers(const World& start, const World& now);
/// A number or a vector in a formula, with no trace of rounding.
std::string math_value(double value);
std::string math_vector(Vec2 vector);
/// The same in brackets, if it is negative.
std::string math_factor(double value);
/// For a table or a sentence.
std::string plain_value(double value);
std::vector<Vec2> pixels_of(const Viewport& viewport, std::span<const Vec2> points);

/// What the two views of the narrow phase share.
class PairView : public PreludeView {
 protected:
  PairView(std::span<const int> numbers, PairRecord pair);

  const PairRecord::Side& side(bool second) const { return second ? pair_.second : pair_.first; }
  /// "body 2", or "the ground".
  const std::string& name(bool second) const { return names_[second ? 1 : 0]; }
  static Colour colour_of(bool second, const Theme& theme) { return theme.lanes[second ? 1 : 0]; }
  /// Outlines the two, each in its colour, with its name.
  void draw_pair(Canvas& canvas, const Viewport& viewport, bool with_names = true) const;
  /// What to say of the pair before the first move.
  std::vector<std::string> opening_notes(std::string how_it_works) const;

  PairRecord pair_;

 private:
  std::array<std::string, 2> names_;
};

}  // namespace sweeplab
