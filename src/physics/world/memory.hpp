#pragma once

#include <any>
#include <vector>

namespace sweeplab {

/// What a method carries from one step to the next, besides the bodies. It holds one value of each
/// type that is asked for. Such a type has `bytes()`, so that a long run can be kept within bounds.
class Memory {
 public:
  /// A blank one, if none has been kept.
  template <class Kept>
  const Kept& read() const {
    static const Kept blank{};
    for (const Entry& entry : entries_)
      if (const auto* kept = std::any_cast<Kept>(&entry.value)) return *kept;
    return blank;
  }

  template <class Kept>
  Kept& edit() {
    for (Entry& entry : entries_)
      if (auto* kept = std::any_cast<Kept>(&entry.value)) return *kept;
    entries_.push_back(
        {Kept{}, [](const std::any& value) { return std::any_cast<const Kept&>(value).bytes(); }});
    return std::any_cast<Kept&>(entries_.back().value);
  }

  std::size_t bytes() const {
    std::size_t total = 0;
    for (const Entry& entry : entries_) total += entry.bytes(entry.value);
    return total;
  }

 private:
  struct Entry {
    std::any value;
    std::size_t (*bytes)(const std::any&);
  };
  std::vector<Entry> entries_;
};

}  // namespace sweeplab
