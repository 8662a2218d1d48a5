#pragma once

#include <fmt/format.h>

#include <array>
#include <string>

namespace sweeplab {

/// The ways in which a run can go wrong. A `Watchdog` looks out for the first four.
enum class TroubleKind {
  gains_energy,
  sinks,
  falls_through,
  topples,
  diverges,    ///< Its numbers grow beyond reason.
  unfinished,  ///< A solve ends short of its answer.
};

/// Why a step was solved again.
enum class RetryCause : char { missed_contact, false_contact, swung_corner };

struct RetryWording {
  std::string_view brief;
  std::string_view full;  ///< Of the solve that was thrown away.
};

inline RetryWording wording_of(RetryCause cause) {
  constexpr auto wordings = std::to_array<RetryWording>(
      {{"a contact was missing", "sent a body into something that it had no contact with"},
       {"a contact was false", "used a contact between two bodies that never met"},
       {"a corner swung in", "turned a body so far that another of its corners went in"}});
  return wordings[static_cast<int>(cause)];
}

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
