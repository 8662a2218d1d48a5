#include "scene/printed_numbers.hpp"

#include "base/cancel.hpp"
#include "base/math.hpp"
#include "base/text.hpp"

namespace sweeplab {
namespace {

constexpr std::size_t most_printed_items = 3'000'000;
constexpr std::string_view numerals = "0123456789";

bool is_numeral(char c) { return c >= '0' && c <= '9'; }
bool is_word_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) != 0;
}

/// With one spelling for a minus, a space, a point and a digit.
std::string plainly_spelt(std::string_view text) {
  std::string plain(text);
  for (const auto& [other, usual] :
       {std::pair{"−", "-"}, {"－", "-"}, {"．", "."}, {"\u00a0", " "}})
    plain = replaced(std::move(plain), other, usual);
  for (int digit = 0; digit < 10; ++digit)
    for (const std::string& other : {subscripted("", digit), utf8_of(U'０' + digit)})
      plain = replaced(std::move(plain), other, std::to_string(digit));
  return plain;
}

class NumberScanner {
 public:
  NumberScanner(std::string_view name, bool decimal_commas)
      : name_(name), decimal_commas_(decimal_commas) {}

  void scan_line(int number, std::string_view text) {
    text_ = text;
    line_ = {number, {}, count(out_.numbers)};
    in_brackets_ = false;
    for (at_ = 0; at_ < text_.size();) {
      give_way(1);
      if (out_.numbers.size() + out_.labels.size() > most_printed_items)
        throw error_at_line(name_, number,
                            "the file has over three million numbers and words; shorten it");
      if (!scan_tag() && !scan_number() && !scan_word()) scan_punctuation();
    }
    if (take_scale() || line_.count + line_.words == 0) return;
    line_.text = text;
    out_.lines.push_back(std::move(line_));
  }

  PrintedText finish() { return std::move(out_); }

 private:
  char at(std::size_t place) const { return place < text_.size() ? text_[place] : '\0'; }
  std::size_t past_digits(std::size_t place) const {
    while (is_numeral(at(place))) ++place;
    return place;
  }
  /// Past a whole number that starts at `place` and is followed by `closer`; or else 0.
  std::size_t past_index(std::size_t place, std::string_view closer) const {
    const std::size_t end = past_digits(place);
    return end > place && text_.substr(end).starts_with(closer) ? end + closer.size() : 0;
  }

  void add_word(std::size_t end) {
    out_.labels.push_back(label_of(text_.substr(at_, end - at_)));
    ++line_.words;
    at_ = end;
  }

  /// Digits that name something: a key such as "3":, the [3] that starts one of R's lines, a date.
  bool scan_tag() {
    if (const std::size_t end = at(at_) == '"' ? past_index(at_ + 1, "\":") : 0) {
      add_word(end);
      return true;
    }
    if (at(at_) == '[' && line_.count + line_.words == 0) {
      const std::size_t end = std::max(past_index(at_ + 1, "] "), past_index(at_ + 1, ",] "));
      if (end > 0 && text_.find_first_of(numerals, end) < text_.find('[', end)) at_ = end;
      return at_ == end && end > 0;
    }
    for (const char* joint : {"-", "/", ":", "."})
      if (const std::size_t second = is_numeral(at(at_)) ? past_index(at_, joint) : 0)
        if (const std::size_t third = past_index(second, joint);
            third > 0 && is_numeral(at(third))) {
          add_word(past_digits(third));
          return true;
        }
    return false;
  }

  void add_number(PrintedNumber number, std::size_t end) {
    number.line = count(out_.lines);
    number.column = static_cast<int>(at_);
    number.label = count(out_.labels) - 1;
    number.label_is_on_its_line = line_.words > 0;
    out_.numbers.push_back(number);
    ++line_.count;
    at_ = end;
  }

  /// A spreadsheet's cell may show −5 as (5) or as 5-.
  bool is_negative_in_accounts(std::size_t end) const {
    const auto is_edge = [&](std::size_t place) {
      return place >= text_.size() ||
             std::string_view(",;\t\r\"").find(text_[place]) != std::string_view::npos;
    };
    return is_edge(end + 1) &&
           (at(end) == '-' || (at(end) == ')' && at(at_ - 1) == '(' && is_edge(at_ - 2)));
  }

