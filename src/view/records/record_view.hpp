#pragma once

#include "view/figure/shot.hpp"
#include "view/records/sheet.hpp"

namespace sweeplab {

/// A move, in words and arithmetic.
struct Explanation {
  std::vector<std::string> formula;  ///< Lines of LaTeX, aligned at any &.
  std::vector<std::string> notes;    ///< Marked up, as a lesson's text is.
};

/// How one measure of a solve is plotted.
struct MeasureWording {
  std::string tab;
  std::string title;
  std::string unit;
  std::string_view work = "work";
  std::string_view aside = {};  ///< After the x axis's label.
};

/// What an inspector needs from the window, and gives back to it.
struct Inspector {
  const Session& session;
  StageView& view;  ///< Its tabs change this.
  int& hovered_row;
  std::function<void(Place)> go_to = {};  ///< These two are empty where nothing can be pressed.
  std::function<void(Prelude)> step_through = {};

  Place cursor() const { return session.cursor().place; }
};

/// How one kind of record is put into words and drawn. As it stands it suits any record, and shows
/// the quantities of the method's trace.
class RecordView {
 public:
  virtual ~RecordView() = default;

  virtual bool suits(const Record& /*record*/) const { return true; }

  /// `place` is one that the record has. With `as_question`, the numbers are left to the student.
  virtual Explanation explain(const Record& record, Place place, bool as_question) const;
  /// `iteration` is like "sweep 2 of 3", and this may add the move.
  virtual std::string describe_move(const Record& /*record*/, Place /*place*/,
                                    const std::string& iteration) const {
    return iteration;
  }
  virtual std::string describe_end(const Record& record) const;

  /// Over the bodies.
  virtual void draw_overlay(Canvas& /*canvas*/, const Viewport& /*viewport*/,
                            const Shot& /*shot*/) const {}
  /// Under the explanation of the move.
  virtual void draw_inspector(Sheet& /*sheet*/, const Shot& /*shot*/,
                              const Inspector& /*inspector*/) const {}

  /// `measure` is "error", "nearest", "residual" or "velocity".
  virtual MeasureWording wording_of(std::string_view measure,
                                    std::string_view iteration_name) const;
  /// For the end of its curve.
  virtual std::string remark_on(const Record& record) const;
  virtual std::string why_no_curve(const Record& record) const;
};

const RecordView& view_of(const Record& record);

Explanation explain_move(const Record& record, Place place, bool as_question = false);
/// "sweep 2 of 3 · row 1"
std::string describe_place(const Record& record, Place place);

// For the views to share.
/// "sweep", or whatever this solve calls its iterations.
std::string_view name_of_iteration(const Record& record, const RecordedSolve& solve);
/// For the start of a solve, where `formula` says what it starts from.
Explanation explain_start(const Record& record, const std::string& formula);
/// For a solve whose unknowns are forces.
MeasureWording force_wording(std::string_view measure, std::string_view iteration_name);

}  // namespace sweeplab
