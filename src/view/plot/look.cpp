#include "view/plot/look.hpp"

#include <stb_truetype.h>

#include "base/embedded.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "scene/value.hpp"

namespace sweeplab {
namespace {

const stbtt_fontinfo& font_of(Type type) {
  static const auto fonts = [] {
    std::array<stbtt_fontinfo, type_count> all{};
    for (int i = 0; i < type_count; ++i)
      stbtt_InitFont(
          &all[i],
          reinterpret_cast<const unsigned char*>(embedded(font_file(static_cast<Type>(i))).data()),
          0);
    return all;
  }();
  return fonts[static_cast<int>(type)];
}

double advance_of(char32_t character, Type type, double height) {
  int advance = 0;
  stbtt_GetCodepointHMetrics(&font_of(type), static_cast<int>(character), &advance, nullptr);
  return advance *
         static_cast<double>(stbtt_ScaleForPixelHeight(&font_of(type), static_cast<float>(height)));
}

/// How many bytes of the text fit in `room`.
std::size_t fitting_length(const Look& look, std::string_view text, Type type, double room) {
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    room -= advance_of(next_character(text, at), type, look.height(type));
    if (room < -0.01) return start;
  }
  return text.size();
}

}  // namespace

Theme theme_named(std::string_view name) {
  const Value file = parse_json(embedded(fmt::format("assets/themes/{}.json", name)));
  const auto colour_of = [](const Value& value) {
    if (const auto parsed = parse_colour(value.text)) return *parsed;
    throw std::logic_error("a theme has a bad colour: " + value.text);
  };
  const auto colour = [&](const char* key) { return colour_of(*file.child(key)); };
  Theme theme{colour("paper"),
              colour("panel"),
              colour("rule"),
              colour("grid"),
              colour("ink"),
              colour("faint"),
              colour("ground"),
              colour("light"),
              colour("cursor"),
              colour("alarm"),
              colour("good"),
              {},
              {}};
  for (int i = 0; i < count(theme.lanes); ++i)
    theme.lanes[i] = colour_of(file.child("lanes")->items[i]);
  for (int i = 0; i < count(theme.groups); ++i)
    theme.groups[i] = colour_of(file.child("groups")->items[i]);
  return theme;
}

std::string_view font_file(Type type) {
  if (type == Type::code) return "DejaVuSansMono.ttf";
  const bool bold = type == Type::bold || type == Type::caption || type == Type::title;
  return bold ? "DejaVuSans-Bold.ttf" : "DejaVuSans.ttf";
}

double Look::height(Type type) const {
  constexpr std::array<double, type_count> heights{19, 19, 17, 15, 24, 21, 14, 17};
  return std::round(px(heights[static_cast<int>(type)]));
}

double Look::width(std::string_view text, Type type) const {
  double total = 0;
  for (std::size_t at = 0; at < text.size();)
    total += advance_of(next_character(text, at), type, height(type));
  return total;
}

std::string Look::fitted(std::string_view text, Type type, double room) const {
  if (fitting_length(*this, text, type, room) == text.size()) return std::string(text);
  return std::string(
             trimmed(text.substr(0, fitting_length(*this, text, type, room - width("…", type))))) +
         "…";
}

std::vector<std::string> Look::wrapped(std::string_view text, Type type, double room) const {
  std::vector<std::string> lines;
  for (std::string_view rest : split(text, '\n')) {
    for (std::size_t end = fitting_length(*this, rest, type, room); end < rest.size();
         end = fitting_length(*this, rest, type, room)) {
      const std::size_t space = rest.rfind(' ', end);
      if (space != std::string_view::npos && !trimmed(rest.substr(0, space)).empty()) end = space;
      if (end == 0) next_character(rest, end);
      lines.emplace_back(rest.substr(0, end));
      rest = trimmed(rest.substr(end));
    }
    lines.emplace_back(rest);
  }
  return lines;
}

Glyph rasterise_glyph(char32_t character, Type type, double height, double shift) {
  const stbtt_fontinfo& font = font_of(type);
  const float scale = stbtt_ScaleForPixelHeight(&font, static_cast<float>(height));
  Glyph glyph;
  unsigned char* bitmap = stbtt_GetCodepointBitmapSubpixel(
      &font, scale, scale, static_cast<float>(shift), 0, static_cast<int>(character), &glyph.width,
      &glyph.height, &glyph.left, &glyph.top);
  glyph.coverage.assign(bitmap, bitmap + glyph.width * glyph.height);
  stbtt_FreeBitmap(bitmap, nullptr);
  int ascent = 0;
  stbtt_GetFontVMetrics(&font, &ascent, nullptr, nullptr);
  glyph.top += static_cast<int>(std::lround(static_cast<float>(ascent) * scale));
  glyph.advance = advance_of(character, type, height);
  return glyph;
}

}  // namespace sweeplab
