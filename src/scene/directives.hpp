#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/math.hpp"

namespace sweeplab::directives {

// The syntax that the imported formats share: rows of numbers under "!" directives.

struct Line {
  int number = 0;
  std::vector<std::string_view> words;
};

/// The lines of one file that hold something, up to any !end. The text must outlive it.
class TextFile {
 public:
  TextFile(const std::filesystem::path& path, std::string_view text);
  [[noreturn]] void refuse(int line, const std::string& message) const;
  bool has(std::string_view directive) const;

  std::vector<Line> lines;

 private:
  std::string name_;
};

/// The rows of numbers under one directive.
struct Table {
  int line = 0;
  std::vector<Vec2> rows;
  std::vector<int> row_lines;
};

struct Layout {
  int columns = 0;
  bool single = false;
};

using Tables = std::map<std::string, Table>;

/// `layouts` has each directive that the file may use. Throws InputError.
Tables read_tables(const TextFile& file, const std::map<std::string, Layout>& layouts);

}  // namespace sweeplab::directives
