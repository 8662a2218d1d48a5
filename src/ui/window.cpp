#include "ui/window.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <glad/gl.h>

#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "ui/imgui_compat.hpp"

namespace sweeplab::ui {
namespace {

[[noreturn]] void refuse_to_start(std::string_view what, std::string_view cure) {
  const char* detail = nullptr;
  glfwGetError(&detail);
  const std::string message = fmt::format(
      "SweepLab cannot open its window: {}{}.\n{}\n"
      "These commands work without a window: list, check, trace, system, simulate, study, verify,\n"
      "import and export. See \"sweeplab --help\".",
      what, detail != nullptr ? fmt::format(" ({})", detail) : "", cure);
  glfwTerminate();
  throw InputError(message);
}

Window& owner_of(GLFWwindow* handle) {
  return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

/// GLFW names keys by their place on a US keyboard, but a shortcut should follow the key's label.
int labelled_key(int key, int scancode) {
  const char* name = key < GLFW_KEY_ESCAPE ? glfwGetKeyName(key, scancode) : nullptr;
  if (name == nullptr) return key;
  if (name[0] >= 'a' && name[0] <= 'z') return name[0] - 'a' + GLFW_KEY_A;
  return name[0] == '+' ? GLFW_KEY_EQUAL : name[0] == '-' ? GLFW_KEY_MINUS : key;
}

}  // namespace

const KeyPress escape_key{GLFW_KEY_ESCAPE};

Window::Window(std::optional<Vec2> hidden_size) : hidden_size_(hidden_size) {
  if (glfwInit() == GLFW_FALSE)
    refuse_to_start("there is no display", "Run it from a desktop, or over \"ssh -X\".");
  Vec2 size{1600, 900};
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    int width = 0;
    int height = 0;
    float scale = 1;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &width, &height);
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
    size = std::max(1.0, static_cast<double>(scale)) * size;
    if (width > 0 && height > 0)
      size = {std::min<double>(size.x, width), std::min<double>(size.y, height)};
  }
  create(hidden_size ? Vec2{64, 64} : size);

  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
  listen();
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

void Window::create(Vec2 size) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);  // A projector must keep its picture.
  glfwWindowHint(GLFW_VISIBLE, hidden_size_ ? GLFW_FALSE : GLFW_TRUE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "sweeplab");
  handle_ = glfwCreateWindow(static_cast<int>(size.x), static_cast<int>(size.y), "SweepLab",
                             nullptr, nullptr);
  if (handle_ != nullptr) glfwMakeContextCurrent(handle_);
  if (handle_ == nullptr || gladLoadGL(glfwGetProcAddress) < GLAD_MAKE_VERSION(3, 3))
    refuse_to_start("OpenGL 3.3 is not available",
                    "Update the graphics driver, or set LIBGL_ALWAYS_SOFTWARE=1 to draw with Mesa "
                    "in software.");
  glfwSwapInterval(1);
  if (!hidden_size_) return;
  // A hidden window's own pixels are undefined. These two objects go with the context.
  GLuint framebuffer = 0;
  GLuint pixels = 0;
  glGenFramebuffers(1, &framebuffer);
  glGenRenderbuffers(1, &pixels);
  glBindRenderbuffer(GL_RENDERBUFFER, pixels);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGB8, static_cast<int>(hidden_size_->x),
                        static_cast<int>(hidden_size_->y));
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
}

void Window::listen() {
  glfwSetWindowUserPointer(handle_, this);
  const auto note_input = [](GLFWwindow* handle, auto...) { owner_of(handle).had_input_ = true; };
  glfwSetCursorPosCallback(handle_, note_input);
  glfwSetCursorEnterCallback(handle_, note_input);
  glfwSetMouseButtonCallback(handle_, note_input);
  glfwSetScrollCallback(handle_, note_input);
  glfwSetWindowFocusCallback(handle_, note_input);
  glfwSetWindowRefreshCallback(handle_, note_input);
  glfwSetWindowCloseCallback(handle_, note_input);
  glfwSetFramebufferSizeCallback(handle_, note_input);
  glfwSetDropCallback(handle_, [](GLFWwindow* handle, int size, const char** paths) {
    owner_of(handle).dropped.assign(paths, paths + size);
    owner_of(handle).had_input_ = true;
  });
  ImGui_ImplGlfw_InitForOpenGL(handle_, true);  // It calls those after its own.
  glfwSetKeyCallback(
      handle_, [](GLFWwindow* handle, int key, int scancode, int action, int modifiers) {
        owner_of(handle).key_events_.push_back({key, scancode, action, modifiers, 0});
      });
  glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned character) {
    owner_of(handle).key_events_.push_back({0, 0, 0, 0, character});
  });
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}

bool Window::wait(double seconds) {
  if (seconds > 0 && key_events_.empty() && !had_input_)
    glfwWaitEventsTimeout(seconds);
  else
    glfwPollEvents();
  return std::exchange(had_input_, false) || !key_events_.empty();
}

void Window::wake() { glfwPostEmptyEvent(); }

