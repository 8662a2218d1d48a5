#include "app/preferences.hpp"

#include "platform/files.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

TEST(Preferences, PersistAndSurviveCorruption) {
  const Scratch scratch;
  const auto store = platform::store_in(path_from_utf8(scratch.path("new")));
  const Preferences chosen{
      .dark = true, .text_scale = 1.5, .finished = {"lesson-01-stack", "a\"b"}};
  chosen.save(*store);
  EXPECT_EQ(Preferences::load(*store), chosen);
  scratch.write("new/preferences.json", R"({"text_scale": 1e9})");
  EXPECT_THROW(Preferences::load(*store), InputError);
  EXPECT_EQ(Preferences::load(*store), Preferences{});
  EXPECT_THAT(read_text_file(path_from_utf8(scratch.path("new/preferences.json.bad"))),
              HasSubstr("1e9"));
}

TEST(Links, LeadToTheAddressInThePreferences) {
  const Scratch scratch;
  const Preferences chosen{true, {}, tidy_page_address(" https://host/a b.html#scene=stack ")};
  EXPECT_EQ(chosen.page_address, "https://host/a%20b.html");
  const auto store = platform::store_in(path_from_utf8(scratch.path("")));
  chosen.save(*store);
  EXPECT_EQ(Preferences::load(*store), chosen);
  EXPECT_THROW(tidy_page_address("host/page.html"), InputError);
}

}  // namespace

}  // namespace sweeplab
