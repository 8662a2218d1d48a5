#pragma once

#include <fmt/format.h>

#include <array>
#include <string>

namespace sweeplab {

enum class TroubleKind { gains_energy, sinks, falls_through, topples };

/// Something that a run did, and that real bodies would not.
struct Trouble {
  TroubleKind kind = TroubleKind::gains_energy;
  int frame = 0;
  std::string what;
  std::string advice;  ///< The likely cause, and a setting that cures it.

  /// It makes sense even if cut short at its colon.
  std::string headline() const {
    constexpr std::array verbs{"gained energy", "sank", "fell through", "toppled"};
    return fmt::format("{} at frame {}: {}", verbs[static_cast<int>(kind)], frame, what);
  }
};

}  // namespace sweeplab
