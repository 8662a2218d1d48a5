#include "lab/course/chapter.hpp"
#include "lab/course/glossary.hpp"
#include "lab/document/built_in.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"
#include "scene/markup/passages.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

constexpr const char* book_folder = SWEEPLAB_SOURCE "/book/";

std::set<std::string> files_in_book(const std::string& folder) {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(book_folder + folder))
    names.insert(folder + entry.path().filename().string());
  return names;
}

std::vector<std::string> chapter_files() {
  std::vector<std::string> chapters;
  std::ranges::copy_if(files_in_book(""), std::back_inserter(chapters),
                       [](const std::string& name) { return std::isdigit(name[0]) != 0; });
  std::ranges::sort(chapters, {}, [](const std::string& name) { return std::stoi(name); });
  return chapters;
}

/// Each stretch of `text` that lies between `before` and the next `after`.
std::vector<std::string> all_between(const std::string& text, const std::string& before,
                                     char after) {
  std::vector<std::string> found;
  for (auto at = text.find(before); at != text.npos; at = text.find(before, at)) {
    at += before.size();
    found.push_back(text.substr(at, text.find(after, at) - at));
  }
  return found;
}

class BookChapter : public testing::TestWithParam<std::string> {
 protected:
  const std::string path_ = book_folder + GetParam();
  const std::string text_ = read_text_file(path_);
};

TEST_P(BookChapter, HasCurrentNumbersAndFigures) {
  const Printed printed = sweeplab({"chapter", path_});
  EXPECT_EQ(printed.status, 0) << printed.err;
  const Chapter chapter = read_chapter(text_, path_);
  EXPECT_GE(chapter.numbers.size(), 5);
  EXPECT_EQ(chapter.figures.size(), all_between(text_, "![", ']').size());
}

TEST_P(BookChapter, UsesOnlyTheSymbolsOfTheGlossary) {
  for (const std::string_view line : lines_of(text_))
    for (const Passage& passage : read_passages(line)) {
      EXPECT_EQ(passage.fault, "") << line;
      for (const std::string& symbol : symbols_in(passage.formula))
        EXPECT_TRUE(symbol == "π" || meaning_of(symbol) != nullptr) << symbol << " in " << line;
    }
}

TEST_P(BookChapter, HasEachOfItsParts) {
  for (const char* part : {"\n## A worked example\n", "\n```text\n", "](../src/", "\n![",
                           "\n## Exercises\n", "\n## Answers\n", "\n## References\n"})
    EXPECT_THAT(text_, HasSubstr(part));
}
INSTANTIATE_TEST_SUITE_P(Book, BookChapter, testing::ValuesIn(chapter_files()),
                         [](const auto& test) {
                           return test.param.substr(0, test.param.find('-'));
                         });

TEST(Book, HasAChapterForEachLectureAndNoSpareFigure) {
  const std::vector<std::string> chapters = chapter_files();
  ASSERT_EQ(chapters.size(), lectures().size());
  std::set<std::string> figures;
  for (int i = 0; i < count(chapters); ++i) {
    const std::string text = read_text_file(book_folder + chapters[i]);
    EXPECT_THAT(text, testing::StartsWith(fmt::format("# {}. {}\n", i + 1, lectures()[i].title)));
    for (const Chapter::Figure& figure : read_chapter(text, "").figures)
      figures.insert(figure.file);
  }
  EXPECT_EQ(figures, files_in_book("figures/"));
}

TEST(Book, IsOneFileWhoseLinksLeadInsideItOrToThePage) {
  const Scratch scratch;
  const std::string page = "https://example.edu/lab.html";
  ASSERT_EQ(platform::run_program(
                {book_folder + std::string("html/make"), scratch.path("book.html"), page}),
            0);
  const std::string html = bytes_of(scratch.path("book.html"));
  const std::vector<std::string> ids = all_between(html, " id=\"", '"');
  int to_page = 0;
  for (const std::string& link : all_between(html, " href=\"", '"'))
    if (link.starts_with(page + "#scene=")) {
      ++to_page;
    } else if (!link.starts_with("data:")) {
      EXPECT_TRUE(link.starts_with('#') && std::ranges::count(ids, link.substr(1)) == 1) << link;
    }
  EXPECT_EQ(to_page, count(files_in_book("figures/")));
  EXPECT_EQ(all_between(html, " src=\"data:", ';').size(), to_page);
  EXPECT_EQ(all_between(html, " src=\"", ':').size(), to_page);
  EXPECT_THAT(html, Not(HasSubstr("class=\"math ")));  // Pandoc's mark on TeX that it cannot set.
}

