#!/bin/sh
# Installs what movenext needs, builds it in ./build, and runs the demo or the tests.
set -eu
cd "$(dirname "$0")"

usage() {
  cat <<'END'
usage: ./setup.sh demo        build the tool, lower an example and run it
       ./setup.sh test        build everything and run the tests
       ./setup.sh long-test   run the slow tests: cross builds, Clang 22, a tool built by FetchContent
       ./setup.sh platform P  build and run the tests for P: mingw, clang-cl, x86, web, web-no-exceptions,
                              newest (GCC and CMake), or all of those
       ./setup.sh packages    build and try the Conan recipe and the vcpkg port
       ./setup.sh bench       measure against C++20 coroutines and C#; add --help for its options
       ./setup.sh lint        check formatting, clang-tidy, flake8 and mypy

Missing packages are installed with apt-get, as root or through sudo. `newest` and `packages` also need micromamba.
BUILD_DIR moves the build folder. JOBS limits parallel compiles. MOVENEXT_WERROR=ON makes warnings errors.
END
}

build=${BUILD_DIR:-build}
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN)}

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    echo "setup.sh: there is no sudo here. Run this as root, then try again: $*" >&2
    exit 1
  fi
}

is_installed() { dpkg-query -W -f '${Status}' "$1" 2>/dev/null | grep -q 'ok installed'; }

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

lists_are_fresh=no
refresh_package_lists() {
  # One broken source need not stop the others from serving.
  [ $lists_are_fresh = yes ] || as_root apt-get update -qq || true
  lists_are_fresh=yes
}

install_packages() {
  if ! has_apt; then
    echo "setup.sh: no apt-get here. If a step fails, install your system's equivalents of: $*" >&2
    return
  fi
  missing=
  for package; do is_installed "$package" || missing="$missing $package"; done
  [ -n "$missing" ] || return 0
  echo "Installing$missing"
  refresh_package_lists
  # shellcheck disable=SC2086
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
}

# The oldest supported Clang that is installed, or else that the distribution offers.
choose_clang() {
  clang=19
  has_apt || return 0
  for clang in 19 20 21 22; do is_installed "libclang-$clang-dev" && return; done
  refresh_package_lists
  for clang in 19 20 21 22; do
    apt-cache show "libclang-$clang-dev" 2>/dev/null | grep -q '^Package:' && return
  done
  echo "setup.sh: this release has no Clang 19 to 22. Use Debian 12 or Ubuntu 24.04 or later, or add LLVM's" \
    "own apt repository." >&2
  exit 1
}

install_for_build() {
  choose_clang
  install_packages g++ cmake ninja-build libfmt-dev \
    "libclang-$clang-dev" "libclang-cpp$clang-dev" "llvm-$clang-dev" "libclang-common-$clang-dev"
}

install_for_tests() {
  install_for_build
  install_packages "clang-$clang" "libclang-rt-$clang-dev" "clangd-$clang" "libc++-$clang-dev" \
    "libc++abi-$clang-dev" doctest-dev python3 make git gdb ccache graphviz dpkg-dev file libsdl2-dev \
    libeigen3-dev nlohmann-json3-dev libglm-dev libboost-dev libcereal-dev python3-cbor2 meson pkgconf \
    "clang-tools-$clang" mingw-w64-common
  [ "$(uname -m)" != x86_64 ] || install_packages lib32stdc++-"$(g++ -dumpversion)"-dev libc6-dev-i386
}

# Puts programs from conda-forge in a folder of the build, and that on the PATH.
install_from_conda() {
  folder=$(mkdir -p "$build" && cd "$build" && pwd)/conda/$1
  shift
  if ! command -v micromamba >/dev/null; then
    echo "setup.sh: this needs micromamba, to install $* from conda-forge" >&2
    exit 1
  fi
  [ -d "$folder" ] || micromamba create -q -y -p "$folder" --override-channels -c conda-forge "$@"
  PATH=$folder/bin:$PATH
}

