#pragma once

#include "scene/markup/formula.hpp"

namespace sweeplab {

/// A stretch of a lesson's text that is all set in one way.
struct Passage {
  enum class Kind {
    words,
    term,     ///< **Like this**
    formula,  ///< $…$
    display,  ///< $$…$$, on lines of its own.
  };
  Kind kind = Kind::words;
  std::string text;
  Formula formula = {};
  std::string fault = {};  ///< Why these words, which are between dollars, are not a formula.
};

/// Never fails: whatever cannot be read is left as it was typed.
std::vector<Passage> read_passages(std::string_view marked_up);

/// With no marks, and its formulas as Unicode.
std::string as_text(const std::vector<Passage>& passages);

}  // namespace sweeplab
