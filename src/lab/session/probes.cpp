#include "lab/session/probes.hpp"

#include "base/errors.hpp"
#include "base/text.hpp"

namespace sweeplab {

std::string ProbeName::text() const {
  std::string name(kind->name);
  for (int i = 0; i < count(numbers); ++i)
    name += fmt::format("{}{}", i > 0 ? "," : "", numbers[i]);
  return name;
}

ProbeName parse_probe(std::string_view text) {
  const std::string name = folded(text);
  const std::size_t digits = std::min(name.find_first_of("0123456789"), name.size());
  ProbeName probe{probe_kind_named(std::string_view(name).substr(0, digits))};
  if (probe.kind == nullptr) {
    std::vector<std::string> known;
    for (const ProbeKind& kind : probe_kinds()) known.emplace_back(kind.name);
    throw InputError(fmt::format("unknown quantity {}; {}", in_quotes(text),
                                 suggestion(name.substr(0, digits), known)));
  }
  bool well_formed = true;
  if (digits < name.size())
    for (const std::string_view part : split(std::string_view(name).substr(digits), ',')) {
      well_formed = well_formed && is_number_text(part) && part.size() < 9;
      probe.numbers.push_back(well_formed ? static_cast<int>(parse_number(part).value_or(0)) : 0);
    }
  const Probed subject = probe.kind->subject;
  const int numbers = count(probe.numbers);
  if (!well_formed || (subject == Probed::contact ? numbers < 1 || numbers > 2
                                                  : numbers != (subject == Probed::world ? 0 : 1)))
    throw InputError(fmt::format(R"({} is not a probe's name; write it like "{}{}")",
                                 in_quotes(text), probe.kind->name,
                                 subject == Probed::world     ? ""
                                 : subject == Probed::contact ? "0,1"
                                                              : "0"));
  if (numbers == 2 && probe.numbers[0] == probe.numbers[1])
    throw InputError(fmt::format(
        "{} names one body twice; give two, or one alone for its contact with the ground",
        in_quotes(text)));
  return probe;
}

std::vector<int> subjects_in(const World& world, Probed subject) {
  std::vector<int> ids;
  if (subject == Probed::joint)
    std::ranges::transform(world.joints, std::back_inserter(ids), &Joint::id);
  else if (subject == Probed::link)
    std::ranges::transform(world.links, std::back_inserter(ids), &Link::id);
  else
    for (const int body : counted_bodies(world)) ids.push_back(world.bodies[body].id);
  return ids;
}

std::string why_no_probe(const ProbeName& name, const World& world) {
  const int there = count(subjects_in(world, name.kind->subject));
  const char* noun = name.kind->subject == Probed::joint  ? "joint"
                     : name.kind->subject == Probed::link ? "link"
                                                          : "shape or particle";
  for (const int number : name.numbers)
    if (number >= there)
      return fmt::format(
          "there is no {} {}; {}", noun, number,
          there > 0 ? fmt::format("use 0 to {}", there - 1) : "add one, or remove this");
  return {};
}

Probe place_probe(const ProbeName& name, const World& world) {
  Probe probe{name.text(), name.kind};
  if (!why_no_probe(name, world).empty()) return probe;
  const std::vector<int> ids = subjects_in(world, name.kind->subject);
  probe.id = name.numbers.empty() ? 0 : ids[name.numbers[0]];
  if (name.numbers.size() > 1) probe.other = ids[name.numbers[1]];
  return probe;
}

namespace {

/// The text of the object that each of a probe's subjects belongs to, and which of its parts that
/// is.
std::string subjects_of(const Lane& lane, const Probe& probe) {
  const World& world = lane.world();
  const Probed subject = probe.kind->subject;
  const std::vector<int> ids = subjects_in(world, subject);
  const auto object_of = [&](int id) {
    return subject == Probed::joint  ? world.joints[id].object
           : subject == Probed::link ? world.links[id].object
                                     : world.bodies[id].object;
  };
  std::string text(probe.kind->name);
  for (const int number : parse_probe(probe.name).numbers) {
    const int object = object_of(ids[number]);
    text += to_json(lane.scene()["objects"].items[object]) +
            std::to_string(std::ranges::count(std::span(ids).first(number), object, object_of));
  }
  return text;
}

}  // namespace

std::optional<std::string> renumbered_probe(const Lane& before, const Lane& after,
                                            const std::string& name) {
  const auto old = std::ranges::find(before.probes, name, &Probe::name);
  if (old == before.probes.end()) return std::nullopt;
  const std::string wanted = subjects_of(before, *old);
  for (const Probe& probe : after.probes)
    if (subjects_of(after, probe) == wanted) return probe.name;
  return std::nullopt;
}

std::vector<ProbeName> probes_of(const Section& scene) {
  std::vector<ProbeName> names;
  for (const Value& item : scene["probes"].items) {
    try {
      names.push_back(parse_probe(item.text));
    } catch (const InputError& error) {
      refuse(item, error.what());
    }
    if (std::ranges::count(names, names.back().text(), &ProbeName::text) > 1)
      refuse(item, "this probe is listed twice; remove one");
  }
  return names;
}

void check_plotted_probes(const Section& scene, const Section& view) {
  const std::vector<ProbeName> names = probes_of(scene);
  for (const char* key : {"probe", "against"})
    if (view.has(key) && std::ranges::count(names, folded(view.text(key)), &ProbeName::text) == 0)
      view.refuse(key,
                  fmt::format(R"({} is not in "probes"; add it there)", in_quotes(view.text(key))));
}

}  // namespace sweeplab
