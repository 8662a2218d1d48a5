#include "scene/directives.hpp"

#include "base/errors.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "scene/fields.hpp"

namespace sweeplab::directives {
namespace {

void add_row(const TextFile& file, const Line& line, std::span<const std::string_view> cells,
             Layout layout, Table& table) {
  if (count(cells) != layout.columns)
    file.refuse(line.number, fmt::format("this line has {}; give {}",
                                         counted(count(cells), "value"), layout.columns));
  if (count(table.rows) == (layout.single ? 1 : max_particles))
    file.refuse(
        line.number,
        "there are too many lines under this directive; remove some, or start another directive");
  std::array<double, 2> row{};
  for (int i = 0; i < layout.columns; ++i) {
    const auto number = parse_number(cells[i]);
    if (!number || std::abs(*number) > 1e9)
      file.refuse(line.number, fmt::format("{} is not a number within ±1e9; write one such as 0.25",
                                           in_quotes(cells[i])));
    row[i] = *number;
  }
  table.rows.push_back({row[0], row[1]});
  table.row_lines.push_back(line.number);
}

}  // namespace

TextFile::TextFile(const std::filesystem::path& path, std::string_view text)
    : name_(to_utf8(path)) {
  int number = 0;
  for (const std::string_view line : lines_of(text)) {
    Line parsed{++number, words(line.substr(0, line.find('#')))};
    if (parsed.words.empty()) continue;
    if (folded(parsed.words[0]) == "!end") break;
    lines.push_back(std::move(parsed));
  }
}

void TextFile::refuse(int line, const std::string& message) const {
  throw error_at_line(name_, line, message);
}

bool TextFile::has(std::string_view directive) const {
  return std::ranges::any_of(lines,
                             [&](const Line& line) { return folded(line.words[0]) == directive; });
}

Tables read_tables(const TextFile& file, const std::map<std::string, Layout>& layouts) {
  std::vector<std::string> known;
  known.reserve(layouts.size());
  for (const auto& entry : layouts) known.push_back(entry.first);
  Tables tables;
  std::string current;
  for (const Line& line : file.lines) {
    std::span cells(line.words);
    if (cells[0].starts_with('!')) {
      current = folded(cells[0]);
      if (!layouts.contains(current))
        file.refuse(line.number, fmt::format("unknown directive {}; {}", in_quotes(cells[0]),
                                             suggestion(current, known)));
      if (tables.contains(current))
        file.refuse(line.number, current + " is repeated; keep only one");
      tables[current].line = line.number;
      cells = cells.subspan(1);
    }
    if (current.empty())
      file.refuse(line.number,
                  "this comes before any directive; start with one of " + joined(known, ", "));
    if (!cells.empty()) add_row(file, line, cells, layouts.at(current), tables[current]);
  }
  for (const auto& [name, table] : tables)
    if (layouts.at(name).single && table.rows.empty())
      file.refuse(table.line, name + " has no value; add one");
  return tables;
}

}  // namespace sweeplab::directives
