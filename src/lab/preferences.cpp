#include "lab/preferences.hpp"

#include "base/files.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "scene/document.hpp"
#include "scene/field_builders.hpp"
#include "scene/section.hpp"

namespace sweeplab {

namespace fs = std::filesystem;

fs::path Preferences::usual_path() {
  const fs::path folder = configuration_folder();
  return folder.empty() ? folder : folder / "preferences.json";
}

Preferences Preferences::load(const fs::path& path) {
  using namespace fields;
  std::error_code error;
  if (!fs::exists(path, error)) return {};
  const Rule rule = section(
      {field("theme", choice({"light", "dark"}), R"("light")", "", "", ""),
       field("text_scale", number(least_text_scale, greatest_text_scale), automatic, "", "", "")});
  try {
    const Document document(to_utf8(path), read_text_file(path));
    Value root = document.root();
    document.explaining([&] { check_and_tidy(root, rule); });
    const Section saved(root, rule);
    return {saved.text("theme") == "dark",
            saved.has("text_scale") ? std::optional(saved.number("text_scale")) : std::nullopt};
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
  write_file_atomically(
      path, fmt::format("{{\"theme\": \"{}\"{}}}\n", dark ? "dark" : "light",
                        text_scale ? ", \"text_scale\": " + all_digits(*text_scale) : ""));
}

}  // namespace sweeplab
