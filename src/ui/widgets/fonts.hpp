#pragma once

#include <map>
#include <set>

#include "view/plot/look.hpp"

struct ImFont;

namespace sweeplab::ui {

/// ImGui's fonts. They hold only the characters and the sizes that have been asked for, which keeps
/// start-up quick and the texture small even at 300%.
class Fonts {
 public:
  Fonts();
  /// Notes any new characters, which `prepare` will then add.
  void need(std::string_view text);
  /// For a new size, another stands in until `prepare` has added it.
  ImFont* at(const Look& look, Type type);
  bool out_of_date() const { return missing_; }
  /// Call between frames.
  void prepare(const Look& look);

 private:
  using Face = std::pair<std::string_view, double>;  // A file and a height.
  static Face face_of(const Look& look, Type type);

  std::set<char32_t> characters_;
  std::set<Face> used_;  // In the last frame.
  std::map<Face, ImFont*> built_;
  bool missing_ = true;
  double built_scale_ = 0;
};

}  // namespace sweeplab::ui
