#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "base/errors.hpp"
#include "scene/paths.hpp"

namespace sweeplab {

/// A scene as its author wrote it. Edits patch the text in place, so comments and layout survive.
/// A document never changes, and copies share it.
class Document {
 public:
  /// Where the files that a scene names are. A scene from a link has none, and can name no file.
  using Folder = std::optional<std::filesystem::path>;

  /// `name` is what errors call it. Throws InputError if the text is not JSON.
  Document(std::string name, std::string text, Folder folder = {});
  Document with_text(std::string other) const { return {name(), std::move(other), folder()}; }

  const std::string& name() const { return content_->name; }
  const std::string& text() const { return content_->text; }
  const Folder& folder() const { return content_->folder; }
  const Value& root() const { return content_->root; }

  /// With `json` at `path`; "null" removes what is there. Throws PlacedError for a bad path.
  Document with(const Rule& rule, const Path& path, std::string_view json) const;
  /// With `json` added to the end of the list at `path`.
  Document with_item(const Rule& rule, const Path& path, std::string_view json) const;
  /// One member of a section that is in this document's tree and is not empty, and its new value.
  struct Member {
    const Value* section;
    std::string key;
    std::string json;
  };
  /// Many changes for the price of one. Whatever stays the same keeps its spelling.
  Document with_members(std::span<const Member> members) const;
  /// Bytes to replace. They must not overlap.
  struct Splice {
    int begin;
    int end;
    std::string text;
  };
  Document with_splices(std::vector<Splice> splices) const;
  /// Both values are in this document's tree.
  Document without(const Value& container, const Value& item) const;
  /// Without each of the container's items that is marked.
  Document without(const Value& container, const std::vector<bool>& marked) const;

  /// "chain.json:4:15: solver.sweep: unknown key; …"
  InputError explain(const PlacedError& error) const;
  /// Such an error's message without the file, line and column, for text that nobody has seen.
  std::string without_place(const InputError& error) const;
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
    Folder folder;
  };
  Document appended(const Value& container, const std::string& item) const;

  std::shared_ptr<const Content> content_;
};

}  // namespace sweeplab
