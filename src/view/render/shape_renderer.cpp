#include "view/render/shape_renderer.hpp"

#include <bit>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/mat4x4.hpp>
#include <stdexcept>

#include "base/embedded.hpp"
#include "platform/opengl.hpp"
#include "view/render/screen.hpp"

namespace sweeplab {
namespace {

void attach_shader(GLuint program, GLenum kind, std::string_view name) {
  const std::string source =
      std::string(platform::glsl_version) + '\n' + std::string(embedded(name));
  const GLuint shader = glCreateShader(kind);
  const char* text = source.data();
  const GLint size = count(source);
  glShaderSource(shader, 1, &text, &size);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

/// OpenGL takes an offset into a buffer as a pointer.
const void* offset(std::size_t bytes) { return std::bit_cast<const void*>(bytes); }

}  // namespace

std::uint32_t packed(Colour colour) {
  const auto byte = [](double channel) {
    return static_cast<std::uint32_t>(std::lround(255 * std::clamp(channel, 0.0, 1.0)));
  };
  return byte(colour.r) | byte(colour.g) << 8U | byte(colour.b) << 16U | byte(colour.alpha) << 24U;
}

ShapeRenderer::ShapeRenderer() : program_(glCreateProgram()) {
  attach_shader(program_, GL_VERTEX_SHADER, "shaders/shape.vert");
  attach_shader(program_, GL_FRAGMENT_SHADER, "shaders/shape.frag");
  glLinkProgram(program_);
  GLint linked = 0;
  glGetProgramiv(program_, GL_LINK_STATUS, &linked);
  if (linked == 0)
    throw std::runtime_error(
        "the graphics driver refused a shader; update it, or set "
        "LIBGL_ALWAYS_SOFTWARE=1");

  glGenVertexArrays(1, &vertex_array_);
  glGenBuffers(2, buffers_.data());
  glBindVertexArray(vertex_array_);
  glBindBuffer(GL_ARRAY_BUFFER, buffers_[0]);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers_[1]);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                        offset(offsetof(Vertex, position)));
  glVertexAttribPointer(1, 4, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                        offset(offsetof(Vertex, capsule)));
  glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex),
                        offset(offsetof(Vertex, colour)));
  for (const GLuint attribute : {0U, 1U, 2U}) glEnableVertexAttribArray(attribute);
  glBindVertexArray(0);
}

ShapeRenderer::~ShapeRenderer() {
  glDeleteBuffers(2, buffers_.data());
  glDeleteVertexArrays(1, &vertex_array_);
  glDeleteProgram(program_);
}

void ShapeRenderer::begin_frame(Vec2 size) {
  size_ = size;
  vertices_.clear();
  indices_.clear();
  runs_.clear();
  canvases_ = 0;
  uploaded_ = false;
}

int ShapeRenderer::add_vertex(Vec2 position, Vec2 local, double half_length, double radius,
                              std::uint32_t colour) {
  const auto single = [](double value) { return static_cast<float>(value); };
  vertices_.push_back({{single(position.x), single(position.y)},
                       {single(local.x), single(local.y), single(half_length), single(radius)},
                       colour});
  return count(vertices_) - 1;
}

void ShapeRenderer::add_capsule(Vec2 from, Vec2 to, double radius, std::uint32_t colour) {
  const double half_length = length(to - from) / 2;
  const Vec2 along = unit(to - from);
  const Vec2 reach{half_length + radius + 0.5, radius + 0.5};  // With room for the soft edge.
  const int first = count(vertices_);
  for (const Vec2 local : {-reach, Vec2{reach.x, -reach.y}, reach, Vec2{-reach.x, reach.y}})
    add_vertex((from + to) / 2 + local.x * along + local.y * perp(along), local, half_length,
               radius, colour);
  for (const int corner : {0, 1, 2, 0, 2, 3}) indices_.push_back(first + corner);
}

void ShapeRenderer::add_fill(const Canvas& canvas, const Canvas::Mark& mark) {
  const int first = count(vertices_);
  const std::uint32_t colour = packed(mark.colour);
  for (const Vec2 point : canvas.points_of(mark)) add_vertex(point, {}, 0, 1, colour);
  for (const int index : canvas.triangles_of(mark)) indices_.push_back(first + index);
  for (int k = 2; k < mark.points && mark.indices == 0; ++k)
    indices_.insert(indices_.end(), {first, first + k - 1, first + k});
}

int ShapeRenderer::add(const Canvas& canvas, const Bounds& visible) {
  int clip = -1;
  for (const Canvas::Mark& mark : canvas.marks()) {
    if (mark.clip != clip)
      runs_.push_back({canvases_, canvas.clip(mark.clip).within(visible), count(indices_), 0});
    clip = mark.clip;
    const std::span<const Vec2> points = canvas.points_of(mark);
    const std::uint32_t colour = packed(mark.colour);
    if (mark.kind == Canvas::Mark::Kind::fill)
      add_fill(canvas, mark);
    else if (mark.kind == Canvas::Mark::Kind::dot)
      add_capsule(points[0], points[0], mark.width / 2, colour);
    else
      for (int i = 1; i < count(points); ++i)
        add_capsule(points[i - 1], points[i], mark.width / 2, colour);
    runs_.back().size = count(indices_) - runs_.back().first;
  }
  return canvases_++;
}

void ShapeRenderer::draw(int number) {
  glUseProgram(program_);
  glBindVertexArray(vertex_array_);
  if (!uploaded_) {
    glBindBuffer(GL_ARRAY_BUFFER, buffers_[0]);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(vertices_).size_bytes()),
                 vertices_.data(), GL_STREAM_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(indices_).size_bytes()),
                 indices_.data(), GL_STREAM_DRAW);
    uploaded_ = true;
  }
  const glm::mat4 to_screen =
      glm::ortho(0.0F, static_cast<float>(size_.x), static_cast<float>(size_.y), 0.0F);
  glUniformMatrix4fv(glGetUniformLocation(program_, "to_screen"), 1, GL_FALSE, &to_screen[0][0]);
  for (const Run& run : runs_) {
    if (run.canvas != number || run.clip.empty()) continue;
    clip_screen_to(run.clip, size_);
    glDrawElements(GL_TRIANGLES, run.size, GL_UNSIGNED_INT, offset(run.first * sizeof(int)));
  }
}

}  // namespace sweeplab
