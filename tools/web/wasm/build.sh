#!/usr/bin/env bash
# Builds merels.wasm and its loader merels.mjs into build/wasm/. It fetches Emscripten and some
# headers from conda-forge, and the pinned sources of zstd.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tools/common.sh
source "$here/../../common.sh"

toolchain=${MERELS_EMSCRIPTEN:-$build_dir/emscripten}
conda_environment "$toolchain" emscripten=4.0.9 cmake ninja fmt=12 nlohmann_json=3 xxhash=0.8

micromamba run -p "$toolchain" emcmake cmake -G Ninja -S "$here" -B "$build_dir/wasm" \
  --log-level=WARNING -DMERELS_ARCHIVES="$archives" -DHEADERS="$toolchain/include" >&2
micromamba run -p "$toolchain" cmake --build "$build_dir/wasm" --parallel "$cores" >&2
