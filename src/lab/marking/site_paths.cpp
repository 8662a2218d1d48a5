#include "lab/marking/site_paths.hpp"

#include "base/errors.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "lab/marking/student.hpp"
#include "platform/files.hpp"

namespace sweeplab {
namespace {

constexpr std::string_view gradescopes_list = "submission_metadata.yml";
constexpr std::string_view blackboards_box = "\nSubmission Field:";

/// surnamefirstname[_LATE]_USER_FILE_name, or _USER_text.html. An anonymous one starts anon_.
std::optional<SiteLabel> canvas_label(std::string_view part) {
  const std::vector<std::string_view> words = split(part, '_');
  if (count(words) > 2 && (words[0] == "anon" || (words[0] == "LATE" && words[1] == "anon")))
    return SiteLabel{Site::canvas, {}, part.find("anon") + 4};
  std::string name(words[0]);
  for (int i = 1; i + 1 < count(words) && name.find(' ') == std::string::npos; ++i) {
    const bool is_text =
        i + 2 == count(words) && (words[i + 1] == "text.html" || words[i + 1] == "link.html");
    const bool is_file = i + 2 < count(words) && is_number_text(words[i + 1]);
    if (is_number_text(words[i]) && (is_text || is_file)) {
      const std::string_view last = words[is_text ? i : i + 1];
      return SiteLabel{.site = Site::canvas,
                       .people = {{name, {std::string(words[i])}}},
                       .length = static_cast<std::size_t>(last.data() - part.data()) + last.size(),
                       .upload = parse_number(words[i + 1]).value_or(0),
                       .is_typed_in = is_text};
    }
    if (folded(words[i]) != "late") name += words[i];
  }
  return std::nullopt;
}

/// Full Name_PARTICIPANT_assignsubmission_file, as a folder or in front of the file's name.
std::optional<SiteLabel> moodle_label(std::string_view part) {
  constexpr std::string_view mark = "_assignsubmission_";
  const std::size_t end = part.find(mark);
  if (end == part.npos) return std::nullopt;
  SiteLabel label{Site::moodle, {}, end + mark.size()};
  label.is_typed_in = part.substr(label.length).starts_with("onlinetext");
  const std::size_t number = part.substr(0, end).rfind('_');
  if (number == part.npos) return label;
  const std::string name(part.substr(0, number));
  const bool is_blind = is_moodle_participant(name);
  label.people = {{is_blind ? "" : name, {std::string(part.substr(number + 1, end - number - 1))}}};
  return label;
}

/// Assignment_USERNAME_attempt_YYYY-MM-DD-hh-mm-ss_name, and the same with .txt for a receipt.
std::optional<SiteLabel> blackboard_label(std::string_view part) {
  constexpr std::string_view mark = "_attempt_";
  constexpr std::size_t time_length = 19;
  for (std::size_t at = part.find(mark); at != part.npos; at = part.find(mark, at + 1)) {
    const std::string time(part.substr(at + mark.size(), time_length));
    if (time.size() != time_length || replaced(time, "-", "").size() != 14 ||
        !is_number_text(replaced(time, "-", "")))
      continue;
    SiteLabel label{Site::blackboard, {{}}, at + mark.size() + time_length, time};
    label.is_record = part.substr(label.length) == ".txt";
    // The assignment's name and the username may both have underscores.
    for (std::size_t start = part.find('_'); start < at; start = part.find('_', start + 1))
      label.people[0].ids.emplace_back(part.substr(start + 1, at - start - 1));
    return label;
  }
  return std::nullopt;
}

std::string text_of_record(const HandedIn& file) {
  try {
    return file.bytes ? decode_text(file.bytes(), file.path) : "";
  } catch (const InputError&) {
    return {};  // The files that it would have explained are then unmatched.
  }
}

/// Its first line is "Name: First Last (username)".
std::optional<SiteLabel::Person> person_in_receipt(const std::string& text) {
  const std::string_view line = trimmed(std::string_view(text).substr(0, text.find('\n')));
  const std::size_t colon = line.find(':');
  const std::size_t bracket = line.rfind('(');
  if (!line.ends_with(')') || colon > bracket || bracket == line.npos) return std::nullopt;
  return SiteLabel::Person{std::string(line.substr(colon + 1, bracket - colon - 1)),
                           {std::string(line.substr(bracket + 1, line.size() - bracket - 2))}};
}

/// Only the lines of each submission's own list of submitters are read, and those by their depth.
std::map<std::string, std::vector<SiteLabel::Person>> submitters_in(const std::string& text) {
  const auto value_of = [](std::string_view line) {
    const std::string_view value =
        trimmed(line.substr(std::min(line.find(": "), line.size() - 1) + 1));
    const bool is_quoted = value.size() > 1 && (value[0] == '\'' || value[0] == '"');
    return is_quoted ? replaced(std::string(value.substr(1, value.size() - 2)), "''", "'")
                     : std::string(value);
  };
  std::map<std::string, std::vector<SiteLabel::Person>> all;
  std::vector<SiteLabel::Person>* people = nullptr;
  bool in_submitters = false;
  for (std::string_view line : lines_of(text)) {
    line = line.substr(0, line.find('\r'));
    if (!line.empty() && line[0] != ' ' && line.ends_with(':'))
      people = &all[std::string(line.substr(0, line.size() - 1))];
    if (!line.starts_with("   ") && !line.starts_with("  -"))
      in_submitters = line == "  :submitters:";
    if (people == nullptr || !in_submitters || line.size() < 5) continue;
    if (line.starts_with("  - ")) people->emplace_back();
    const std::string_view member = line.substr(4);
    if (people->empty() || member.find(": ") == member.npos) continue;
    if (member.starts_with(":name:")) people->back().name = value_of(member);
    if (member.starts_with(":sid:") || member.starts_with(":email:"))
      people->back().ids.push_back(value_of(member));
  }
  return all;
}

}  // namespace

std::string typed_into_site(std::string_view saved) {
  if (const std::size_t box = saved.find(blackboards_box); box != saved.npos)
    saved = saved.substr(0, saved.find("\nComments:", box)).substr(box + blackboards_box.size());
  if (const std::size_t body = saved.find("<body"); body != saved.npos) saved.remove_prefix(body);
  std::string text;
  for (const std::string_view piece : split(saved, '<')) {
    const std::size_t end = piece.data() == saved.data() ? piece.npos : piece.find('>');
    const std::string_view tag =
        end == piece.npos ? "" : piece.substr(0, piece.find_first_of(" >"));
    if (is_one_of(tag, "br br/ /p /div /tr /pre")) text += '\n';
    if (tag == "/td") text += ' ';
    text += piece.substr(end + 1);
  }
  for (const auto& [entity, character] : {std::pair{"&nbsp;", " "},
                                          {"&lt;", "<"},
                                          {"&gt;", ">"},
                                          {"&quot;", "\""},
                                          {"&#39;", "'"},
                                          {"&amp;", "&"}})
    text = replaced(std::move(text), entity, character);
  return text;
}

SitePaths::SitePaths(std::span<const HandedIn> files) {
  const HandedIn* list = nullptr;
  for (const HandedIn& file : files) {
    // Gradescope's own list is the outermost. Any other is a student's.
    if (file.name() == gradescopes_list &&
        (list == nullptr ||
         std::ranges::count(file.path, '/') < std::ranges::count(list->path, '/')))
      list = &file;
    const std::optional<SiteLabel> label = blackboard_label(file.name());
    if (!label || !label->is_record) continue;
    const std::string text = text_of_record(file);
    if (const auto person = person_in_receipt(text))
      receipts_.emplace(file.path.substr(0, file.path.rfind('.')), *person);
    // The box may hold only a note, or Blackboard's own words for an empty one.
    if (std::ranges::count_if(typed_into_site(text), [](char c) { return c >= '0' && c <= '9'; }) >=
            10 &&
        text.find(blackboards_box) != text.npos)
      receipts_with_work_.insert(file.path);
  }
  if (list == nullptr) return;
  const std::string folder = list->path.substr(0, list->path.size() - gradescopes_list.size());
  for (auto& [key, people] : submitters_in(text_of_record(*list)))
    submitters_[folder + key] = std::move(people);
}

std::vector<SiteLabel> SitePaths::labels_of(std::string_view path) const {
  const std::size_t start = path.rfind('/') + 1;
  const std::string_view part = path.substr(start);
  if (const auto listed = submitters_.find(path); listed != submitters_.end())
    return {{Site::gradescope, listed->second, path.size()}};
  const bool is_list = part == gradescopes_list || part == "submission_metadata.csv";
  if (is_list ||
      (part.starts_with("submission_") && is_number_text(part.substr(part.find('_') + 1))))
    return {{.site = Site::gradescope, .people = {}, .length = path.size(), .is_record = is_list}};

  std::vector<SiteLabel> labels;
  for (const auto read : {canvas_label, moodle_label, blackboard_label})
    if (std::optional<SiteLabel> label = read(part)) {
      label->length += start;
      const auto receipt = receipts_.find(path.substr(0, label->length));
      if (label->site == Site::blackboard && receipt != receipts_.end() &&
          std::ranges::count(label->people[0].ids, receipt->second.ids[0]) > 0)
        label->people = {receipt->second};
      if (label->is_record && receipts_with_work_.contains(path))
        std::tie(label->is_record, label->is_typed_in) = std::pair(false, true);
      labels.push_back(std::move(*label));
    }
  return labels;
}

}  // namespace sweeplab
