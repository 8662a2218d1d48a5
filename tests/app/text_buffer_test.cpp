#include "app/editing/text_buffer.hpp"

#include "app/editing/wrapped_text.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

TEST(TextBuffer, IndentsTheSelectedLinesAndTakesThatBack) {
  std::string text = "a\nb\n\nc\nd";
  TextBuffer buffer;
  buffer.move_to(3, false);
  buffer.move_to(7, true);
  buffer.indent(text, false);
  EXPECT_EQ(text, "a\n  b\n\n  c\nd");
  buffer.indent(text, true);
  EXPECT_EQ(text, "a\nb\n\nc\nd");
  buffer.undo(text);
  buffer.break_line(text);
  EXPECT_EQ(text, "a\n  b\n\n  c\n  \nd");
}

TEST(TextBuffer, UndoesAnyEditsAndNeverSplitsACharacter) {
  Random random(4);
  const std::string first = "é物 😀\r\nx = 1\r\n";
  for (int run = 0; run < 50; ++run) {
    std::string text = first;
    TextBuffer buffer;
    for (int edit = 0; edit < 40; ++edit) {
      const auto either = [&] { return random.below(2) == 0; };
      const int choice = random.below(7);
      if (choice < 3) buffer.move(text, either(), either(), either());
      if (choice == 3) buffer.insert(text, either() ? "a" : "ß ");
      if (choice == 4) buffer.erase(text, either(), either());
      if (choice == 5) buffer.indent(text, either());
      if (choice == 6) buffer.break_line(text);
      ASSERT_EQ(valid_utf8(text), text);
    }
    const std::string last = text;
    for (int edit = 0; edit < 40; ++edit) buffer.undo(text);
    EXPECT_EQ(text, first);
    for (int edit = 0; edit < 40; ++edit) buffer.redo(text);
    EXPECT_EQ(text, last);
  }
}

TEST(WrappedText, ShowsEveryCharacterWithinItsColumns) {
  const std::string text =
      document_of("car").text() + "\t" + std::string(200, 'x') + " éééé 物理\r\n";
  for (const int columns : {12, 37, 80}) {
    const WrappedText wrapped(text, columns);
    std::string shown;
    for (int i = 0; i < count(wrapped.rows()); ++i) {
      const WrappedText::Row& row = wrapped.rows()[i];
      shown += text.substr(row.begin, row.end - row.begin);
      EXPECT_LE(wrapped.column_of(row, row.end), columns);
      EXPECT_EQ(wrapped.row_of(row.begin), i);
      EXPECT_EQ(wrapped.place_at(i, row.indent), row.begin);
      EXPECT_EQ(wrapped.row_of(wrapped.place_at(i, infinity)), i);
    }
    EXPECT_EQ(shown, replaced(replaced(text, "\r", ""), "\n", ""));
  }
}

}  // namespace
}  // namespace sweeplab
