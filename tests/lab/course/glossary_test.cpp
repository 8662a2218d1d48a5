#include "lab/course/glossary.hpp"

#include <regex>

#include "lab/course/lesson.hpp"
#include "lab/document/built_in.hpp"
#include "scene/markup/passages.hpp"
#include "support/support.hpp"
#include "view/figure/stage.hpp"
#include "view/slides/slide.hpp"

namespace sweeplab {
namespace {

/// Follows lessons as a student does, and notes whatever is met before it has been introduced.
class NewStudent {
 public:
  std::set<const GlossaryEntry*> known;
  std::vector<std::string> complaints;

  void follow(const Document& document) {
    const Scene scene = load_scene(document);
    int index = 0;
    for (const Section& step : scene.section().sections("lesson")) {
      Session session(std::make_shared<const Scene>(load_scene(at_lesson_step(document, index))));
      place_ = fmt::format("{}, step {}", document.name(), ++index);
      session.focus = step.integer("lane");
      method_ = session.scene().lanes[session.focus]->method;
      for (const Value* text : texts_of(step)) read(read_passages(read_prose(text->text).text));
      session.go_to(cursor_of(step));
      session.settle();
      look_at(session, step);
    }
  }

 private:
  static bool mentions(std::string_view text, const GlossaryEntry& entry) {
    return std::regex_search(capitals(text), std::regex("\\b" + capitals(entry.name) + "S?\\b"));
  }

  void read(const std::vector<Passage>& passages) {
    std::vector<std::string> symbols;
    for (const Passage& passage : passages)
      std::ranges::copy(symbols_in(passage.formula), std::back_inserter(symbols));
    for (const Passage& passage : passages)
      if (passage.kind == Passage::Kind::term) learn(passage.text, symbols);
    for (const std::string& symbol : symbols) meet(symbol);
    meet_words(as_text(passages));
  }

  void learn(const std::string& term, const std::vector<std::string>& symbols_beside) {
    const auto entry = std::ranges::find_if(glossary(), [&](const GlossaryEntry& one) {
      return folded(one.name) == folded(term) || folded(one.name) + "s" == folded(term);
    });
    if (entry == glossary().end()) return complain(term + " is not in the glossary");
    known.insert(&*entry);
    for (const std::string& letter : entry->letters)
      if (std::ranges::count(symbols_beside, letter) == 0)
        complain(term + " comes without its symbol");
  }

  void look_at(const Session& session, const Section& step) {
    const Slide slide(step);
    const StageView view = view_at_step(session.scene(), step);
    Canvas picture(Look{}, {{}, {1200, 900}});
    draw_stage(picture, picture.area(), session, view);
    const Canvas sheet = draw_slide_sheet(session, view, slide, Look{}, 900);
    for (const Canvas::Symbol& symbol : picture.symbols) meet(symbol.name);
    if (!slide.pointed_at) complain("it points at nothing, so the whole inspector is on show");
    if (slide.parts.empty()) return;
    for (const Canvas::Symbol& symbol : sheet.symbols) meet(symbol.name);
    meet_words(joined(sheet.transcript, " "));
  }

  void meet(const std::string& symbol) {
    const GlossaryEntry* entry = meaning_of(symbol, *method_);
    if (entry == nullptr)
      complain(symbol + " has no meaning");
    else if (!known.contains(entry))
      complain(symbol + " is too early");
  }

  /// An entry with a symbol is often named by an everyday word, such as "change".
  void meet_words(const std::string& text) {
    for (const GlossaryEntry& entry : glossary())
      if (entry.symbol.empty() && !known.contains(&entry) &&
          folded(text).find(folded(entry.name)) != std::string::npos && mentions(text, entry))
        complain(entry.name + " is too early");
  }

  void complain(const std::string& what) { complaints.push_back(place_ + ": " + what); }

  std::string place_;
  const Method* method_ = nullptr;
};

TEST(Glossary, NothingIsUsedInTheCourseBeforeTheStepThatIntroducesIt) {
  NewStudent student;
  for (const BuiltIn& lesson : course()) student.follow(document_of(lesson.name));
  EXPECT_THAT(student.complaints, testing::IsEmpty());
  for (const GlossaryEntry& entry : glossary())
    EXPECT_TRUE(student.known.contains(&entry)) << entry.name << " is never introduced";
}

TEST(Glossary, ASymbolThatComesTooEarlyIsCaughtInTheTextAndOnTheSheet) {
  NewStudent student;
  student.follow(document_of(R"({"column": {}, "lesson": [
      {"text": "The **force** $c$ and the merit $β$.", "watch": "system"},
      {"text": "**Mass** and $ξ$.", "watch": "picture"}]})"));
  for (const char* complaint : {"1: β is too early", "1: Merit is too early", "1: w is too early",
                                "2: Mass comes without its symbol", "2: ξ has no meaning"})
    EXPECT_THAT(student.complaints, testing::Contains(HasSubstr(complaint)));
  EXPECT_THAT(student.complaints, Not(testing::Contains(HasSubstr(": c is"))));
}

TEST(Glossary, GivesASymbolTheMeaningThatItHasUnderTheMethodOnShow) {
  const auto name_under = [](const char* symbol, const std::string& method) {
    const Lane lane = lane_of(R"({"objects": [{"type": "box"}]})", "solver.method=" + method);
    const GlossaryEntry* entry = meaning_of(symbol, *lane.method);
    return entry != nullptr ? entry->name : "";
  };
  EXPECT_EQ(name_under("d", "tgs"), "Link length");
  EXPECT_EQ(name_under("d", "ipc"), "Distance");
  EXPECT_EQ(name_under("d", "ffd"), "Common speed");
  EXPECT_EQ(name_under("h", "ffd"), "Time step");
  EXPECT_EQ(name_under("c*", "pgs"), "Exact force");
  for (const GlossaryEntry& entry : glossary())
    for (const Passage& passage : read_passages(entry.meaning))
      EXPECT_EQ(passage.fault, "") << entry.name;
}

}  // namespace
}  // namespace sweeplab
