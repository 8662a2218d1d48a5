#pragma once

#include <set>

#include "view/plot/look.hpp"

struct ImFont;

namespace sweeplab::ui {

/// ImGui's fonts, at the present size. They hold only the characters that have been asked for,
/// which keeps start-up quick and the texture small even at 300%.
class Fonts {
 public:
  Fonts();
  /// Notes any new characters, which `prepare` will then add.
  void need(std::string_view text);
  bool out_of_date() const { return missing_; }
  /// Call between frames.
  void prepare(const Look& look);
  ImFont* operator[](Type type) const { return fonts_[static_cast<int>(type)]; }

 private:
  std::set<char32_t> characters_;
  bool missing_ = true;
  double built_scale_ = 0;
  std::array<ImFont*, type_count> fonts_{};
};

}  // namespace sweeplab::ui
