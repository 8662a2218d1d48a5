#pragma once

#include <memory>
#include <string>

#include "base/errors.hpp"
#include "scene/paths.hpp"

namespace sweeplab {

/// A scene as its author wrote it. Edits patch the text in place, so comments and layout survive.
/// A document never changes, and copies share it.
class Document {
 public:
  /// `name` is what errors call it. Throws InputError if the text is not JSON.
  Document(std::string name, std::string text);

  const std::string& name() const { return content_->name; }
  const std::string& text() const { return content_->text; }
  const Value& root() const { return content_->root; }

  /// With `json` at `path`; "null" removes what is there. Throws PlacedError for a bad path.
  Document with(const Rule& rule, const Path& path, std::string_view json) const;
  /// With `json` added to the end of the list at `path`.
  Document with_item(const Rule& rule, const Path& path, std::string_view json) const;

  /// "chain.json:4:15: solver.sweep: unknown key; …"
  InputError explain(const PlacedError& error) const;
  /// Returns what `work` does, and explains any PlacedError that it throws.
  template <class Work>
  auto explaining(Work&& work) const {
    try {
      return work();
    } catch (const PlacedError& error) {
      throw explain(error);
    }
  }
  /// The dotted path of the innermost value at an offset.
  std::string path_at(int offset) const;

 private:
  struct Content {
    std::string name;
    std::string text;
    Value root;
  };
  Document appended(const Value& container, const std::string& item) const;
  Document without(const Value& container, const Value& item) const;

  std::shared_ptr<const Content> content_;
};

}  // namespace sweeplab
