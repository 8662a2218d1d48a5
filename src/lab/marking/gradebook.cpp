#include "lab/marking/gradebook.hpp"

#include "base/text.hpp"

namespace sweeplab {
namespace {

/// A roster's table, column by column.
class GradeTable {
 public:
  struct Column {
    std::string heading;
    std::vector<std::string> above =
        {};  ///< Its cells in the lines between the heading and the students.
    std::vector<std::string> cells = {};
  };

  std::vector<Column> columns;
  std::vector<std::optional<int>> students;  ///< Who each line is.
  int lines_above = 0;

  int add_column(const std::string& heading, const std::string& cell = "") {
    columns.push_back(
        {heading, std::vector<std::string>(lines_above), std::vector(students.size(), cell)});
    return count(columns) - 1;
  }
  std::optional<int> find(std::string_view headings) const {
    CsvLine line;
    for (const Column& column : columns) line.cells.push_back(column.heading);
    return column_headed(line, headings);
  }
  int find_or_add(std::string_view headings, const std::string& heading) {
    const std::optional<int> found = find(headings);
    return found ? *found : add_column(heading, "");
  }

  std::string as_csv(char separator, Quoting quoting) const {
    // Without this mark, Excel takes the accents for other letters.
    std::string text = "\xef\xbb\xbf";
    for (int line = -1; line < lines_above + count(students); ++line)
      for (const Column& column : columns)
        text += csv_text(line < 0             ? column.heading
                         : line < lines_above ? column.above[line]
                                              : column.cells[line - lines_above],
                         quoting) +
                (&column == &columns.back() ? '\n' : separator);
    return text;
  }
};

/// The newest roster that has at least half of the class: a late student's own does not.
const Assignment::Listing* main_listing(std::span<const Assignment::Listing> listings) {
  std::size_t longest = 0;
  for (const Assignment::Listing& listing : listings)
    longest = std::max(longest, listing.students.size());
  const Assignment::Listing* chosen = nullptr;
  for (const Assignment::Listing& listing : listings)
    if (listing.roster.heading && 2 * listing.students.size() > longest) chosen = &listing;
  return chosen;
}

/// A student whom the main roster lacks gets a line if another roster has its columns, or if they
/// are the lecturer's own. A site would refuse a line that lacks its ID.
void add_late_student(GradeTable& table, const Roster& main, const Student& student, int index,
                      std::span<const Assignment::Listing> listings) {
  std::vector<std::string> cells;
  for (const auto& [roster, students] : listings) {
    const auto row = std::ranges::find(students, index) - students.begin();
    if (row == count(students) || !roster.heading || roster.columns.site != main.columns.site)
      continue;
    cells.clear();
    for (const GradeTable::Column& column : table.columns) {
      const std::vector<std::string>& headings = roster.heading.value().cells;
      const auto same = std::ranges::find(headings, column.heading) - headings.begin();
      cells.push_back(same < count(headings) ? cell_at(roster.lines[row], static_cast<int>(same))
                                             : "");
    }
  }
  if (cells.empty() && main.columns.site != Site::other) return;
  cells.resize(table.columns.size());
  const auto is_blank = [&](int column) { return cells[column].empty(); };
  if (!main.columns.name.empty() && std::ranges::all_of(main.columns.name, is_blank))
    cells[main.columns.name[0]] = student.name;
  if (!main.columns.ids.empty() &&
      std::ranges::all_of(main.columns.ids, is_blank, &RosterColumns::Id::column))
    cells[main.columns.ids[0].column] = student.id();
  for (int i = 0; i < count(cells); ++i) table.columns[i].cells.push_back(cells[i]);
  table.students.emplace_back(index);
}

GradeTable table_of(const ClassMarks& marked, const Assignment::Listing* main,
                    std::span<const Assignment::Listing> listings) {
  GradeTable table;
  if (main == nullptr) {
    table.columns = {{"Name"}, {"ID"}};
    for (const Student& student : marked.students) {
      table.columns[0].cells.push_back(student.name);
      table.columns[1].cells.push_back(student.id());
      table.students.emplace_back(count(table.students));
    }
    return table;
  }
  const Roster& roster = main->roster;
  table.students = main->students;
  table.lines_above = count(roster.under_heading);
  for (const std::string& heading : roster.heading.value_or(CsvLine{}).cells) {
    const int i = count(table.columns);
    GradeTable::Column& column = table.columns.emplace_back(GradeTable::Column{heading});
    for (const CsvLine& line : roster.under_heading) column.above.push_back(cell_at(line, i));
    for (const CsvLine& line : roster.lines) column.cells.push_back(cell_at(line, i));
  }
  for (int i = 0; i < count(marked.students); ++i)
    if (std::ranges::count(main->students, i) == 0)
      add_late_student(table, roster, marked.students[i], i, listings);
  return table;
}

/// Where the scores and the feedback go.
struct GradeColumns {
  int score = 0;
  int feedback = 0;
  std::optional<double> out_of = {};  ///< If the site says.
};

/// The title in Canvas's "Week 1 (55501)", or in Blackboard's "Week 1 [Total Pts: 10 Score] |123".
std::optional<std::string> assignment_title(const std::string& heading, Site site) {
  const std::size_t mark = site == Site::canvas ? heading.rfind(" (") : heading.rfind('|');
  if (mark == heading.npos || !is_number_text(glued(heading.substr(mark)))) return std::nullopt;
  return heading.substr(0, site == Site::canvas ? mark : std::min(mark, heading.find('[')));
}

/// The site's own column for this assignment: the one that is asked for or has its title, or else
/// the only one, if that has no scores yet.
std::optional<int> sites_column(const GradeTable& table, Site site,
                                const GradebookOptions& options) {
  std::vector<int> all;
  std::vector<int> named;
  for (int i = 0; i < count(table.columns); ++i) {
    const std::optional<std::string> title = assignment_title(table.columns[i].heading, site);
    if (title) all.push_back(i);
    if (title && (glued(*title) == glued(options.column.value_or(options.title)) ||
                  table.columns[i].heading == options.column))
      named.push_back(i);
  }
  if (named.size() == 1) return named[0];
  const auto has_no_scores = [&](int i) {
    return std::ranges::none_of(table.columns[i].cells, [](const std::string& cell) {
      return cell.find_first_of("0123456789") != cell.npos;
    });
  };
  return !options.column && all.size() == 1 && has_no_scores(all[0]) ? std::optional(all[0])
                                                                     : std::nullopt;
}

/// Uploading the other assignments' columns would put back their scores as they were, over any that
/// have been given since. Returns where the kept column now is.
int keep_only_assignment(GradeTable& table, Site site, const GradebookOptions& options) {
  const std::optional<int> own = sites_column(table, site, options);
  std::vector<GradeTable::Column> kept;
  int place = -1;
  bool is_past_identity = false;
  for (int i = 0; i < count(table.columns); ++i) {
    is_past_identity = is_past_identity || assignment_title(table.columns[i].heading, site);
    if (i == own) place = count(kept);
    if (i == own || !is_past_identity) kept.push_back(table.columns[i]);
    // Canvas's own columns of notes come after this one.
    is_past_identity =
        is_past_identity || (site == Site::canvas && table.columns[i].heading == "Section");
  }
  table.columns = std::move(kept);
  return own ? place : table.add_column(options.column.value_or(options.title));
}

std::optional<double> first_number_in(std::string_view text) {
  const std::string_view rest =
      text.substr(std::min(text.find_first_of("0123456789"), text.size()));
  return parse_number(
      replaced(std::string(rest.substr(0, rest.find_first_not_of("0123456789.,"))), ",", "."));
}

GradeColumns canvas_columns(GradeTable& table, const GradebookOptions& options) {
  const int score = keep_only_assignment(table, Site::canvas, options);
  if (table.lines_above == 0) {
    table.lines_above = 1;
    for (GradeTable::Column& column : table.columns) column.above = {""};
    table.columns[0].above = {"Points Possible"};
  }
  std::string& possible = table.columns[score].above.back();
  if (possible.empty()) possible = all_digits(options.points.value_or(1));
  const std::optional<double> out_of = first_number_in(possible);
  // Canvas takes any other heading for a new assignment, but passes over one with these last words.
  return {score, table.add_column("Feedback (not in the Final Grade)"), out_of};
}

GradeColumns blackboard_columns(GradeTable& table, const GradebookOptions& options) {
  const int score = keep_only_assignment(table, Site::blackboard, options);
  const std::string heading = table.columns[score].heading;
  table.add_column("Grading Notes");
  table.add_column("Notes Format", "SMART_TEXT");
  const int feedback = table.add_column("Feedback to Learner");
  table.add_column("Feedback Format", "SMART_TEXT");
  const std::size_t points = heading.find('[');
  return {score, feedback,
          points < heading.rfind(']')
              ? first_number_in(heading.substr(points, heading.rfind(']') - points))
              : std::nullopt};
}

GradeColumns moodle_columns(GradeTable& table) {
  const std::optional<int> most =
      table.find("maximumgrade bestwertung notemaximale calificacionmaxima");
  return {table.find_or_add("grade bewertung note calificacion", "Grade"),
          table.find_or_add("feedbackcomments feedbackalskommentar feedbackparcommentaires "
                            "comentariosderetroalimentacion",
                            "Feedback comments"),
          most ? first_number_in(table.columns[*most].cells[0]) : std::nullopt};
}

GradeColumns grade_columns(GradeTable& table, Site site, const GradebookOptions& options) {
  if (site == Site::canvas) return canvas_columns(table, options);
  if (site == Site::blackboard) return blackboard_columns(table, options);
  if (site == Site::moodle) return moodle_columns(table);
  const std::string heading = options.column.value_or("Score");
  const GradeColumns columns{table.find_or_add(glued(heading), heading),
                             table.find_or_add("feedback", "Feedback")};
  std::ranges::fill(table.columns[columns.score].cells, "");
  return columns;
}

/// Sites show feedback as HTML, and part of it may be the student's own words.
std::string as_plain_feedback(const std::string& text) {
  return without_controls(replaced(replaced(text, "<", "‹"), ">", "›"));
}

}  // namespace

Gradebook gradebook_of(const ClassMarks& marked, std::span<const Assignment::Listing> listings,
                       const GradebookOptions& options) {
  const Assignment::Listing* main = main_listing(listings);
  const Site site = main != nullptr ? main->roster.columns.site : Site::other;
  // Where cells are parted by semicolons, numbers have decimal commas.
  const bool has_semicolons = main != nullptr && main->roster.separator == ';';
  GradeTable table = table_of(marked, main, listings);
  const GradeColumns columns = grade_columns(table, site, options);

  const double points = options.points.value_or(1);
  int blank = 0;
  int kept = 0;
  for (int line = 0; line < count(table.students); ++line) {
    const std::optional<int> student = table.students[line];
    const std::optional<double> share = student ? marked.marks[*student].share() : std::nullopt;
    blank += share ? 0 : 1;
    std::string& score = table.columns[columns.score].cells[line];
    // The lecturer may have excused this student, or have marked something that came another way.
    const bool is_kept = student && marked.marks[*student].files.empty() &&
                         (score == "EX" || first_number_in(score).value_or(0) > 0);
    kept += is_kept ? 1 : 0;
    if (share && !is_kept)
      score = replaced(all_digits(*share * points), ".", has_semicolons ? "," : ".");
    table.columns[columns.feedback].cells[line] =
        student ? as_plain_feedback(marked.marks[*student].feedback())
                : "Not marked: this student was given no numbers.";
  }

  Gradebook gradebook{table.as_csv(has_semicolons ? ';' : ',',
                                   site == Site::blackboard ? Quoting::always : Quoting::if_needed),
                      {fmt::format("The scores are out of {}, under {}.", all_digits(points),
                                   in_quotes(table.columns[columns.score].heading))}};
  if (columns.out_of && columns.out_of != points)
    gradebook.notes.push_back(
        fmt::format("warning: the site has this assignment out of {0}; add --points {0}",
                    all_digits(*columns.out_of)));
  if (!marked.unmatched.empty())
    gradebook.notes.push_back(
        fmt::format("warning: no owner was found for {}; settle that, and mark again",
                    counted(count(marked.unmatched), "file")));
  if (kept > 0)
    gradebook.notes.push_back(
        fmt::format("The site's own score is kept for {} with no file.", counted(kept, "student")));
  if (blank > 0)
    gradebook.notes.push_back(fmt::format(
        "warning: there is no score yet for {}; the feedback says why", counted(blank, "student")));
  for (int i = 0; i < count(marked.students); ++i)
    if (std::ranges::count(table.students, i) == 0)
      gradebook.notes.push_back(
          fmt::format("warning: {} is not in the site's roster, and so has no line; give a newer "
                      "one with --roster",
                      in_quotes(marked.students[i].name)));
  return gradebook;
}

}  // namespace sweeplab
