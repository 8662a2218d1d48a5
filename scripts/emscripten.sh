# Sourced by ./run: puts Emscripten on the PATH.

use_emscripten() {
  if command -v emcc >/dev/null; then return 0; fi
  if [[ ! -e $cache/emscripten-is-whole ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "The web page is built with Emscripten. Install Emscripten 4 and put emcc on the PATH," >&2
      echo "or install micromamba, with which this script fetches it (about 2 GB, with no root)." >&2
      exit 2
    fi
    echo "Installing Emscripten in $cache (about 2 GB)" >&2
    rm -rf "$cache/emscripten" "$cache/binaryen"
    local create=(micromamba create --yes --quiet --override-channels --channel conda-forge --prefix)
    "${create[@]}" "$cache/emscripten" emscripten=4.0.9 >&2
    # The Binaryen that comes with it is too old for its own compiler's output.
    "${create[@]}" "$cache/binaryen" binaryen=121 >&2
    touch "$cache/emscripten-is-whole"
  fi
  export PATH="$cache/emscripten/bin:$PATH" EM_BINARYEN_ROOT="$cache/binaryen"
}