test_platform() (
  case "${1:-}" in
    mingw) install_packages g++-mingw-w64-x86-64-posix wine wine64 ;;
    clang-cl) install_packages g++-mingw-w64-x86-64-posix wine wine64 emscripten "lld-$clang" ;;
    web*) install_packages emscripten ;;
    newest) install_from_conda newest gxx_impl_linux-64 cmake ;;
  esac
  MOVENEXT_BUILD=$build python3 -B tests/platforms/run_platform.py "$@"
)

configure() {
  # A build folder that is already there keeps its generator.
  if [ ! -f "$build/CMakeCache.txt" ] && command -v ninja >/dev/null; then set -- "$@" -G Ninja; fi
  cmake -S . -B "$build" -DMOVENEXT_BUILD_TOOL=ON -DMOVENEXT_WERROR="${MOVENEXT_WERROR:-OFF}" \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON --log-level=WARNING "$@"
}

case "${1:-}" in
  demo)
    install_for_build
    configure -DBUILD_TESTING=OFF -DMOVENEXT_EXAMPLES=ON
    cmake --build "$build" --parallel "$jobs" --target typewriter movenext_shared
    printf '\nThe generators in examples/typewriter were lowered to:\n'
    find "$build/examples/typewriter" -name '*.lowered.cpp' | sed 's/^/  /'
    printf '\nRunning %s:\n\n' "$build/examples/typewriter/typewriter"
    "$build/examples/typewriter/typewriter"
    ;;
  test)
    install_for_tests
    configure -DBUILD_TESTING=ON -DMOVENEXT_EXAMPLES=ON
    cmake --build "$build" --parallel "$jobs"
    ctest --test-dir "$build" --parallel "$jobs" --output-on-failure --no-tests=error
    ;;
  long-test)
    install_for_tests
    install_packages g++-aarch64-linux-gnu qemu-user gcc-arm-none-eabi libnewlib-arm-none-eabi \
      libstdc++-arm-none-eabi-newlib libclang-22-dev libclang-cpp22-dev llvm-22-dev libclang-common-22-dev
    configure -DBUILD_TESTING=ON -DMOVENEXT_EXAMPLES=ON
    cmake --build "$build" --parallel "$jobs" --target long-tests
    ;;
  platform)
    shift
    install_for_tests
    configure -DBUILD_TESTING=ON -DMOVENEXT_EXAMPLES=ON
    cmake --build "$build" --parallel "$jobs" --target movenext_tool movenext_static movenext_shared
    if [ "${1:-}" = all ]; then
      shift
      for platform in mingw clang-cl x86 web web-no-exceptions newest; do test_platform "$platform" "$@"; done
    else
      test_platform "$@"
    fi
    ;;
  packages)
    install_for_tests
    configure -DBUILD_TESTING=ON -DMOVENEXT_EXAMPLES=ON
    install_from_conda packages conan vcpkg
    MOVENEXT_BUILD=$build PYTHONPATH=tests/support python3 -B tests/platforms/test_package_managers.py -v
    ;;
  bench)
    shift
    install_for_tests
    install_packages clang-22 mono-mcs mono-runtime
    configure -DBUILD_TESTING=ON -DMOVENEXT_EXAMPLES=ON
    cmake --build "$build" --parallel "$jobs" --target movenext_tool movenext_static
    MOVENEXT_BUILD=$build python3 -B tests/benchmarks/run_benchmarks.py "$@"
    ;;
  lint)
    install_for_tests
    install_packages clang-format-19 clang-tidy-19 flake8 mypy shellcheck
    configure -DBUILD_TESTING=ON -DMOVENEXT_EXAMPLES=ON
    python3 -B tests/lint.py "$build"
    ;;
  -h | --help) usage ;;
  *)
    usage >&2
    exit 2
    ;;
esac
