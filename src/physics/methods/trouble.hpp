#pragma once

#include <fmt/format.h>

#include <array>
#include <span>
#include <string>

namespace sweeplab {

/// The ways in which a run can go wrong. A `Watchdog` looks out for all but the last two.
enum class TroubleKind {
  gains_energy,
  sinks,
  falls_through,
  topples,
  opens,         ///< A joint comes apart.
  tears,         ///< A link loses its length.
  overruns,      ///< A joint goes past its limit.
  loses_energy,  ///< By numerical damping, which is the method's nature and no failure.
  diverges,      ///< Its numbers grow beyond reason.
  unfinished,    ///< A solve ends short of its answer.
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

  bool is_failure() const { return kind != TroubleKind::loses_energy; }

  /// It makes sense even if cut short at its colon.
  std::string headline() const {
    constexpr std::array verbs{"gained energy", "sank", "fell through",   "toppled",
                               "came apart",    "tore", "passed a limit", "numerical damping"};
    return fmt::format("{} {} frame {}: {}", verbs[static_cast<int>(kind)],
                       is_failure() ? "at" : "by", frame, what);
  }
  /// For a terminal.
  std::string_view severity() const { return is_failure() ? "warning" : "note"; }
  std::string in_full() const { return fmt::format("{}. Likely cause: {}", headline(), advice); }
};

/// The latest failure, or else the latest of the rest. Null if there are none.
inline const Trouble* most_pressing(std::span<const Trouble> troubles) {
  const Trouble* chosen = nullptr;
  for (const Trouble& trouble : troubles)
    if (chosen == nullptr || trouble.is_failure() || !chosen->is_failure()) chosen = &trouble;
  return chosen;
}

}  // namespace sweeplab
