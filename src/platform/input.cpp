#include "platform/input.hpp"

namespace sweeplab {

Key key_labelled(char32_t label, char us_label) {
  constexpr char32_t end_of_latin = 0x370;
  const auto is_letter = [](char32_t c) { return c >= 'a' && c <= 'z'; };
  const auto is_digit = [](char32_t c) { return c >= '0' && c <= '9'; };
  const auto place = static_cast<char32_t>(static_cast<unsigned char>(us_label));
  if (label >= 'A' && label <= 'Z') label += 'a' - 'A';
  if (label == '=') return Key::plus;  // On most keyboards + is this key with Shift.
  if (is_letter(label) || is_digit(label) || label == '+' || label == '-' || label == '.' ||
      label == ' ')
    return Key{label};
  // French digits need Shift, and Russian or Greek keys carry the Latin letter as a second label.
  return is_digit(place) || (is_letter(place) && label >= end_of_latin) ? Key{place} : Key::none;
}

}  // namespace sweeplab
