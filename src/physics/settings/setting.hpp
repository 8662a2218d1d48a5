#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/slider_range.hpp"

namespace sweeplab {

struct Script;
struct World;
class Settings;

/// One value of a setting that is an enum.
struct Choice {
  template <class Enum>
  constexpr Choice(std::string_view word, Enum value)
      : name(word), number(static_cast<int>(value)) {}

  std::string_view name;
  int number;
};

/// All that the scene format, the schema and the window need to know about a setting.
struct SettingDescription {
  std::string_view key;
  std::string_view label;
  std::string_view unit = {};
  std::string_view help;
  double least = 0;
  double most = 1e9;
  int multiple_of = 1;  ///< For a whole number.
  SliderRange slider = {};
  std::span<const Choice> choices = {};
  std::string_view short_label = {};  ///< For the window, if `label` is too long there.
  /// Settings with a place are always on show, in that order. The rest are under "More settings".
  int place_on_panel = 0;
  /// If this is given, the window hides the setting wherever it would have no effect.
  bool (*matters)(const World&, const Settings&) = nullptr;
};

/// A setting of any type.
struct AnySetting : SettingDescription {
  enum class Kind { number, whole, flag, choice };

  Kind kind;
  std::optional<double> fallback;  ///< Nothing if the method works it out.
};

/// The type of a setting that is worked out from the scene, unless it is given.
using Automatic = std::optional<double>;

/// Declares one key of a scene's "solver" section. The type is double, int, bool, an enum or
/// Automatic.
template <class Type>
struct Setting : AnySetting {
  constexpr Setting(Type usual, const SettingDescription& description)
      : AnySetting{description,
                   std::is_same_v<Type, bool>  ? Kind::flag
                   : std::is_same_v<Type, int> ? Kind::whole
                   : std::is_enum_v<Type>      ? Kind::choice
                                               : Kind::number,
                   as_number(usual)} {}

  static constexpr std::optional<double> as_number(Type value) {
    if constexpr (std::is_same_v<Type, Automatic>)
      return value;
    else
      return static_cast<double>(value);
  }
};

using SettingList = std::vector<const AnySetting*>;

/// A value for every setting: the one that it was given, or else its default.
class Settings {
 public:
  /// This is a search, so a long loop reads its settings before it starts.
  template <class Type>
  Type operator[](const Setting<Type>& setting) const {
    if constexpr (std::is_same_v<Type, Automatic>)
      return number(setting);
    else if constexpr (std::is_floating_point_v<Type>)
      return number(setting).value_or(0);
    else
      return static_cast<Type>(static_cast<int>(number(setting).value_or(0)));
  }

  template <class Type>
  Settings& set(const Setting<Type>& setting, std::type_identity_t<Type> value) {
    set_number(setting, Setting<Type>::as_number(value));
    return *this;
  }

  std::shared_ptr<const Script> script;  ///< The one setting that is not a number. It may be null.

  // For code that handles every setting alike.
  bool has(const AnySetting& setting) const;
  std::optional<double> number(const AnySetting& setting) const;
  void set_number(const AnySetting& setting, std::optional<double> value);

 private:
  std::vector<std::pair<const AnySetting*, std::optional<double>>> given_;
};

}  // namespace sweeplab
