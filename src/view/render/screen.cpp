#include "view/render/screen.hpp"

#include "base/errors.hpp"
#include "base/text.hpp"
#include "platform/opengl.hpp"

namespace sweeplab {
namespace {

GLint whole(double pixels) { return static_cast<GLint>(std::lround(pixels)); }

void clear_to(Colour colour) {
  glClearColor(static_cast<float>(colour.r), static_cast<float>(colour.g),
               static_cast<float>(colour.b), 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

}  // namespace

void clear_screen(Vec2 size, Colour background, std::span<const Backdrop> backdrops) {
  clear_to(background);
  glEnable(GL_SCISSOR_TEST);
  for (const auto& [area, colour] : backdrops) {
    if (area.empty()) continue;
    clip_screen_to(area, size);
    clear_to(colour);
  }
  glDisable(GL_SCISSOR_TEST);
}

void clip_screen_to(const Bounds& area, Vec2 screen_size) {
  glScissor(whole(area.low.x), whole(screen_size.y - area.high.y), whole(area.size().x),
            whole(area.size().y));
}

Image read_screen(Vec2 size) {
  Image image{whole(size.x), whole(size.y), {}};
  // RGBA is the one format that every driver must be able to read.
  std::vector<unsigned char> rgba(std::size_t{4} * image.width * image.height);
  glReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, rgba.data());
  image.rgb.resize(rgba.size() / 4 * 3);
  unsigned char* to = image.rgb.data();
  for (int y = image.height - 1; y >= 0; --y)
    for (int x = 0; x < image.width; ++x)
      for (int channel = 0; channel < 3; ++channel)
        *to++ = rgba[4 * (y * image.width + x) + channel];
  return image;
}

void draw_off_screen(Vec2 size) {
  // These two objects go with the context.
  GLuint framebuffer = 0;
  GLuint pixels = 0;
  glGenFramebuffers(1, &framebuffer);
  glGenRenderbuffers(1, &pixels);
  glBindRenderbuffer(GL_RENDERBUFFER, pixels);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, whole(size.x), whole(size.y));
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
    throw InputError(fmt::format(
        "the graphics driver cannot draw a picture of {}×{}; lower --width and --height", size.x,
        size.y));
}

}  // namespace sweeplab
