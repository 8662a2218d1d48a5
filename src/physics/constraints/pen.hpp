#pragma once

#include <span>

#include "base/space.hpp"

namespace sweeplab {

/// What a constraint draws itself with. Its points and lengths are in pixels.
class Pen {
 public:
  enum class Ink { plain, paper, alarm };

  virtual ~Pen() = default;

  double size = 0;   ///< The radius of a joint's symbol, which suits the zoom and the two bodies.
  double scale = 0;  ///< Pixels in a metre.

  /// Where a point of the world is. In the plane, a direction need only be `flipped`.
  virtual Vec2 pixel(const Vec3& point) const = 0;
  /// The width of a line that would be this many pixels on an ordinary screen.
  virtual double stroke(double usual) const = 0;

  virtual void line(Vec2 from, Vec2 to, double width, Ink ink) = 0;
  virtual void arrow(Vec2 from, Vec2 to, double width) = 0;
  virtual void dot(Vec2 centre, double radius, Ink ink) = 0;
  virtual void fill(std::span<const Vec2> corners) = 0;
  /// A tinted sector, anticlockwise from one angle to another.
  virtual void fan(Vec2 centre, double radius, double from, double to) = 0;
  /// Anticlockwise, if `sign` is positive.
  virtual void turning_arrow(Vec2 centre, double radius, double sign) = 0;
};

}  // namespace sweeplab
