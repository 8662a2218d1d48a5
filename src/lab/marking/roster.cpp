#include "lab/marking/roster.hpp"

#include <map>

#include "base/errors.hpp"
#include "base/math.hpp"
#include "base/text.hpp"

namespace sweeplab {
namespace {

constexpr int most_students = 5000;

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
                return cell.empty() || has_digit_or_at(cell);
              }));
    };
    if (score == 0 && std::ranges::all_of(table, is_parted)) score = 1;
    if (score > best_score) std::tie(best, best_score) = std::pair(separator, score);
  }
  return best;
}

/// What a spreadsheet or an editor has added around the students.
bool is_furniture(const CsvLine& line, bool is_last) {
  const std::string& first = line.cells[0];
  const auto is_a_rule = [](const std::string& cell) {
    return cell.find_first_not_of("-=_:. ") == cell.npos;
  };
  return std::ranges::all_of(line.cells, is_a_rule) || first.starts_with("sep=") ||
         first.starts_with("# ") || first.starts_with("```") ||
         (is_last && (folded(first) == "total" || folded(first) == "totals"));
}

std::string with_single_spaces(std::string text) {
  text = without_controls(std::move(text));
  const auto parts = words(text);
  return joined(std::vector<std::string>(parts.begin(), parts.end()), " ");
}

Student student_on(const CsvLine& line, const RosterColumns& columns) {
  Student student;
  for (const int part : columns.name) student.name += " " + cell_at(line, part);
  student.name = with_single_spaces(student.name);
  for (const auto& [column, kind] : columns.ids) {
    const std::string written = with_single_spaces(cell_at(line, column));
    const std::string id = without_number_format(written);
    if (!id.empty()) student.ids.push_back({kind, id});
    // Some universities do write 12.345.678, and so will their students.
    if (!written.starts_with(id)) student.ids.push_back({kind, written});
  }
  if (student.name.empty()) student.name = student.id();
  return student;
}

/// The account with which a lecturer sees the course as a student would.
bool is_stand_in_student(const Student& student, Site site) {
  const auto has_id = [&](auto test) { return std::ranges::any_of(student.ids, test); };
  if (site == Site::blackboard)
    return has_id([](const StudentId& id) { return folded(id.value).ends_with("_previewuser"); });
  if (site != Site::canvas || has_id([](const StudentId& id) { return id.kind == "sisuserid"; }))
    return false;
  // Its name is translated, but its login is always a SHA-1 hash.
  return std::ranges::count(name_keys(student.name), "teststudent") > 0 ||
         has_id([](const StudentId& id) {
           return id.value.size() == 40 &&
                  id.value.find_first_not_of("0123456789abcdef") == std::string::npos;
         });
}

/// Fills in the heading, and the lines under it.
void find_lines(Roster& roster, std::span<const CsvLine> table) {
  // Whatever is above the heading is a title.
  int first = 0;
  int best = 0;
  for (int i = 0; i < std::min(count(table), 20); ++i)
    if (const RosterColumns columns = columns_headed_by(table[i]); columns.found() > best) {
      std::tie(best, first) = std::pair(columns.found(), i + 1);
      roster.heading = table[i];
      roster.columns = columns;
    }
  for (const CsvLine& line : table.subspan(first)) {
    if (is_furniture(line, &line == &table.back())) continue;
    if (roster.heading) {
      const std::vector<std::string>& headings = roster.heading->cells;
      const Student student = student_on(line, roster.columns);
      if (line.cells == headings || is_stand_in_student(student, roster.columns.site)) continue;
      if (std::any_of(line.cells.begin() + std::min(count(line.cells), count(headings)),
                      line.cells.end(), [](const std::string& cell) { return !cell.empty(); }))
        throw error_at_line(
            roster.name, line.number,
            "this line has more cells than the heading; put a name that has a comma in quotes");
      if (roster.columns.site == Site::canvas && student.ids.empty() && roster.lines.empty()) {
        roster.under_heading.push_back(line);
        continue;
      }
    }
    roster.lines.push_back(line);
  }
}

}  // namespace

Roster read_roster(std::string text, const std::string& name) {
  if (text.find('\0') != text.npos || valid_utf8(text) != text)
    throw InputError(fmt::format(
        "{}: this is not UTF-8 text; in the spreadsheet, save it as \"CSV UTF-8\"", name));
  if (lines_of(text).size() > 4 * most_students)
    throw InputError(
        fmt::format("{}: a roster is limited to {} students; split it", name, most_students));
  Roster roster;
  roster.name = name;
  roster.separator = separator_of(text, name);
  find_lines(roster, read_csv(text, roster.separator, name));
  roster.text = std::move(text);
  if (roster.lines.empty() || count(roster.lines) > most_students)
    throw error_at_line(
        name, 1,
        fmt::format("a roster needs from 1 to {} students; give a line for each", most_students));
  roster.columns = columns_of(roster.heading ? &*roster.heading : nullptr, roster.lines, name);

  std::map<std::string, int> lines_by_key;
  for (const CsvLine& line : roster.lines) {
    const Student& student = roster.students.emplace_back(student_on(line, roster.columns));
    if (student.name.empty())
      throw error_at_line(name, line.number, "this line has no name; give one, or remove the line");
    if (const auto [first, is_new] = lines_by_key.emplace(student.key(), line.number); !is_new)
      throw error_at_line(
          name, line.number,
          fmt::format(
              "{} is also on line {}; remove one, or tell them apart in a column headed \"id\"",
              in_quotes(student.ids.empty() ? student.name : student.id()), first->second));
  }
  return roster;
}

}  // namespace sweeplab