  bool scan_number() {
    const std::size_t start = at_ + (at(at_) == '-' || at(at_) == '+' ? 1 : 0);
    const std::size_t point = past_digits(start);
    const bool has_mark = at(point) == '.' || (decimal_commas_ && at(point) == ',' &&
                                               point > start && is_numeral(at(point + 1)));
    const std::size_t last = has_mark ? past_digits(point + 1) : point;
    if (last - start == (has_mark ? 1 : 0)) return false;
    const std::size_t power = last + (at(last + 1) == '-' || at(last + 1) == '+' ? 2 : 1);
    const bool has_power =
        std::string_view("eEdD").find(at(last)) != std::string_view::npos && is_numeral(at(power));
    const std::size_t end = has_power ? past_digits(power) : last;

    std::string written(text_.substr(at_, end - at_));
    if (has_mark) written[point - at_] = '.';
    if (has_power) written[last - at_] = 'e';
    if (start == at_ && is_negative_in_accounts(end)) written.insert(0, "-");
    const int decimals = has_mark ? static_cast<int>(last - point - 1) : 0;
    const double exponent =
        has_power ? parse_number(text_.substr(last + 1, end - last - 1)).value_or(0) : 0;
    const std::string_view mantissa = text_.substr(start, last - start);
    add_number({.value = parse_number(written).value_or(std::nan("")),
                .mark = has_mark ? at(point) : '\0',
                .is_whole = !has_mark && !has_power,
                .is_padded = decimals > 1 && mantissa.back() == '0',
                .last_place = static_cast<int>(std::clamp(exponent, -300.0, 300.0)) - decimals,
                .digits = static_cast<int>(std::ranges::count_if(
                    mantissa.substr(std::min(mantissa.find_first_of("123456789"), mantissa.size())),
                    is_numeral))},
               end);
    return true;
  }

  bool scan_word() {
    if (!is_word_letter(at(at_))) return false;
    std::size_t end = at_;
    while (is_word_letter(at(end)) || is_numeral(at(end)) ||
           (at(end) == '.' && is_word_letter(at(end + 1))))
      ++end;
    const std::string word = end - at_ < 9 ? folded(text_.substr(at_, end - at_)) : "";
    // A trace that blew up is still worth comparing, up to that line.
    if (word == "nan" || word == "inf" || word == "infinity") {
      add_number({.value = std::nan("")}, end);
      return true;
    }
    for (const std::string_view brackets : {"[]", "()", "{}"})
      if (at(end) == brackets[0] && !is_numeral(at(end - 1)))
        end = std::max(end, past_index(end + 1, brackets.substr(1)));
    // As in array([…]) or np.float64(2.5), this is only how the number is kept.
    if (at(end) == '(')
      at_ = end;
    else
      add_word(end);
    return true;
  }

  void scan_punctuation() {
    const char c = text_[at_++];
    in_brackets_ = in_brackets_ || c == '[';
    if (out_.numbers.empty()) return;
    PrintedNumber& last = out_.numbers.back();
    last.ends_list = last.ends_list || c == ']' || c == '}' || (c == ';' && in_brackets_);
    last.ends_tuple = last.ends_tuple || c == ')';
  }

  /// MATLAB and Octave put a common factor above a block, as "1.0e+03 *". It lasts through the
  /// block's later "Columns". True if this line is such a factor.
  bool take_scale() {
    const std::span numbers = std::span(out_.numbers).subspan(line_.first);
    if (line_.count == 1 && line_.words == 0 && trimmed(text_).ends_with('*') &&
        numbers[0].value > 0) {
      scale_ = numbers[0].value;
      scaled_up_to_ = 0;
      out_.numbers.pop_back();
      return true;
    }
    if (scale_ == 1 || line_.count + line_.words == 0) return false;
    if (trimmed(text_).starts_with("Column") && line_.count > 0) {
      if (numbers[0].value == 1 && scaled_up_to_ > 0) scale_ = 1;
      scaled_up_to_ = 0;
    } else if (line_.words > 0 || (scaled_up_to_ > 0 && line_.number > scaled_up_to_ + 1)) {
      scale_ = 1;
    } else {
      scaled_up_to_ = line_.number;
      for (PrintedNumber& number : numbers) {
        number.value *= scale_;
        number.last_place += static_cast<int>(std::lround(std::log10(scale_)));
        number.is_padded = true;
      }
    }
    return false;
  }

  std::string_view name_;
  bool decimal_commas_;
  PrintedText out_;
  PrintedLine line_;
  std::string_view text_;
  std::size_t at_ = 0;
  bool in_brackets_ = false;
  double scale_ = 1;
  int scaled_up_to_ = 0;
};

