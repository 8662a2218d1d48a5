#include "scene/value.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "base/cancel.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "scene/tokenizer.hpp"

namespace sweeplab {
namespace {

using Json = nlohmann::json;

std::string advice_on_word(std::string_view word) {
  const std::string shown = in_quotes(word);
  const std::string lower = folded(word);
  if (word.starts_with('\'') || word.starts_with("“") || word.starts_with("‘") ||
      word.starts_with("„") || word.starts_with("”"))
    return "these are not JSON's quotes; use straight double quotes, \"like this\"";
  if (word.starts_with('#')) return "a comment starts with //, not #";
  if (lower == "true" || lower == "false" || lower == "null")
    return fmt::format("write {} in lower case", lower);
  if (lower == "none" || lower == "nil") return "JSON's word for nothing is null; write null";
  if (word.starts_with('(')) return "a pair or a list goes in square brackets; write [1, 2]";
  if (word.starts_with('=')) return "a key is followed by a colon, not =; write :";
  if (const auto number = parse_number(word))
    return fmt::format("JSON does not spell numbers like {}; write {}", shown, all_digits(*number));
  if (word.find('/') != std::string_view::npos)
    return fmt::format("a fraction goes in quotes; write {}", shown);
  if (lower == "nan" || lower.starts_with("inf") ||
      std::string_view("+-.0123456789").find(word[0]) != std::string_view::npos)
    return fmt::format("{} is not a finite number; write one such as 0.25, with no unit", shown);
  if (word.starts_with("```"))
    return "this is Markdown's mark for code; remove its line, and the one at the end";
  return fmt::format("keys and text go in double quotes; write {}", shown);
}

/// Builds the tree from the library's events, each of which belongs to the next token.
class TreeBuilder final : public nlohmann::json_sax<Json> {
 public:
  explicit TreeBuilder(const Tokens& tokens) : tokens_(tokens) {}
  Value take() { return std::move(root_); }

