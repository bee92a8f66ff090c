#!/usr/bin/env bash
# Installs what is missing, solves the game, writes the certificate of the draw and checks it.
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"

usage="Usage: tools/prove.sh [--lean] [--rules standard|no-flying] [--stones N]
  --lean  check the certificate with the checker that is proved in Lean, too
The database goes where 'merels solve' puts it, and the certificate into the build folder."

lean=false rules=standard stones=9
while (($# > 0)); do
  case $1 in
    -h | --help) echo "$usage" && exit ;;
    --lean) lean=true ;;
    --rules) rules=${2:-} && shift ;;
    --stones) stones=${2:-} && shift ;;
    *) bad_usage ;;
  esac
  shift || bad_usage
done
[[ $rules =~ ^(standard|no-flying)$ && $stones =~ ^[1-9][0-9]*$ ]] || bad_usage

command -v zstd >/dev/null || install_packages zstd
configure ""
build merels
build_checker
checkers=("$build_dir/check")
if $lean; then
  "$source_dir/tools/proof/build-lean.sh" >&2
  checkers+=("$source_dir/tools/proof/lean/.lake/build/bin/check")
fi

game=(--rules "$rules" --stones "$stones")
certificate=$build_dir/draw-$rules-$stones.zst
"$build_dir/merels" solve "${game[@]}" --distance none >&2
rm -f "$certificate" # `prove` would not replace a damaged one.
"$build_dir/merels" prove "${game[@]}" --to "$certificate" >&2

# A checker proves the game that the certificate names, and the certificate is not trusted.
flying="with flying at three stones"
[[ $rules == standard ]] || flying="without flying"
wanted="Rules: Nine Men's Morris with $stones stones a side, $flying."
for checker in "${checkers[@]}"; do
  echo "Checking with $checker. Nine stones take some minutes." >&2
  verdict=$(zstd -dc "$certificate" | "$checker") || fail "$verdict"
  grep -qxF "$wanted" <<<"$verdict" ||
    fail "Not proved: the certificate is for another game." "Wanted:  $wanted" \
      "Checked: $(grep '^Rules:' <<<"$verdict")"
  echo "$verdict"
done
