#include "lab/homework/motion_table.hpp"

#include "base/cancel.hpp"
#include "base/text.hpp"
#include "lab/report/csv.hpp"
#include "lab/report/tables.hpp"
#include "scene/printed_numbers.hpp"

namespace sweeplab {
namespace {

/// Gathers a table from the text of its cells.
class TableBuilder {
 public:
  TableBuilder(std::vector<std::string> names, std::string_view file)
      : table_{.names = std::move(names), .trace = {{}, true}, .is_headed = true}, file_(file) {}

  void begin_line(int number, std::string_view index) {
    throw_if_cancelled(20 * count(table_.names));
    std::vector<StudentTrace::Line>& lines = table_.trace.lines;
    const double value = parse_number(index).value_or(-1);
    if (value != std::floor(value) || value > max_frames ||
        value < (lines.empty() ? 0 : lines.back().sweep + 1))
      throw error_at_line(
          file_, number,
          fmt::format("{} cannot be this line's number; count the lines upwards, in "
                      "whole numbers",
                      in_quotes(index)));
    lines.push_back({number, static_cast<int>(value), {}, {}});
  }

  void add_cell(std::string_view cell) {
    StudentTrace::Line& line = table_.trace.lines.back();
    const std::vector<PrintedNumber> found = scan_numbers(cell, file_).back().numbers;
    if (found.size() > 1)
      throw error_at_line(file_, line.number,
                          fmt::format("{} is not one number; correct it", in_quotes(cell)));
    const bool has_none = found.empty() || cell.starts_with('#');  // As in #DIV/0!
    numbers_.push_back(has_none ? PrintedNumber{.value = std::nan("")} : found[0]);
    line.c.push_back(numbers_.back().value);
  }

  MotionTable finish() {
    if (numbers_.empty())
      throw error_at_line(file_, 1,
                          "there are no numbers under the heading; print a line for each step");
    std::vector<const PrintedNumber*> all;
    all.reserve(numbers_.size());
    for (const PrintedNumber& number : numbers_) all.push_back(&number);
    set_rounding(table_.trace, all);
    return std::move(table_);
  }

