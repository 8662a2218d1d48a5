#include "lab/document/bookmark.hpp"

#include <map>

#include "base/packing.hpp"
#include "base/text.hpp"
#include "lab/document/assignments.hpp"
#include "lab/document/sources.hpp"
#include "platform/files.hpp"
#include "scene/fields.hpp"

namespace sweeplab {
namespace {

[[noreturn]] void refuse_link(std::string_view key, std::string_view message) {
  throw InputError(fmt::format("the link's {}: {}", in_quotes(key), message));
}

void check_link_length(std::string_view link) {
  if (link.size() > longest_link)
    throw InputError(fmt::format(
        "the link is longer than the limit of {} characters; pass the scene's file on instead",
        longest_link));
}

/// The KEY=VALUE parts of a fragment. Only "set" may be repeated.
class LinkParts {
 public:
  explicit LinkParts(std::string_view fragment) {
    static const std::vector<std::string> keys{
        "scene",       "text",         "name",    "set",    "edited", "shown",   "step",
        "lane",        "frame",        "substep", "sweep",  "row",    "plot",    "log",
        "x_axis",      "overlaid",     "show",    "camera", "typed",  "unsaved", "step_through",
        "broad_phase", "narrow_phase", "pair",    "move"};
    for (const std::string_view part : split(fragment, '&')) {
      if (part.empty()) continue;
      const std::size_t equals = std::min(part.find('='), part.size());
      const std::string key = folded(part.substr(0, equals));
      if (std::ranges::count(keys, key) == 0)
        refuse_link(key, "unknown key; " + suggestion(key, keys));
      std::string value =
          valid_utf8(percent_decoded(part.substr(std::min(equals + 1, part.size()))));
      if (key == "set")
        assignments.push_back(std::move(value));
      else if (!values_.emplace(key, std::move(value)).second)
        refuse_link(key, "this is given twice; remove one");
    }
    if (assignments.size() > 100) refuse_link("set", "there are more than 100; use fewer");
  }

  bool has(const std::string& key) const { return values_.contains(key); }
  std::string word(const std::string& key) const { return has(key) ? values_.at(key) : ""; }

  int number(const std::string& key, int most) const {
    const double value = has(key) ? parse_number(word(key)).value_or(-1) : 0;
    if (value < 0 || value > most || value != std::floor(value))
      refuse_link(
          key, fmt::format("give a whole number from 0 to {}, not {}", most, in_quotes(word(key))));
    return static_cast<int>(value);
  }

  std::optional<bool> flag(const std::string& key) const {
    return has(key) ? std::optional(number(key, 1) == 1) : std::nullopt;
  }

  /// Words parted by commas, each of which is one of the choices of that key in a scene's "view".
  std::vector<std::string> choices(const std::string& key) const {
    const Rule& rule = scene_format().parts[0].field("view")->rule.field(key)->rule;
    const std::vector<std::string>& known =
        rule.parts.empty() ? rule.choices : rule.parts[0].choices;
    const std::string list = folded(word(key));
    std::vector<std::string> chosen;
    for (const std::string_view choice : split(list, ',')) {
      if (choice.empty()) continue;
      if (std::ranges::count(known, choice) == 0)
        refuse_link(
            key, fmt::format("there is no {}; {}", in_quotes(choice), suggestion(choice, known)));
      chosen.emplace_back(choice);
    }
    return chosen;
  }

  std::optional<std::string> text(const std::string& key) const {
    if (!has(key)) return std::nullopt;
    std::optional<std::string> text = unpacked_text(values_.at(key), max_file_bytes);
    if (!text)
      refuse_link(key, fmt::format("this is cut short, damaged or over the limit of {} MB; copy "
                                   "the whole link again, or ask for the scene's file",
                                   max_file_bytes >> 20U));
    return text;
  }

  std::vector<std::string> assignments;

