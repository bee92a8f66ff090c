#!/usr/bin/env bash
# Installs what is missing, and writes a package into dist/ (or $MERELS_DIST).
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"

usage="Usage: tools/package.sh KIND
  linux    a tarball that needs only glibc 2.28 or later
  windows  a zip with the programs, the DLL and the headers
  wheel    a Python wheel with the module and the merels command
  npm      the lookup library as WebAssembly, for Node and browsers
  site DB  the web board and that database, as static files in dist/site/"

dist=${MERELS_DIST:-$source_dir/dist}
web=$source_dir/tools/web

self_contained=(-DMERELS_DEPENDENCIES=pinned -DMERELS_STATIC_RUNTIME=ON -DMERELS_ARCHIVES="$archives")

# A program runs on the C library that it was built against, and on later ones. So these tools come
# with an old one.
with_portable_tools() {
  local tools=$build_dir/portable
  conda_environment "$tools" {gcc,gxx}_linux-64=12 sysroot_linux-64=2.28 cmake ninja python=3.12 \
    pip scikit-build-core numpy pytest
  # The settings and the flags of conda's compilers would tie the programs to its folder.
  sed -i 's/%{!static:-rpath [^}]*}//' "$tools"/lib/gcc/*/*/specs
  micromamba run -p "$tools" env -u CFLAGS -u CXXFLAGS -u CPPFLAGS -u LDFLAGS -u CMAKE_ARGS "$@"
}

# build_archive KIND GENERATOR RUNNER [CMAKE OPTION]...
build_archive() {
  local folder=$build_dir/$1 generator=$2 run=$3
  "$run" cmake -G Ninja -S "$source_dir" -B "$folder" -DCMAKE_UNITY_BUILD=ON --log-level=WARNING \
    -DMERELS_WERROR=ON "${self_contained[@]}" "${@:4}" >&2
  "$run" cmake --build "$folder" --parallel "$cores" >&2
  "$run" cpack --config "$folder/CPackConfig.cmake" -G "$generator" -B "$folder/package" >&2
  for archive in "$folder"/package/merels-*; do
    mv "$archive" "$dist"
    echo "$dist/${archive##*/}"
  done
}

package_linux() {
  build_archive linux TGZ with_portable_tools -DCMAKE_INSTALL_LIBDIR=lib
}

package_windows() {
  install_packages g++-mingw-w64-x86-64-posix cmake ninja-build ca-certificates
  install -D -m 644 /usr/share/doc/mingw-w64-common/copyright \
    "$build_dir/windows/licences/mingw-w64.txt"
  build_archive windows ZIP env -DCMAKE_TOOLCHAIN_FILE="$source_dir/tools/cmake/mingw.cmake"
}

package_wheel() {
  with_portable_tools CMAKE_BUILD_PARALLEL_LEVEL="$cores" pip wheel --no-build-isolation --no-deps \
    --wheel-dir "$dist" -Cbuild-dir="$build_dir/wheel" -Cwheel.tags=py3-none-manylinux_2_28_x86_64 \
    "${self_contained[@]/#-D/-Ccmake.define.}" "$source_dir" >&2
  ls "$dist"/merels-*.whl
}

prepare_web() {
  command -v npm >/dev/null || fail "This needs Node.js 20.19 or later, with npm."
  [[ -e $web/node_modules/esbuild ]] ||
    npm ci --prefix "$web" --no-audit --no-fund --loglevel error >&2
  "$web/wasm/build.sh"
}

package_npm() {
  prepare_web
  rm -rf "$build_dir/npm"
  node "$web/npm/build.mjs" "$build_dir/wasm" "$build_dir/npm"
  echo "$dist/$(npm pack --silent --pack-destination "$dist" "$build_dir/npm")"
}

# The last site stays until the new one is whole.
package_site() {
  [[ -e $1 ]] || fail "There is no database at $1."
  prepare_web
  type rsvg-convert zopfli &>/dev/null || install_packages librsvg2-bin zopfli
  configure ""
  build merels
  rm -rf "$dist/site.partial"
  node "$web/site/build.mjs" "$build_dir/merels" "$build_dir/wasm" "$1" "$dist/site.partial" \
    ${MERELS_PUZZLES:+"$MERELS_PUZZLES"}
  rm -rf "$dist/site"
  mv "$dist/site.partial" "$dist/site"
  echo "$dist/site"
}

case "${1-} $#" in
  "linux 1" | "windows 1" | "wheel 1" | "npm 1" | "site 2")
    mkdir -p "$dist"
    "package_$1" "${@:2}"
    ;;
  "-h 1" | "--help 1") echo "$usage" ;;
  *) bad_usage ;;
esac
