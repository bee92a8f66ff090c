#!/usr/bin/env bash
# Links Merels::static where zstd and xxHash lie outside the linker's own folders, as Homebrew's do.
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../../../tools/common.sh"

configure ""
build merels merels_shared merels_static merels_solve
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Naming the component leaves the manifest of a real installation as it is.
cmake --install "$build_dir" --component Unspecified --prefix merels >/dev/null
mkdir -p project brew/lib
cp "$source_dir"/{tests/tools/api/installed/CMakeLists.txt,docs/examples/{example,solve}.c} project
for library in zstd xxhash; do
  cp "$(cc -print-file-name="lib$library.a")" brew/lib
done
cmake -S project -B build -DCMAKE_PREFIX_PATH="$scratch/merels;$scratch/brew" >/dev/null
commands=$(cmake --build build --target example_static --verbose)
for library in zstd xxhash; do
  [[ $commands == *"brew/lib/lib$library.a"* ]] || fail "$commands" "$library was not found."
done
echo "Merels::static finds its libraries where CMake looks."
