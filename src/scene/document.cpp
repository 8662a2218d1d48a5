#include "scene/document.hpp"

#include "base/text.hpp"
#include "scene/tokenizer.hpp"

namespace sweeplab {
namespace {

InputError located(const std::string& name, std::string_view text, int offset,
                   const std::string& message) {
  int line = 1;
  int column = 1;
  for (int i = 0; i < std::min(offset, count(text)); ++i) {
    if (text[i] == '\n' || (text[i] == '\r' && text.substr(i, 2) != "\r\n")) {
      ++line;
      column = 1;
    } else if ((text[i] & 0xc0) != 0x80) {
      ++column;
    }
  }
  return InputError(fmt::format("{}:{}:{}: {}", name, line, column, message), line);
}

/// The line break and indentation before `offset`, or a space if something else shares its line.
std::string lead_in(std::string_view text, int offset) {
  const std::size_t last = text.substr(0, offset).find_last_not_of(" \t");
  if (last == std::string_view::npos || text[last] != '\n') return " ";
  const std::size_t start = last > 0 && text[last - 1] == '\r' ? last - 1 : last;
  return std::string(text.substr(start, offset - start));
}

/// Lists of one length are changed number by number, so that any comments among them survive.
void splice_value(const Value& old, const Value& fresh, std::string_view fresh_text,
                  std::vector<Document::Splice>& splices) {
  if (old.is(Value::Kind::list) && fresh.is(Value::Kind::list) &&
      old.items.size() == fresh.items.size()) {
    for (int i = 0; i < count(old.items); ++i)
      splice_value(old.items[i], fresh.items[i], fresh_text, splices);
  } else if (to_json(old) != to_json(fresh)) {
    splices.push_back(
        {old.begin, old.end, std::string(fresh_text.substr(fresh.begin, fresh.end - fresh.begin))});
  }
}

}  // namespace

Document::Document(std::string name, std::string text, Folder folder) {
  try {
    Value root = parse_json(text);
    if (!root.is(Value::Kind::section))
      refuse(root, R"(a scene is one section in { }, such as {"column": {}})");
    content_ = std::make_shared<const Content>(
        Content{std::move(name), std::move(text), std::move(root), std::move(folder)});
  } catch (const PlacedError& error) {
    throw located(name, text, error.offset, error.what());
  }
}

Document Document::with(const Rule& rule, const Path& path, std::string_view json) const {
  follow(root(), rule, path, 0);
  const Value* parent = nullptr;
  const Value* written = &root();
  int depth = 0;
  for (; depth < count(path) && written->child(path[depth]) != nullptr; ++depth) {
    parent = written;
    written = written->child(path[depth]);
  }
  // In a "set", null is a value like any other.
  const bool removing =
      json == "null" &&
      follow(root(), rule, std::span(path).first(path.size() - 1), 0).rule->kind !=
          Rule::Kind::changes;
  if (depth == count(path) && parent != nullptr) {
    if (removing) return without(*parent, *written);
    return with_text(
        std::string(text()).replace(written->begin, written->end - written->begin, json));
  }
  if (removing) return *this;

  // Let the tree work out what must be filled in below the last key that is written.
  Value changed = root();
  const bool null = json == "null";
  set_path(changed, rule, path, parse_json(null ? "0" : json));
  if (null)
    *const_cast<Value*>(follow(changed, rule, path, 0).value) = {
        .text = {}, .key = path.back(), .items = {}};
  const Value& added = *follow(changed, rule, std::span(path).first(depth + 1), 0).value;
  return appended(*written, json_string(path[depth]) + ": " + to_json(added));
}

Document Document::with_item(const Rule& rule, const Path& path, std::string_view json) const {
  const Value& list = *follow(root(), rule, path, 0).value;
  const Value* written = &root();
  for (int i = 0; i < count(path) && written != nullptr; ++i) written = written->child(path[i]);
  return written == &list ? appended(list, std::string(json))
                          : with(rule, path, fmt::format("[{}]", json));
}

Document Document::with_members(std::span<const Member> members) const {
  std::vector<Splice> splices;
  for (const auto& [section, key, json] : members) {
    if (const Value* old = section->child(key)) {
      splice_value(*old, parse_json(json), json, splices);
      continue;
    }
    const Value& last = section->items.back();
    splices.push_back({last.end, last.end, fmt::format(", {}: {}", json_string(key), json)});
  }
  return with_splices(std::move(splices));
}

Document Document::with_splices(std::vector<Splice> splices) const {
  std::ranges::stable_sort(splices, {}, &Splice::begin);
  std::string patched;
  int done = 0;
  for (const Splice& splice : splices) {
    patched.append(text(), done, splice.begin - done).append(splice.text);
    done = splice.end;
  }
  return with_text(patched.append(text(), done));
}

Document Document::appended(const Value& container, const std::string& item) const {
  std::string patched = text();
  if (container.items.empty()) {
    // If the closing bracket has a line to itself, so does the item.
    const std::string lead = lead_in(patched, container.end - 1);
    return with_text(lead == " "
                         ? patched.insert(container.begin + 1, item)
                         : patched.insert(container.end - 1 - lead.size(), lead + "  " + item));
  }

  // Stay clear of a comment that ends the last item's line, so that it keeps its meaning.
  const Value& last = container.items.back();
  const std::string lead = lead_in(patched, last.key_begin);
  const std::size_t line_end = patched.find_first_of("\r\n", last.end);
  const std::string rest = patched.substr(last.end, line_end - last.end);
  if (lead != " " && trimmed(rest).starts_with("//"))
    return with_text(patched.insert(line_end, lead + item).insert(last.end, ","));
  if (lead != " " && folded(rest).starts_with(",//"))
    return with_text(patched.insert(line_end, lead + item));
  return with_text(patched.insert(last.end, "," + lead + item));
}

Document Document::without(const Value& container, const Value& item) const {
  std::vector<bool> marked(container.items.size());
  marked[&item - container.items.data()] = true;
  return without(container, marked);
}

Document Document::without(const Value& container, const std::vector<bool>& marked) const {
  const Tokens tokens = tokenize(text());
  const auto token_after = [&](const Value& item) -> const Token& {
    return *std::ranges::lower_bound(tokens.list, item.end, {}, &Token::begin);
  };
  std::vector<Splice> cuts;
  const Value* last_kept = nullptr;
  for (int i = 0; i < count(marked); ++i) {
    const Value& item = container.items[i];
    if (!marked[i]) {
      last_kept = &item;
      continue;
    }
    const Token& after = token_after(item);
    const std::string lead = lead_in(text(), item.key_begin);
    const int last = after.kind == ',' ? after.end : item.end;
    const bool whole_line =
        lead != " " && text().find_first_of("\r\n", last) == static_cast<std::size_t>(last);
    const bool has_space = i > 0 && lead == " " && text()[item.key_begin - 1] == ' ';
    cuts.push_back({item.key_begin - (whole_line ? count(lead) : has_space ? 1 : 0), item.end, ""});
    // The last item has no comma of its own, and takes the one before it.
    if (after.kind == ',')
      cuts.push_back({after.begin, after.end, ""});
    else if (last_kept != nullptr)
      cuts.push_back({token_after(*last_kept).begin, token_after(*last_kept).end, ""});
  }
  return with_splices(std::move(cuts));
}

std::string Document::path_at(int offset) const {
  Path path;
  for (const Value* at = &root(); path.size() < max_nesting;) {
    const auto inner = std::ranges::find_if(at->items, [&](const Value& item) {
      return item.key_begin <= offset && offset < item.end;
    });
    if (inner == at->items.end()) break;
    const std::string key = in_quotes(trimmed(inner->key));
    path.push_back(at->is(Value::Kind::list) ? std::to_string(inner - at->items.begin())
                                             : key.substr(1, key.size() - 2));
    at = &*inner;
  }
  return joined(path, ".");
}

std::string Document::without_place(const InputError& error) const {
  const std::string_view message = error.what();
  const bool is_placed = error.line > 0 && message.starts_with(name() + ":");
  return std::string(is_placed ? message.substr(message.find(": ", name().size()) + 2) : message);
}

InputError Document::explain(const PlacedError& error) const {
  const std::string path = path_at(error.offset);
  return located(name(), text(), error.offset,
                 path.empty() ? error.what() : path + ": " + error.what());
}

}  // namespace sweeplab
