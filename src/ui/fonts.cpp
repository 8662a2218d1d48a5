#include "ui/fonts.hpp"

#include <backends/imgui_impl_opengl3.h>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "ui/imgui_compat.hpp"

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

void Fonts::prepare(const Look& look, double pixels_per_unit) {
  if (!missing_ && built_scale_ == look.scale * pixels_per_unit) return;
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
    config.OversampleH = look.scale * pixels_per_unit < 1.5 ? 2 : 1;
    fonts_[i] = atlas.AddFontFromMemoryTTF(
        const_cast<char*>(bytes.data()), count(bytes),
        single(look.height(static_cast<Type>(i)) * pixels_per_unit), &config, ranges.data());
  }
  atlas.Build();
  ImGui::GetIO().FontGlobalScale = single(1 / pixels_per_unit);
  if (built_scale_ != 0) {  // The first frame makes its own texture.
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
  }
  built_scale_ = look.scale * pixels_per_unit;
  missing_ = false;
}

}  // namespace sweeplab::ui
