#include "lab/homework/stage_exercise.hpp"

#include "base/text.hpp"
#include "lab/course/arithmetic.hpp"

namespace sweeplab {
namespace {

/// A list may be in brackets, and parted by semicolons, commas or spaces. A comma may also be a
/// decimal point, so the first way that gives the right count of numbers is taken.
std::optional<std::vector<double>> read_list(std::string_view typed, int size) {
  typed = trimmed(typed);
  std::vector<std::string> texts{std::string(typed)};
  if (typed.size() > 2 && is_one_of(typed.substr(0, 1), "( [") &&
      is_one_of(typed.substr(typed.size() - 1), ") ]"))
    texts.emplace_back(typed.substr(1, typed.size() - 2));
  for (const std::string& text : texts) {
    const std::string by_comma_and_space = replaced(text, ", ", ";");
    for (const auto& items :
         {split(text, ';'), split(by_comma_and_space, ';'), words(text), split(text, ',')}) {
      std::vector<double> numbers;
      for (const std::string_view item : items)
        if (const std::optional<double> number = read_arithmetic(item)) numbers.push_back(*number);
      if (count(items) == size && count(numbers) == size) return numbers;
    }
  }
  return std::nullopt;
}

}  // namespace

Verdict judge_exercise(const Exercise& exercise, std::string_view typed) {
  const int size = count(exercise.answer);
  const std::optional<std::vector<double>> given = read_list(typed, size);
  if (!given)
    return {Verdict::Kind::wrong,
            size == 1 ? "Type one number."
                      : fmt::format("Type {} numbers, one for each row, with commas between them.",
                                    size)};
  const auto rows_unlike = [&](std::span<const double> answer) {
    std::vector<int> rows;
    for (int i = 0; i < size; ++i)
      if (!(std::abs((*given)[i] - answer[i]) <=
            0.005 * std::abs(answer[i]) + exercise.tolerance + 1e-12))
        rows.push_back(i);
    return rows;
  };

  const std::vector<int> wrong = rows_unlike(exercise.answer);
  std::vector<std::string> numbers;
  numbers.reserve(size);
  for (const double number : exercise.answer) numbers.push_back(few_digits(number));
  if (wrong.empty())
    return {Verdict::Kind::correct, fmt::format("Right: {}.", joined(numbers, ", "))};
  for (const Exercise::Reply& reply : exercise.replies)
    if (rows_unlike(reply.answer).empty())
      return {reply.is_right ? Verdict::Kind::correct : Verdict::Kind::wrong,
              (reply.is_right ? "Right. " : "Not quite. ") + reply.text};
  return {Verdict::Kind::wrong,
          size == 1 ? "Not quite. " + exercise.hint
                    : fmt::format("Not quite. Look again at {}, and give three digits. {}",
                                  name_rows(wrong), exercise.hint)};
}

}  // namespace sweeplab
