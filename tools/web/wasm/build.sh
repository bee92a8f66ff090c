#!/usr/bin/env bash
# Builds merels.wasm and its loader merels.mjs into build/wasm/. It fetches Emscripten and some
# headers from conda-forge, and the sources of zstd from Debian unless $MERELS_ZSTD_SOURCE has them.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tools/common.sh
source "$here/../../common.sh"

toolchain=${MERELS_EMSCRIPTEN:-$build_dir/emscripten}
if [[ ! -e $toolchain/bin/emcc ]]; then
  command -v micromamba >/dev/null || fail "Install micromamba, which fetches Emscripten."
  micromamba create -q -y -p "$toolchain" -c conda-forge --override-channels emscripten=4.0.9 \
    cmake ninja fmt=12 nlohmann_json=3 xxhash=0.8
fi

# apt gets lists of its own, so that the host needs no source lines, and the user no root.
fetch_zstd() {
  local folder=$build_dir/zstd-download
  mkdir -p "$folder/lists/partial" "$1"
  # shellcheck disable=SC2016  # These are apt's variables.
  apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' \
    'Created-By: Packages' 'Component: main' | grep -m 1 '/debian/ ' >"$folder/sources.list" ||
    fail "Unpack the sources of zstd 1.5, and set MERELS_ZSTD_SOURCE to their folder."
  local apt=(apt-get -qq -o "Dir::Etc::SourceList=$folder/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder" -o "APT::Sandbox::User=$(id -un)")
  "${apt[@]}" update
  (cd "$folder" && "${apt[@]}" source --download-only libzstd)
  tar -xf "$folder"/libzstd_*.orig.tar.?z -C "$1" --strip-components=1
}

zstd_source=${MERELS_ZSTD_SOURCE:-$build_dir/zstd}
[[ -e $zstd_source/lib/zstd.h || -n ${MERELS_ZSTD_SOURCE-} ]] || fetch_zstd "$zstd_source"

micromamba run -p "$toolchain" emcmake cmake -G Ninja -S "$here" -B "$build_dir/wasm" \
  --log-level=WARNING -DZSTD_SOURCE="$zstd_source" -DHEADERS="$toolchain/include" >&2
micromamba run -p "$toolchain" cmake --build "$build_dir/wasm" --parallel "$cores" >&2
