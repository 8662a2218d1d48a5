#include "app/preferences.hpp"

#include "base/text.hpp"
#include "scene/document.hpp"
#include "scene/field_builders.hpp"
#include "scene/section.hpp"

namespace sweeplab {

constexpr std::size_t longest_page_address = 2000;
constexpr const char* preferences_name = "preferences.json";

Preferences Preferences::load(platform::Store& store) {
  using namespace fields;
  const std::optional<std::string> stored = store.read(preferences_name);
  if (!stored) return {};
  const Rule rule = section(
      {field("theme", choice({"light", "dark"}), R"("light")", "", "", ""),
       field("text_scale", number(least_text_scale, greatest_text_scale), automatic, "", "", ""),
       field("page_address", text(longest_page_address), R"("")", "", "", ""),
       field("finished", list(text(), 0, 1000), "[]", "", "", "")});
  try {
    const Document document(store.describe(preferences_name), *stored);
    Value root = document.root();
    document.explaining([&] { check_and_tidy(root, rule); });
    const Section saved(root, rule);
    std::vector<std::string> finished;
    for (const Value& name : saved["finished"].items) finished.push_back(name.text);
    return {saved.text("theme") == "dark",
            saved.has("text_scale") ? std::optional(saved.number("text_scale")) : std::nullopt,
            saved.text("page_address"), finished};
  } catch (const InputError& fault) {
    store.write(fmt::format("{}.bad", preferences_name), *stored);
    store.remove(preferences_name);
    throw InputError(fmt::format(
        "{}. The default preferences are in use, and the file was kept as .bad.", fault.what()));
  }
}

void Preferences::take_changes(const Preferences& before, const Preferences& after) {
  if (after.dark != before.dark) dark = after.dark;
  if (after.text_scale != before.text_scale) text_scale = after.text_scale;
  if (after.page_address != before.page_address) page_address = after.page_address;
  for (const std::string& lesson : after.finished)
    if (std::ranges::count(finished, lesson) == 0) finished.push_back(lesson);
}

void Preferences::save(platform::Store& store) const {
  std::string text = fmt::format(R"({{"theme": "{}")", dark ? "dark" : "light");
  if (text_scale) text += ", \"text_scale\": " + all_digits(*text_scale);
  if (!page_address.empty()) text += ", \"page_address\": " + json_string(page_address);
  std::vector<std::string> names;
  std::ranges::transform(finished, std::back_inserter(names), json_string);
  if (!names.empty()) text += ", \"finished\": [" + joined(names, ", ") + "]";
  store.write(preferences_name, text + "}\n");
}

std::string tidy_page_address(std::string_view typed) {
  const std::string address =
      replaced(std::string(trimmed(typed.substr(0, typed.find('#')))), " ", "%20");
  const auto has_scheme = [&](std::string_view scheme) {
    return folded(address).starts_with(scheme) && address.size() > scheme.size();
  };
  if (address.size() > longest_page_address ||
      !(has_scheme("https://") || has_scheme("http://") || has_scheme("file://")))
    throw InputError(
        fmt::format("{} is not a page's address; copy it from the browser, with its https://",
                    in_quotes(typed)));
  return address;
}

}  // namespace sweeplab
