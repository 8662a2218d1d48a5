#include "base/text.hpp"
#include "world/builder.hpp"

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

struct End {
  int body = 0;
  Vec2 anchor;
};

End link_end(Builder& builder, const Section& link, const std::string& key,
             const std::map<std::string, int>& names) {
  const std::string anchor = "anchor_" + key;
  if (link[key].is(Value::Kind::list)) {
    if (link.has(anchor)) link.refuse(anchor, "a point in the world has no anchor; remove it");
    return {builder.add_point(Form::hook, 0, link.point(key)), {}};
  }
  const auto named = names.find(folded(link.text(key)));
  if (named == names.end()) {
    std::vector<std::string> known;
    known.reserve(names.size());
    for (const auto& entry : names) known.push_back(builder.world.objects[entry.second].name);
    link.refuse(key, fmt::format("no object is called {}; {}", in_quotes(link.text(key)),
                                 known.empty() ? "give one that \"name\""
                                               : suggestion(link.text(key), known)));
  }
  const auto handle = builder.handles.find(named->second);
  if (handle == builder.handles.end())
    link.refuse(key, "a link cannot hold " + builder.world.describe(named->second) +
                         "; name a box, disc, polygon, ground or a chain with a free end");
  const auto [body, origin] = handle->second;
  if (builder.world.bodies[body].is_point() && link.point(anchor) != Vec2{})
    link.refuse(anchor, "a chain's end is a point, and has no anchor; remove it");
  return {body, origin + link.point(anchor)};
}

}  // namespace

void add_chain(Builder& builder, const Section& object) {
  const int links = object.integer("links");
  const double link_length = object.number("link_length");
  const Vec2 hook = object.point("hook");
  int last = builder.add_point(Form::hook, 0, hook);
  const auto extend = [&](Form form, double mass, Vec2 position) {
    const int next = builder.add_point(form, mass, position);
    builder.add_link(last, next, link_length);
    last = next;
  };

  if (object.has("end_hook")) {
    for (const Vec2 point : arc_between(object, hook, object.point("end_hook")))
      extend(Form::particle, object.number("mass"), point);
    extend(Form::hook, 0, object.point("end_hook"));
    return;
  }
  const Vec2 along = direction(to_radians(std::fmod(object.number("angle"), 360)));
  for (int i = 1; i <= links; ++i)
    extend(Form::particle,
           object.number(i == links && object.has("end_mass") ? "end_mass" : "mass"),
           hook + (i * link_length) * along);
  builder.handles[builder.current_object()] = {last, {}};
}

void add_link(Builder& builder, const Section& object, const std::map<std::string, int>& names) {
  const End a = link_end(builder, object, "a", names);
  const End b = link_end(builder, object, "b", names);
  if (a.body == b.body) object.refuse("b", "both ends are on the same object; name another");
  if (builder.world.bodies[a.body].fixed() && builder.world.bodies[b.body].fixed())
    object.refuse("b", "neither end can move; tie one to a body that is not static");
  const auto place = [&](const End& end) {
    return builder.states[end.body].position +
           rotation(builder.states[end.body].angle) * end.anchor;
  };
  const double distance = length(place(b) - place(a));
  if (distance < 1e-9)
    object.refuse("b",
                  "the link has no length, and so no direction; move one end (two links to one "
                  "anchor make a hinge)");
  builder.add_link(a.body, b.body, distance, a.anchor, b.anchor);
}

}  // namespace sweeplab
