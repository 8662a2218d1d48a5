#include "lab/homework/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sweeplab {

void Verdict::add_cause(const Cause& cause, std::string_view opening) {
  if (!opening.empty()) explanation += fmt::format("\n{}:", opening);
  for (const FoundSlip& slip : cause) {
    explanation += fmt::format("\n  {}: {}.", slip.name, slip.explanation);
    if (!slip.is_convention && std::ranges::count(slips, slip.name) == 0)
      slips.push_back(slip.name);
  }
}

void Verdict::add_causes(std::span<const Cause> causes, std::string_view line) {
  if (causes.empty()) {
    explanation += "\nNo classic slip gives these values.";
    return;
  }
  if (causes[0][0].name == not_begun({}).name) return add_cause(causes[0], "");
  const bool are_pairs = causes[0].size() > 1;
  add_cause(causes[0], fmt::format("Every {} matches a solve with {}", line,
                                   are_pairs           ? "both of these slips"
                                   : causes.size() > 1 ? "any one of these slips"
                                                       : "this slip"));
  for (const Cause& cause : causes.subspan(1))
    add_cause(cause, are_pairs ? "Or with both of these" : "");
}

}  // namespace sweeplab
