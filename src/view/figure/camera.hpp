#pragma once

#include "base/space.hpp"
#include "lab/session/session.hpp"

namespace sweeplab {

/// Which way a camera looks, in radians. With both at zero it sees the plane from the front.
struct Orbit {
  double yaw = 0;    ///< Round to the right.
  double pitch = 0;  ///< Downwards.

  /// The picture's right, its up, and the way to the viewer.
  Mat3 axes() const { return matrix_of(turn_by({0, yaw, 0}) * turn_by({-pitch, 0, 0})); }
  Orbit turned(double right, double down) const {
    return {std::remainder(yaw + right, 2 * pi), std::clamp(pitch + down, -pi / 2, pi / 2)};
  }
};

struct NamedOrbit {
  std::string_view name;
  Orbit orbit;
};

inline constexpr std::array standard_views{NamedOrbit{"front", {}}, NamedOrbit{"top", {0, pi / 2}},
                                           NamedOrbit{"side", {pi / 2, 0}}};

/// The least part of the world that a picture shows. There is no perspective, so lengths that are
/// equal and parallel look it, as in a textbook.
struct Camera {
  Vec3 centre;
  Vec2 size{10, 10};
  Orbit orbit = {};

  /// To the right and upwards in the picture, by so many metres.
  void pan(Vec2 by) { centre += orbit.axes() * Vec3(by); }

  void zoom(double factor) {
    size = (std::clamp(length(size) / factor, 1e-6, 1e7) / length(size)) * size;
  }
};

/// A camera fitted into an area of pixels.
struct Viewport {
  Viewport(const Camera& camera, const Bounds& pixels)
      : area(pixels),
        centre(in_plane(camera.centre)),
        scale(std::max(1e-12,
                       std::min(pixels.size().x / camera.size.x, pixels.size().y / camera.size.y))),
        focus(camera.centre),
        axes(camera.orbit.axes()) {}

  Bounds area;
  Vec2 centre;
  double scale;  ///< Pixels a metre.

  Vec3 focus;  ///< The same as `centre`, in space.
  Mat3 axes;

  /// A vector of the world as it looks, with y pointing down. It is still in metres.
  Vec2 way(const Vec3& vector) const { return {dot(axes.x, vector), -dot(axes.y, vector)}; }
  Vec2 pixel(const Vec3& world) const { return area.centre() + scale * way(world - focus); }
  /// It grows towards the viewer.
  double nearness(const Vec3& world) const { return dot(axes.z, world - focus); }

  /// The point that is seen at a pixel, and is as near as `beside`.
  Vec3 point(Vec2 pixel, const Vec3& beside) const {
    const Vec2 offset = flipped(pixel - area.centre()) / scale;
    return focus + axes * Vec3{offset.x, offset.y, nearness(beside)};
  }
  Vec2 world(Vec2 pixel) const { return in_plane(point(pixel, focus)); }
};

/// Shows the bodies, the ground under them, and wherever a chain could swing.
Camera fit_camera(std::span<const State* const> states, Orbit orbit = {});

/// The way that a scene asks to be seen.
Orbit orbit_of(const Section& scene);
/// The scene's own camera, or one that fits its start.
Camera opening_camera(const Scene& scene, std::optional<Orbit> orbit = {});
/// The opening camera, drawn back as far as the bodies have swung, stretched or travelled so far.
Camera following_motion(const Camera& opening, const Session& session);
/// Of chains that are at rest on the screen: one that fits them as they are, with no room to swing.
/// Nothing for other scenes, or for one that has its own camera.
std::optional<Camera> close_up(const Session& session, Orbit orbit = {});

}  // namespace sweeplab
