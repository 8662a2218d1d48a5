#include "ui/widgets/fonts.hpp"

#include <utility>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "platform/imgui_versions.hpp"

namespace sweeplab::ui {

Fonts::Fonts() { need("αβγδεθκλμπρστω∂∑ΔΣ₀₁₂₃₄₅₆₇₈₉⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ᵀₙ−–·×±½…←→≤≥≈‖∇√∞′°◀▶▾▸✓"); }

void Fonts::need(std::string_view text) {
  constexpr std::size_t most_characters = 1500;
  for (std::size_t at = 0; at < text.size();) {
    const char32_t character = next_character(text, at);
    if (character > '~' && character < 0xfffe && characters_.size() < most_characters)
      missing_ = characters_.insert(character).second || missing_;
  }
}

Fonts::Face Fonts::face_of(const Look& look, Type type) {
  return {font_file(type), imgui_adds_glyphs ? 16 : look.height(type)};
}

ImFont* Fonts::at(const Look& look, Type type) {
  const Face face = *used_.insert(face_of(look, type)).first;
  const auto next = built_.lower_bound(face);
  missing_ = missing_ || !built_.contains(face);
  return (next != built_.end() && next->first.first == face.first ? next : std::prev(next))->second;
}

void Fonts::prepare(const Look& look) {
  set_usual_font_height(look.height(Type::body));
  std::set<Face> faces = std::exchange(used_, {});
  if (imgui_adds_glyphs && built_scale_ != 0) missing_ = false;
  if (!missing_ && (built_scale_ == look.scale || imgui_adds_glyphs)) return;
  if (built_scale_ != look.scale) faces.clear();
  for (int i = 0; i < type_count; ++i) faces.insert(face_of(look, static_cast<Type>(i)));
  std::vector<ImWchar> ranges{' ', '~'};
  for (const char32_t character : characters_)
    ranges.insert(ranges.end(), 2, static_cast<ImWchar>(character));
  ranges.push_back(0);

  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  built_.clear();
  for (const Face& face : faces) {
    const std::string_view bytes = embedded(face.first);
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = face.second < 28 ? 2 : 1;
    built_[face] = atlas.AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), count(bytes),
                                              single(face.second), &config,
                                              imgui_adds_glyphs ? nullptr : ranges.data());
  }
  ImGui::GetIO().FontDefault = built_[face_of(look, Type::body)];
  upload_fonts();
  built_scale_ = look.scale;
  missing_ = false;
}

}  // namespace sweeplab::ui
