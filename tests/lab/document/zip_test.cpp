#include "lab/document/zip.hpp"

#include <fstream>

#include "support/support.hpp"

namespace sweeplab {
namespace {

TEST(Zip, TakesFilesInAndGivesTheirBytesBack) {
  const Scratch scratch;
  const std::string bytes("a\0b\xff", 4);
  const std::vector<std::filesystem::path> files{scratch.write("frame-1.png", bytes),
                                                 scratch.write("empty.png", "")};
  move_into_zip(files, scratch.path("frames.zip"));
  EXPECT_FALSE(std::filesystem::exists(files[0]));

  std::ifstream zip(scratch.path("frames.zip"), std::ios::binary);
  const std::vector<ZipEntry> entries = list_zip(zip, 9).value();
  ASSERT_EQ(entries.size(), 2);
  EXPECT_EQ(entries[0].path, "frame-1.png");
  EXPECT_EQ(unzip(zip, entries[0]), bytes);
  EXPECT_EQ(unzip(zip, entries[1]), "");
}

}  // namespace

}  // namespace sweeplab
