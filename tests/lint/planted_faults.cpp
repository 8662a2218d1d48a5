// "./run lint" fails unless it finds both of these. The file is never compiled.
#include <optional>

int follows_null_on_one_path(bool found, int value) {
  const int* place = found ? &value : nullptr;
  return *place;
}

int trusts_an_optional(const std::optional<int>& value) { return *value; }
