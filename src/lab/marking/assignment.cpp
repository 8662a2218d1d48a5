#include "lab/marking/assignment.hpp"

#include "base/text.hpp"
#include "lab/document/sources.hpp"
#include "lab/marking/recognition.hpp"
#include "lab/session/scene.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "platform/files.hpp"

namespace sweeplab {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view class_heading = "student,id,file,lane,frame,draw";
constexpr std::string_view record_name = "assignment.json";
constexpr int first_value_column = 6;

/// Undoes the apostrophe of `csv_text`.
std::string as_it_was(const std::string& cell) {
  return cell.starts_with('\'') && csv_text(cell.substr(1)) == csv_text(cell) ? cell.substr(1)
                                                                              : cell;
}

fs::path class_file(const fs::path& folder) { return folder / "answers" / "class.csv"; }
std::string roster_name(int index) { return fmt::format("roster-{}.csv", index + 1); }

void read_class(Assignment& assignment) {
  const std::string name = to_utf8(class_file(assignment.folder));
  const std::vector<CsvLine> table =
      read_csv(read_text_file(class_file(assignment.folder)), ',', name);
  for (const CsvLine& line : std::span(table).subspan(table.empty() ? 0 : 1)) {
    const auto whole = [&](int column, int most) {
      const double value = parse_number(cell_at(line, column)).value_or(-1);
      if (value < 0 || value > most)
        throw error_at_line(
            name, line.number,
            R"(this is not as "assign" wrote it; put back the file as it was, with commas between its cells)");
      return static_cast<int>(value);
    };
    const int draw = whole(5, 1000);
    Assigned assigned{as_it_was(line.cells[0]),
                      as_it_was(line.cells[1]),
                      {whole(3, max_lanes - 1), whole(4, max_frames)},
                      draw};
    for (int i = first_value_column; i < count(table[0].cells); ++i)
      if (!cell_at(line, i).empty())
        assigned.values.emplace_back(as_it_was(table[0].cells[i]), as_it_was(line.cells[i]));
    Student student{
        assigned.listed_name, {}, to_utf8(path_from_utf8(valid_utf8(line.cells[2])).stem())};
    if (!assigned.listed_id.empty()) student.ids.push_back({"", assigned.listed_id});
    assignment.students.push_back(std::move(student));
    assignment.assigned.push_back(std::move(assigned));
  }
}

}  // namespace

Assignment::Assignment(fs::path in_folder) : folder(std::move(in_folder)) {
  std::error_code ignored;
  if (folder.empty() || !fs::exists(class_file(folder), ignored)) return;
  read_class(*this);
  if (fs::exists(record_file(record_name), ignored)) read_record();
}

// Every ID is kept by keeping the rosters, with a note of who each of their lines is.
void Assignment::read_record() {
  const Document record = open_document(to_utf8(record_file(record_name)));
  const Value* stored_seed = record.root().child("seed");
  const Value* rosters = record.root().child("rosters");
  const auto refuse_record = [&] {
    throw InputError(fmt::format(
        R"({}: this folder is not as "assign" wrote it; put back its files as they were)",
        to_utf8(record_file(record_name).parent_path())));
  };
  if (stored_seed == nullptr || rosters == nullptr) return refuse_record();
  seed = static_cast<int>(std::clamp(stored_seed->number, 0.0, 2e9));
  std::map<std::string, std::optional<int>> by_stem;
  for (int i = 0; i < count(students); ++i) by_stem[students[i].stem] = i;
  for (const Value& stems : rosters->items) {
    const fs::path file = record_file(roster_name(count(listings)));
    Listing listing{read_roster(read_text_file(file), to_utf8(file)), {}};
    for (const Value& stem : stems.items) listing.students.push_back(by_stem[stem.text]);
    if (listing.students.size() != listing.roster.students.size()) refuse_record();
    add(std::move(listing));
  }
}

void Assignment::add(Listing listing) {
  for (int row = 0; row < count(listing.students); ++row)
    if (const std::optional<int> student = listing.students[row])
      update_student(students[*student], listing.roster.students[row]);
  if (!listings.empty() && listings.back().roster.text == listing.roster.text) listings.pop_back();
  listings.push_back(std::move(listing));
}

void Assignment::learn_from(Roster roster) {
  std::vector<std::optional<int>> found = recognise(roster, students);
  add({std::move(roster), std::move(found)});
}

void Assignment::enrol(Roster roster) {
  learn_from(std::move(roster));
  Listing& listing = listings.back();
  for (int row = 0; row < count(listing.students); ++row) {
    if (listing.students[row]) continue;
    listing.students[row] = count(students);
    const Student& student = students.emplace_back(listing.roster.students[row]);
    assigned.push_back({student.name, student.id(), {}});
  }
  give_stems(students);
}

fs::path Assignment::scene_file(int student) const {
  return folder / "students" / path_from_utf8(students[student].stem + ".json");
}

fs::path Assignment::answer_file(int student, std::string_view ending) const {
  return folder / "answers" / path_from_utf8(students[student].stem + std::string(ending));
}

fs::path Assignment::record_file(std::string_view name) const {
  return folder / "answers" / "record" / name;
}

Document Assignment::marking_scene(int student) const {
  const Document posted = open_document(to_utf8(scene_file(student)));
  const Value* homework = posted.root().child("homework");
  return homework != nullptr && homework->child("model") != nullptr
             ? open_document(to_utf8(answer_file(student, ".json")))
             : posted;
}

std::vector<std::pair<fs::path, std::string>> Assignment::class_files() const {
  std::vector<std::pair<fs::path, std::string>> files;
  std::vector<std::string> rosters;
  for (const auto& [roster, listed] : listings) {
    files.emplace_back(record_file(roster_name(count(rosters))), roster.text);
    std::vector<std::string> stems;
    stems.reserve(listed.size());
    for (const std::optional<int> student : listed)
      stems.push_back(json_string(student ? students[*student].stem : ""));
    rosters.push_back("[" + joined(stems, ", ") + "]");
  }
  files.emplace_back(record_file(record_name),
                     fmt::format("{{\"seed\": {}, \"rosters\": [\n  {}\n]}}\n", seed.value_or(0),
                                 joined(rosters, ",\n  ")));

  std::vector<std::string> paths;
  for (const Assigned& one : assigned)
    for (const auto& [path, value] : one.values)
      if (std::ranges::count(paths, path) == 0) paths.push_back(path);
  std::string table(class_heading);
  for (const std::string& path : paths) table += "," + csv_text(path);
  for (int i = 0; i < count(students); ++i) {
    const Assigned& one = assigned[i];
    table +=
        fmt::format("\n{},{},{}.json,{},{},{}", csv_text(one.listed_name), csv_text(one.listed_id),
                    students[i].stem, one.solve.lane, one.solve.frame, one.draw);
    std::map<std::string, std::string> values(one.values.begin(), one.values.end());
    for (const std::string& path : paths) table += "," + csv_text(values[path]);
  }
  files.emplace_back(class_file(folder), table + "\n");
  return files;
}

HomeworkTask assigned_task(const Document& scene, SetSolve solve) {
  HomeworkTask task(load_lane(scene, solve.lane), solve.frame);
  task.is_set = true;
  task.has_model_script = runs_script(*task.lane->method);
  return task;
}

}  // namespace sweeplab
