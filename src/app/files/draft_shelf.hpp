#pragma once

#include <map>

#include "app/host.hpp"
#include "lab/document/draft.hpp"

namespace sweeplab {

/// Every draft, from this window and from all others. A draft is stored under the fingerprint of
/// its work, and is never changed. So no window can write over what another has kept.
class DraftShelf {
 public:
  struct Entry {
    std::string name;  ///< In the store.
    Draft draft;
  };

  explicit DraftShelf(const Host& host) : host_(host) {}

  static std::string name_of(const Draft& draft) {
    return "draft-" + draft.fingerprint() + ".json";
  }

  /// The newest first.
  std::vector<Entry> list();
  bool has(const std::string& name) const;
  /// Returns its name. If the store refuses it, it lasts only as long as this window.
  std::string add(Draft draft);
  void remove(const std::string& name);

  /// The drafts that the store has refused, and its reason.
  int count_unstored() const { return count(unstored_); }
  bool is_stored(const std::string& name) const {
    return !name.empty() && !unstored_.contains(name);
  }
  const std::string& refusal() const { return refusal_; }
  /// Offers those to the store again.
  void retry();

 private:
  bool store(const std::string& name, const Draft& draft);

  const Host& host_;
  std::map<std::string, Draft> unstored_;
  std::string refusal_;
};

/// The time now, as drafts give it.
double seconds_since_1970();
/// "5 minutes ago"
std::string age_of(const Draft& draft);

}  // namespace sweeplab
