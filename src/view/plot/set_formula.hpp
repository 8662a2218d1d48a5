#pragma once

#include "scene/markup/formula.hpp"
#include "view/plot/type_box.hpp"

namespace sweeplab {

/// A piece of a formula that a line may not break within.
struct SetTerm {
  TypeBox box;
  double gap = 0;  ///< Before it, unless it starts a line.
  bool aligned = false;
  bool starts_line = false;
};

enum class MathStyle {
  display,
  in_line,  ///< Fractions are small, to suit a line of words.
  script,
};

/// Each term but the first starts at a relation or an operation, or after a comma or a space.
std::vector<SetTerm> set_terms(const Look& look, const Formula& formula, Type type,
                               MathStyle style);

/// On one line.
TypeBox set_formula(const Look& look, const Formula& formula, Type type,
                    MathStyle style = MathStyle::in_line);

/// On as many lines as it has, with their & marks aligned. It is set smaller if it is too wide for
/// `room`, and then broken between terms.
TypeBox set_display(const Look& look, const Formula& formula, Type type, double room);

}  // namespace sweeplab
