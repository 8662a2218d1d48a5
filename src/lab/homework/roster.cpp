#include "lab/homework/roster.hpp"

#include <map>

#include "base/errors.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "lab/report/csv.hpp"

namespace sweeplab {
namespace {

constexpr int most_students = 5000;

/// Which column holds what.
struct RosterColumns {
  std::optional<int> name, first, last, id;

  int found() const { return (name || first || last ? 1 : 0) + (id ? 1 : 0); }
};

/// The column under the first of these headings that the line has.
std::optional<int> column_headed(const CsvLine& line, std::string_view headings) {
  for (const std::string_view heading : words(headings))
    for (int i = 0; i < count(line.cells); ++i)
      if (replaced(slug_of(line.cells[i]), "-", "") == heading) return i;
  return std::nullopt;
}

RosterColumns columns_headed_by(const CsvLine& line) {
  return {
      column_headed(line, "name fullname studentname student students names"),
      column_headed(line, "firstname givenname forename first givennames"),
      column_headed(line, "lastname surname familyname last"),
      column_headed(line,
                    "id studentid idnumber studentnumber studentno sid number matriculationnumber "
                    "userid username login netid email emailaddress")};
}

/// The one that gives the best heading or, with none, that parts every line.
char separator_of(std::string_view text, std::string_view name) {
  char best = '\n';
  int best_score = 0;
  for (const char separator : {'\n', '\t', ';', ',', '|'}) {
    std::vector<CsvLine> table;
    try {
      table = read_csv(text, separator, name);
    } catch (const InputError&) {
      continue;  // A quote may open only where a cell does.
    }
    int score = 0;
    for (const CsvLine& line : std::span(table).first(std::min(count(table), 20)))
      if (const int found = columns_headed_by(line).found(); found > 0)
        score = std::max(score, 2 * found + (line.cells.size() > 1 ? 1 : 0));
    // Under no heading, a comma is more likely to be that of "Doe, Jane", unless it parts an ID.
    const auto is_parted = [&](const CsvLine& line) {
      return line.cells.size() > 1 &&
             (separator != ',' || std::ranges::any_of(line.cells, [](const std::string& cell) {
                return cell.empty() || cell.find_first_of("0123456789@") != std::string::npos;
              }));
    };
    if (score == 0 && std::ranges::all_of(table, is_parted)) score = 1;
    if (score > best_score) std::tie(best, best_score) = std::pair(separator, score);
  }
  return best;
}

/// With no heading, a cell with a digit or an @ is the ID, and the others make the name.
Student student_without_heading(const CsvLine& line) {
  Student student;
  for (const std::string& cell : line.cells) {
    if (line.cells.size() == 1 || cell.find_first_of("0123456789@") == std::string::npos)
      student.name += " " + cell;
    else if (student.id.empty())
      student.id = cell;
  }
  return student;
}

Student student_under(const RosterColumns& columns, const CsvLine& line) {
  const auto cell = [&](std::optional<int> column) {
    return column && *column < count(line.cells) ? line.cells[*column] : "";
  };
  const bool is_in_parts = (columns.first && columns.last) || !columns.name;
  return {is_in_parts ? cell(columns.first) + " " + cell(columns.last)
                      : cell(columns.first) + " " + cell(columns.name) + " " + cell(columns.last),
          cell(columns.id)};
}

/// What a spreadsheet or an editor has added around the students.
bool is_furniture(const CsvLine& line, bool is_last) {
  const std::string& first = line.cells[0];
  return first.starts_with("sep=") || first.starts_with("# ") || first.starts_with("```") ||
         (is_last && (folded(first) == "total" || folded(first) == "totals"));
}

std::string with_single_spaces(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  const auto parts = words(text);
  return joined(std::vector<std::string>(parts.begin(), parts.end()), " ");
}

bool is_kept_by_windows(std::string_view stem) {
  return stem == "con" || stem == "prn" || stem == "aux" || stem == "nul" ||
         (stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")));
}

void give_stems(std::vector<Student>& students) {
  // Some disks take Д and д for one letter, so stems must differ in more than such letters' case.
  const auto outline_of = [](std::string stem) {
    std::ranges::replace_if(stem, [](char c) { return (c & 0x80) != 0; }, '?');
    return stem.find_first_of("abcdefghijklmnopqrstuvwxyz0123456789") == stem.npos ? "" : stem;
  };
  std::map<std::string, int> uses{{"", 1}, {"class", 1}};
  for (Student& student : students) {
    student.stem =
        slug_of(student.name == student.id ? student.id : slug_of(student.name) + " " + student.id);
    ++uses[outline_of(student.stem)];
  }
  for (Student& student : students)
    if (uses[outline_of(student.stem)] > 1 || is_kept_by_windows(student.stem))
      student.stem = fmt::format("{}-{:08x}", student.stem.empty() ? "student" : student.stem,
                                 stable_hash(student.key()) >> 32U);
}

}  // namespace

std::string Student::key() const { return folded(id.empty() ? name : id); }

std::string slug_of(std::string_view text) {
  constexpr std::size_t longest = 100;
  // From À on.
  constexpr std::string_view unaccented =
      "aaaaaaaceeeeiiiidnooooo-ouuuuytsaaaaaaaceeeeiiiidnooooo-ouuuuyty"
      "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkklllllll"
      "lllnnnnnnnnnoooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
  std::string slug;
  for (std::size_t at = 0; at < text.size() && slug.size() < longest;) {
    char32_t c = next_character(text, at);
    if (c >= 0x300 && c < 0x370) continue;  // An accent by itself, as a Mac writes it.
    if (c >= 0xc0 && c < 0xc0 + unaccented.size()) c = static_cast<char32_t>(unaccented[c - 0xc0]);
    // Past those, all but the blocks of punctuation and of special codes are letters.
    const bool is_letter = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') ||
                           (c >= 'A' && c <= 'Z') || (c >= 0xc0 && c < 0x2000) ||
                           (c >= 0x3040 && c < 0xd800);
    if (is_letter)
      slug += folded(utf8_of(c));
    else if (!slug.empty() && slug.back() != '-')
      slug += '-';
  }
  if (slug.ends_with('-')) slug.pop_back();
  return slug;
}

std::vector<Student> read_roster(std::string_view text, std::string_view name) {
  if (text.find('\0') != text.npos || valid_utf8(text) != text)
    throw InputError(fmt::format(
        "{}: this is not UTF-8 text; in the spreadsheet, save it as \"CSV UTF-8\"", name));
  if (lines_of(text).size() > 4 * most_students)
    throw InputError(
        fmt::format("{}: a roster is limited to {} students; split it", name, most_students));
  std::vector<CsvLine> table = read_csv(text, separator_of(text, name), name);
  // Whatever is above the heading is a title.
  auto heading = table.end();
  for (auto line = table.begin(); line < table.begin() + std::min(count(table), 20); ++line)
    if (columns_headed_by(*line).found() >
        (heading == table.end() ? 0 : columns_headed_by(*heading).found()))
      heading = line;
  const bool has_heading = heading != table.end();

  std::vector<Student> students;
  std::map<std::string, int> lines_by_key;
  for (const CsvLine& line : std::span(has_heading ? heading + 1 : table.begin(), table.end())) {
    if (is_furniture(line, &line == &table.back()) || (has_heading && line.cells == heading->cells))
      continue;
    if (has_heading &&
        std::any_of(line.cells.begin() + std::min(count(line.cells), count(heading->cells)),
                    line.cells.end(), [](const std::string& cell) { return !cell.empty(); }))
      throw error_at_line(
          name, line.number,
          "this line has more cells than the heading; put a name that has a comma in quotes");
    Student student = has_heading ? student_under(columns_headed_by(*heading), line)
                                  : student_without_heading(line);
    student = {with_single_spaces(student.name), with_single_spaces(student.id)};
    // A column of numbers with a gap in it is saved as 1001.0.
    if (student.id.ends_with(".0") && parse_number(student.id))
      student.id.resize(student.id.size() - 2);
    if (student.name.empty()) student.name = student.id;
    if (student.name.empty())
      throw error_at_line(name, line.number, "this line has no name; give one, or remove the line");
    if (const auto [first, is_new] = lines_by_key.emplace(student.key(), line.number); !is_new)
      throw error_at_line(
          name, line.number,
          fmt::format(
              "{} is also on line {}; remove one, or tell them apart in a column headed \"id\"",
              in_quotes(student.id.empty() ? student.name : student.id), first->second));
    students.push_back(std::move(student));
  }
  if (students.empty() || count(students) > most_students)
    throw error_at_line(
        name, 1,
        fmt::format("a roster needs from 1 to {} students; give a line for each", most_students));
  give_stems(students);
  return students;
}

}  // namespace sweeplab
