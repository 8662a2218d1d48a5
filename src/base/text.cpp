#include "base/text.hpp"

#include <fast_float/fast_float.h>
#include <utf8.h>

#include <array>
#include <numeric>

#include "base/math.hpp"

namespace sweeplab {
namespace {

constexpr std::string_view spaces = " \t\r\n";

std::string in_digits(int number, const std::array<std::string_view, 10>& digits,
                      std::string_view minus) {
  std::string result;
  for (const char c : std::to_string(number)) result += c == '-' ? minus : digits[c - '0'];
  return result;
}

/// Insertions, deletions, substitutions and swaps of neighbours needed to turn `a` into `b`.
int edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::vector<int>> d(a.size() + 1, std::vector<int>(b.size() + 1));
  std::iota(d[0].begin(), d[0].end(), 0);
  for (int i = 1; i <= count(a); ++i) {
    d[i][0] = i;
    for (int j = 1; j <= count(b); ++j) {
      d[i][j] = std::min(
          {d[i - 1][j] + 1, d[i][j - 1] + 1, d[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        d[i][j] = std::min(d[i][j], d[i - 2][j - 2] + 1);
    }
  }
  return d.back().back();
}

}  // namespace

std::string all_digits(double value) {
  if (std::isnan(value)) return "nan";
  return fmt::format("{}", value == 0 ? 0.0 : value);
}

std::string rounded(double value, int digits) {
  if (!std::isfinite(value)) return std::isnan(value) ? "–" : value > 0 ? "∞" : "−∞";
  if (value == 0) return "0";
  const bool whole = std::abs(value) >= std::pow(10, digits - 1) && std::abs(value) < 1e6;
  std::string text = whole ? fmt::format("{:.0f}", value) : fmt::format("{:.{}g}", value, digits);
  text = replaced(replaced(replaced(text, "e+0", "e"), "e+", "e"), "e-0", "e-");
  return replaced(text, "-", "−");
}

std::string few_digits(double value, int digits) {
  if (std::abs(value) < 1e-11) return "0";
  const std::string whole = rounded(value, digits + 2);
  const bool ends = std::abs(parse_number(whole).value_or(0) - value) <= 1e-9 * std::abs(value);
  return ends ? whole : rounded(value, digits);
}

std::string with_unit(double value, std::string_view unit, int digits) {
  if (unit.empty()) return rounded(value, digits);
  const double size = std::abs(value);
  const bool prefixed = unit == "m" || unit == "s" || unit == "m/s";
  if (prefixed && size >= 1e-5 && size < 0.1)
    return fmt::format("{} m{}", rounded(value * 1e3, digits), unit);
  return fmt::format("{}{}{}", rounded(value, digits), unit == "%" || unit == "°" ? "" : " ", unit);
}

std::string subscripted(std::string_view symbol, int index) {
  return std::string(symbol) +
         in_digits(index, {"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"}, "₋");
}

std::string superscript(int exponent) {
  return in_digits(exponent, {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"}, "⁻");
}

std::string counted(long long number, std::string_view noun) {
  return fmt::format("{} {}{}", number, noun, number == 1 ? "" : "s");
}

std::optional<double> parse_number(std::string_view text) {
  std::string plain = replaced(std::string(trimmed(text)), "−", "-");
  if (plain.starts_with('+') && !plain.starts_with("+-")) plain.erase(0, 1);
  double value = 0;
  const char* end = plain.data() + plain.size();
  const auto [stop, error] = fast_float::from_chars(plain.data(), end, value);
  if (error != std::errc{} || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(spaces);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

std::string folded(std::string_view text) {
  std::string result = replaced(std::string(text), "\u00a0", "");
  std::erase_if(result, [](char c) { return spaces.find(c) != std::string_view::npos; });
  for (char& c : result)
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  return result;
}

std::uint64_t stable_hash(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return hash;
}

std::string fingerprint_of(std::string_view text) {
  return fmt::format("{:016x}", stable_hash(text));
}

std::string capitalised(std::string_view text) {
  std::string result(text);
  if (!text.empty() && text[0] >= 'a' && text[0] <= 'z')
    result.replace(0, 1, capitals(text.substr(0, 1)));
  return result;
}

std::string capitals(std::string_view text) {
  std::string result;
  for (const char c : text) result += c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    pieces.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return pieces;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  return split(text, text.find('\n') == std::string_view::npos ? '\r' : '\n');
}

std::vector<std::string_view> words(std::string_view text) {
  std::vector<std::string_view> found;
  for (std::size_t start = text.find_first_not_of(spaces); start != std::string_view::npos;) {
    const std::size_t end = std::min(text.find_first_of(spaces, start), text.size());
    found.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(spaces, end);
  }
  return found;
}

bool is_one_of(std::string_view word, std::string_view list) {
  return std::ranges::count(words(list), word) > 0;
}

bool has_each_word(std::string_view text, std::string_view sought) {
  const auto plain = [](std::string_view some) {
    std::string result = capitals(some);
    for (const char* mark : {"-", "–", "'", "’"}) result = replaced(result, mark, "");
    return result;
  };
  const std::string all = plain(text);
  const std::string wanted = plain(sought);
  return std::ranges::all_of(
      words(wanted), [&](std::string_view word) { return all.find(word) != std::string::npos; });
}

bool is_number_text(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string joined(std::span<const std::string> items, std::string_view separator) {
  std::string result;
  for (int i = 0; i < count(items); ++i) result.append(i > 0 ? separator : "").append(items[i]);
  return result;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  std::size_t found = text.find(from);
  if (found == std::string::npos) return text;
  std::string result;
  std::size_t start = 0;
  for (; found != std::string::npos; found = text.find(from, start)) {
    result.append(text, start, found - start).append(to);
    start = found + from.size();
  }
  return result.append(text, start);
}

std::string without_controls(std::string text) {
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return text;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::string result = "\"";
  std::size_t position = 0;
  while (position < std::min(text.size(), longest)) {
    const std::size_t start = position;
    const char32_t c = next_character(text, position);
    result +=
        c < ' ' || c == 0x7f || c == U'\ufffd' ? "\ufffd" : text.substr(start, position - start);
  }
  return result + (position < text.size() ? "…\"" : "\"");
}

std::string suggestion(std::string_view typed, std::span<const std::string> known) {
  const std::string wanted = folded(typed.substr(0, 64));
  const std::string* best = nullptr;
  int least = std::max(1, count(wanted) / 3) + 1;
  for (const std::string& name : known) {
    const int distance = edit_distance(wanted, folded(std::string_view(name).substr(0, 64)));
    if (distance < least) {
      least = distance;
      best = &name;
    }
  }
  if (best != nullptr) return fmt::format("did you mean {}?", in_quotes(*best));
  constexpr std::size_t most_listed = 30;
  return "choose from " + joined(known.first(std::min(known.size(), most_listed)), ", ") +
         (known.size() > most_listed ? ", …" : "");
}

char32_t next_character(std::string_view text, std::size_t& position) {
  const char* at = text.data() + position;
  const char* const limit = at + std::min<std::size_t>(4, text.size() - position);
  if ((*at & 0x80) != 0 && utf8::find_invalid(at, limit) == at) {
    ++position;
    return U'\ufffd';
  }
  const auto character = static_cast<char32_t>(utf8::unchecked::next(at));
  position = static_cast<std::size_t>(at - text.data());
  return character;
}

std::string utf8_of(char32_t character) {
  std::string text;
  utf8::unchecked::append(character, std::back_inserter(text));
  return text;
}

std::string valid_utf8(std::string_view bytes) {
  // The space stops a character that is cut short from being the last, which the library refuses.
  std::string text = utf8::replace_invalid(std::string(bytes) + ' ');
  text.pop_back();
  return text;
}

std::optional<std::string> utf8_from_utf16(std::u16string_view units) {
  try {
    std::string text;
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    return text;
  } catch (const utf8::exception&) {
    return std::nullopt;
  }
}

}  // namespace sweeplab
