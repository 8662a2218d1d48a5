#include "platform/window.hpp"

#include <GLFW/glfw3.h>

#include <array>
#include <csignal>
#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "platform/desktop/window_keys.hpp"
#include "platform/opengl.hpp"
#include "platform/system.hpp"

namespace sweeplab::platform {
namespace {

using event::Asked;

std::vector<Event> events;  // GLFW calls back only on the window's thread.

volatile std::sig_atomic_t is_terminated = 0;

/// The first such signal lets the work be kept. A second ends the program at once.
void listen_for_signals() {
  const auto note = [](int signal) {
    is_terminated = 1;
    std::signal(signal, SIG_DFL);
  };
  for (const int signal : {
#ifdef SIGHUP
           SIGHUP,
#endif
           SIGINT, SIGTERM})
    if (std::signal(signal, note) == SIG_IGN) std::signal(signal, SIG_IGN);  // As under nohup.
}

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

#ifdef __linux__
constexpr std::string_view cure_for_opengl =
    "Update the graphics driver, or set LIBGL_ALWAYS_SOFTWARE=1 to draw with Mesa in software.";
#else
constexpr std::string_view cure_for_opengl =
    "Update the graphics driver, or use SweepLab's web page, which is the same program.";
#endif

bool on_wayland() {
#ifdef GLFW_PLATFORM_WAYLAND
  return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
#else  // Before 3.4, each build of GLFW was for one system.
  return std::string_view(glfwGetVersionString()).find("Wayland") != std::string_view::npos;
#endif
}

/// X11 and Windows measure windows in pixels, and Wayland and macOS in points.
bool measures_in_points() {
#ifdef __APPLE__
  return true;
#else
  return on_wayland();
#endif
}

Bounds work_area_of(GLFWmonitor* monitor) {
  std::array<int, 4> area{};
  glfwGetMonitorWorkarea(monitor, area.data(), &area[1], &area[2], &area[3]);
  const Vec2 corner{1.0 * area[0], 1.0 * area[1]};
  return {corner, corner + Vec2{1.0 * area[2], 1.0 * area[3]}};
}

Vec2 opening_size() {
  constexpr Vec2 usual{1600, 900};
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  if (monitor == nullptr) return usual;
  float reported = 1;
  glfwGetMonitorContentScale(monitor, &reported, nullptr);
  const double scale = std::max(1.0F, reported);
  const Vec2 wanted = measures_in_points() ? usual : scale * usual;
  // Wayland's work area is the whole monitor, and in pixels even so.
  const Vec2 room = (on_wayland() ? 0.9 / scale : 1) * work_area_of(monitor).size();
  return room.x > 0 && room.y > 0 ? Vec2{std::min(wanted.x, room.x), std::min(wanted.y, room.y)}
                                  : wanted;
}

/// With its title bar, a window the size of the work area would hang off the screen.
void fit_on_monitor(GLFWwindow* handle) {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  if (monitor == nullptr || on_wayland()) return;
  std::array<int, 4> frame{};  // Left, top, right and bottom.
  std::array<int, 2> size{};
  glfwGetWindowFrameSize(handle, frame.data(), &frame[1], &frame[2], &frame[3]);
  glfwGetWindowSize(handle, size.data(), &size[1]);
  const Vec2 room = work_area_of(monitor).size();
  if (size[0] + frame[0] + frame[2] > room.x || size[1] + frame[1] + frame[3] > room.y)
    glfwMaximizeWindow(handle);
}

double pixels_per_point_of(GLFWwindow* handle) {
  int pixels = 0;
  int points = 0;
  glfwGetFramebufferSize(handle, &pixels, nullptr);
  glfwGetWindowSize(handle, &points, nullptr);
  return pixels > 0 && points > 0 ? 1.0 * pixels / points : 1;
}

void note_pointer(GLFWwindow* handle, double x, double y) {
  events.emplace_back(event::Moved{pixels_per_point_of(handle) * Vec2{x, y}});
}

void listen(GLFWwindow* handle) {
  const auto redraw = [](GLFWwindow*, auto...) { events.emplace_back(Asked{}); };
  glfwSetWindowFocusCallback(handle, redraw);
  glfwSetWindowRefreshCallback(handle, redraw);
  glfwSetFramebufferSizeCallback(handle, redraw);
  glfwSetWindowCloseCallback(handle,
                             [](GLFWwindow*) { events.emplace_back(Asked{Asked::For::close}); });
  glfwSetDropCallback(handle, [](GLFWwindow*, int size, const char** paths) {
    for (const char* path : std::span(paths, size))
      events.emplace_back(Asked{Asked::For::open, path});
  });
  glfwSetCursorPosCallback(handle, note_pointer);
  glfwSetCursorEnterCallback(handle, [](GLFWwindow* window, int entered) {
    if (entered == GLFW_FALSE) events.emplace_back(event::Moved{});
    Vec2 at;
    glfwGetCursorPos(window, &at.x, &at.y);
    if (entered == GLFW_TRUE) note_pointer(window, at.x, at.y);
  });
  glfwSetMouseButtonCallback(handle, [](GLFWwindow*, int button, int action, int modifiers) {
    if (button <= GLFW_MOUSE_BUTTON_MIDDLE)
      events.emplace_back(event::Clicked{static_cast<event::Clicked::Button>(button),
                                         action == GLFW_PRESS, (modifiers & GLFW_MOD_SHIFT) != 0});
  });
  glfwSetScrollCallback(handle, [](GLFWwindow* window, double x, double y) {
    const bool sideways = x == 0 && glfwGetKey(window, GLFW_KEY_LEFT_SHIFT) == GLFW_PRESS;
    events.emplace_back(event::Scrolled{sideways ? Vec2{y, 0} : Vec2{x, y}});
  });
  glfwSetKeyCallback(handle, [](GLFWwindow*, int key, int scancode, int action, int modifiers) {
    const KeyPress press = key_press_of(key, scancode, modifiers);
    if (action != GLFW_RELEASE && press.key != Key::none)
      events.emplace_back(event::Pressed{press, action == GLFW_REPEAT});
  });
  glfwSetCharCallback(handle, [](GLFWwindow*, unsigned character) {
    events.emplace_back(event::Typed{utf8_of(character)});
  });
}

/// The monitor that the window is on, which in a lecture is seldom the first.
GLFWmonitor* monitor_under(Vec2 point) {
  int monitors = 0;
  GLFWmonitor** all = glfwGetMonitors(&monitors);
  for (GLFWmonitor* monitor : std::span(all, monitors))
    if (work_area_of(monitor).contains(point)) return monitor;
  return glfwGetPrimaryMonitor();
}

}  // namespace

struct Window::Native {
  GLFWwindow* handle = nullptr;
  GLFWcursor* text_pointer = nullptr;
  bool pointing_at_text = false;
  bool full_screen = false;
  std::array<int, 4> windowed_place{};
};

Window::Window(Visibility visibility) : native_(std::make_unique<Native>()) {
  keep_gamepad_library();
  if (glfwInit() == GLFW_FALSE)
    refuse_to_start("there is no display", "Run it from a desktop, or over \"ssh -X\".");
  const bool shown = visibility == Visibility::shown;
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);  // A projector must keep its picture.
  glfwWindowHint(GLFW_VISIBLE, shown ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "sweeplab");
#ifdef GLFW_WAYLAND_APP_ID
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "sweeplab");
#endif
  const Vec2 size = shown ? opening_size() : Vec2{64, 64};
  GLFWwindow* handle = glfwCreateWindow(static_cast<int>(size.x), static_cast<int>(size.y),
                                        "SweepLab", nullptr, nullptr);
  if (handle != nullptr) glfwMakeContextCurrent(handle);
  if (handle == nullptr || gladLoadGL(glfwGetProcAddress) < GLAD_MAKE_VERSION(3, 3))
    refuse_to_start("OpenGL 3.3 is not available", cure_for_opengl);
  // Wayland never tears, and would keep a hidden window waiting for its next frame.
  glfwSwapInterval(on_wayland() ? 0 : 1);
  native_->handle = handle;
  native_->text_pointer = glfwCreateStandardCursor(GLFW_IBEAM_CURSOR);
  events.assign(1, Asked{});
  listen(handle);
  if (shown) fit_on_monitor(handle);
}

