#include "support/support.hpp"

namespace sweeplab {
namespace {

TEST(Text, TakesOnlyWellFormedUtf8) {
  for (const std::string_view bad : {"\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe2\x82"}) {
    std::size_t at = 0;
    EXPECT_EQ(next_character(bad, at), U'\ufffd');
    EXPECT_EQ(at, 1);
    EXPECT_THAT(valid_utf8(bad), testing::StartsWith("\ufffd"));
  }
  EXPECT_EQ(utf8_from_utf16(u"é\U0001d400"), "é\U0001d400");
  EXPECT_EQ(utf8_from_utf16(std::u16string(1, 0xd800)), std::nullopt);
}

}  // namespace

}  // namespace sweeplab
