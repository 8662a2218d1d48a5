#include "platform/files.hpp"

#include <cerrno>
#include <fstream>
#include <random>
#include <utility>

#include "base/cancel.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"
#include "platform/system.hpp"

namespace sweeplab {
namespace fs = std::filesystem;

fs::path path_from_utf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string to_utf8(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::string extension_of(const fs::path& path) { return folded(to_utf8(path.extension())); }

bool is_within(const fs::path& path, const fs::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

std::string decode_text(std::string_view bytes, std::string_view name) {
  if (bytes.starts_with("\xef\xbb\xbf")) return std::string(bytes.substr(3));
  // Without a mark, UTF-16 shows itself by the zero byte of its first, ASCII, character.
  const bool little = bytes.starts_with("\xff\xfe") || (bytes.size() > 1 && bytes[1] == 0);
  const bool big = bytes.starts_with("\xfe\xff") || (bytes.size() > 1 && bytes[0] == 0);
  if (!little && !big) return std::string(bytes);

  std::u16string units;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const auto first = static_cast<unsigned char>(bytes[i]);
    const auto second = static_cast<unsigned char>(bytes[i + 1]);
    units += static_cast<char16_t>(little ? first + 256 * second : second + 256 * first);
  }
  if (units.starts_with(u'\ufeff')) units.erase(0, 1);
  const std::optional<std::string> text = utf8_from_utf16(units);
  if (!text || bytes.size() % 2 != 0 || text->find('\0') != std::string::npos)
    throw InputError(
        fmt::format("{}: this is neither UTF-8 nor UTF-16 text; save it as UTF-8", name));
  return *text;
}

std::string read_file_bytes(const fs::path& path, std::size_t most) {
  const std::string name = to_utf8(path);
  std::error_code ignored;
  if (fs::is_directory(path, ignored))
    throw InputError(fmt::format("{}: this is a folder; name a file in it", name));
  std::ifstream file(path, std::ios::binary);
  if (!file)
    throw InputError(fmt::format("{}: cannot read it ({}); check the name and its permissions",
                                 name, std::generic_category().message(errno)));

  // Read in pieces, because a pipe has no size to ask for.
  std::string bytes;
  std::string piece(std::size_t{1} << 16U, '\0');
  while (file.read(piece.data(), std::ssize(piece)).gcount() > 0) {
    bytes.append(piece, 0, static_cast<std::size_t>(file.gcount()));
    if (bytes.size() > most)
      throw InputError(fmt::format(
          "{}: the file is larger than the limit of {} MB; make it smaller", name, most >> 20U));
  }
  return bytes;
}

std::string read_text_file(const fs::path& path) {
  return decode_text(read_file_bytes(path), to_utf8(path));
}

AtomicFile::AtomicFile(fs::path path) : path_(std::move(path)) {
  std::error_code error;
  const fs::file_status old = fs::status(path_, error);
  if (fs::is_directory(old)) fail(EISDIR);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    // A pipe or a device cannot be replaced, only written to.
    file_ = platform::open_for_writing(path_, platform::Opening::device);
  } else {
    if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none)
      fail(EACCES);
    target_ = fs::exists(old) ? fs::canonical(path_, error) : path_;  // Through a symbolic link.
    temporary_ =
        target_.parent_path() / fmt::format(".sweeplab-{:08x}.tmp", std::random_device{}());
    file_ = platform::open_for_writing(temporary_, platform::Opening::new_file);
    if (file_ != nullptr && fs::exists(old)) fs::permissions(temporary_, old.permissions(), error);
  }
  if (file_ == nullptr) fail(errno);
}

AtomicFile::~AtomicFile() {
  if (file_ != nullptr) std::fclose(file_);
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

void AtomicFile::fail(int error) const {
  throw InputError(fmt::format(
      "{}: cannot write it ({}); nothing was changed, so put that right or choose another place",
      to_utf8(path_), std::generic_category().message(error)));
}

void AtomicFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail(errno);
}

void AtomicFile::close(Durability durability) {
  if (durability == Durability::power_cut && !temporary_.empty() && !platform::sync_file(file_))
    fail(errno);
  if (std::fclose(std::exchange(file_, nullptr)) != 0) fail(errno);
}

void AtomicFile::commit(Durability durability) {
  throw_if_cancelled();
  if (file_ != nullptr) close(durability);
  std::error_code error;
  if (!temporary_.empty()) fs::rename(temporary_, target_, error);
  if (error) fail(error.default_error_condition().value());
}

void write_file_atomically(const fs::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace sweeplab
