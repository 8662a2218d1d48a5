#include "lab/marking/roster_columns.hpp"

#include <set>
#include <utility>

#include "base/errors.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "lab/marking/student.hpp"

namespace sweeplab {
namespace {

// In English, and as Moodle and spreadsheets have them in German, French and Spanish.
constexpr std::string_view whole_names =
    "name fullname studentname student students names vollstandigername nomcomplet nombrecompleto";
constexpr std::string_view first_names =
    "firstname givenname forename first givennames vorname prenom nombre";
constexpr std::string_view last_names =
    "lastname surname familyname last nachname familienname nomdefamille nom apellidos apellido";
constexpr std::string_view id_headings =
    "id studentid idnumber studentnumber studentno sid number matriculationnumber userid username "
    "login netid email emailaddress sisuserid sisloginid integrationid matrikelnummer matrikelnr "
    "idnummer benutzername emailadresse numerodidentification adressedecourriel courriel "
    "numerodeid direcciondecorreo correo identifier identifiant identificador";
constexpr std::string_view not_about_the_person =
    "group groups section sections status role course class";

template <class Test>
bool all_cells(std::span<const CsvLine> lines, int column, Test test) {
  return std::ranges::all_of(lines,
                             [&](const CsvLine& line) { return test(cell_at(line, column)); });
}

bool are_distinct(std::span<const CsvLine> lines, int column) {
  std::set<std::string> seen;
  return all_cells(lines, column, [&](const std::string& cell) {
    return cell.empty() || seen.insert(id_key(cell)).second;
  });
}

/// They would all change when a student is added above.
bool are_row_numbers(std::span<const CsvLine> lines, int column) {
  return all_cells(lines, column, [&](const std::string& cell) {
    return is_number_text(cell) && parse_number(cell).value_or(0) <= 2 * count(lines) + 10;
  });
}

bool look_like_ids(std::span<const CsvLine> lines, int column) {
  return are_distinct(lines, column) && all_cells(lines, column, [](const std::string& cell) {
           const bool is_date_or_score =
               cell.find_first_not_of("0123456789.,/:-") == cell.npos && !is_number_text(cell);
           return cell.size() >= 4 && has_digit_or_at(cell) && cell.find(' ') == cell.npos &&
                  !is_date_or_score;
         });
}

bool are_moodle_participants(std::span<const CsvLine> lines, int column) {
  return all_cells(lines, column, [](const std::string& cell) {
    return has_digit_or_at(cell) && is_moodle_participant(cell);
  });
}

[[noreturn]] void refuse_heading(std::string_view name, const CsvLine& line) {
  throw error_at_line(
      name, line.number,
      fmt::format(
          R"({} looks like a heading, but its columns are not known; head them "name", or "first name" and "last name", and "id")",
          in_quotes(joined(line.cells, ", "))));
}

/// With no heading, a cell with a digit or an @ is an ID, and the others make the name.
RosterColumns columns_without_heading(std::span<const CsvLine> lines, std::string_view name) {
  const auto has_id = [](const CsvLine& line) {
    return std::ranges::any_of(line.cells, has_digit_or_at);
  };
  const auto has_one_word = [](const CsvLine& line) {
    return line.cells.size() == 1 && words(line.cells[0]).size() == 1;
  };
  const std::span<const CsvLine> rest = lines.subspan(1);
  if (!has_id(lines[0]) && !rest.empty() &&
      (std::ranges::all_of(rest, has_id) ||
       (rest.size() > 1 && has_one_word(lines[0]) && std::ranges::none_of(rest, has_one_word))))
    refuse_heading(name, lines[0]);

  RosterColumns columns;
  const int width = count(
      std::ranges::max(lines, {}, [](const CsvLine& line) { return line.cells.size(); }).cells);
  for (int i = 0; i < width; ++i) {
    if (width == 1 || all_cells(lines, i, std::not_fn(has_digit_or_at)))
      columns.name.push_back(i);
    else if (columns.ids.empty() ? !are_row_numbers(lines, i) : look_like_ids(lines, i))
      columns.ids.push_back({i, ""});
  }
  return columns;
}

Site site_of(const CsvLine& heading) {
  const auto has = [&](std::string_view headings) {
    return column_headed(heading, headings).has_value();
  };
  if (has("id") && has("sisloginid sisuserid")) return Site::canvas;
  if (has("username") && has("lastaccess availability")) return Site::blackboard;
  return has("sid") && has("submissionid") ? Site::gradescope : Site::other;
}

}  // namespace

bool has_digit_or_at(std::string_view cell) {
  return cell.find_first_of("0123456789@") != cell.npos;
}

bool is_moodle_participant(std::string_view text) {
  return glued(text).starts_with("participant") || glued(text).starts_with("teilnehmer");
}

std::string cell_at(const CsvLine& line, int column) {
  return column < count(line.cells) ? line.cells[column] : "";
}

std::optional<int> column_headed(const CsvLine& line, std::string_view headings) {
  std::vector<std::string> cells;
  cells.reserve(line.cells.size());
  for (const std::string& cell : line.cells) cells.push_back(glued(cell));
  for (const std::string_view heading : words(headings))
    if (const auto found = std::ranges::find(cells, heading); found != cells.end())
      return static_cast<int>(found - cells.begin());
  return std::nullopt;
}

RosterColumns columns_headed_by(const CsvLine& line) {
  RosterColumns columns{{}, {}, site_of(line)};
  const std::optional<int> first = column_headed(line, first_names);
  const std::optional<int> last = column_headed(line, last_names);
  for (const std::optional<int> part :
       {first, first && last ? std::nullopt : column_headed(line, whole_names), last})
    if (part) columns.name.push_back(*part);
  for (const std::string_view kind : words(id_headings))
    if (const std::optional<int> column = column_headed(line, kind))
      columns.ids.push_back(
          {*column,
           std::string(kind == "id" && columns.site == Site::canvas ? StudentId::canvas : kind)});
  return columns;
}

RosterColumns columns_of(const CsvLine* heading, std::span<const CsvLine> lines,
                         std::string_view name) {
  if (heading == nullptr) return columns_without_heading(lines, name);
  RosterColumns columns = columns_headed_by(*heading);
  std::vector<RosterColumns::Id> known = std::exchange(columns.ids, {});
  for (const RosterColumns::Id& id : known) {
    if (are_moodle_participants(lines, id.column) ||
        (id.kind == "number" && are_row_numbers(lines, id.column)))
      continue;
    // A clash in the best column is for the lecturer to settle. Any other is simply no ID.
    if (!all_cells(lines, id.column, std::mem_fn(&std::string::empty)) &&
        (columns.ids.empty() || are_distinct(lines, id.column)))
      columns.ids.push_back(id);
  }
  for (int i = 0; i < count(heading->cells) && columns.site == Site::other; ++i) {
    if (are_moodle_participants(lines, i)) {
      columns.ids.push_back({i, std::string(StudentId::moodle)});
      columns.site = Site::moodle;
    }
  }
  for (int i = 0; i < count(heading->cells) && columns.site == Site::other; ++i) {
    if (std::ranges::count(known, i, &RosterColumns::Id::column) +
                std::ranges::count(columns.name, i) >
            0 ||
        is_one_of(glued(heading->cells[i]), not_about_the_person))
      continue;
    if (look_like_ids(lines, i)) columns.ids.push_back({i, glued(heading->cells[i])});
    const auto could_be_name = [](const std::string& cell) {
      return cell.size() > 2 && !has_digit_or_at(cell);
    };
    if (columns.name.empty() && all_cells(lines, i, could_be_name)) refuse_heading(name, *heading);
  }
  return columns;
}

}  // namespace sweeplab
