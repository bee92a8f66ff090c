#!/usr/bin/env bash
# Measures the figures of docs/performance.md, for `tools/bench.sh --figures`. It needs an idle
# machine, and 12 GB of disk in the build folder.
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"
type /usr/bin/time hyperfine zstd &>/dev/null || install_packages time hyperfine zstd

scratch=$(mktemp -d "$build_dir/figures-XXXXXX")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export PATH=$build_dir:$PATH MERELS_DB=db

# measure COMMAND...
measure() {
  /usr/bin/time -o time.txt -f '%e %M' "$@" >/dev/null 2>errors.txt || fail "$(<errors.txt)"
  awk -v command="$*" '{ printf "| `%s` | %.1f s | %.2f GB |\n", command, $1, $2 * 1024 / 1e9 }' time.txt
}

# size PATH
size() {
  du -sb "$1" | awk '{ printf "%s: %.0f MB\n", $2, $1 / 1e6 }'
}

measure merels solve --distance none --db outcomes
measure merels solve --distance end --db end
measure merels solve --reachable --db reachable
measure merels verify --full --db reachable
size reachable && rm -rf reachable
measure merels solve
size outcomes && size end && size db
bench_ties db end
rm -rf end

measure merels verify
measure merels verify --full
measure merels pack --to db.mrlz
measure merels verify --full --db db.mrlz
measure merels prove --to draw.zst
size db.mrlz && size draw.zst

bench_inputs db rows 10000000 >ten-million.csv
bench_inputs db games 1000 >thousand-games.txt
measure merels probe --batch ten-million.csv
measure merels analyse --json thousand-games.txt
measure merels season thousand-games.txt
measure merels sample --count 1000000
measure merels sample --count 1000000 --from play
measure merels find --zugzwang --total
measure merels puzzles --count 30
measure merels openings --for black --depth 6
measure merels openings --total --depth 8
measure merels openings --total --depth 10
measure merels find --differs db --table
PYTHONPATH=$build_dir/python "$(python_with_numpy)" -B "$source_dir/tools/bench/arrays.py" db

for database in db db.mrlz; do
  hyperfine --shell none --warmup 3 --style basic "merels probe --moves 'a7 d6 d7 f4' --db $database"
  bench_probe $database
done

bench_opponent db 5
bench_levels db
merels solve --draw-after 100 --db limit 2>/dev/null
bench_draws db limit outcomes

build_checker
measure sh -c 'zstd -dc draw.zst | check'
for distance in none capture end; do merels plan --distance $distance --db empty; done