bool has_thousands(std::string_view run) {
  const std::size_t first = run.find_first_of(".,");
  return first >= 1 && first <= 3 && run.find_first_of(".,", first + 1) == first + 4;
}

struct CommaUses {
  bool may_be_decimal = false;  ///< There is a "1,5",
  bool is_decimal = false;      ///< and something else parts the numbers around it.
  bool parts_numbers = false;   ///< There is a "1,2,3" or a "1.5,2".
};

void note_commas(CommaUses& uses, std::string_view line, int number, std::string_view name) {
  const bool has_cells = line.find_first_of(";\t|") != line.npos && line.find('[') == line.npos;
  for (std::size_t start = line.find_first_of(numerals); start != line.npos;) {
    const std::size_t end = std::min(line.find_first_not_of("0123456789.,", start), line.size());
    std::string_view run = line.substr(start, end - start);
    run = run.substr(0, run.find_last_of(numerals) + 1);
    const std::size_t before = line.substr(0, start).find_last_not_of("-+");
    const bool is_cell = has_cells || (before != line.npos && line[before] == '"' &&
                                       line.substr(end).starts_with('"'));
    const auto commas = std::ranges::count(run, ',');
    if (commas == 1 && run.find('.') == run.npos) {
      uses.may_be_decimal = true;
      uses.is_decimal = uses.is_decimal || is_cell;
    } else if (commas > 0 && is_cell && has_thousands(run)) {
      throw error_at_line(name, number,
                          fmt::format("{} has a thousands separator; save the numbers without one",
                                      in_quotes(run)));
    } else if (commas > 0) {
      uses.parts_numbers = true;
    }
    start = line.find_first_of(numerals, end);
  }
}

/// The first number, outside a title, that has a decimal point.
const PrintedNumber* find_point(const PrintedText& printed) {
  const auto found = std::ranges::find_if(printed.numbers, [&](const PrintedNumber& number) {
    return number.mark == '.' && printed.lines[number.line].is_mostly_numbers();
  });
  return found != printed.numbers.end() ? &*found : nullptr;
}

}  // namespace

Label label_of(std::string_view word) {
  const std::size_t digits = std::min(word.find_first_of(numerals), word.size());
  Label label{folded(word.substr(0, std::min<std::size_t>(digits, 40)))};
  std::erase_if(label.stem, [](char c) { return !is_word_letter(c) || c == '_'; });
  const auto index =
      parse_number(word.substr(digits, word.find_first_not_of(numerals, digits) - digits));
  if (index && *index < 1e9) label.index = static_cast<int>(*index);
  return label;
}

bool PrintedText::counts_up(const PrintedLine& line) const {
  for (int i = 0; i < line.count; ++i)
    if (const PrintedNumber& number = numbers[line.first + i];
        !number.is_whole || number.value != numbers[line.first].value + i)
      return false;
  return line.count > 0;
}

std::vector<PrintedText> scan_numbers(std::string_view text, std::string_view name) {
  if (text.find('\0') != text.npos)
    throw InputError(
        fmt::format("{}: this is not a text file; save the numbers as CSV or plain text", name));
  if (std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r')) > 2'000'000)
    throw error_at_line(name, 1, "the file has over two million lines; shorten it");
  const std::string plain = plainly_spelt(text);
  const std::vector<std::string_view> lines = lines_of(plain);
  const auto scan = [&](bool decimal_commas) {
    NumberScanner scanner(name, decimal_commas);
    for (int i = 0; i < count(lines); ++i) scanner.scan_line(i + 1, lines[i]);
    return scanner.finish();
  };
  CommaUses uses;
  for (int i = 0; i < count(lines); ++i) note_commas(uses, lines[i], i + 1, name);

  std::vector<PrintedText> scans;
  if (!uses.is_decimal || uses.parts_numbers) scans.push_back(scan(false));
  if (!uses.may_be_decimal || uses.parts_numbers) return scans;
  PrintedText with_commas = scan(true);
  const PrintedNumber* point = find_point(with_commas);
  if (point == nullptr)
    scans.push_back(std::move(with_commas));
  else if (scans.empty())
    throw error_at_line(name, with_commas.lines[point->line].number,
                        "the file mixes decimal points and commas; use one, and no thousands "
                        "separators");
  return scans;
}

}  // namespace sweeplab
