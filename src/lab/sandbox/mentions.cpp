#include "lab/sandbox/mentions.hpp"

#include "base/text.hpp"

namespace sweeplab {
namespace {

/// A place in the text that names something.
struct Mention {
  const Value* container;
  const Value* item;  // What goes, if the thing has gone.
  const Value* text;  // Null if the name is the item's key.

  const std::string& name() const { return text != nullptr ? text->text : item->key; }
};
using Finder = std::vector<Mention> (*)(const Value& root);
using Renamer = std::function<std::optional<std::string>(const std::string&)>;

std::span<const Value> items_in(const Value& parent, const char* key) {
  const Value* child = parent.child(key);
  return child != nullptr ? child->items : std::span<const Value>();
}

/// Whether a lane or a step replaces this key whole.
bool sets(const Value& parent, const char* key) {
  return parent.child("set") != nullptr && parent.child("set")->child(key) != nullptr;
}

std::vector<Mention> paths_in(const Value& root) {
  std::vector<Mention> found;
  const auto add_keys = [&](const Value& parent, const char* key) {
    for (const Value& change : items_in(parent, key))
      found.push_back({parent.child(key), &change, nullptr});
  };
  add_keys(root, "vary");
  for (const Value& slider : items_in(root, "sliders"))
    found.push_back({root.child("sliders"), &slider, slider.child("path")});
  for (const Value& lane : items_in(root, "compare"))
    if (!sets(lane, "objects")) add_keys(lane, "set");
  for (const Value& step : items_in(root, "lesson")) {
    if (sets(step, "objects")) break;
    add_keys(step, "set");
    for (const Value& control : items_in(step, "controls"))
      found.push_back({step.child("controls"), &control, &control});
  }
  return found;
}

std::vector<Mention> probes_in(const Value& root) {
  std::vector<Mention> found;
  for (const Value& probe : items_in(root, "probes"))
    found.push_back({root.child("probes"), &probe, &probe});
  const auto add_plotted = [&](const Value& view) {
    for (const Value& member : view.items)
      if (folded(member.key) == "probe" || folded(member.key) == "against")
        found.push_back({&view, &member, &member});
  };
  if (const Value* view = root.child("view")) add_plotted(*view);
  for (const Value& step : items_in(root, "lesson")) {
    if (sets(step, "objects") || sets(step, "probes")) break;
    add_plotted(step);
  }
  return found;
}

Document renamed(Document document, Finder find, const Renamer& rename) {
  // Taking one out moves the rest, so they are found afresh each time.
  for (int i = count(find(document.root())) - 1; i >= 0; --i)
    if (const Mention mention = find(document.root())[i]; !rename(mention.name()))
      document = document.without(*mention.container, *mention.item);

  std::vector<Document::Splice> splices;
  for (const Mention& mention : find(document.root())) {
    const std::string name = rename(mention.name()).value_or("");
    if (name == mention.name()) continue;
    splices.push_back(
        mention.text != nullptr
            ? Document::Splice{mention.text->begin, mention.text->end, json_string(name)}
            : Document::Splice{mention.item->key_begin, mention.item->begin,
                               json_string(name) + ": "});
  }
  return document.with_splices(std::move(splices));
}

}  // namespace

int mentions_in(const Document& document) {
  return count(paths_in(document.root())) + count(items_in(document.root(), "probes"));
}

Document with_paths_moved(const Document& document,
                          const std::function<bool(int object, Path&)>& move) {
  const int objects = count(items_in(document.root(), "objects"));
  return renamed(document, paths_in, [&](const std::string& name) -> std::optional<std::string> {
    Path path = parse_path(name);
    const double old =
        path.size() > 1 && folded(path[0]) == "objects" ? parse_number(path[1]).value_or(-1) : -1;
    if (old < 0 || old >= objects) return name;
    return move(static_cast<int>(old), path) ? std::optional(joined(path, ".")) : std::nullopt;
  });
}

Document with_probes_renumbered(const Document& document, const World& before,
                                const std::function<bool(Probed, int id)>& survives) {
  return renamed(document, probes_in, [&](const std::string& name) -> std::optional<std::string> {
    ProbeName probe = parse_probe(name);
    const std::vector<int> ids = subjects_in(before, probe.kind->subject);
    const auto stays = [&](int id) { return survives(probe.kind->subject, id); };
    for (int& number : probe.numbers) {
      if (number >= count(ids) || !stays(ids[number])) return std::nullopt;
      number = static_cast<int>(std::count_if(ids.begin(), ids.begin() + number, stays));
    }
    return probe.text();
  });
}

Document without_probe(const Document& document, const std::string& name) {
  return renamed(document, probes_in, [&](const std::string& other) {
    return parse_probe(other).text() == name ? std::nullopt : std::optional(other);
  });
}

}  // namespace sweeplab
