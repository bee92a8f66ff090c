#!/usr/bin/env bash
# Checks every value in the files that releases wrote, and runs the two clients on those files.
# Usage: check.sh MERELS CHECKER C-CLIENT [PYTHON], where paths are absolute
set -euo pipefail
merels=$1 checker=$2 client=$3 python=${4:-}
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=tools/common.sh
source "$here/../../tools/common.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_CACHE_HOME=$scratch # so that no checkpoint of an earlier run can shorten a check
for archive in "$here"/*.tar.gz; do tar -xzf "$archive"; done

# expect_database PATH RULES DIGEST...
expect_database() {
  local report text
  report=$("$merels" verify --full --json --db "$1") || fail "$1 does not verify: $report"
  for text in "${@:2}"; do
    [[ $report == *\"$text\"* ]] || fail "The report on $1 lacks '$text': $report"
  done
}

# expect_certificate FILE GAME
expect_certificate() {
  local verdict
  verdict=$(zstd -dc "$here/$1" | "$checker") || fail "$1 is refused: $verdict"
  [[ $verdict == *"$2"* ]] || fail "$1 proves another game than '$2': $verdict"
}

# The digests are those of the outcomes, then dtc, then dtw. Compact format 1 holds no dtw.
end=("standard --stones 3" e37bd5f871f959775ca13320d7bdb51d 30c6c3dac0825022c9e666e8542063ab)
capture=("no-flying --stones 3 --double-mill two --mill-stones never --draw-after 12"
  3f16e838d99d67bb8fc4af47403b6222 d03a6c4ffbc4ad035f0af39dd1473e1e)
none=("morabaraba --stones 3 --flying no --mill-stones always --move-while-placing yes"
  99d50c82ace2541032445378c70baca2)

expect_database end "${end[@]}" 5f0e328ccb57104780d235087bff7149
expect_database capture "${capture[@]}"
expect_database none "${none[@]}"
expect_database end.mrlz "${end[@]}"
expect_database capture.mrlz "${capture[@]}"
expect_database none.mrlz "${none[@]}"
expect_certificate certificate-1.zst "3 stones a side, without flying"

"$client"
[[ -z $python ]] || "$python" -B "$here/client.py"
