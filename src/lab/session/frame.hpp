#pragma once

#include <deque>

#include "lab/session/scene.hpp"
#include "physics/constraints/contact_marks.hpp"
#include "physics/methods/meter.hpp"

namespace sweeplab {

/// How well a lane's bodies are being held, whatever is left of the solve's error.
enum class Poise {
  strained,  ///< Or not known, as at the start.
  held,      ///< Every overlap, stretch and gap is slight.
  at_rest,   ///< Nothing moves, so the forces are the weights.
};

/// A frame in which a step was solved again.
struct RetriedFrame {
  int frame = 0;                                  ///< That it began from.
  RetryCause cause = RetryCause::missed_contact;  ///< The first.
};

/// One lane at one frame.
struct LaneFrame {
  State state;
  Metrics metrics;
  std::string warning;
  std::string failure;  ///< If set, the lane has diverged, and `state` is its last good one.
  std::vector<ContactMark> marks;  ///< From the step that led here.
  bool unfinished = false;         ///< Its sweeps fell short.
  Watchdog watchdog = {};
  Poise poise = Poise::strained;
  std::optional<RetriedFrame> last_retried = {};
};

/// Every lane at one frame.
struct Frame {
  std::vector<LaneFrame> lanes;
  int revision = 0;                         ///< Of the settings that led here.
  std::optional<Grab> grab;                 ///< The pull that led here.
  std::shared_ptr<const Scene> scene = {};  ///< The settings that led here. None at the start.
  bool has_new_scene = false;               ///< Whether the frame before had others.
  Bounds3 swing = {};   ///< Wherever a hanging chain has been so far, in any lane.
  Bounds3 travel = {};  ///< The same for the bodies of any other scene that has only a few.
};

/// Makes frames. One thread at a time may use it.
class FrameMaker {
 public:
  static Frame first(const Scene& scene);
  Frame next(const std::shared_ptr<const Scene>& scene, const Frame& last,
             const std::optional<Grab>& grab, int revision);

 private:
  /// Each lane has its own, so that they can go at once.
  struct LaneMaker {
    LaneFrame next(const std::shared_ptr<const Lane>& lane, const LaneFrame& before,
                   const std::optional<Grab>& grab, bool settings_changed);

    Simulation simulation;
    Meter meter;
    double seconds = 0;  ///< That the last frame took.
  };

  std::deque<LaneMaker> makers_;
};

/// A grab holds the body with that index in every lane that has one.
std::optional<Grab> grab_in(const State& state, const std::optional<Grab>& grab);

}  // namespace sweeplab
