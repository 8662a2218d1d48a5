#include "lab/course/collision_quantities.hpp"

#include "base/text.hpp"
#include "lab/session/prelude.hpp"
#include "physics/methods/rows/detection.hpp"

namespace sweeplab {

std::optional<double> value_in_collisions(const Lane& lane, const State& state,
                                          const Quantity& quantity) {
  if (state.world->content != Content::objects) return std::nullopt;
  const PreludeChoice choice = prelude_of(lane.scene().section("view"), lane.world());
  const Detection detection(state, lane);
  const std::string& name = quantity.name;
  if (is_one_of(name, "box_tests box_pairs cell_entries")) {
    constexpr int most_boxes = 10'001;
    const BroadPhaseRecord broad = run_broad_phase(
        choice.broad_phase,
        quantity.indices.empty() ? detection.boxes()
                                 : tiled(detection.boxes(), quantity.index(0, most_boxes)),
        {.cell_size = choice.cell_size});
    return name == "box_tests"   ? static_cast<double>(broad.tests)
           : name == "box_pairs" ? count(broad.pairs)
                                 : broad.entries;
  }

  const std::optional<std::pair<int, int>> bodies = detection.pair_or_usual(choice.pair);
  if (!bodies) return std::nullopt;
  const PairRecord pair = detection.record_pair(bodies->first, bodies->second);
  const auto one_of = [&](const auto& items) {
    if (items.empty())
      throw InputError(fmt::format("this pair has no {}; choose another with view.pair", name));
    return items[quantity.index(0, count(items))];
  };
  if (name == "pair_gap") return pair.gap();
  if (name == "face_gap") return one_of(pair.notes.axes).gap;
  if (name == "contact_gap") return one_of(pair.contacts).gap;
  if (!pair.gjk) return std::nullopt;
  std::vector<SupportSearch> searches = pair.gjk->gjk;
  searches.insert(searches.end(), pair.gjk->epa.begin(), pair.gjk->epa.end());
  return name == "lower_bound" ? one_of(searches).lower : one_of(searches).upper;
}

}  // namespace sweeplab
