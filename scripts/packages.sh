# Sourced by ./run: Debian's packages, installed or only downloaded.
# Messages go to standard error, so that "./run trace ... > file" holds only data.

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

# Installs those of the packages that are missing and that the system offers. Fails if that would
# need a root that is not to be had.
install_packages() {
  has_apt || return 0
  local missing=() package as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  # Remembering what could not be had saves asking for a password at every start.
  [[ $(cat "$cache/not-installed" 2>/dev/null) != "${missing[*]}" ]] || return 0
  if ((EUID != 0)); then
    if ! { command -v sudo >/dev/null && sudo -v; }; then
      echo "Not installing, since that needs root: ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  mkdir -p "$cache"
  # apt refuses to run twice at once. It is not handed the lock, which a daemon might inherit.
  { flock 9 && install_offered "${missing[@]}" 9>&-; } 9>"$cache/apt.lock"
}

install_offered() {
  # One stale repository should not stop an install from the others.
  "${as_root[@]}" apt-get update -qq >&2 || true
  local offered
  mapfile -t offered < <(apt-cache --no-all-versions show "$@" 2>/dev/null | sed -n 's/^Package: //p')
  if ((${#offered[@]})); then
    echo "Installing: ${offered[*]}" >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${offered[@]}" >&2
  elif apt-get install --simulate --reinstall dpkg &>/dev/null; then
    echo "$*" >"$cache/not-installed"
  fi
}

is_debian() { has_apt && grep -qx 'ID=debian' /etc/os-release; }

# apt-get with lists of its own, which need no root and include the source packages.
private_apt() {
  apt-get -qq -o Dir::Etc::SourceList="$debian/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null \
    -o Dir::State::Lists="$debian/apt/lists" -o Dir::Cache="$debian/apt" -o Debug::NoLocking=true \
    -o APT::Sandbox::User="$(id -un)" -o APT::Update::Post-Invoke::= "$@" >&2
}

prepare_private_apt() {
  [[ -z ${private_apt_is_ready:-} ]] || return 0
  mkdir -p "$debian/apt/lists/partial"
  # shellcheck disable=SC2016 # The dollars are apt's.
  apt-get indextargets --no-release-info --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' \
    'Created-By: Packages' | grep -E "debian[^ ]* ($codename|stable|testing|sid)[^ ]* main$" | sort -u |
    sed 's/.*/deb &\ndeb-src &/' >"$debian/apt/sources.list"
  private_apt update
  private_apt_is_ready=1
}

# Makes $debian/NAME, laid out like the library's own release. `fill` runs in an empty folder, and
# leaves the result in "release".
debian_release() {
  local name=$1 fill=("${@:2}") work
  if [[ ! -d $debian/$name ]]; then
    echo "Downloading Debian's $name" >&2
    prepare_private_apt
    work=$(mktemp -d "$debian/work.XXXXXX")
    (cd "$work" && mkdir release && "${fill[@]}" && mv release "$debian/$name")
    rm -r "$work"
  fi
}

# A mirror may lack the source of a security update. The release's own has the same original in it.
from_source() {
  private_apt source --download-only --tar-only "$1" 2>log ||
    private_apt source --download-only --tar-only "$1/$codename" 2>>log || { cat log >&2 && return 1; }
  tar -xf ./*.orig.tar.* -C release --strip-components=1 --no-same-owner
}

# With those of Debian's patches that mend its C files. The others suit it to Debian's folders.
from_mended_source() {
  private_apt source --download-only "$1" 2>log || { cat log >&2 && return 1; }
  tar -xf ./*.orig.tar.* -C release --strip-components=1 --no-same-owner &&
    tar -xf ./*.debian.tar.* --no-same-owner || return 1
  local file
  for file in debian/patches/*.patch; do
    ! grep -q '^+++ .*\.c\b' "$file" || patch --silent -d release -p1 <"$file" || return 1
  done
}

unpack_packages() {
  local file
  private_apt download "$@" && for file in ./*.deb; do dpkg-deb -x "$file" unpacked; done
}

# The package's FOLDER below /usr becomes PLACE in the release.
from_package() {
  local package=$1 folder=$2 place=$3
  unpack_packages "$package" "${@:4}" && mkdir -p "release/$place" &&
    cp -rL "unpacked/usr/$folder/." "release/$place" &&
    cp "unpacked/usr/share/doc/$package/copyright" release/LICENSE
}

from_fonts() {
  local mono=()
  if private_apt download --print-uris fonts-dejavu-mono 2>/dev/null; then mono=(fonts-dejavu-mono); fi
  from_package fonts-dejavu-core share/fonts/truetype/dejavu ttf "${mono[@]}"
}

# What GLFW is built against, for a machine that has no development packages.
from_x11() {
  unpack_packages x11proto-dev libx11-6 libx{11,cursor,ext,fixes,i,inerama,randr,render}-dev &&
    mv unpacked/usr/* release
}

# Adds to `options` what points CMake's FetchContent at Debian's copy of each library. Elsewhere,
# CMake downloads the pinned releases.
use_debian_sources() {
  is_debian || return 0
  codename=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  debian="$cache/debian-$codename"
  local recipe
  while read -ra recipe; do
    debian_release "${recipe[@]}" </dev/null
    options+=("-DFETCHCONTENT_SOURCE_DIR_${recipe[0]^^}=$debian/${recipe[0]}")
  done <<'END'
fmt from_source fmtlib
giflib from_source giflib
glfw from_source glfw3
highway from_source highway
imgui from_source imgui
qhull from_source qhull
tinyobjloader from_source tinyobjloader
zlib from_source zlib
lua from_mended_source lua5.4
cli11 from_package libcli11-dev include include
dejavu from_fonts
eigen from_package libeigen3-dev include/eigen3 .
fast_float from_package libfast-float-dev include include
glm from_package libglm-dev include .
json from_package nlohmann-json3-dev include include
stb from_package libstb-dev include/stb .
utfcpp from_package libutfcpp-dev include/utf8cpp source
END
}

use_debian_x11() {
  is_debian || return 0
  debian_release x11 from_x11
  options+=("-DCMAKE_PREFIX_PATH=$debian/x11")
}