TEST(ChapterCommand, FindsANumberOrAFigureThatIsOutOfDateAndRedraws) {
  const Scratch scratch;
  const auto check = [&](const std::string& force, const std::string& flag = "") {
    std::vector<std::string> arguments{"chapter",
                                       scratch.write("c.md", fmt::format(R"(<!-- #scene=stack -->
With 3 boxes, $c_0 = {}$ and $c_{{2}}$ is 10. <!-- = exact0; exact2 -->
![A stack](pictures/a.svg "scene 300x200 #scene=stack")
```
7 <!-- = exact0 -->
```
)",
                                                                         force))};
    if (!flag.empty()) arguments.push_back(flag);
    return sweeplab(arguments);
  };
  EXPECT_THAT(check("30").err, HasSubstr("c.md:3: pictures/a.svg is missing or out of date"));
  EXPECT_EQ(check("30", "--redraw").out, "ok: 2 numbers and 1 figure\n");
  EXPECT_EQ(check("30.0").status, 0);
  const Printed wrong = check("31");
  EXPECT_EQ(wrong.status, 1);
  EXPECT_THAT(wrong.err, HasSubstr("c.md:2: the text says 31, but \"exact0\" is 30"));
  scratch.write("pictures/a.svg", bytes_of(scratch.path("pictures/a.svg")) + " ");
  EXPECT_EQ(check("30").status, 1);
}

TEST(ChapterCommand, ReadsNumbersAsTheyAreWritten) {
  const Chapter chapter = read_chapter(
      "<!-- #scene=stack -->\n.30, 1,030, 3e-1, 20-30, (−4,5), x1 and $c_{2}^{-1}$. <!-- = "
      "a;a;a;a;a;a;a -->",
      "");
  std::vector<std::string> stated(chapter.numbers.size());
  std::ranges::transform(chapter.numbers, stated.begin(),
                         [](const auto& one) { return one.claim.stated; });
  EXPECT_THAT(stated, ElementsAre(".30", "1030", "3e-1", "20", "30", "-4", "5"));
}

TEST(ChapterCommand, TakesALecturersOwnSceneAtAStepOfItsLesson) {
  const Scratch scratch;
  scratch.write("mine.json", R"({"column": {"mass": 2}, "gravity": 9.81, "lesson": [
      {"text": "a"}, {"text": "b", "set": {"column.boxes": 1}}]})");
  const std::string chapter = scratch.write("c.md", R"(<!-- #scene=stack -->
<!-- mine.json -->
58.86 <!-- = exact0 -->
<!-- mine.json#step=1 -->
19.62 <!-- = exact0 -->
![Mine](a.svg "scene 400x300 mine.json#step=1&sweep=1")
![A photograph](photo.png "From the lab")
)");
  EXPECT_EQ(sweeplab({"chapter", chapter, "--redraw"}).out, "ok: 2 numbers and 1 figure\n");
  EXPECT_THAT(bytes_of(scratch.path("a.svg")), HasSubstr("19.62"));
}

TEST(ChapterCommand, RefusesWhatItCannotCheckAndWritesNothingOutsideItsFolder) {
  const Scratch scratch;
  const Scratch elsewhere;
  std::filesystem::create_directory_symlink(elsewhere.path(""), scratch.path("out"));
  for (const auto& [text, why] :
       {std::pair{"30 <!-- = exact0 -->", "c.md:1: no scene has been named"},
        {"<!-- #scene=stack -->\n$c_0$ <!-- = exact0 -->", "c.md:2: this comment checks 1 number"},
        {"<!-- #scene=stack -->\n30 <!-- = exakt0 -->", "c.md:2: unknown quantity"},
        {"<!-- #scene=stack -->\n30 <!-- = exact0;\nexact1 -->", "c.md:2: this comment must end"},
        {"![](out/a/b.svg \"plot 300x200 #scene=stack\")", "c.md:1: a figure must be an .svg file"},
        {"<!-- ../a.json -->\n30 <!-- = exact0 -->", "c.md:2: a scene must be a .json file"},
        {"![](a.svg \"#scene=stack\")", "c.md:1: write a figure as"},
        {"![](../a.svg \"plot 300x200 #scene=stack\")", "c.md:1: a figure must be an .svg file"}}) {
    const Printed printed = sweeplab({"chapter", scratch.write("c.md", text), "--redraw"});
    EXPECT_EQ(printed.status, 2) << text;
    EXPECT_THAT(printed.err, HasSubstr(why));
  }
}

}  // namespace
}  // namespace sweeplab
