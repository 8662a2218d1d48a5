#include "lab/marking/post_page.hpp"

#include <map>
#include <set>

#include "base/embedded.hpp"
#include "base/packing.hpp"
#include "base/text.hpp"
#include "lab/document/bookmark.hpp"
#include "lab/homework/starter.hpp"

namespace sweeplab {
namespace {

/// Whatever the student might type. assets/homework.html puts what they do type in the same form.
std::set<std::string> keys_to_type(const Student& student) {
  std::set<std::string> keys;
  for (const StudentId& id : student.ids)
    if (id.kind != StudentId::moodle) keys.insert(id_key(id.value));
  if (!keys.empty()) return keys;
  keys.insert(folded(student.name));
  for (const std::string& key : name_keys(student.name)) keys.insert(key);
  return keys;
}

}  // namespace

std::string entry_for_page(const Document& scene, const HomeworkTask& task) {
  std::vector<std::string> files{R"("homework.json": )" + json_string(scene.text())};
  if (has_starter(task))
    for (const char* name : {"homework.py", "homework.ipynb", "homework.m"})
      files.push_back(
          fmt::format(R"("{}": {})", name, json_string(starter_for(task, language_of(name)))));
  const Section section = task.lane->scene();
  Bookmark::Opening opening{section.section("homework").integer("lane")};
  if (task.frame() > 0) opening.cursor = {task.frame(), 0, solve_start};
  return packed_text(fmt::format(
      R"({{"title": {}, "description": {}, "link": {}, "files": {{{}}}}})",
      json_string(section.text("title")), json_string(section.text("description")),
      json_string(fragment_of({.scene = scene, .opening = opening})), joined(files, ", ")));
}

std::string page_for_class(std::span<const Student> students, std::span<const std::string> entries,
                           std::string_view salt, std::string_view player) {
  // In the order of their own text, the entries say nothing about the roster's.
  std::vector<std::string> sorted(entries.begin(), entries.end());
  std::ranges::sort(sorted);
  std::map<std::string, std::set<std::ptrdiff_t>> entries_by_hash;
  bool has_ids = false;
  for (int i = 0; i < count(students); ++i) {
    has_ids = has_ids || !students[i].ids.empty();
    for (const std::string& key : keys_to_type(students[i]))
      entries_by_hash[fingerprint_of(fmt::format("{}{}{}", salt, key, salt))].insert(
          std::ranges::lower_bound(sorted, entries[i]) - sorted.begin());
  }
  std::vector<std::string> hashes;
  for (const auto& [hash, found] : entries_by_hash)
    if (found.size() == 1) hashes.push_back(fmt::format(R"("{}": {})", hash, *found.begin()));
  const std::string data = fmt::format(
      R"({{"salt": "{}", "asksForId": {}, "hashes": {{{}}}, "entries": ["{}"], "player": {}}})",
      salt, has_ids, joined(hashes, ", "), joined(sorted, R"(", ")"), json_string(player));
  // With no <, nothing in it can end the element that holds it.
  return replaced(std::string(embedded("assets/homework.html")), "@CLASS@",
                  replaced(data, "<", "\\u003c"));
}

}  // namespace sweeplab