Window::~Window() { glfwTerminate(); }

// NOLINTNEXTLINE(performance-unnecessary-value-param): the page's version keeps it.
void Window::take_turns(Turn turn) {
  listen_for_signals();
  while (const std::optional<double> seconds = turn()) {
    if (*seconds > 0 && events.empty())
      glfwWaitEventsTimeout(*seconds);
    else
      glfwPollEvents();
    if (is_terminated != 0) events.emplace_back(Asked{Asked::For::terminate});
  }
}

void Window::wake() { glfwPostEmptyEvent(); }

std::vector<Event> Window::take_events() { return std::exchange(events, {}); }

void Window::show_frame() { glfwSwapBuffers(native_->handle); }

void Window::hide() {
  set_full_screen(false);
  glfwHideWindow(native_->handle);
}

Vec2 Window::size() const {
  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(native_->handle, &width, &height);
  return {std::max(1.0, 1.0 * width), std::max(1.0, 1.0 * height)};
}

double Window::pixels_per_point() const {
  return std::max(1.0, std::round(20 * pixels_per_point_of(native_->handle)) / 20);
}

double Window::monitor_scale() const {
  float scale = 1;
  glfwGetWindowContentScale(native_->handle, &scale, nullptr);
  return measures_in_points() ? 1 : std::max(1.0F, scale);
}