// A frame takes events up to the first key that does something other than type, so that shortcuts
// and editing keys keep their order however fast they come.
void Window::forward_key_events() {
  keys.clear();
  const bool typing = ImGui::GetIO().WantTextInput;
  bool typed = false;
  while (!key_events_.empty()) {
    const KeyEvent event = key_events_.front();
    const bool control = (event.modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0;
    const bool acts = event.character == 0 && event.action != GLFW_RELEASE &&
                      event.key < GLFW_KEY_LEFT_SHIFT &&
                      (!typing || control || event.key >= GLFW_KEY_ESCAPE);
    if (acts && typed) break;
    key_events_.pop_front();
    if (event.character != 0) {
      ImGui_ImplGlfw_CharCallback(handle_, event.character);
      typed = typing;
      continue;
    }
    // ImGui would scroll with these, which belong to the lesson and the camera.
    const bool ours =
        !typing && (event.key == GLFW_KEY_PAGE_UP || event.key == GLFW_KEY_PAGE_DOWN ||
                    event.key == GLFW_KEY_HOME ||
                    (control && event.key >= GLFW_KEY_RIGHT && event.key <= GLFW_KEY_UP));
    if (event.key >= 0 && (!ours || event.action == GLFW_RELEASE))
      ImGui_ImplGlfw_KeyCallback(handle_, event.key, event.scancode, event.action, event.modifiers);
    if (acts)
      keys.push_back({labelled_key(event.key, event.scancode),
                      (event.modifiers & GLFW_MOD_SHIFT) != 0, control});
    const bool editing_key_released = !imgui_queues_input && event.action == GLFW_RELEASE &&
                                      event.key >= GLFW_KEY_ESCAPE && event.key <= GLFW_KEY_UP;
    if (acts || editing_key_released) break;
  }
}

void Window::begin_frame() {
  forward_key_events();
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  if (hidden_size_) {
    ImGui::GetIO().DisplaySize = im(*hidden_size_);
    ImGui::GetIO().DisplayFramebufferScale = {1, 1};
  }
  ImGui::NewFrame();
}

void Window::render(Colour background, std::span<const Backdrop> backdrops) {
  const auto clear = [](Colour colour) {
    glClearColor(single(colour.r), single(colour.g), single(colour.b), 1);
    glClear(GL_COLOR_BUFFER_BIT);
  };
  const ImGuiIO& io = ImGui::GetIO();
  const auto pixels = [&](double units) {
    return static_cast<GLint>(std::lround(units * io.DisplayFramebufferScale.x));
  };
  ImGui::Render();
  clear(background);
  glViewport(0, 0, pixels(io.DisplaySize.x), pixels(io.DisplaySize.y));
  glEnable(GL_SCISSOR_TEST);
  for (const auto& [area, colour] : backdrops) {
    if (area.empty()) continue;
    glScissor(pixels(area.low.x), pixels(io.DisplaySize.y - area.high.y), pixels(area.size().x),
              pixels(area.size().y));
    clear(colour);
  }
  glDisable(GL_SCISSOR_TEST);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

Image Window::capture() const {
  const Vec2 pixels = pixels_per_unit() * size();
  Image image{static_cast<int>(pixels.x), static_cast<int>(pixels.y), {}};
  image.rgb.resize(std::size_t{3} * image.width * image.height);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  for (int y = 0; y < image.height; ++y)
    glReadPixels(0, image.height - 1 - y, image.width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                 &image.rgb[3 * y * image.width]);
  return image;
}

void Window::show_frame() { glfwSwapBuffers(handle_); }

void Window::hide() {
  set_full_screen(false);
  glfwHideWindow(handle_);
}

Vec2 Window::size() const {
  int width = 0;
  int height = 0;
  glfwGetWindowSize(handle_, &width, &height);
  return hidden_size_.value_or(Vec2{std::max(1.0, 1.0 * width), std::max(1.0, 1.0 * height)});
}

double Window::pixels_per_unit() const {
  int width = 0;
  glfwGetFramebufferSize(handle_, &width, nullptr);
  return hidden_size_ ? 1 : std::max(1.0, std::round(4 * width / size().x) / 4);
}

double Window::monitor_scale() const {
  float scale = 1;
  glfwGetWindowContentScale(handle_, &scale, nullptr);
  return std::max(1.0, scale / pixels_per_unit());
}

void Window::set_title(const std::string& title) {
  if (title != title_) glfwSetWindowTitle(handle_, title.c_str());
  title_ = title;
}

void Window::set_full_screen(bool full) {
  if (hidden_size_ || full == (glfwGetWindowMonitor(handle_) != nullptr)) return;
  auto& [x, y, width, height] = windowed_place_;
  if (!full) return glfwSetWindowMonitor(handle_, nullptr, x, y, width, height, 0);
  glfwGetWindowPos(handle_, &x, &y);
  glfwGetWindowSize(handle_, &width, &height);
  // The monitor that the window is on, which in a lecture is seldom the first.
  int monitors = 0;
  GLFWmonitor** all = glfwGetMonitors(&monitors);
  GLFWmonitor* chosen = glfwGetPrimaryMonitor();
  for (GLFWmonitor* monitor : std::span(all, monitors)) {
    std::array<int, 4> area{};
    glfwGetMonitorWorkarea(monitor, area.data(), &area[1], &area[2], &area[3]);
    if (Bounds{{1.0 * area[0], 1.0 * area[1]}, {1.0 * area[0] + area[2], 1.0 * area[1] + area[3]}}
            .contains({x + width / 2.0, y + height / 2.0}))
      chosen = monitor;
  }
  if (const GLFWvidmode* mode = chosen != nullptr ? glfwGetVideoMode(chosen) : nullptr)
    glfwSetWindowMonitor(handle_, chosen, 0, 0, mode->width, mode->height, mode->refreshRate);
}

bool Window::take_close_request() {
  const bool asked = glfwWindowShouldClose(handle_) != 0;
  glfwSetWindowShouldClose(handle_, GLFW_FALSE);
  return asked;
}

}  // namespace sweeplab::ui
