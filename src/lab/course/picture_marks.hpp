#pragma once

#include "physics/world/state.hpp"
#include "scene/section.hpp"

namespace sweeplab {

/// Something that a lesson's step draws in the picture.
struct PictureMark {
  enum class Kind { label, arrow, line, angle };

  /// Throws PlacedError if a key that its type needs is missing.
  explicit PictureMark(const Section& mark);

  /// The index of the body that it is on. Nothing if the world has no such body.
  std::optional<int> body_in(const World& world) const;

  /// Where it is, in the world. The angles are in radians.
  struct Placed {
    Vec3 start;
    Vec3 end;
    double first_angle = 0;
    double last_angle = 0;
  };
  /// Nothing if its body has gone.
  std::optional<Placed> place_in(const State& state) const;

  Kind kind = Kind::label;
  std::string text;
  std::string on;
  std::optional<Colour> colour;
  std::optional<int> lane;

 private:
  Vec3 at_;
  Vec3 to_;
  Vec3 by_;
  std::vector<double> angles_;
};

/// Those that can be read.
std::vector<PictureMark> marks_of(const Section& step);

}  // namespace sweeplab
