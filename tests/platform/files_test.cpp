#include "platform/files.hpp"

#include "platform/system.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

TEST(Files, AKillInTheMiddleOfAWriteChangesNothing) {
  const Scratch scratch;
  const std::string path = scratch.write("kept", "old");
  // The limit on a file's size kills the program part way through.
  EXPECT_NE(
      platform::run_program(
          {"sh", "-c",
           R"(ulimit -c 0; ulimit -f 8; exec "$0" simulate pyramid --frames 99 --every 9 --state "$1" >/dev/null)",
           SWEEPLAB_PROGRAM, path}),
      0);
  EXPECT_EQ(read_text_file(path_from_utf8(path)), "old");
  // The unfinished copy beside it shows that the write had begun.
  EXPECT_EQ(
      std::distance(std::filesystem::directory_iterator(path_from_utf8(scratch.path(""))), {}), 2);
}

TEST(Files, AFailedOrUnfinishedWriteChangesNothing) {
  const Scratch scratch;
  const auto path = path_from_utf8(scratch.write("kept", "old"));
  AtomicFile(path).write("never committed");
  std::filesystem::permissions(path, std::filesystem::perms::owner_read);
  EXPECT_THROW(write_file_atomically(path, "new"), InputError);
  EXPECT_THROW(write_file_atomically(path / "below a file", "new"), InputError);
  EXPECT_EQ(read_text_file(path), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(path.parent_path()), {}), 1);
}

}  // namespace

}  // namespace sweeplab
