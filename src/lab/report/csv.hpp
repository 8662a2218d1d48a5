#pragma once

#include <optional>
#include <string>

namespace sweeplab {

/// A CSV cell. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csv_text(std::string_view text);

std::string csv_number(std::optional<double> value);

}  // namespace sweeplab
