#pragma once

// SweepLab keeps to what OpenGL 3.3 and WebGL 2 have in common.
#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <glad/gl.h>
#endif

namespace sweeplab::platform {

#ifdef __EMSCRIPTEN__
inline constexpr const char* glsl_version = "#version 300 es";
#else
inline constexpr const char* glsl_version = "#version 330 core";
#endif

}  // namespace sweeplab::platform
