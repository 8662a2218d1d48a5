#include "base/text.hpp"
#include "physics/constraints/joint.hpp"
#include "scene/objects/object_fields.hpp"
#include "scene/objects/object_types.hpp"
#include "scene/objects/ties.hpp"

namespace sweeplab {
namespace {

/// The turn from each link to the next that puts `links` unit links on an arc with this chord.
double arc_turn(int links, double chord) {
  double low = 0;
  double high = 2 * pi / links;
  for (int halving = 0; halving < 100; ++halving) {
    const double turn = (low + high) / 2;
    (elementary::sin(links * turn / 2) / elementary::sin(turn / 2) > chord ? low : high) = turn;
  }
  return low;
}

/// Where the particles of a chain between two hooks start: on an arc that sags.
Polygon arc_between(const Section& chain, Vec2 from, Vec2 to) {
  const int links = chain.integer("links");
  const double link_length = chain.number("link_length");
  const double chord = length(to - from) / link_length;
  if (chord > links * (1 + 1e-9))
    chain.refuse("end_hook", fmt::format("the hooks are {:.6g} m apart, but the chain is only "
                                         "{:.6g} m long; add links or lengthen them",
                                         chord * link_length, links * link_length));
  if (links < 2)
    chain.refuse("links", "a chain between two hooks needs a particle; give it at least 2 links");
  for (const char* key : {"angle", "end_mass"})
    if (chain.has(key))
      chain.refuse(key, "this means nothing for a chain with an end_hook; remove one of them");

  const double turn =
      chord >= links * (1 - 1e-12) ? 0 : (to.x >= from.x ? 1 : -1) * arc_turn(links, chord);
  const Vec2 along = to == from ? Vec2{1, 0} : unit(to - from);
  Polygon points;
  Vec2 at = from;
  for (int i = 0; i + 1 < links; ++i) {
    at += link_length * (rotation(turn * (i - (links - 1) / 2.0)) * along);
    points.push_back(at);
  }
  return points;
}

/// The upright plane that a chain starts in. In a planar scene, that is the scene's own.
struct ChainPlane {
  explicit ChainPlane(const Section& chain) : hook(chain.vector("hook")) {
    if (chain.rule().dimensions == 2) return;
    is_own = false;
    turn = turn_of(chain);
    if (!chain.has("end_hook")) return;
    if (chain.has("rotation"))
      chain.refuse("rotation",
                   "this means nothing for a chain with an end_hook; remove one of them");
    const Vec3 chord = chain.vector("end_hook") - hook;
    turn = turn_by({0, elementary::atan2(-chord.z, chord.x), 0});
  }

  Vec2 flat(const Vec3& point) const {
    return in_plane(is_own ? point : inverse_of(turn) * (point - hook));
  }
  Vec3 placed(Vec2 point) const { return is_own ? Vec3(point) : hook + turn * Vec3(point); }

