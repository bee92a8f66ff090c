#!/usr/bin/env bash
# Checks that includes point one way: a file may include only its own folder and those before it.
set -euo pipefail
cd "$(dirname "$0")/.."

folders=(
  system system/posix system/windows
  system/machine system/machine/posix system/machine/windows
  system/io system/io/posix system/io/windows
  game game/notation game/records
  db/index db/table db/compact db/query db/pack db/verify/rows db/verify
  study/play study/explain study/openings study/review study/puzzles study/season
  study/search study/search/sample study/search/find study/certificate
  solver/planes solver/tasks solver/simd solver/moves solver/retrograde solver/tables
  solver/reachable solver/schedule solver
  tools/api/include tools/api tools/api/solve
  tools/report tools/report/review tools/report/probe tools/report/batch tools/report/season
  tools/report/puzzles tools/report/openings
  tools/engine tools/web/api tools/web tools/web/wasm tools/cli
  tests/solver/reference tools/bench
)

git grep -o '^#include "[^"]*/[^"]*"' -- system game db study solver tools tests/solver/reference |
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
