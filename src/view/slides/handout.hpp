#pragma once

#include "scene/document.hpp"

namespace sweeplab {

/// A scene's lesson as one HTML file to print: each step's text, figures and question, and then the
/// answers on a page of their own. Throws InputError.
std::string handout_of(const Document& document);

}  // namespace sweeplab
