#include "physics/solvers/worksheet.hpp"

#include <numeric>

#include "base/text.hpp"

namespace sweeplab {
namespace {

std::vector<int> first_numbers(int size) {
  std::vector<int> numbers(size);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

}  // namespace

WorkedTable::WorkedTable(std::span<const int> rows, int wanted) : all_lines(count(rows)) {
  const int listed = all_lines <= most_lines ? all_lines : most_lines / 2;
  const auto part = rows.subspan(std::clamp(wanted - listed / 2, 0, all_lines - listed), listed);
  lines.assign(part.begin(), part.end());
}

WorkedTable::WorkedTable(int rows, int wanted) : WorkedTable(first_numbers(rows), wanted) {}

WorkedTable& WorkedTable::add(std::string head, const std::function<double(int)>& entry) {
  Column& column = columns.emplace_back(Column{std::move(head)});
  for (const int i : lines) column.numbers.push_back(entry(i));
  return *this;
}

WorkedTable& WorkedTable::add(std::string head, std::span<const double> vector) {
  return add(std::move(head), [&](int i) { return vector[i]; });
}

WorkedTable& WorkedTable::add_words(std::string head, const std::function<std::string(int)>& word) {
  Column& column = columns.emplace_back(Column{std::move(head)});
  for (const int i : lines) column.words.push_back(word(i));
  return *this;
}

WorkedTable& WorkedTable::add_matrix(std::string name,
                                     const std::function<double(int, int)>& entry) {
  if (!is_whole()) return *this;
  matrix_name = std::move(name);
  for (const int j : lines) {
    add(std::to_string(j), [&](int i) { return entry(i, j); });
    columns.back().in_matrix = true;
  }
  return *this;
}

WorkedTable& WorkedTable::as_result() {
  columns.back().is_result = true;
  return *this;
}

std::string in_formula(double number) { return fmt::format("#{{{}}}", number); }

std::string name_rows(std::span<const int> rows, std::string_view noun) {
  constexpr int most_named = 8;
  if (rows.empty()) return fmt::format("no {}", noun);
  if (rows.size() == 1) return fmt::format("{} {}", noun, rows[0]);
  std::vector<std::string> numbers;
  for (const int row : rows.first(std::min(count(rows) - 1, most_named - 1)))
    numbers.push_back(std::to_string(row));
  return fmt::format("{}s {} and {}", noun, joined(numbers, ", "),
                     count(rows) <= most_named
                         ? std::to_string(rows.back())
                         : fmt::format("{} more", count(rows) - count(numbers)));
}

}  // namespace sweeplab
