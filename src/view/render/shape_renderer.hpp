#pragma once

#include <cstdint>
#include <vector>

#include "view/plot/canvas.hpp"

namespace sweeplab {

/// Red in the lowest byte.
std::uint32_t packed(Colour colour);

/// Draws the marks of canvases with OpenGL, in one batch a frame. Needs a current context.
class ShapeRenderer {
 public:
  ShapeRenderer();
  ~ShapeRenderer();
  ShapeRenderer(const ShapeRenderer&) = delete;
  ShapeRenderer& operator=(const ShapeRenderer&) = delete;

  void begin_frame(Vec2 size);
  /// Queues a canvas's marks, and returns the number to draw them by.
  int add(const Canvas& canvas, const Bounds& visible);
  void draw(int number);

 private:
  struct Vertex {
    std::array<float, 2> position;
    std::array<float, 4> capsule;
    std::uint32_t colour;
  };
  /// Triangles that share a clipping area.
  struct Run {
    int canvas;
    Bounds clip;
    int first;
    int size;
  };
  int add_vertex(Vec2 position, Vec2 local, double half_length, double radius,
                 std::uint32_t colour);
  void add_capsule(Vec2 from, Vec2 to, double radius, std::uint32_t colour);
  void add_fill(const Canvas& canvas, const Canvas::Mark& mark);

  unsigned program_ = 0;
  unsigned vertex_array_ = 0;
  std::array<unsigned, 2> buffers_{};
  Vec2 size_;
  std::vector<Vertex> vertices_;
  std::vector<int> indices_;
  std::vector<Run> runs_;
  int canvases_ = 0;
  bool uploaded_ = false;
};

}  // namespace sweeplab
