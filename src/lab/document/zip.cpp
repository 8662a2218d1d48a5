#include "lab/document/zip.hpp"

#include <unzip.h>
#include <zip.h>

#include <array>
#include <fstream>
#include <memory>
#include <sstream>

#include "base/cancel.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"

namespace sweeplab {
namespace {

std::istream& stream_in(voidpf stream) { return *static_cast<std::istream*>(stream); }

/// Has minizip read from a stream, which may be a file with any name, or a .zip inside another.
zlib_filefunc64_def reading_from(std::istream& zip) {
  zlib_filefunc64_def calls{};
  calls.opaque = &zip;
  calls.zopen64_file = [](voidpf stream, const void* /*name*/, int /*mode*/) { return stream; };
  calls.zread_file = [](voidpf /*opaque*/, voidpf stream, void* bytes, uLong size) {
    return static_cast<uLong>(
        stream_in(stream)
            .read(static_cast<char*>(bytes), static_cast<std::streamsize>(size))
            .gcount());
  };
  calls.ztell64_file = [](voidpf /*opaque*/, voidpf stream) {
    return static_cast<ZPOS64_T>(stream_in(stream).tellg());
  };
  calls.zseek64_file = [](voidpf /*opaque*/, voidpf stream, ZPOS64_T offset, int origin) -> long {
    stream_in(stream).clear();
    const auto from = origin == ZLIB_FILEFUNC_SEEK_SET   ? std::ios::beg
                      : origin == ZLIB_FILEFUNC_SEEK_END ? std::ios::end
                                                         : std::ios::cur;
    return stream_in(stream).seekg(static_cast<std::streamoff>(offset), from) ? 0 : -1;
  };
  calls.zclose_file = calls.zerror_file = [](voidpf /*opaque*/, voidpf /*stream*/) { return 0; };
  return calls;
}

using OpenZip = std::unique_ptr<void, decltype(&unzClose)>;

OpenZip open_zip(std::istream& zip) {
  zlib_filefunc64_def calls = reading_from(zip);
  return {unzOpen2_64("", &calls), unzClose};
}

}  // namespace

std::optional<std::vector<ZipEntry>> list_zip(std::istream& zip, int most) {
  const OpenZip open = open_zip(zip);
  unz_global_info64 whole{};
  if (!open || unzGetGlobalInfo64(open.get(), &whole) != UNZ_OK) return std::nullopt;
  std::vector<ZipEntry> entries;
  int status = whole.number_entry == 0 ? UNZ_END_OF_LIST_OF_FILE : unzGoToFirstFile(open.get());
  for (; status == UNZ_OK && std::ssize(entries) <= most; status = unzGoToNextFile(open.get())) {
    unz_file_info64 info{};
    std::array<char, 1024> name{};
    if (unzGetCurrentFileInfo64(open.get(), &info, name.data(), name.size() - 1, nullptr, 0,
                                nullptr, 0) != UNZ_OK)
      return std::nullopt;
    const std::string path = replaced(valid_utf8(name.data()), "\\", "/");
    // The upper half of the attributes is a Unix file's mode, and the low bits of the date are
    // seconds.
    const bool is_link = (info.external_fa >> 16U & 0170000U) == 0120000U;
    if (!path.ends_with('/'))
      entries.push_back({path, info.uncompressed_size,
                         static_cast<std::int64_t>(info.dosDate >> 5U), is_link,
                         unzGetOffset64(open.get())});
  }
  return status == UNZ_OK || status == UNZ_END_OF_LIST_OF_FILE ? std::optional(entries)
                                                               : std::nullopt;
}

std::optional<std::string> unzip(std::istream& zip, const ZipEntry& entry) {
  const OpenZip open = open_zip(zip);
  if (!open || unzSetOffset64(open.get(), entry.place) != UNZ_OK ||
      unzOpenCurrentFile(open.get()) != UNZ_OK)
    return std::nullopt;
  std::string bytes(static_cast<std::size_t>(entry.size), '\0');
  const int got = unzReadCurrentFile(open.get(), bytes.data(), static_cast<unsigned>(bytes.size()));
  // Closing checks the sum, which fails for a file that needs a password too.
  const bool checks_out = unzCloseCurrentFile(open.get()) == UNZ_OK;
  return checks_out && got == std::ssize(bytes) ? std::optional(std::move(bytes)) : std::nullopt;
}

void move_into_zip(std::span<const std::filesystem::path> files, const std::filesystem::path& zip) {
  constexpr uLong names_are_utf8 = 1U << 11U;
  const auto close = [](zipFile file) { zipClose(file, nullptr); };
  const std::unique_ptr<void, decltype(close)> out(
      zipOpen(to_utf8(zip).c_str(), APPEND_STATUS_CREATE), close);
  for (const std::filesystem::path& file : files) {
    throw_if_cancelled();
    const std::string bytes =
        (std::ostringstream() << std::ifstream(file, std::ios::binary).rdbuf()).str();
    zip_fileinfo info{};
    info.tmz_date.tm_mday = 1;
    if (zipOpenNewFileInZip4(out.get(), to_utf8(file.filename()).c_str(), &info, nullptr, 0,
                             nullptr, 0, nullptr, 0, 0, 0, 0, 0, 0, nullptr, 0, 0,
                             names_are_utf8) != ZIP_OK ||
        zipWriteInFileInZip(out.get(), bytes.data(), static_cast<unsigned>(bytes.size())) != ZIP_OK)
      throw InputError(fmt::format("{} could not be written; export fewer frames", to_utf8(zip)));
    std::filesystem::remove(file);
  }
}

}  // namespace sweeplab
