#include "view/records/rows/table_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace sweeplab {

std::string fitting_number(const Look& look, double value, Type type, double room) {
  if (std::abs(value) < 1e-10) return "0";
  int digits = 6;
  while (digits > 1 && look.width(rounded(value, digits), type) > room) --digits;
  const std::string text = rounded(value, digits);
  return look.width(text, type) <= room + look.px(3) ? text
         : std::abs(value) < 1                       ? "≈0"
                               : fmt::format("{:.0e}", value).substr(0, value < 0 ? 3 : 2) +
                                     std::to_string(static_cast<int>(std::log10(std::abs(value))));
}

int window_start(int wanted, int shown, int size) {
  return std::clamp(wanted - shown / 2, 0, std::max(0, size - shown));
}

}  // namespace sweeplab
