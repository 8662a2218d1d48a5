#pragma once

#include "view/plot/canvas.hpp"

struct GifFileType;

namespace sweeplab {

/// Encodes a GIF that loops. Each frame holds only the pixels that have changed, with a palette of
/// its own. Each call returns the file's next bytes.
class GifEncoder {
 public:
  /// Browsers play any shorter delay as a tenth of a second.
  static constexpr int least_centiseconds = 2;

  GifEncoder();
  ~GifEncoder();
  GifEncoder(const GifEncoder&) = delete;
  GifEncoder& operator=(const GifEncoder&) = delete;

  /// Every image has the size of the first.
  std::string add(Image image, int centiseconds);
  std::string finish();

 private:
  void begin(const Image& first);

  GifFileType* file_;
  std::string bytes_;
  Image last_;
};

}  // namespace sweeplab
