#include "lab/course/lesson.hpp"

#include "base/text.hpp"
#include "lab/course/question.hpp"

namespace sweeplab {

Document at_lesson_step(const Document& document, int step) {
  Document result = document;
  const Value root = checked_root(document);
  const std::vector<Section> steps = Section(root, scene_format()).sections("lesson");
  for (int s = 0; s <= step && s < count(steps); ++s)
    for (const Value& change : steps[s]["set"].items)
      result = result.with(scene_format(), parse_path(change.key), to_json(change));
  return result;
}

Cursor cursor_of(const Section& step) {
  const Section go = step.section("go");
  // With only a frame, show what the solve there comes to.
  if (go.has("frame") && !go.has("sweep")) return {go.integer("frame"), 0, solve_end};
  return {go.integer("frame"),
          0,
          {go.integer("sweep"), go.has("row") ? go.integer("row") + 1 : Place::all}};
}

bool Claim::holds_for(double value) const {
  const std::optional<double> number = parse_number(stated);
  const std::size_t exponent = std::min(stated.find('e'), stated.size());
  const std::size_t point = std::min(stated.find('.'), exponent - 1);
  const double last_place =
      parse_number(stated.substr(std::min(exponent + 1, stated.size()))).value_or(0) -
      static_cast<double>(exponent - point - 1);
  return number && std::abs(*number - value) <= 0.5001 * std::pow(10, last_place);
}

Prose read_prose(std::string_view marked_up) {
  Prose prose;
  for (std::size_t at = 0; at < marked_up.size(); ++at) {
    const std::size_t close =
        marked_up[at] == '{' ? marked_up.find('}', at) : std::string_view::npos;
    const std::size_t bar =
        close != std::string_view::npos ? marked_up.substr(0, close).find('|', at) : close;
    if (bar == std::string_view::npos) {
      prose.text += marked_up[at];
      prose.unclaimed += marked_up[at];
      continue;
    }
    prose.claims.push_back({std::string(trimmed(marked_up.substr(at + 1, bar - at - 1))),
                            std::string(marked_up.substr(bar + 1, close - bar - 1))});
    prose.text += prose.claims.back().stated;
    at = close;
  }
  return prose;
}

int check_lesson(const Document& document) {
  const Scene scene = load_scene(document);
  const std::vector<Section> steps = scene.section().sections("lesson");
  int claims = 0;
  for (int s = 0; s < count(steps); ++s) {
    const Section& step = steps[s];
    const Value* blamed = &step.value();
    try {
      const Document staged = at_lesson_step(document, s);
      const int lane = step.integer("lane");
      const Scene loaded = load_scene(staged);
      for (const Value& control : step["controls"].items)
        follow(loaded.root, scene_format(), parse_path(control.text), 0);
      if (lane >= count(loaded.lanes))
        throw InputError(
            fmt::format("there is no lane {} at this step; lanes are numbered from 0", lane));
      std::vector<const Value*> texts{&step["text"]};
      if (step.has("question")) {
        const Section question = step.section("question");
        blamed = &question["answer"];
        static_cast<void>(Question(staged, question, lane));
        for (const Section& hint : question.sections("hints")) texts.push_back(&hint["say"]);
        texts.insert(texts.end(), {&question["ask"], &question["explain"]});
      }
      for (const Value* text : texts)
        for (const Claim& claim : read_prose((blamed = text)->text).claims) {
          const double value = evaluate_quantity(staged, claim.quantity, lane);
          if (!claim.holds_for(value))
            throw InputError(fmt::format("the text says {}, but {} is {}; correct the text",
                                         in_quotes(claim.stated), in_quotes(claim.quantity),
                                         all_digits(value)));
          ++claims;
        }
    } catch (const std::runtime_error& error) {
      throw document.explain(PlacedError(blamed->begin, error.what()));
    }
  }
  return claims;
}

}  // namespace sweeplab
