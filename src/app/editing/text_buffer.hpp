#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sweeplab {

/// The caret, the selection and the undo history of a text that is kept elsewhere. Places are byte
/// offsets, at the edges of characters.
class TextBuffer {
 public:
  int caret() const { return caret_; }
  int low() const { return std::min(caret_, anchor_); }
  int high() const { return std::max(caret_, anchor_); }
  /// For a text that may have been changed some other way.
  void keep_within(std::string_view text);

  void move_to(int place, bool selecting);
  /// By a character or a word. Without `selecting`, it first goes to that end of any selection.
  void move(std::string_view text, bool forwards, bool by_word, bool selecting);
  void select_word(std::string_view text, int place);

  /// In place of the selection.
  void insert(std::string& text, std::string_view typed);
  /// The selection, or else a character or a word.
  void erase(std::string& text, bool forwards, bool by_word);
  /// The new line is indented like the last.
  void break_line(std::string& text);
  /// Two spaces at the caret, or before every line that the selection touches. `back` removes them.
  void indent(std::string& text, bool back);
  void undo(std::string& text) { travel(text, undo_, redo_); }
  void redo(std::string& text) { travel(text, redo_, undo_); }

 private:
  struct Edit {
    int at = 0;
    std::string removed;
    std::string inserted;
  };
  void replace(std::string& text, int begin, int end, std::string_view with);
  void travel(std::string& text, std::vector<Edit>& from, std::vector<Edit>& to);

  int caret_ = 0;
  int anchor_ = 0;
  bool is_mid_word_ = false;  // Then the next letter is undone together with the last.
  std::vector<Edit> undo_;
  std::vector<Edit> redo_;
};

}  // namespace sweeplab
