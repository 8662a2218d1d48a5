#pragma once

#include <string>

namespace sweeplab {

enum class TroubleKind { gains_energy, sinks, falls_through, topples };

/// Something that a run did, and that real bodies would not.
struct Trouble {
  TroubleKind kind = TroubleKind::gains_energy;
  int frame = 0;
  std::string headline;  ///< What happened, and when.
  std::string advice;    ///< The likely cause, and a setting that cures it.
};

}  // namespace sweeplab
