#!/usr/bin/env bash
# Installs what is missing, solves the game, writes the certificate of the draw and checks it.
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"

usage="Usage: tools/prove.sh [--lean] [--rules standard|no-flying|tournament] [--stones N]
                      [--flying yes|no] [--capture must|may] [--double-mill one|two]
  --lean  check the certificate with the checker that is proved in Lean, too
The database goes where 'merels solve' puts it, and the certificate into the build folder."

lean=false rules=standard stones=9 flying='' capture=must double_mill=''
while (($# > 0)); do
  case $1 in
    -h | --help) echo "$usage" && exit ;;
    --lean) lean=true ;;
    --rules) rules=${2:-} && shift ;;
    --stones) stones=${2:-} && shift ;;
    --flying) flying=${2:-} && shift ;;
    --capture) capture=${2:-} && shift ;;
    --double-mill) double_mill=${2:-} && shift ;;
    *) bad_usage ;;
  esac
  shift || bad_usage
done
case $rules in
  standard) : "${flying:=yes}" "${double_mill:=one}" ;;
  no-flying) : "${flying:=no}" "${double_mill:=one}" ;;
  tournament) : "${flying:=yes}" "${double_mill:=two}" ;;
  *) bad_usage ;;
esac
[[ $stones =~ ^[1-9][0-9]*$ && $flying =~ ^(yes|no)$ ]] || bad_usage
[[ $capture =~ ^(must|may)$ && $double_mill =~ ^(one|two)$ ]] || bad_usage

# The game as a file's name has it, and as a checker's verdict does.
name=standard words="with flying at three stones"
[[ $flying == yes ]] || name=no-flying words="without flying"
[[ $capture == must ]] || name+=-may words+=", with optional captures"
[[ $double_mill == one ]] || name+=-two words+=", with two captures for a double mill"

command -v zstd >/dev/null || install_packages zstd
configure ""
build merels
build_checker
checkers=("$build_dir/check")
if $lean; then
  "$source_dir/tools/proof/build-lean.sh" >&2
  checkers+=("$source_dir/tools/proof/lean/.lake/build/bin/check")
fi

game=(--rules standard --stones "$stones" --flying "$flying" --capture "$capture"
  --double-mill "$double_mill")
certificate=$build_dir/draw-$name-$stones.zst
"$build_dir/merels" solve "${game[@]}" --distance none >&2
rm -f "$certificate" # `prove` would not replace a damaged one.
"$build_dir/merels" prove "${game[@]}" --to "$certificate" >&2

# A checker proves the game that the certificate names, and the certificate is not trusted.
wanted="Rules: Nine Men's Morris with $stones stones a side, $words."
for checker in "${checkers[@]}"; do
  echo "Checking with $checker. Nine stones take some minutes." >&2
  verdict=$(zstd -dc "$certificate" | "$checker") || fail "$verdict"
  grep -qxF "$wanted" <<<"$verdict" ||
    fail "Not proved: the certificate is for another game." "Wanted:  $wanted" \
      "Checked: $(grep '^Rules:' <<<"$verdict")"
  echo "$verdict"
done
