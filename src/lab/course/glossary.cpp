#include "lab/course/glossary.hpp"

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "scene/markup/formula.hpp"
#include "scene/value.hpp"

namespace sweeplab {

const std::vector<GlossaryEntry>& glossary() {
  static const std::vector<GlossaryEntry> entries = [] {
    std::vector<GlossaryEntry> all;
    for (const Value& entry : parse_json(embedded("assets/glossary.json")).items) {
      const auto text = [&](const char* key) {
        const Value* found = entry.child(key);
        return found != nullptr ? found->text : "";
      };
      all.push_back({text("name"), text("symbol"), text("meaning"), text("in"),
                     symbols_in(read_formula(text("symbol")))});
    }
    std::ranges::stable_sort(all, {},
                             [](const GlossaryEntry& entry) { return folded(entry.name); });
    return all;
  }();
  return entries;
}

const GlossaryEntry* meaning_of(std::string_view symbol, const Method& method) {
  const std::string_view field =
      with_rows(method) != nullptr ? std::string_view("rows") : method.time_step;
  const GlossaryEntry* general = nullptr;
  for (const GlossaryEntry& entry : glossary()) {
    if (std::ranges::count(entry.letters, symbol) == 0) continue;
    if (entry.field == method.time_step) return &entry;
    if (entry.field == field || (entry.field.empty() && general == nullptr)) general = &entry;
  }
  return general;
}

}  // namespace sweeplab
