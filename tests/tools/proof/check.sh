#!/usr/bin/env bash
# Tests the Lean development, and proves five-stone games with both checkers.
# Usage: tests/tools/proof/check.sh [--whole-games]   which proves the nine-stone games instead
set -euo pipefail
cd "$(dirname "$0")/../../.."
# shellcheck source=tools/common.sh
source tools/common.sh

scratch=$(mktemp -d "${TMPDIR:-/var/tmp}/merels-XXXXXX")
trap 'rm -rf "$scratch"' EXIT

if [[ ${1-} == --whole-games ]]; then
  for game in standard no-flying tournament {standard,tournament}" --capture may"; do
    # shellcheck disable=SC2086  # a name and its switches
    MERELS_DB=$scratch/whole tools/prove.sh --lean --rules $game
    rm -r "$scratch/whole"
  done
  exit
fi

MERELS_DB=$scratch/five tools/prove.sh --lean --stones 5
MERELS_DB=$scratch/other tools/prove.sh --lean --stones 5 --rules tournament --flying no \
  --capture may
programs=tools/proof/lean/.lake/build/bin
"$programs/examples"
for checker in "$build_dir/check" "$programs/check"; do
  python3 -B tests/tools/proof/check.py "$build_dir/merels" "$checker" --slow
done

# This zstd hands the checker a sound certificate, but always the same one.
mkdir "$scratch/bin"
printf '#!/bin/sh\nexec "%s" -dc "%s"\n' "$(command -v zstd)" "$build_dir/draw-standard-5.zst" \
  >"$scratch/bin/zstd"
chmod +x "$scratch/bin/zstd"
for game in "--stones 4" "--stones 5 "{"--rules no-flying","--rules tournament","--capture may"}; do
  # shellcheck disable=SC2086  # a list of options
  PATH=$scratch/bin:$PATH MERELS_DB=$scratch/${game// /} \
    refused_with "the certificate is for another game" tools/prove.sh $game
done

cp -a tools/proof/lean "$scratch/lean"
cat >>"$scratch/lean/Check.lean" <<'LEAN'
def zero (_ : Nat) : Nat := 0
@[implemented_by zero] def replaced (n : Nat) : Nat := n
@[extern c inline "#1"] def foreign (n : UInt8) : UInt8 := n + 1
@[export forged_name] def exported (n : Nat) : Nat := n
unsafe def unchecked : Nat := 0
axiom assumed : False
LEAN
PATH=$PATH:$build_dir/lean/bin refused_with "[assumed, exported, foreign, replaced, unchecked]" \
  lake --dir "$scratch/lean" build
