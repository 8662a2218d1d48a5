#include "app/files/draft_shelf.hpp"

#include <chrono>

#include "base/text.hpp"

namespace sweeplab {

std::vector<DraftShelf::Entry> DraftShelf::list() {
  std::vector<Entry> entries;
  entries.reserve(unstored_.size());
  for (const auto& [name, draft] : unstored_) entries.push_back({name, draft});
  for (const std::string& name : host_.store ? host_.store->names() : std::vector<std::string>()) {
    if (!name.starts_with("draft-") || unstored_.contains(name)) continue;
    try {
      entries.push_back({name, Draft::from_json(host_.store->read(name).value_or(""))});
    } catch (const InputError&) {
      continue;  // It is left where it is, since a later release may have written it.
    }
  }
  std::ranges::stable_sort(entries, std::greater{}, [](const Entry& entry) {
    return std::pair(entry.draft.time, !entry.draft.saved);
  });
  return entries;
}

bool DraftShelf::has(const std::string& name) const {
  return unstored_.contains(name) ||
         (host_.store && std::ranges::count(host_.store->names(), name) > 0);
}

std::string DraftShelf::add(Draft draft) {
  std::string name = name_of(draft);
  draft.time = seconds_since_1970();
  if (host_.browser != nullptr) draft.page = host_.browser->address();
  if (store(name, draft))
    unstored_.erase(name);
  else
    unstored_[name] = std::move(draft);
  return name;
}

bool DraftShelf::store(const std::string& name, const Draft& draft) {
  try {
    if (!host_.store) throw InputError("there is no folder for preferences");
    host_.store->write(name, draft.to_json());
    return true;
  } catch (const InputError& error) {
    refusal_ = error.what();
    return false;
  }
}

void DraftShelf::retry() {
  std::erase_if(unstored_, [this](const auto& entry) { return store(entry.first, entry.second); });
}

void DraftShelf::remove(const std::string& name) {
  unstored_.erase(name);
  if (host_.store) host_.store->remove(name);
}

double seconds_since_1970() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

std::string age_of(const Draft& draft) {
  const double seconds = std::clamp(seconds_since_1970() - draft.time, 0.0, 1e10);
  for (const auto& [unit, length] :
       {std::pair{"day", 86'400.0}, {"hour", 3600.0}, {"minute", 60.0}})
    if (seconds >= length) return counted(static_cast<int>(seconds / length), unit) + " ago";
  return "just now";
}

}  // namespace sweeplab
