#include "lab/course/picture_marks.hpp"

#include "base/text.hpp"
#include "lab/course/lesson.hpp"
#include "physics/methods/probe.hpp"

namespace sweeplab {

PictureMark::PictureMark(const Section& mark)
    : text(read_prose(mark.text("text")).text),
      on(mark.text("on")),
      colour(parse_colour(mark.text("color"))),
      lane(mark.has("lane") ? std::optional(mark.integer("lane")) : std::nullopt),
      at_(mark.vector("at")),
      to_(mark.has("to") ? mark.vector("to") : at_),
      by_(mark.has("by") ? mark.vector("by") : Vec3()) {
  const std::string& type = mark.text("type");
  kind = type == "arrow"   ? Kind::arrow
         : type == "line"  ? Kind::line
         : type == "angle" ? Kind::angle
                           : Kind::label;
  for (const Value& angle : mark["angles"].items) angles_.push_back(to_radians(angle.number));
  if (kind == Kind::label && text.empty())
    mark.refuse("text", R"(a label needs its "text"; add it)");
  if ((kind == Kind::arrow || kind == Kind::line) && mark.has("to") == mark.has("by"))
    mark.refuse("to", R"(say where it ends, with one of "to" and "by")");
  if (kind == Kind::angle && count(angles_) < (on.empty() ? 2 : 1))
    mark.refuse("angles", R"(give its "angles", such as [0, 30])");
}

// An object of several bodies is marked on its last: a chain's free end, or a stack's top box.
std::optional<int> PictureMark::body_in(const World& world) const {
  const std::vector<int> bodies = counted_bodies(world);
  for (const auto spelling : {+[](std::string_view name) { return capitals(name); }, &folded})
    for (int i = count(bodies) - 1; i >= 0; --i)
      if (const int object = world.bodies[bodies[i]].object;
          object >= 0 && object < count(world.objects) &&
          spelling(world.objects[object].name) == spelling(on))
        return bodies[i];
  const double number = is_number_text(on) ? parse_number(on).value_or(infinity) : infinity;
  return number < count(bodies) ? std::optional(bodies[static_cast<int>(number)]) : std::nullopt;
}

std::optional<PictureMark::Placed> PictureMark::place_in(const State& state) const {
  const int body = on.empty() ? -1 : body_in(*state.world).value_or(-1);
  if (!on.empty() && body < 0) return std::nullopt;
  const auto in_world = [&](const Vec3& point) {
    return body >= 0 ? state.to_world(body, point) : point;
  };
  Placed placed{in_world(at_), in_world(to_) + by_};
  if (!angles_.empty()) {
    placed.first_angle = angles_.front();
    placed.last_angle =
        angles_.size() == 1 && body >= 0 ? state.bodies[body].angle : angles_.back();
  }
  return placed;
}

std::vector<PictureMark> marks_of(const Section& step) {
  std::vector<PictureMark> marks;
  for (const Section& mark : step.sections("marks")) {
    try {
      marks.emplace_back(mark);
    } catch (const PlacedError&) {
      continue;  // check_marks says why.
    }
  }
  return marks;
}

}  // namespace sweeplab
