#include "lab/course/arithmetic.hpp"

#include <cmath>

#include "base/text.hpp"

namespace sweeplab {
namespace {

/// Each rule takes what it can off the front of the text, and gives NaN if that makes no sense.
struct SumReader {
  std::string_view rest;

  bool take(std::string_view mark) {
    if (!trimmed(rest).starts_with(mark)) return false;
    rest = trimmed(rest).substr(mark.size());
    return true;
  }
  double sum() {
    double value = product();
    for (bool adds = take("+"); adds || take("-"); adds = take("+"))
      value += adds ? product() : -product();
    return value;
  }
  double product() {
    double value = factor();
    for (bool times = take("*"); times || take("/"); times = take("*"))
      value = times ? value * factor() : value / factor();
    return value;
  }
  double factor() {
    if (take("-")) return -factor();
    if (take("+")) return factor();
    if (take("(")) {
      const double value = sum();
      return take(")") ? value : std::nan("");
    }
    rest = trimmed(rest);
    for (std::size_t end = rest.find_first_not_of("0123456789.eE+-") == 0 ? 0 : rest.size();
         end > 0; --end)
      if (const auto number = parse_number(rest.substr(0, end))) {
        rest = rest.substr(end);
        return *number;
      }
    return std::nan("");
  }
};

}  // namespace

std::optional<double> read_arithmetic(std::string_view typed) {
  constexpr std::size_t longest = 200;  // Which also bounds the depth of the brackets.
  if (typed.size() > longest) return std::nullopt;
  std::string text(typed);
  for (const auto& [theirs, ours] :
       {std::pair{",", "."}, {"−", "-"}, {"×", "*"}, {"·", "*"}, {"÷", "/"}})
    text = replaced(text, theirs, ours);
  SumReader reader{text};
  const double value = reader.sum();
  const bool only_a_unit_left = reader.rest.find_first_of("0123456789()") == std::string_view::npos;
  return only_a_unit_left && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<bool> matches_typed(std::string_view typed, double value, double tolerance) {
  const std::optional<double> given = read_arithmetic(typed);
  if (!given) return std::nullopt;
  const auto is_near = [&](double guess) {
    return std::abs(guess - value) <= tolerance * std::abs(value) + 1e-9;
  };
  return is_near(*given) || (trimmed(typed).ends_with('%') && is_near(*given / 100));
}

}  // namespace sweeplab