void Window::set_title(const std::string& title) {
  glfwSetWindowTitle(native_->handle, title.c_str());
}

void Window::set_full_screen(bool full) {
  GLFWwindow* handle = native_->handle;
  if (std::exchange(native_->full_screen, full) == full) return;
  int monitors = 0;
  glfwGetMonitors(&monitors);
  // Wayland does not say which monitor a window is on, but maximising keeps it there.
  if (on_wayland() && (full ? monitors > 1 : glfwGetWindowMonitor(handle) == nullptr)) {
    glfwSetWindowAttrib(handle, GLFW_DECORATED, full ? GLFW_FALSE : GLFW_TRUE);
    return full ? glfwMaximizeWindow(handle) : glfwRestoreWindow(handle);
  }
  auto& [x, y, width, height] = native_->windowed_place;
  if (!full) return glfwSetWindowMonitor(handle, nullptr, x, y, width, height, 0);
  glfwGetWindowPos(handle, &x, &y);
  glfwGetWindowSize(handle, &width, &height);
  GLFWmonitor* chosen = monitor_under({x + width / 2.0, y + height / 2.0});
  if (const GLFWvidmode* mode = chosen != nullptr ? glfwGetVideoMode(chosen) : nullptr)
    glfwSetWindowMonitor(handle, chosen, 0, 0, mode->width, mode->height, mode->refreshRate);
}

void Window::set_text_state(bool pointing, bool /*typing*/) {
  if (std::exchange(native_->pointing_at_text, pointing) != pointing)
    glfwSetCursor(native_->handle, pointing ? native_->text_pointer : nullptr);
}

std::string Window::clipboard() const {
  const char* text = glfwGetClipboardString(native_->handle);
  return text != nullptr ? text : "";
}

void Window::set_clipboard(const std::string& text) {
  glfwSetClipboardString(native_->handle, text.c_str());
}

}  // namespace sweeplab::platform
