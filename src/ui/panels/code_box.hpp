#pragma once

#include "app/editing/scene_editor.hpp"
#include "ui/widgets/widgets.hpp"

namespace sweeplab::ui {

/// A box of text with line numbers and folded lines, which the scene's editor and the script's
/// share.
struct CodeBox {
  std::string id;
  bool is_lua = false;  ///< It is then coloured, and Tab indents.
  bool read_only = false;
  int faulty_line = 0;  ///< These count from 1.
  int lit_line = 0;
};

/// Takes this much height from the open panel. True if the text has been changed by typing.
bool draw_code_box(Widgets& ui, const CodeBox& box, TypedText& typed, double height);

/// A button that goes at the right of the panel's heading. True if it was pressed.
bool draw_revert(Widgets& ui, const std::string& id, bool enabled);

}  // namespace sweeplab::ui
