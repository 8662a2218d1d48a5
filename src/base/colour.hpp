#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sweeplab {

/// Each channel runs from 0 to 1.
struct Colour {
  double r = 0;
  double g = 0;
  double b = 0;
  double alpha = 1;

  Colour faded(double opacity) const { return {r, g, b, alpha * opacity}; }
  Colour towards(Colour other, double share) const {
    return {r + share * (other.r - r), g + share * (other.g - g), b + share * (other.b - b), alpha};
  }
};

/// From "#rrggbb", "#rgb" or one of `colour_names`.
std::optional<Colour> parse_colour(std::string_view text);
std::vector<std::string> colour_names();
std::string to_hex(Colour colour);

}  // namespace sweeplab