 private:
  MotionTable table_;
  std::string_view file_;
  std::vector<PrintedNumber> numbers_;
};

/// The numbers in one line of --state, by name. An outline follows from the rest, and an
/// orientation, which may have either sign, from the spins.
std::vector<std::pair<std::string, const Value*>> numbers_in_state_line(const Value& line) {
  std::vector<std::pair<std::string, const Value*>> found;
  for (const auto& [list, noun] : {std::pair{"bodies", "body"}, {"particles", "particle"}}) {
    const Value* items = line.child(list);
    for (int i = 0; items != nullptr && i < count(items->items); ++i)
      for (const Value& member : items->items[i].items) {
        const std::string key = folded(member.key);
        if ((key == "angle" || key == "spin") && member.items.empty())
          found.emplace_back(fmt::format("{} of {} {}", key, noun, i), &member);
        if (!is_one_of(key, "position velocity spin") || member.items.size() > 3) continue;
        for (int axis = 0; axis < count(member.items); ++axis)
          found.emplace_back(fmt::format("{}{} of {} {}",
                                         key == "velocity" ? "v"
                                         : key == "spin"   ? "spin "
                                                           : "",
                                         "xyz"[axis], noun, i),
                             &member.items[axis]);
      }
  }
  return found;
}

std::optional<MotionTable> read_state_lines(const HomeworkTask& task, std::string_view text,
                                            std::string_view name) {
  std::optional<TableBuilder> table;
  std::vector<std::string> names;
  int number = 0;
  for (const std::string_view written : lines_of(text)) {
    ++number;
    Value line;
    try {
      if (trimmed(written).starts_with('{')) line = parse_json(written);
    } catch (const PlacedError&) {
      continue;  // A line that is cut short then counts as missing.
    }
    const Value* frame = line.child("frame");
    const auto numbers = numbers_in_state_line(line);
    if (frame == nullptr || numbers.empty()) continue;
    const std::unordered_map<std::string, const Value*> by_name(numbers.begin(), numbers.end());
    if (!table) {
      const Value ours = parse_json(state_line(task.state, 0));
      for (const auto& [key, value] : numbers_in_state_line(ours)) {
        if (!by_name.contains(key) && is_one_of(key.substr(0, 1), "x y z"))
          throw error_at_line(name, number, fmt::format("{} is missing; give every position", key));
        if (by_name.contains(key)) names.push_back(key);
      }
      table.emplace(names, name);
    }
    const auto text_of = [&](const Value& value) {
      return written.substr(value.begin, value.end - value.begin);
    };
    table->begin_line(number, text_of(*frame));
    for (const std::string& key : names)
      table->add_cell(by_name.contains(key) ? text_of(*by_name.at(key)) : "");
  }
  return table ? std::optional(table->finish()) : std::nullopt;
}

/// "Step norm" heads the same column as "step_norm".
std::string heading_key(std::string_view heading) { return replaced(folded(heading), "_", ""); }

/// The column of each name that a heading has: measures if it has the energy, or else positions.
std::vector<std::pair<std::string, int>> columns_under(const CsvLine& heading,
                                                       const HomeworkTask& task, HandIn hand_in) {
  std::vector<std::string> measures = task.lane->method->trace_columns;
  if (hand_in == HandIn::trajectory) {
    measures.clear();
    for (const MetricInfo* info : metric_columns({&task.lane->method, 1}))
      measures.emplace_back(info->name);
    for (const Probe& probe : task.lane->probes) measures.push_back(probe.name);
  }
  std::vector<std::pair<std::string, int>> columns;
  std::array<std::vector<int>, 2> coordinates;
  for (int i = 0; i < count(heading.cells); ++i) {
    if (const auto known = std::ranges::find(measures, heading_key(heading.cells[i]), heading_key);
        known != measures.end())
      columns.emplace_back(*known, i);
    if (const std::string stem = label_of(heading.cells[i]).stem; stem == "x" || stem == "y")
      coordinates[stem == "x" ? 0 : 1].push_back(i);
  }
  for (std::vector<int>& axis : coordinates)
    std::ranges::stable_sort(axis, {}, [&](int i) { return label_of(heading.cells[i]).index; });
  if (std::ranges::count(columns, "energy", &std::pair<std::string, int>::first) == 0)
    columns.clear();
  for (const WhichPoints which : {WhichPoints::free, WhichPoints::all}) {
    const std::vector<std::string> names = position_names(*task.state.world, which);
    if (2 * coordinates[0].size() != names.size() ||
        coordinates[0].size() != coordinates[1].size() ||
        (!columns.empty() && !task.lane->probes.empty()))
      continue;
    // A student's own energy may be reckoned from another level, so positions count alone.
    columns.clear();
    for (int i = 0; i < count(names); ++i)
      columns.emplace_back(names[i], coordinates[i % 2][i / 2]);
  }
  return columns;
}

std::optional<MotionTable> read_headed_table(const HomeworkTask& task, HandIn hand_in,
                                             std::string_view text, std::string_view name) {
  constexpr int most_lines_above = 20;
  const std::vector<std::string_view> lines = lines_of(text);
  for (int top = 0; top < std::min(count(lines), most_lines_above); ++top) {
    const std::size_t mark = lines[top].find_first_of(",;\t");
    if (mark == std::string_view::npos || std::ranges::count(lines[top], '"') % 2 != 0) continue;
    const char separator = lines[top][mark];
    const std::vector<CsvLine> first = read_csv(lines[top], separator, name);
    if (first.empty()) continue;
    const CsvLine& heading = first[0];
    const auto index =
        std::ranges::find(heading.cells, line_noun(hand_in), folded) - heading.cells.begin();
    const auto columns = columns_under(heading, task, hand_in);
    if (index == count(heading.cells) || columns.empty()) continue;

    std::vector<std::string> names;
    names.reserve(columns.size());
    for (const auto& [column_name, column] : columns) names.push_back(column_name);
    TableBuilder table(names, name);
    for (CsvLine& line : read_csv(text, separator, name)) {
      line.cells.resize(heading.cells.size());
      if (line.number <= top + 1 || !parse_number(line.cells[index])) continue;  // A message.
      table.begin_line(line.number, line.cells[index]);
      for (const auto& [column_name, column] : columns) table.add_cell(line.cells[column]);
    }
    return table.finish();
  }
  return std::nullopt;
}

std::vector<MotionTable> read_plain_tables(const HomeworkTask& task, std::string_view text,
                                           std::string_view name) {
  std::vector<MotionTable> tables;
  std::optional<InputError> refusal;
  for (const WhichPoints which : {WhichPoints::free, WhichPoints::all}) {
    const std::vector<std::string> names = position_names(*task.state.world, which);
    try {
      for (StudentTrace& trace : read_student_trace(text, name, std::max(1, count(names)),
                                                    {line_noun(task.hand_in), "coordinate"}))
        if (std::ranges::none_of(trace.lines, &StudentTrace::Line::is_midway) && !names.empty())
          tables.push_back({names, std::move(trace), false});
    } catch (const InputError& error) {
      if (!refusal) refusal = error;
    }
  }
  if (tables.empty())
    throw refusal.value_or(error_at_line(
        name, 1, fmt::format("print the positions once for each {}", line_noun(task.hand_in))));
  return tables;
}

}  // namespace

std::string_view line_noun(HandIn hand_in) {
  return hand_in == HandIn::trajectory ? "frame" : "iteration";
}

std::vector<std::string> position_names(const World& world, WhichPoints which) {
  std::vector<std::string> names;
  for (int i = 0; i < count(world.bodies); ++i)
    if (which == WhichPoints::all ? world.bodies[i].form != Form::ground : !world.bodies[i].fixed())
      for (const char axis : std::string_view("xyz").substr(0, world.dimensions))
        names.push_back(fmt::format("{} of point {}", axis, world.bodies[i].id));
  return names;
}

NamedValues values_in(const State& state, bool as_state_line) {
  NamedValues values;
  for (int i = 0; i < count(state.bodies); ++i)
    for (int axis = 0; axis < state.world->dimensions; ++axis)
      values[fmt::format("{} of point {}", "xyz"[axis], state.world->bodies[i].id)] =
          state.position_of(i)[axis];
  if (!as_state_line) return values;
  const Value line = parse_json(state_line(state, 0));
  for (const auto& [key, value] : numbers_in_state_line(line)) values[key] = value->number;
  return values;
}

std::optional<MotionTable> read_simulate_output(const HomeworkTask& task, std::string_view text,
                                                std::string_view name) {
  if (std::optional<MotionTable> table = read_state_lines(task, text, name)) return table;
  return read_headed_table(task, HandIn::trajectory, text, name);
}

std::vector<MotionTable> read_motion(const HomeworkTask& task, std::string_view text,
                                     std::string_view name) {
  const std::optional<MotionTable> table = task.hand_in == HandIn::trajectory
                                               ? read_simulate_output(task, text, name)
                                               : read_headed_table(task, task.hand_in, text, name);
  std::vector<MotionTable> tables =
      table ? std::vector{*table} : read_plain_tables(task, text, name);
  // A first line that is unnumbered, or numbered 0, may be the start or the first step.
  for (int i = 0, read = count(tables); i < read; ++i) {
    if (tables[i].trace.lines[0].sweep > 0) continue;
    MotionTable later = tables[i];
    for (StudentTrace::Line& line : later.trace.lines) ++line.sweep;
    tables.push_back(std::move(later));
  }
  return tables;
}

}  // namespace sweeplab