  Vec3 hook;
  Quaternion turn;
  bool is_own = true;
};

struct End {
  int body = 0;
  Vec3 anchor;
};

End link_end(Builder& builder, const Section& link, const std::string& key) {
  const std::string anchor = "anchor_" + key;
  if (link[key].is(Value::Kind::list)) {
    if (link.has(anchor)) link.refuse(anchor, "a point in the world has no anchor; remove it");
    return {builder.add_point(Form::hook, 0, link.vector(key)), {}};
  }
  const auto [body, origin] = named_handle(
      builder, link, key,
      builder.world.is_in_space() ? "a single shape, a ground or a chain with a free end"
                                  : "a box, disc, polygon, ground or a chain with a free end");
  if (builder.world.bodies[body].is_point() && link.vector(anchor) != Vec3())
    link.refuse(anchor, "a chain's end is a point, and has no anchor; remove it");
  return {body, origin + link.vector(anchor)};
}

std::optional<Link::Elasticity> give_of(const Section& object) {
  if (!object.has("stiffness")) {
    if (object.number("damping") > 0)
      object.refuse("damping",
                    "a rigid link has nothing to damp; give it a stiffness too, which may be 0");
    return std::nullopt;
  }
  if (object.number("stiffness") < 1e-9 && object.number("damping") < 1e-9)
    object.refuse("stiffness",
                  "with no stiffness and no damping it does nothing; raise one of them");
  return Link::Elasticity{object.number("stiffness"), object.number("damping")};
}

void add_bars(Builder& builder, const Section& object) {
  if (give_of(object))
    object.refuse("stiffness", "bars are hinged, and do not stretch; remove this, or bar_width");
  const int bars = object.integer("links");
  const double bar_length = object.number("link_length");
  const bool bridges = object.has("end_hook");
  const ChainPlane plane(object);
  Polygon pins{plane.flat(plane.hook)};
  if (bridges) {
    std::ranges::copy(arc_between(object, pins[0], plane.flat(object.vector("end_hook"))),
                      std::back_inserter(pins));
    pins.push_back(plane.flat(object.vector("end_hook")));
  }
  const Vec2 along = direction(to_radians(std::fmod(object.number("angle"), 360)));
  for (int i = 1; i <= bars && !bridges; ++i) pins.push_back(pins[0] + (i * bar_length) * along);

  int last = builder.add_point(Form::hook, 0, plane.hook);
  const auto hinge_on = [&](int next, Vec2 at) {
    Joint& hinge = add_joint(builder, last, next,
                             {plane.is_own ? joints::hinge : joints::ball,
                              frame_between(builder, last, next, plane.placed(at))});
    hinge.span = bar_length * bars / (bars + (bridges ? 1 : 0));
    last = next;
  };
  const double width = object.number("bar_width");
  const auto bar = std::make_shared<const Shape>(polygon_shape(rectangle({bar_length, width})));
  const auto rod =
      std::make_shared<const Shape3>(std::vector{hull_part(box_hull({bar_length, width, width}))});
  const auto add_bar = [&](double mass, Vec2 centre, double angle) {
    return plane.is_own
               ? builder.add_shape(bar, mass, {centre, angle, {}})
               : builder.add_shape(rod, mass,
                                   {plane.placed(centre), plane.turn * turn_by({0, 0, angle}), {}});
  };
  for (int i = 0; i < bars; ++i) {
    const Vec2 span = pins[i + 1] - pins[i];
    const double mass =
        object.number(i + 1 == bars && object.has("end_mass") ? "end_mass" : "mass");
    hinge_on(add_bar(mass, pins[i] + span / 2, elementary::atan2(span.y, span.x)), pins[i]);
  }
  if (bridges)
    hinge_on(builder.add_point(Form::hook, 0, plane.placed(pins.back())), pins.back());
  else
    builder.handles[builder.current_object()] = {last, {bar_length / 2, 0, 0}};
}

void add_chain(Builder& builder, const Section& object) {
  if (object.has("bar_width")) return add_bars(builder, object);
  const std::optional<Link::Elasticity> give = give_of(object);
  const int links = object.integer("links");
  const double link_length = object.number("link_length");
  const ChainPlane plane(object);
  const Vec2 hook = plane.flat(plane.hook);
  int last = builder.add_point(Form::hook, 0, plane.hook);
  const auto extend = [&](Form form, double mass, Vec2 position) {
    const int next = builder.add_point(form, mass, plane.placed(position));
    builder.add_link(last, next, link_length);
    builder.world.links.back().elasticity = give;
    last = next;
  };

  if (object.has("end_hook")) {
    for (const Vec2 point : arc_between(object, hook, plane.flat(object.vector("end_hook"))))
      extend(Form::particle, object.number("mass"), point);
    extend(Form::hook, 0, plane.flat(object.vector("end_hook")));
    return;
  }
  const Vec2 along = direction(to_radians(std::fmod(object.number("angle"), 360)));
  for (int i = 1; i <= links; ++i)
    extend(Form::particle,
           object.number(i == links && object.has("end_mass") ? "end_mass" : "mass"),
           hook + (i * link_length) * along);
  builder.handles[builder.current_object()] = {last, {}};
}

void add_link(Builder& builder, const Section& object) {
  const End a = link_end(builder, object, "a");
  const End b = link_end(builder, object, "b");
  check_ends(builder, object, a.body, b.body);
  const double distance =
      length(builder.place_of(b.body, b.anchor) - builder.place_of(a.body, a.anchor));
  const double rest = object.has("length") ? object.number("length") : distance;
  const bool has_no_length = rest < 1e-9;
  if (has_no_length && !object.has("stiffness"))
    object.refuse(object.has("length") ? "length" : "b",
                  "the link has no length, and so no direction; give it a stiffness, move one end, "
                  "or use a hinge");
  if (distance < 1e-9 && !has_no_length && !object.flag("slack"))
    object.refuse("b", "the link's ends are at one point, so it has no direction; move one end");

  builder.add_link(a.body, b.body, has_no_length ? 0 : rest, a.anchor, b.anchor);
  Link& link = builder.world.links.back();
  link.elasticity = give_of(object);
  link.is_rope = object.flag("slack") && !has_no_length;  // That would never be slack.
  link.collide = object.flag("collide");
  if (link.is_rope && link.elasticity && link.elasticity->stiffness == 0)
    object.refuse("stiffness",
                  "a rope with no stiffness would hold nothing; raise this, or remove it");
}

// clang-format off
using namespace fields;

Field link_stiffness() {
  return field("stiffness", number(0, 1e15), automatic, "stiffness k", "N/m",
               "Makes a link a spring; without it, a link is rigid.", {1, 1e6, true});
}
Field link_damping() {
  return field("damping", number(0), "0", "damping η", "N s/m", "Of a link that has a stiffness.", {0, 50});
}

template <int Dimensions>
Fields chain_fields() {
  return {
      field("links", whole(1, max_particles - 2), "10", "links N", "", "How many links.", {1, 100}),
      field("link_length", positive(), "0.25", "link length", "m", "Of each link.", {0.05, 2}),
      mass("Of each particle."),
      field("end_mass", positive(), automatic, "end mass", "kg",
            "Of the last particle, if it differs.", mass_range),
      field("hook", vector(Dimensions), origin(Dimensions), "hook", "m", "Where it is fixed.", {-10, 10}),
      angle("Its direction at the start: 0 is level, −90 hangs."),
      field("end_hook", vector(Dimensions), automatic, "end hook", "m",
            "Fixes the far end too; the chain then starts as an arc.", {-10, 10}),
      link_stiffness(), link_damping(),
      field("bar_width", positive(), automatic, "bar width", "m",
            "Makes it a chain of hinged bars, instead of particles.", {0.02, 0.5}),
      Dimensions == 3 ? turn("Turns all of it about its hook.") : kept_state()};
}

template <int Dimensions>
Fields link_fields() {
  const Rule end = either(text(), vector(Dimensions));
  const char* end_help = "An object's name, or a point in the world.";
  const char* anchor_help = "Where it is tied, from that object's position and turning with it.";
  return {
      field("a", end, required, "end a", "", end_help),
      field("b", end, required, "end b", "", end_help),
      field("anchor_a", vector(Dimensions), origin(Dimensions), "anchor a", "m", anchor_help, {-2, 2}),
      field("anchor_b", vector(Dimensions), origin(Dimensions), "anchor b", "m", anchor_help, {-2, 2}),
      field("length", number(0), automatic, "length", "m", "By default, as it starts. A spring's may be 0.", {0, 10}),
      field("slack", flag(), "false", "slack", "", "Makes it a rope, which only pulls."),
      link_stiffness(), link_damping(),
      field("collide", flag(), "true", "collide", "", "Whether the two ends still collide.")};
}
// clang-format on

Demand demand_of_chain(const Section& object) {
  return {.shapes = object.has("bar_width") ? object.number("links") : 0,
          .particles = object.number("links")};
}

Demand demand_of_link(const Section& /*object*/) { return {.particles = 1}; }

}  // namespace

const ObjectType objects::chain{"chain", chain_fields<2>, add_chain, demand_of_chain, "links"};
const ObjectType objects_in_space::chain{"chain", chain_fields<3>, add_chain, demand_of_chain,
                                         "links"};
const ObjectType objects::link{.name = "link",
                               .fields = link_fields<2>,
                               .expand = add_link,
                               .demand = demand_of_link,
                               .names_others = true};
const ObjectType objects_in_space::link{.name = "link",
                                        .fields = link_fields<3>,
                                        .expand = add_link,
                                        .demand = demand_of_link,
                                        .names_others = true};

}  // namespace sweeplab
