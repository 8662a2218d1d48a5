#pragma once

#include <optional>
#include <string_view>

#include "physics/problem/problem.hpp"

namespace sweeplab {

enum class Status { unique, multiple, none, unknown };
std::string_view to_string(Status status);

/// The exact answer c*, as far as it can be proved.
struct Reference {
  Status status = Status::unknown;
  std::vector<double> c;         ///< One answer, if any was found, whatever the status.
  std::vector<bool> determined;  ///< The components on which every answer is known to agree.
  bool is_approximate = false;   ///< Its residual is up to `tolerances::approximate`.

  bool has_answer() const { return status == Status::unique || !c.empty(); }
  /// c*_i, if every answer agrees on it.
  std::optional<double> force(int i) const {
    return has_answer() && determined[i] ? std::optional(c[i]) : std::nullopt;
  }
  /// max|c − c*| over the determined components; nothing if there are none.
  std::optional<double> error_of(std::span<const double> forces) const;
};

/// Whatever it finds is checked against the complementarity conditions. The problem's own forces
/// are ignored.
Reference exact_answer(Problem problem);

}  // namespace sweeplab
