#pragma once

#include "lab/session/lane.hpp"

namespace sweeplab {

/// What a student prints.
enum class HandIn {
  sweeps,      ///< The forces after each sweep of one solve.
  trajectory,  ///< The positions after each frame.
  iterates,    ///< The positions after each Newton iteration of one step.
};

/// Whether work must go on to the last sweep or frame that the scene states.
enum class Extent { whole, partial };

/// What a scene asks of a student, and so what their work is compared with.
struct HomeworkTask {
  /// At this frame, or else at the one in the scene's "homework". Throws InputError and Diverged.
  HomeworkTask(const Lane& given, std::optional<int> at_frame = {});
  /// At a state that a run has already reached.
  HomeworkTask(const Lane& given, State reached);

  /// With the method that is asked for. In an exercise, that is not the blank script.
  std::shared_ptr<const Lane> lane;
  State state;
  HandIn hand_in = HandIn::sweeps;
  std::string method;                 ///< Its name, for a student.
  const RowSolver* solver = nullptr;  ///< Null unless the method is one solve of one problem.
  /// Whether the scene is an assignment. Then only what it asks for will do.
  bool is_set = false;
  /// Whether the lane's script is the method asked for, and not a student's own.
  bool has_model_script = false;

  bool is_exercise() const { return lane->scene().has("exercise"); }
  /// Whether this is a student's copy of a scene whose model script the lecturer has kept.
  bool is_withheld() const { return lane->scene().section("homework").text("model") == "withheld"; }
  int frame() const { return static_cast<int>(state.steps) / lane->substeps(); }
  /// The same, but with `pgs` in place of a script that is not the model.
  HomeworkTask apart_from_script() const;
};

bool sets_homework(const Document& document);
/// The lane in the scene's "homework". Throws InputError.
int homework_lane(const Document& document);

/// What the homework that was `given` asks for, whatever has been changed or played since. With
/// none, the solve on show. Throws InputError and Diverged.
HomeworkTask task_in_window(const std::optional<Document>& given, const Lane& shown,
                            const State& state);

}  // namespace sweeplab
