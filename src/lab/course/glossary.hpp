#pragma once

#include <string>
#include <vector>

#include "physics/methods/method.hpp"

namespace sweeplab {

struct GlossaryEntry {
  std::string name;     ///< The course introduces it by setting this in bold.
  std::string symbol;   ///< As LaTeX, if it has one.
  std::string meaning;  ///< Marked up.
  std::string
      field;  ///< "rows", or a method's time step, if the symbol has this meaning only there.
  std::vector<std::string> letters;  ///< The names of the symbols in `symbol`.
};

/// From assets/glossary.json, in the order of the alphabet.
const std::vector<GlossaryEntry>& glossary();

/// What a symbol means where this method is on show. Null if it has no entry.
const GlossaryEntry* meaning_of(std::string_view symbol, const Method& method);

}  // namespace sweeplab
