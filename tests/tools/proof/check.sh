#!/usr/bin/env bash
# Tests the Lean development, and proves the five-stone game with both checkers.
# Usage: tests/tools/proof/check.sh [--whole-games]   which proves the nine-stone games instead
set -euo pipefail
cd "$(dirname "$0")/../../.."
# shellcheck source=tools/common.sh
source tools/common.sh

scratch=$(mktemp -d "${TMPDIR:-/var/tmp}/merels-XXXXXX")
trap 'rm -rf "$scratch"' EXIT

if [[ ${1-} == --whole-games ]]; then
  for rules in standard no-flying; do
    MERELS_DB=$scratch/$rules tools/prove.sh --lean --rules "$rules"
  done
  exit
fi

# The axioms show an unfinished proof, but not code that runs in place of what was proved.
if git grep -nwE 'sorry|axiom|implemented_by|extern|csimp|native_decide|unsafe' -- '*.lean'; then
  fail "The Lean files must use none of these."
fi
MERELS_DB=$scratch/five tools/prove.sh --lean --stones 5
programs=tools/proof/lean/.lake/build/bin
"$programs/examples"
python3 -B tests/tools/proof/check.py "$build_dir/merels" "$programs/check"
