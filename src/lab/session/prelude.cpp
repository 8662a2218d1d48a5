#include "lab/session/prelude.hpp"

#include "base/text.hpp"
#include "physics/methods/probe.hpp"

namespace sweeplab {
namespace {

template <class Enum>
void choose_among(std::string_view names, std::string_view name, Enum& chosen) {
  const std::vector<std::string_view> all = words(names);
  if (const auto found = std::ranges::find(all, name); found != all.end())
    chosen = static_cast<Enum>(found - all.begin());
}

}  // namespace

void PreludeChoice::choose(std::string_view key, std::string_view name) {
  if (key == "step_through") choose_among(prelude_names, name, shown);
  if (key == "broad_phase") choose_among(broad_phase_names, name, broad_phase);
  if (key == "narrow_phase") choose_among(narrow_phase_names, name, narrow_phase);
}

std::string_view PreludeChoice::name_of(std::string_view key) const {
  return key == "step_through"  ? words(prelude_names)[static_cast<int>(shown)]
         : key == "broad_phase" ? words(broad_phase_names)[static_cast<int>(broad_phase)]
                                : words(narrow_phase_names)[static_cast<int>(narrow_phase)];
}

PreludeChoice prelude_of(const Section& view, const World& world) {
  if (world.is_in_space()) return {};
  PreludeChoice choice{.shown = view.has("broad_phase")    ? Prelude::broad_phase
                                : view.has("narrow_phase") ? Prelude::narrow_phase
                                                           : Prelude::none};
  for (const std::string_view key : prelude_keys) choice.choose(key, view.text(key));
  if (view.has("cell_size")) choice.cell_size = view.number("cell_size");
  if (!view.has("pair")) return choice;

  const std::vector<int> bodies = counted_bodies(world);
  const auto first = static_cast<int>(view["pair"].items[0].number);
  const auto second = static_cast<int>(view["pair"].items[1].number);
  if (first != second && std::max(first, second) < count(bodies))
    choice.pair = {world.bodies[bodies[first]].id, world.bodies[bodies[second]].id};
  return choice;
}

}  // namespace sweeplab
