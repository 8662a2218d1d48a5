#pragma once

#include <string>
#include <string_view>

namespace sweeplab {

/// Anyone's text, as LaTeX that pdfLaTeX compiles with no packages. Greek letters and symbols are
/// set as mathematics, and what it has no font for is written as its number, [U+4E2D].
std::string latex_text(std::string_view text);

}  // namespace sweeplab
