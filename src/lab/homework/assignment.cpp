#include "lab/homework/assignment.hpp"

#include <map>
#include <set>
#include <sstream>

#include "base/random.hpp"
#include "base/text.hpp"
#include "lab/document/assignments.hpp"
#include "lab/report/csv.hpp"
#include "lab/report/trace.hpp"
#include "physics/methods/simulation.hpp"
#include "platform/files.hpp"
#include "scene/scripts.hpp"
#include "scene/vary.hpp"

namespace sweeplab {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view class_heading = "student,id,file,lane,frame,draw";

using DrawnValues = std::vector<std::string>;

fs::path class_file(const fs::path& folder) { return folder / "answers" / "class.csv"; }

DrawnValues values_for(std::span<const Varied> varied, int seed, const Assigned& assigned) {
  DrawnValues values;
  for (const Varied& one : varied) {
    Random random(stable_hash(fmt::format("{} {} {} {}", seed, assigned.draw, folded(one.path),
                                          slug_of(assigned.student.key()))));
    values.push_back(one.values[random.below(count(one.values))]);
  }
  return values;
}

/// Draws again for anyone whose numbers are taken, if there are enough to go round.
std::vector<Assigned> deal(std::span<const Student> students, std::span<const Assigned> earlier,
                           std::span<const Varied> varied, int seed, AssignmentReport& report) {
  constexpr int most_draws = 1000;
  std::map<std::string, const Assigned*> known;
  for (const Assigned& old : earlier) known[old.student.key()] = &old;
  std::vector<Assigned> all;
  // By hash, so that sorting the roster changes nothing; but first those who have their numbers.
  std::multimap<std::pair<bool, std::uint64_t>, int> order;
  for (const Student& student : students) {
    const auto old = known.find(student.key());
    order.emplace(std::pair(old == known.end(), stable_hash(student.key())), count(all));
    all.push_back({student, {}, old == known.end() ? 0 : old->second->draw});
  }
  for (const Varied& one : varied) report.combinations *= count(one.values);
  std::set<DrawnValues> taken;
  for (const auto& [rank, index] : order) {
    Assigned& next = all[index];
    while (rank.first && report.combinations >= count(all) && next.draw < most_draws &&
           taken.contains(values_for(varied, seed, next)))
      ++next.draw;
    if (!taken.insert(values_for(varied, seed, next)).second) ++report.with_shared_numbers;
  }
  return all;
}

/// The student's scene, and its trace.
std::pair<std::string, std::string> files_for(Document scene, std::span<const Varied> varied,
                                              const DrawnValues& values, const Assigned& assigned) {
  std::vector<std::string> given;
  given.reserve(varied.size());
  for (int i = 0; i < count(varied); ++i) given.push_back(varied[i].path + "=" + values[i]);
  try {
    for (int i = 0; i < count(varied); ++i)
      scene = scene.explaining(
          [&] { return with_setting(scene, assigned.solve.lane, varied[i].path, values[i]); });
    scene = with_scripts_inside(scene.with(scene_format(), {"vary"}, "null"));
    load_scene(scene);
    const auto lane = std::make_shared<const Lane>(load_lane(scene, assigned.solve.lane));
    const State state = state_at(*lane, assigned.solve.frame);
    if (problem_at(*lane, state).size() == 0)
      throw InputError(
          "nothing touches in this frame, so there is no solve to set; choose another with "
          "--frame");
    std::ostringstream trace;
    if (write_trace(trace, lane, state, TraceDetail::sweeps).diverged)
      throw Diverged(*lane, assigned.solve.frame);
    return {scene.text(), trace.str()};
  } catch (const std::runtime_error& error) {
    throw InputError(fmt::format("for {}, with {}: {}", in_quotes(assigned.student.name),
                                 joined(given, " and "), error.what()));
  }
}

/// Undoes the apostrophe of `csv_text`.
std::string as_it_was(const std::string& cell) {
  return cell.starts_with('\'') && csv_text(cell.substr(1)) == csv_text(cell) ? cell.substr(1)
                                                                              : cell;
}

}  // namespace

fs::path scene_in_assignment(const fs::path& folder, const Student& student) {
  return folder / "students" / path_from_utf8(student.stem + ".json");
}

AssignmentReport make_assignment(const Document& scene, std::span<const Student> students,
                                 SetSolve solve, int seed, const fs::path& folder) {
  const std::vector<Varied> varied =
      scene.explaining([&] { return read_varied(check_structure(scene)); });
  if (varied.empty())
    throw InputError(fmt::format(
        R"({}: nothing varies, so everyone would get the same numbers; add a section such as "vary": {{"column.top_mass": [2, 3, 4]}})",
        scene.name()));
  AssignmentReport report;
  std::string table(class_heading);
  for (const Varied& one : varied) table += "," + csv_text(one.path);
  std::vector<std::pair<fs::path, std::string>> files;
  for (Assigned& assigned : deal(students, read_assignment(folder), varied, seed, report)) {
    assigned.solve = solve;
    const Student& student = assigned.student;
    const DrawnValues values = values_for(varied, seed, assigned);
    auto [text, trace] = files_for(scene, varied, values, assigned);
    files.emplace_back(scene_in_assignment(folder, student), std::move(text));
    files.emplace_back(folder / "answers" / path_from_utf8(student.stem + ".csv"),
                       std::move(trace));
    table += fmt::format("\n{},{},{}.json,{},{},{}", csv_text(student.name), csv_text(student.id),
                         student.stem, solve.lane, solve.frame, assigned.draw);
    for (const std::string& value : values) table += "," + csv_text(value);
  }
  files.emplace_back(class_file(folder), table + "\n");

  for (const char* part : {"students", "answers"})
    if (std::error_code error; !fs::create_directories(folder / part, error) && error)
      throw InputError(fmt::format("{}: cannot make this folder ({}); choose another place",
                                   to_utf8(folder / part), error.message()));
  for (const auto& [path, bytes] : files) {
    AtomicFile file(path);
    file.write(bytes);
    file.commit(Durability::none);
  }
  return report;
}

std::vector<Assigned> read_assignment(const fs::path& folder) {
  std::vector<Assigned> all;
  if (std::error_code ignored; !fs::exists(class_file(folder), ignored)) return all;
  const std::string name = to_utf8(class_file(folder));
  const std::vector<CsvLine> table = read_csv(read_text_file(class_file(folder)), ',', name);
  for (const CsvLine& line : std::span(table).subspan(table.empty() ? 0 : 1)) {
    const auto whole = [&](int column, int most) {
      const double value =
          column < count(line.cells) ? parse_number(line.cells[column]).value_or(-1) : -1;
      if (value < 0 || value > most)
        throw error_at_line(
            name, line.number,
            "this is not as \"assign\" wrote it; remove the file, and run that again");
      return static_cast<int>(value);
    };
    const int draw = whole(5, 1000);
    const std::string stem = to_utf8(path_from_utf8(valid_utf8(line.cells[2])).stem());
    all.push_back({{as_it_was(line.cells[0]), as_it_was(line.cells[1]), stem},
                   {whole(3, max_lanes - 1), whole(4, max_frames)},
                   draw});
  }
  return all;
}

}  // namespace sweeplab
