#include "base/colour.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "base/text.hpp"

namespace sweeplab {
namespace {

using Named = std::pair<std::string_view, std::string_view>;

// Hues that stay apart under the common kinds of colour blindness.
constexpr auto palette = std::to_array<Named>({{"blue", "#0072b2"},
                                               {"red", "#d55e00"},
                                               {"green", "#009e73"},
                                               {"purple", "#cc79a7"},
                                               {"orange", "#e69f00"},
                                               {"sky", "#56b4e9"},
                                               {"yellow", "#f0e442"},
                                               {"grey", "#7a8194"},
                                               {"gray", "#7a8194"},
                                               {"black", "#000000"},
                                               {"white", "#ffffff"}});

}  // namespace

std::optional<Colour> parse_colour(std::string_view text) {
  std::string hex = folded(text);
  for (const auto& [name, value] : palette)
    if (hex == name) hex = value;
  if (hex.size() == 4) hex = {hex[0], hex[1], hex[1], hex[2], hex[2], hex[3], hex[3]};
  unsigned bits = 0;
  if (hex.size() != 7 || hex[0] != '#' ||
      std::from_chars(hex.data() + 1, hex.data() + 7, bits, 16).ptr != hex.data() + 7)
    return std::nullopt;
  return Colour{(bits >> 16U) / 255.0, ((bits >> 8U) & 255U) / 255.0, (bits & 255U) / 255.0};
}

std::vector<std::string> colour_names() {
  std::vector<std::string> names;
  names.reserve(palette.size());
  for (const auto& named : palette) names.emplace_back(named.first);
  return names;
}

std::string to_hex(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", std::lround(255 * colour.r),
                     std::lround(255 * colour.g), std::lround(255 * colour.b));
}

}  // namespace sweeplab