  bool null() override { return add(Value::Kind::null); }
  bool boolean(bool value) override { return add(Value::Kind::flag, value ? 1 : 0); }
  bool number_integer(number_integer_t value) override {
    return add(Value::Kind::number, static_cast<double>(value));
  }
  bool number_unsigned(number_unsigned_t value) override {
    return add(Value::Kind::number, static_cast<double>(value));
  }
  // The library's own value comes from the C library's strtod, which differs between systems.
  bool number_float(number_float_t value, const string_t& text) override {
    return add(Value::Kind::number, parse_number(text).value_or(value));
  }
  bool string(string_t& value) override { return add(Value::Kind::text, 0, std::move(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return add(Value::Kind::section); }
  bool start_array(std::size_t /*size*/) override { return add(Value::Kind::list); }
  bool end_object() override { return end_array(); }
  bool end_array() override {
    open_.back()->end = next_token().end;
    open_.pop_back();
    return true;
  }
  bool key(string_t& name) override {
    key_ = std::move(name);
    key_begin_ = next_token().begin;
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::detail::exception& /*error*/) override {
    const auto& list = tokens_.list;
    const auto token = std::ranges::lower_bound(list, static_cast<int>(position), {}, &Token::end);
    // The library reads one character past a bad word.
    if (token != list.begin() && token[-1].kind == 'w' && !Json::accept(text_of(token[-1])))
      refuse_word(static_cast<int>(token - list.begin()) - 1);
    if (token != list.end()) refuse_unless_utf8(*token);
    if (token != list.end() && token->kind == 'w' && !Json::accept(text_of(*token)))
      refuse_word(static_cast<int>(token - list.begin()));
    if (token != list.end())
      throw PlacedError(token->begin, advice(*token, token == list.begin() ? Token{} : token[-1]));
    if (open_.empty())
      throw PlacedError(0, R"(the file is empty; a scene can be as short as {"column": {}})");
    throw PlacedError(open_.back()->begin,
                      fmt::format("this bracket is never closed; add {}", closer()));
  }

 private:
  std::string_view text_of(const Token& token) const {
    return std::string_view(tokens_.strict).substr(token.begin, token.end - token.begin);
  }
  char closer() const { return open_.back()->is(Value::Kind::list) ? ']' : '}'; }

  void refuse_unless_utf8(const Token& token) const {
    if (valid_utf8(text_of(token)) != text_of(token))
      throw PlacedError(token.begin, "this is not UTF-8; save the file as UTF-8");
  }

  /// What a bad word was meant to be can depend on what comes before it.
  [[noreturn]] void refuse_word(int index) const {
    const std::vector<Token>& list = tokens_.list;
    const Token& word = list[index];
    refuse_unless_utf8(word);
    const auto is_number = [&](int k) {
      return k >= 0 && list[k].kind == 'w' && parse_number(text_of(list[k])).has_value();
    };
    const bool after_bare_comma = is_number(index - 2) && list[index - 1].kind == ',' &&
                                  list[index - 2].end + 1 == word.begin;
    if (after_bare_comma && is_number(index))
      throw PlacedError(list[index - 2].begin,
                        "a number has no comma in it; leave out any thousands separator, and write "
                        "a decimal comma as a point");
    if (is_number(index - 1) && !is_number(index) && !text_of(word).starts_with('#') &&
        tokens_.strict.find('\n', list[index - 1].end) > static_cast<std::size_t>(word.begin))
      throw PlacedError(word.begin,
                        fmt::format("numbers have no units here, since all are SI; remove {}",
                                    in_quotes(text_of(word))));
    throw PlacedError(word.begin, advice_on_word(text_of(word)));
  }

  std::string advice(const Token& token, const Token& before) const {
    if (token.kind == '"' && !Json::accept(text_of(token)))
      return R"(this text holds a tab or a lone \; write \t or \\)";
    if (open_.empty())
      return "this stands outside the outermost brackets; remove it, or a bracket that closes too "
             "early";
    const bool in_section = open_.back()->is(Value::Kind::section);
    const bool closes = token.kind == '}' || token.kind == ']';
    if (before.kind == ':') return "a value is missing before this; add one";
    if (in_section && before.begin == key_begin_) return "a colon is missing after the key; add :";
    if (closes && token.kind != closer())
      return fmt::format("this is the wrong bracket; {} is needed first", closer());
    if (token.kind == ',' || closes) return "there is a comma too many; remove it";
    if (token.kind == ':')
      return "this colon has no key of its own; keys go inside { }, with commas between them";
    if (in_section && token.kind == 'w' && before.kind == ',')
      return "a key was expected; leave out any thousands separator, and write a decimal comma as "
             "a point";
    if (in_section && (before.kind == ',' || before.kind == '{'))
      return "a key was expected; write one in double quotes";
    return "a comma is missing before this; add one";
  }

  const Token& next_token() {
    const auto& list = tokens_.list;
    while (next_ + 1 < list.size() && (list[next_].kind == ',' || list[next_].kind == ':')) ++next_;
    return list[std::min(next_++, list.size() - 1)];
  }

  bool add(Value::Kind kind, double number = 0, std::string text = {}) {
    give_way(5);
    const Token& token = next_token();
    const bool member = !open_.empty() && open_.back()->is(Value::Kind::section);
    Value& value = open_.empty() ? root_ : open_.back()->items.emplace_back();
    value = {kind,
             member ? key_begin_ : token.begin,
             token.begin,
             token.end,
             number,
             std::move(text),
             std::exchange(key_, {}),
             {}};
    if (kind == Value::Kind::list || kind == Value::Kind::section) {
      value.items.reserve(token.items);
      open_.push_back(&value);
    }
    return true;
  }

  const Tokens& tokens_;
  std::size_t next_ = 0;
  Value root_;
  std::vector<Value*> open_;
  std::string key_;
  int key_begin_ = -1;
};

}  // namespace

const Value* Value::child(std::string_view name) const {
  if (is(Kind::list)) {
    const double index = parse_number(name).value_or(-1);
    return index >= 0 && index < count(items) && index == std::floor(index)
               ? &items[static_cast<int>(index)]
               : nullptr;
  }
  const std::string wanted = folded(name);
  for (const Value& item : items)
    if (folded(item.key) == wanted) return &item;
  return nullptr;
}

Value* Value::child(std::string_view name) {
  return const_cast<Value*>(std::as_const(*this).child(name));
}

Value parse_json(std::string_view text) {
  const Tokens tokens = tokenize(text);
  TreeBuilder builder(tokens);
  Json::sax_parse(tokens.strict, &builder);
  return builder.take();
}

Value patient_copy(const Value& value) {
  const auto& [kind, key_begin, begin, end, number, text, key, items] = value;
  Value copy{kind, key_begin, begin, end, number, text, key, {}};
  copy.items.reserve(items.size());
  for (const Value& item : items) copy.items.push_back(patient_copy(item));
  give_way(1);
  return copy;
}

std::string to_json(const Value& value) {
  if (value.is(Value::Kind::null)) return "null";
  if (value.is(Value::Kind::flag)) return value.number != 0 ? "true" : "false";
  if (value.is(Value::Kind::number)) return json_number(value.number);
  if (value.is(Value::Kind::text)) return json_string(value.text);
  const bool list = value.is(Value::Kind::list);
  std::vector<std::string> items;
  items.reserve(value.items.size());
  for (const Value& item : value.items)
    items.push_back((list ? "" : json_string(item.key) + ": ") + to_json(item));
  return (list ? "[" : "{") + joined(items, ", ") + (list ? "]" : "}");
}

std::string json_string(std::string_view text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string json_number(double value) { return std::isfinite(value) ? all_digits(value) : "null"; }

}  // namespace sweeplab
