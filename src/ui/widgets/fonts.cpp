#include "ui/widgets/fonts.hpp"

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "platform/imgui_versions.hpp"

namespace sweeplab::ui {

Fonts::Fonts() { need("αβγδεκλμρστωΔΣ₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ᵀₙ−–·×±½…←→≤≥≈‖∇√∞′°◀▶▾▸✓"); }

void Fonts::need(std::string_view text) {
  constexpr std::size_t most_characters = 1500;
  for (std::size_t at = 0; at < text.size();) {
    const char32_t character = next_character(text, at);
    if (character > '~' && character < 0xfffe && characters_.size() < most_characters)
      missing_ = characters_.insert(character).second || missing_;
  }
}

void Fonts::prepare(const Look& look) {
  set_usual_font_height(look.height(Type::body));
  if (imgui_adds_glyphs && built_scale_ != 0) missing_ = false;
  if (!missing_ && (built_scale_ == look.scale || imgui_adds_glyphs)) return;
  std::vector<ImWchar> ranges{' ', '~'};
  for (const char32_t character : characters_)
    ranges.insert(ranges.end(), 2, static_cast<ImWchar>(character));
  ranges.push_back(0);

  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  for (int i = 0; i < type_count; ++i) {
    const std::string_view bytes = embedded(font_file(static_cast<Type>(i)));
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = look.scale < 1.5 ? 2 : 1;
    fonts_[i] = atlas.AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), count(bytes),
                                           single(look.height(static_cast<Type>(i))), &config,
                                           imgui_adds_glyphs ? nullptr : ranges.data());
  }
  upload_fonts();
  built_scale_ = look.scale;
  missing_ = false;
}

}  // namespace sweeplab::ui
