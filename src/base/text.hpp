#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sweeplab {

/// The shortest text that reads back as the same double, whatever the locale.
std::string all_digits(double value);
/// For people: at most `digits` significant digits and a true minus sign.
std::string rounded(double value, int digits = 4);
/// Rounded, unless two more digits would make it exact: arithmetic by hand can then be checked to
/// its last digit.
std::string few_digits(double value, int digits = 4);
/// As `rounded`, with a prefix where that reads better: "2.5 mm".
std::string with_unit(double value, std::string_view unit, int digits = 4);
/// "c₁₂" from "c" and 12.
std::string subscripted(std::string_view symbol, int index);
std::string superscript(int exponent);
/// "1 sweep", "3 sweeps".
std::string counted(long long number, std::string_view noun);

/// A finite number that fills the whole text, spaces aside.
std::optional<double> parse_number(std::string_view text);

std::string_view trimmed(std::string_view text);
/// Lower case and without spaces: the form in which keys and choices are compared.
std::string folded(std::string_view text);
/// With a to z in upper case.
std::string capitals(std::string_view text);
/// With its first letter a capital, if that is an ASCII one.
std::string capitalised(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
/// Parted by line feeds or, if there are none, by carriage returns.
std::vector<std::string_view> lines_of(std::string_view text);
std::vector<std::string_view> words(std::string_view text);
/// Whether it is among the words of `list`.
bool is_one_of(std::string_view word, std::string_view list);
/// For a search: capitals, hyphens and apostrophes do not count.
bool has_each_word(std::string_view text, std::string_view sought);
/// Whether it has digits, and nothing else.
bool is_number_text(std::string_view text);
std::string joined(std::span<const std::string> items, std::string_view separator);
std::string replaced(std::string text, std::string_view from, std::string_view to);
/// With a space in place of each line break, tab or other control character.
std::string without_controls(std::string text);
/// User text made fit for a one-line message: in quotes, short, and without control characters.
std::string in_quotes(std::string_view text);

/// 64-bit FNV-1a, which is the same on every system.
std::uint64_t stable_hash(std::string_view text);
/// That hash as sixteen hexadecimal digits, to tell texts apart.
std::string fingerprint_of(std::string_view text);

/// `did you mean "x"?` if one of `known` is a near miss, otherwise the list to choose from.
std::string suggestion(std::string_view typed, std::span<const std::string> known);

/// Reads the UTF-8 character at `position` and moves past it. A bad byte gives U+FFFD.
char32_t next_character(std::string_view text, std::size_t& position);
std::string utf8_of(char32_t character);
/// With U+FFFD in place of whatever is not UTF-8.
std::string valid_utf8(std::string_view bytes);
/// Nothing if a surrogate has no partner.
std::optional<std::string> utf8_from_utf16(std::u16string_view units);

}  // namespace sweeplab
