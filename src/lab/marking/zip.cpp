#include "lab/marking/zip.hpp"

#include <unzip.h>

#include <memory>

#include "base/text.hpp"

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

std::optional<std::string> unpack_current(unzFile zip, const unz_file_info64& info) {
  const bool needs_password = (info.flag & 1U) != 0;
  if (needs_password || unzOpenCurrentFile(zip) != UNZ_OK) return std::nullopt;
  std::string bytes(static_cast<std::size_t>(info.uncompressed_size), '\0');
  const int got = unzReadCurrentFile(zip, bytes.data(), static_cast<unsigned>(bytes.size()));
  const bool checks_out = unzCloseCurrentFile(zip) == UNZ_OK;
  return checks_out && got == std::ssize(bytes) ? std::optional(std::move(bytes)) : std::nullopt;
}

}  // namespace

bool for_each_zip_entry(std::istream& zip, const std::function<void(const ZipEntry&)>& visit) {
  constexpr std::size_t longest_path = 4096;
  zlib_filefunc64_def calls = reading_from(zip);
  const std::unique_ptr<void, decltype(&unzClose)> open(unzOpen2_64("", &calls), unzClose);
  unz_global_info64 whole{};
  if (!open || unzGetGlobalInfo64(open.get(), &whole) != UNZ_OK) return false;
  int status = whole.number_entry == 0 ? UNZ_END_OF_LIST_OF_FILE : unzGoToFirstFile(open.get());
  for (; status == UNZ_OK; status = unzGoToNextFile(open.get())) {
    unz_file_info64 info{};
    std::string path(longest_path, '\0');
    if (unzGetCurrentFileInfo64(open.get(), &info, path.data(), longest_path, nullptr, 0, nullptr,
                                0) != UNZ_OK)
      return false;
    path = replaced(valid_utf8(path.substr(0, path.find('\0'))), "\\", "/");
    // The upper half of the attributes is a Unix file's mode.
    const bool is_link = (info.external_fa >> 16U & 0170000U) == 0120000U;
    if (!path.ends_with('/'))
      visit({path, info.uncompressed_size, static_cast<std::int64_t>(info.dosDate), is_link,
             [&] { return unpack_current(open.get(), info); }});
  }
  return status == UNZ_END_OF_LIST_OF_FILE;
}

}  // namespace sweeplab
