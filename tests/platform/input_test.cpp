#include "platform/input.hpp"

#include "support/support.hpp"

namespace sweeplab {
namespace {

TEST(Keys, FollowTheirLabelsOnEveryKeyboard) {
  EXPECT_EQ(key_labelled(U'z', 'y'), Key{'z'});  // German.
  EXPECT_EQ(key_labelled(U'ß', '-'), Key::none);
  EXPECT_EQ(key_labelled(U'A', 'q'), Key{'a'});  // French.
  EXPECT_EQ(key_labelled(U'é', '2'), Key{'2'});
  EXPECT_EQ(key_labelled(U'\'', 'q'), Key::none);  // Dvorak.
  EXPECT_EQ(key_labelled(U'ğ', 'e'), Key::none);   // Turkish, which has its own E.
  EXPECT_EQ(key_labelled(U'ы', 's'), Key{'s'});    // Russian.
  EXPECT_EQ(key_labelled(U'=', 0), Key::plus);
}

}  // namespace
}  // namespace sweeplab
