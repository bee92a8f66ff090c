#!/usr/bin/env bash
# Solves the standard game in a temporary folder, checks it against all that is known, and
# deletes it again.
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"

usage="Usage: tools/whole-game.sh [--distance capture|end] [--classes FILE]
  --distance end  also solve and compare the distances to the end, and the reachable positions
  --classes FILE  also compare with counts up to symmetry for the moving phase, in the columns
                  mover_board,other_board,wins,draws,losses,longest_win,longest_loss
The database is made under \$TMPDIR, or else /var/tmp."

distance=capture
classes=
while (($# > 0)); do
  case $1 in
    -h | --help) echo "$usage" && exit ;;
    --distance) distance=${2:-} ;;
    --classes) classes=${2:-} ;;
    *) bad_usage ;;
  esac
  shift 2 || bad_usage
done
case $distance in
  capture) gigabytes=5 count_columns=7 class_columns=5 more=() ;;
  end) gigabytes=12 count_columns=10 class_columns=7 more=(--reachable) ;;
  *) bad_usage ;;
esac
[[ -z $classes || -r $classes ]] || fail "cannot read $classes"

# Not /tmp, which is often kept in memory.
scratch=$(mktemp -d "${TMPDIR:-/var/tmp}/merels-XXXXXX")
trap 'rm -rf "$scratch"' EXIT
free=$(df -Pk "$scratch" | awk 'NR == 2 { print int($4 * 1024 / 1e9) }')
((free >= gigabytes)) ||
  fail "$(dirname "$scratch") has $free GB free, and this needs $gigabytes. Set TMPDIR."

merels() { "$build_dir/merels" "$@" --db "$scratch/db"; }

# same WHAT: compares the files expected and found.
same() {
  diff "$scratch/expected" "$scratch/found" >&2 || fail "The $1 differ: < expected, > found."
  echo "The $1 agree, in $(($(wc -l <"$scratch/found") - 1)) rows."
}

check_counts() {
  cut -d, -f "1-$count_columns" "$source_dir/data/standard-counts.csv" >"$scratch/expected"
  merels stats --csv >"$scratch/found"
  same counts
}

# The answer repeats each row and adds value,dtc,dtw,error as columns 8 to 11.
check_samples() {
  local samples=$source_dir/data/standard-samples.csv
  awk -F, -v distance="$distance" '
    NR == 1 { print $0 ",value,dtw,error"; next }
    { print $0 "," $6 "," (distance == "end" ? $7 : "") "," }' "$samples" >"$scratch/expected"
  merels probe --batch "$samples" | cut -d, -f 1-8,10- >"$scratch/found"
  same "sample values"
}

# That file has no hands, another order, and 0 for a longest game that does not exist.
check_classes() {
  cut -d, -f "1-$class_columns" "$classes" | sort >"$scratch/expected"
  merels stats --csv --classes |
    awk -F, -v OFS=, 'NR == 1 || $3 + $4 == 0 {
      print $1, $2, $5, $6, $7, ($8 == "" ? 0 : $8), ($9 == "" ? 0 : $9) }' |
    cut -d, -f "1-$class_columns" | sort >"$scratch/found"
  same "counts up to symmetry"
}

# Gasser's test of mills against captures leaves this many classes in the moving phase.
check_reachable() {
  merels stats --csv --classes --reachable | awk -F, '
    NR > 1 && $3 + $4 == 0 { classes += $5 + $6 + $7 }
    END { exit !(classes > 0 && classes <= 7673759269) }' ||
    fail "More positions are reachable than Gasser's bound allows."
  echo "The reachable positions are within Gasser's bound."
}

configure catch2 -DMERELS_TESTS=ON
build merels test_study test_tools
python3 -B "$source_dir/tests/solver/peak_memory.py" "$build_dir/merels" default \
  --distance "$distance" "${more[@]}" --db "$scratch/db"
check_counts
check_samples
if [[ -n $classes ]]; then check_classes; fi
if [[ $distance == end ]]; then check_reachable; fi
merels verify
# The manual shows the default database.
if [[ $distance == capture ]]; then
  python3 -B "$source_dir/tests/docs/check.py" "$build_dir/merels" --db "$scratch/db"
fi
for tests in study tools; do
  MERELS_TEST_DB=$scratch/db run_tests "$build_dir/test_$tests" "[whole-game]"
done
