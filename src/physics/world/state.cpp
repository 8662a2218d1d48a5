#include "physics/world/state.hpp"

#include "base/text.hpp"

namespace sweeplab {

std::string World::describe(int object) const {
  const Object& entry = objects[object];
  return fmt::format("objects.{} ({}{})", object, entry.type,
                     entry.name.empty() ? "" : fmt::format(" {}", in_quotes(entry.name)));
}

Polygon State::outline_of(int body) const {
  Polygon outline = world->bodies[body].shape->outline;
  const Mat2 frame = outline_frame_of(body);
  for (Vec2& p : outline) p = bodies[body].position + frame * p;
  return outline;
}

Bounds State::bounds() const {
  Bounds all;
  for (int i = 0; i < count(bodies); ++i) {
    if (world->bodies[i].shape)
      all.include(bounds_of(outline_of(i)));
    else if (world->bodies[i].form != Form::ground)
      all.include(bodies[i].position);
  }
  return all;
}

}  // namespace sweeplab
