#!/usr/bin/env bash
# Builds the Lean checker, which also checks its theorem and audits its code. Without Lean on the PATH,
# it fetches Lean from conda-forge into the build folder.
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"

PATH=$PATH:$build_dir/lean/bin
if ! command -v lake >/dev/null; then
  command -v micromamba >/dev/null ||
    fail "Install Lean 4.33, or micromamba to fetch it from conda-forge. See docs/proof.md."
  micromamba create -q -y -p "$build_dir/lean" -c conda-forge --override-channels lean4=4.33
fi
lake --dir "$source_dir/tools/proof/lean" build
