#include "app/preferences.hpp"

#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"
#include "scene/document.hpp"
#include "scene/field_builders.hpp"
#include "scene/section.hpp"

namespace sweeplab {

namespace fs = std::filesystem;

constexpr std::size_t longest_page_address = 2000;

fs::path Preferences::usual_path() {
  const fs::path folder = platform::configuration_folder();
  return folder.empty() ? folder : folder / "preferences.json";
}

Preferences Preferences::load(const fs::path& path) {
  using namespace fields;
  std::error_code error;
  if (!fs::exists(path, error)) return {};
  const Rule rule = section(
      {field("theme", choice({"light", "dark"}), R"("light")", "", "", ""),
       field("text_scale", number(least_text_scale, greatest_text_scale), automatic, "", "", ""),
       field("page_address", text(longest_page_address), R"("")", "", "", ""),
       field("finished", list(text(), 0, 1000), "[]", "", "", "")});
  try {
    const Document document(to_utf8(path), read_text_file(path));
    Value root = document.root();
    document.explaining([&] { check_and_tidy(root, rule); });
    const Section saved(root, rule);
    std::vector<std::string> finished;
    for (const Value& name : saved["finished"].items) finished.push_back(name.text);
    return {saved.text("theme") == "dark",
            saved.has("text_scale") ? std::optional(saved.number("text_scale")) : std::nullopt,
            saved.text("page_address"), finished};
  } catch (const InputError& fault) {
    fs::rename(path, fs::path(path) += ".bad", error);
    throw InputError(fmt::format("{}. The default preferences are in use{}.", fault.what(),
                                 error ? "" : ", and the file was kept as .bad"));
  }
}

void Preferences::save(const fs::path& path) const {
  if (path.empty()) return;
  std::error_code ignored;  // Writing the file reports any failure.
  fs::create_directories(path.parent_path(), ignored);
  std::string text = fmt::format(R"({{"theme": "{}")", dark ? "dark" : "light");
  if (text_scale) text += ", \"text_scale\": " + all_digits(*text_scale);
  if (!page_address.empty()) text += ", \"page_address\": " + json_string(page_address);
  std::vector<std::string> names;
  std::ranges::transform(finished, std::back_inserter(names), json_string);
  if (!names.empty()) text += ", \"finished\": [" + joined(names, ", ") + "]";
  write_file_atomically(path, text + "}\n");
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
