#include "view/records/preludes/prelude_view.hpp"

#include "base/text.hpp"
#include "physics/world/measures.hpp"
#include "view/records/preludes/parts.hpp"

namespace sweeplab {
namespace {

/// All of a prelude is worked out again for each picture.
constexpr int most_bodies_in_prelude = 2100;

class Excuse final : public PreludeView {
 public:
  explicit Excuse(std::string why) : why_(std::move(why)) { title = "before the solve"; }
  Explanation explain(int /*move*/) const override { return {{}, {why_}}; }

 private:
  std::string why_;
};

Sheet::Button prelude_tab(const Inspector& inspector, Prelude prelude, const char* label,
                          const char* tip) {
  return {fmt::format("prelude/{}", PreludeChoice{prelude}.name_of("step_through")), label, tip,
          [go = inspector.step_through, prelude] { go(prelude); },
          inspector.view.prelude.shown == prelude};
}

std::vector<Sheet::Button> algorithm_tabs(PreludeChoice& choice) {
  std::vector<Sheet::Button> tabs;
  const std::string_view key =
      choice.shown == Prelude::broad_phase ? "broad_phase" : "narrow_phase";
  const auto offer = [&](std::string_view name, const char* label, const char* tip) {
    const auto choose = [&choice, key, name] {
      choice.choose(key, name);
      choice.move = 0;
    };
    tabs.push_back(
        {fmt::format("{}/{}", key, name), label, tip, choose, choice.name_of(key) == name});
  };
  if (choice.shown == Prelude::narrow_phase) {
    offer("sat", "separating axes", "What the engine itself runs, and then clipping.");
    offer("gjk", "GJK and EPA", "Distance and depth, on the Minkowski difference.");
    return tabs;
  }
  offer("all-pairs", "all", "Test every box against every other.");
  offer("uniform-grid", "grid", "File each box in every cell that it covers.");
  offer("sweep-and-prune", "sweep", "Sweep and prune, along x.");
  offer("tree", "tree", "A tree of boxes round boxes.");
  offer("grid", "engine's", "What the engine itself runs: a grid that files each box once.");
  return tabs;
}

void write_choices(Sheet& sheet, const Inspector& inspector) {
  PreludeChoice& choice = inspector.view.prelude;
  std::vector<Sheet::Button> tabs =
      choice.is_of_collisions()
          ? std::vector{prelude_tab(inspector, Prelude::broad_phase, "broad",
                                    "The broad phase finds the pairs of boxes that overlap."),
                        prelude_tab(inspector, Prelude::narrow_phase, "narrow",
                                    "The narrow phase finds the contacts of one pair.")}
          : recursion_tabs(inspector);
  tabs.push_back(prelude_tab(inspector, Prelude::none, "solve", "Go back to stepping the solve."));
  sheet.caption("STEP THROUGH", tabs);
  if (choice.is_of_collisions()) sheet.caption("BY", algorithm_tabs(choice));
}

}  // namespace

int PreludeView::stride_from(int move, Stride stride, bool forwards) const {
  move = clamped(move);
  if (stride == Stride::row) return clamped(move + (forwards ? 1 : -1));
  const auto next = forwards ? std::ranges::upper_bound(pass_ends, move)
                             : std::ranges::lower_bound(pass_ends, move);
  if (forwards) return next == pass_ends.end() ? move : *next;
  return next == pass_ends.begin() ? 0 : *(next - 1);
}

std::string why_no_prelude(Prelude prelude, const Setup& lane, const State& state) {
  const World& world = *state.world;
  if (!PreludeChoice{prelude}.is_of_collisions())
    return lane.is_in_joint_coordinates() && world.has_ties()
               ? ""
               : "Only joint coordinates have trees. Give a scene with links or joints a row "
                 "solver, and set its coordinates to joints.";
  if (world.content != Content::objects || !world.has_shapes())
    return "This scene has no boxes, discs or polygons to collide.";
  if (count(world.bodies) > most_bodies_in_prelude)
    return fmt::format("This scene has over {} bodies, which is too many to step through.",
                       most_bodies_in_prelude);
  if (with_rows(*lane.method) == nullptr)
    return fmt::format(
        "{} finds its contacts in its own way, as part of its solve. Choose a method with rows.",
        lane.method->title);
  return {};
}

std::unique_ptr<PreludeView> view_of_prelude(const Session& session, const StageView& view) {
  const Setup& lane = *session.scene().lanes[session.focus];
  const State& state = session.frame().lanes[session.focus].state;
  const PreludeChoice& choice = view.prelude;
  if (std::string why = why_no_prelude(choice.shown, lane, state); !why.empty())
    return std::make_unique<Excuse>(std::move(why));
  if (has_diverged(state)) return std::make_unique<Excuse>("This lane has diverged.");
  try {
    if (!choice.is_of_collisions())
      return view_of_recursion(choice.shown, lane, state, view.chosen_body);
    const Detection detection(state, lane);
    const std::vector<int> numbers = body_numbers(lane.world(), *state.world);
    if (choice.shown == Prelude::broad_phase)
      return view_of_broad_phase(detection, numbers, choice);
    const std::optional<std::pair<int, int>> bodies = detection.pair_or_usual(choice.pair);
    if (!bodies) return std::make_unique<Excuse>("There is only one body, so there is no pair.");
    PairRecord pair = detection.record_pair(bodies->first, bodies->second);
    return choice.narrow_phase == NarrowPhase::gjk && pair.gjk
               ? view_of_gjk(numbers, pair, *pair.gjk)
               : view_of_axes(numbers, std::move(pair));
  } catch (const InputError& error) {
    return std::make_unique<Excuse>(capitalised(error.what()) + ".");
  }
}

std::vector<Sheet::Button> recursion_tabs(const Inspector& inspector) {
  return {prelude_tab(inspector, Prelude::mass_matrix, "M",
                      "The composite-rigid-body algorithm, node by node."),
          prelude_tab(inspector, Prelude::bias, "bias", "Recursive Newton-Euler, node by node."),
          prelude_tab(inspector, Prelude::accelerations, "motion",
                      "The articulated-body algorithm, node by node.")};
}

void write_prelude(Sheet& sheet, const Inspector& inspector) {
  const std::unique_ptr<PreludeView> prelude = view_of_prelude(inspector.session, inspector.view);
  const PreludeChoice& choice = inspector.view.prelude;
  const int move = prelude->clamped(choice.move);
  if (inspector.step_through) write_choices(sheet, inspector);
  sheet.part({"update"}, [&] {
    sheet.caption(capitals(prelude->title));
    const Explanation explanation = prelude->explain(move);
    sheet.card(explanation.formula, explanation.notes);
  });
  prelude->write(sheet, move);
  if (inspector.step_through && choice.is_of_collisions() && prelude->moves() > 0)
    sheet.note(
        "Click between two bodies to choose that pair. Drag a body to move it, or with Shift to "
        "turn it.");
}

}  // namespace sweeplab