 private:
  std::map<std::string, std::string> values_;
};

/// A name is only ever shown, or offered for a download. It never leads to a folder.
std::string harmless_name(std::string_view name) {
  std::string result(name.substr(name.find_last_of("/\\") + 1, 120));
  for (char& c : result)
    if (static_cast<unsigned char>(c) < ' ' || c == ':') c = ' ';
  return result.find_first_not_of(". ") == std::string::npos ? "linked-scene" : valid_utf8(result);
}

Document scene_in(const LinkParts& parts) {
  if (parts.has("scene") == parts.has("text"))
    throw InputError(
        R"(the link needs one scene, as "scene" or as "text"; write it like #scene=stack)");
  if (const auto text = parts.text("text")) return {harmless_name(parts.word("name")), *text};
  if (const auto scene = built_in_document(parts.word("scene"))) return *scene;
  refuse_link("scene",
              fmt::format("there is no built-in scene {}; {}", in_quotes(parts.word("scene")),
                          suggestion(parts.word("scene"), built_in_names())));
}

std::optional<Cursor> cursor_in(const LinkParts& parts) {
  if (!parts.has("frame") && !parts.has("sweep") && !parts.has("row")) return std::nullopt;
  Cursor cursor{parts.number("frame", max_frames), parts.number("substep", max_sweeps), solve_end};
  if (parts.has("sweep") || parts.has("row"))
    cursor.place = {parts.has("sweep") ? parts.number("sweep", max_sweeps) : 1,
                    parts.has("row") ? parts.number("row", 1'000'000'000) + 1 : Place::all};
  return cursor;
}

std::vector<double> camera_in(const LinkParts& parts) {
  const std::string list = parts.word("camera");
  std::vector<double> numbers;
  for (const std::string_view number : split(list, ','))
    numbers.push_back(parse_number(number).value_or(infinity));
  if ((numbers.size() != 4 && numbers.size() != 7) || max_abs(numbers) > 1e13 ||
      std::min(numbers[2], numbers[3]) < 1e-12)
    refuse_link("camera", "give the middle of the picture and its size, as in 0,1.5,4,3");
  return numbers;
}

std::optional<PreludeChoice> prelude_in(const LinkParts& parts) {
  if (!parts.has("step_through")) return std::nullopt;
  PreludeChoice choice{.move = parts.number("move", Place::all)};
  for (const std::string_view key : prelude_keys)
    choice.choose(key, joined(parts.choices(std::string(key)), ""));
  if (!parts.has("pair")) return choice;

  const std::string list = parts.word("pair");
  const std::vector<std::string_view> bodies = split(list, ',');
  if (bodies.size() != 2 || !std::ranges::all_of(bodies, [](std::string_view body) {
        return is_number_text(body) && body.size() < 8;
      }))
    refuse_link("pair", "give the numbers of two bodies, as in 1,2");
  choice.pair = {static_cast<int>(parse_number(bodies[0]).value_or(0)),
                 static_cast<int>(parse_number(bodies[1]).value_or(0))};
  return choice;
}

std::string prelude_as_parts(const PreludeChoice& choice) {
  std::string text;
  for (const std::string_view key : prelude_keys)
    text += fmt::format("&{}={}", key, choice.name_of(key));
  if (choice.pair) text += fmt::format("&pair={},{}", choice.pair->first, choice.pair->second);
  return text + fmt::format("&move={}", choice.move);
}

Bookmark::Opening opening_in(const LinkParts& parts) {
  return {parts.number("lane", max_lanes - 1),
          cursor_in(parts),
          parts.word("plot"),
          parts.flag("log"),
          joined(parts.choices("x_axis"), ""),
          parts.flag("overlaid"),
          parts.has("show") ? std::optional(parts.choices("show")) : std::nullopt,
          parts.has("camera") ? camera_in(parts) : std::vector<double>(),
          prelude_in(parts)};
}

std::string cursor_as_parts(const Cursor& cursor) {
  std::string text = fmt::format("&frame={}", cursor.frame);
  if (cursor.substep > 0) text += fmt::format("&substep={}", cursor.substep);
  if (cursor.place == solve_end) return text;
  text += fmt::format("&sweep={}", cursor.place.iteration);
  if (cursor.place.moves != Place::all) text += fmt::format("&row={}", cursor.place.moves - 1);
  return text;
}

}  // namespace

bool is_link(const std::string& text) {
  const std::size_t mark = text.find('#');
  std::error_code ignored;
  return mark != std::string::npos && (mark == 0 || text.find("://") < mark) &&
         !std::filesystem::exists(path_from_utf8(valid_utf8(text.substr(0, 4096))), ignored);
}

Bookmark read_link(std::string_view text) {
  check_link_length(text);
  const LinkParts parts(trimmed(text.substr(text.find('#') + 1)));
  const Bookmark::Opening opening = opening_in(parts);
  return {with_assignments(scene_in(parts), opening.lane, parts.assignments, "the link's set"),
          parts.text("edited"),
          parts.text("shown"),
          parts.number("step", 99),
          opening,
          parts.text("typed"),
          parts.has("unsaved")};
}

Bookmark::Opening read_opening(std::string_view link_parts) {
  return opening_in(LinkParts(link_parts));
}

std::string link_parts_of(const Bookmark::Opening& opening) {
  std::string text;
  if (opening.lane > 0) text += fmt::format("&lane={}", opening.lane);
  if (opening.cursor) text += cursor_as_parts(*opening.cursor);
  if (!opening.plot.empty()) text += "&plot=" + percent_encoded(opening.plot);
  if (opening.log) text += fmt::format("&log={:d}", *opening.log);
  if (!opening.x_axis.empty()) text += "&x_axis=" + opening.x_axis;
  if (opening.overlaid) text += fmt::format("&overlaid={:d}", *opening.overlaid);
  if (opening.overlays) text += "&show=" + joined(*opening.overlays, ",");
  if (opening.prelude) text += prelude_as_parts(*opening.prelude);
  for (int k = 0; k < count(opening.camera); ++k)
    text += fmt::format("{}{:.6g}", k == 0 ? "&camera=" : ",", opening.camera[k]);
  return text;
}

std::string fragment_of(const Bookmark& bookmark) {
  const auto built_in = built_in_document(bookmark.scene.name());
  const bool as_built = built_in && built_in->text() == bookmark.scene.text();
  std::string text =
      (as_built ? "#scene=" : "#name=") + percent_encoded(harmless_name(bookmark.scene.name()));
  if (bookmark.step > 0) text += fmt::format("&step={}", bookmark.step);
  text += link_parts_of(bookmark.opening);
  // The packed texts go last: each has a checksum, so a link that is cut short is found out.
  if (bookmark.edited) text += "&edited=" + packed_text(*bookmark.edited);
  if (bookmark.shown) text += "&shown=" + packed_text(*bookmark.shown);
  if (!as_built) text += "&text=" + packed_text(bookmark.scene.text());
  check_link_length(text);
  return text;
}

}  // namespace sweeplab
