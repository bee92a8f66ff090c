#!/usr/bin/env bash
# Checks that includes point one way: a file may include only its own folder and those before it.
set -euo pipefail
cd "$(dirname "$0")/.."

folders=(
  game game/notation game/records
  db/system db/system/posix db/system/windows db/index db/table db/compact db/query db/play db/query/sample db/query/find
  db/compact/writer db/verify/rows db/verify
  db/review db/puzzles db/proof db/api/include db/api
  solver/planes solver/tasks solver/simd solver/moves solver/retrograde solver/tables
  solver/schedule solver
  tools/io tools/analysis tools/questions tools/season tools/puzzles tools/engine tools/web
  tools/web/api tools/web/wasm tools/cli
  tests/solver/reference tools/bench
)

git grep -o '^#include "[^"]*/[^"]*"' -- game db solver tools tests/solver/reference |
  awk -F '[:"]' -v order="${folders[*]}" '
    function rank(path, folder) {
      folder = path
      sub("/[^/]*$", "", folder)
      if (folder in ranks) return ranks[folder]
      print folder " is not in the list of folders"
      failed = 1
    }
    BEGIN { for (i = split(order, list, " "); i > 0; i--) ranks[list[i]] = i }
    rank($1) < rank($3) { print $1 " must not include " $3; failed = 1 }
    END {
      if (!failed) print NR " includes point the right way."
      exit failed
    }'
