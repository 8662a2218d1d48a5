#include "scene/paths.hpp"

#include "base/text.hpp"
#include "scene/tokenizer.hpp"

namespace sweeplab {
namespace {

const Value nothing;

Target descend(const Target& from, const std::string& name, int blame) {
  const Rule& rule = from.rule->resolved_for(*from.value);
  const Value* child = from.value->child(name);
  const std::string_view own_name = from.field != nullptr ? std::string_view(from.field->name) : "";
  if (rule.kind == Rule::Kind::changes)
    return {&rule, from.field, child != nullptr ? child : &nothing};
  if (rule.kind == Rule::Kind::list) {
    const int size = count(from.value->items);
    if (child == nullptr)
      throw PlacedError(blame, fmt::format("{} is not an index of \"{}\", which has {}; {}",
                                           in_quotes(name), own_name, counted(size, "item"),
                                           size > 0 ? fmt::format("use 0 to {}", size - 1)
                                                    : "set the whole list instead"));
    return {rule.parts.data(), from.field, child};
  }
  if (rule.kind != Rule::Kind::section)
    throw PlacedError(blame, fmt::format("\"{}\" has no part called {}; end the path before it",
                                         own_name, in_quotes(name)));
  const Field* field = rule.field(name);
  if (field == nullptr)
    throw PlacedError(blame,
                      fmt::format("unknown key {}; {}", in_quotes(name), rule.suggest_key(name)));
  return {&field->rule, field, child != nullptr ? child : &field->fallback};
}

void place_at(Value& value, int offset) {
  value.key_begin = value.begin = value.end = offset;
  for (Value& item : value.items) place_at(item, offset);
}

}  // namespace

Path parse_path(std::string_view dotted) {
  Path path;
  for (const std::string_view piece : split(dotted, '.')) path.emplace_back(trimmed(piece));
  return path;
}

Target follow(const Value& root, const Rule& rule, std::span<const std::string> path, int blame) {
  if (path.size() > max_nesting)
    throw PlacedError(blame, "this path is too long; write one such as solver.sweeps");
  Target target{&rule, nullptr, &root};
  for (const std::string& name : path) target = descend(target, name, blame);
  return target;
}

void set_path(Value& root, const Rule& rule, std::span<const std::string> path, Value value) {
  const int blame = value.key_begin;
  follow(root, rule, path, blame);
  Value* parent = &root;
  for (int depth = 1; depth <= count(path); ++depth) {
    const std::string& name = path[depth - 1];
    Value* child = parent->child(name);
    if (child == nullptr) {
      if (value.is(Value::Kind::null)) return;
      if (!parent->is(Value::Kind::section))
        throw PlacedError(
            blame,
            "the path runs through a value that is not a section in { }; put that right first");
      Value fresh = *follow(root, rule, path.first(depth), blame).value;
      if (fresh.is(Value::Kind::null)) fresh.kind = Value::Kind::section;
      fresh.key = name;
      place_at(fresh, blame);
      child = &parent->items.emplace_back(std::move(fresh));
    }
    if (depth < count(path)) {
      parent = child;
    } else if (value.is(Value::Kind::null)) {
      parent->items.erase(parent->items.begin() + (child - parent->items.data()));
    } else {
      value.key = child->key;
      *child = std::move(value);
      return;
    }
  }
}

void apply_changes(Value& root, const Rule& rule, const Value& changes) {
  for (const Value& change : changes.items) set_path(root, rule, parse_path(change.key), change);
}

}  // namespace sweeplab
