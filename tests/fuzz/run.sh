#!/usr/bin/env bash
# Builds the fuzzers with Clang and runs each for a while. A finding is left in build-fuzz/.
# Usage: tests/fuzz/run.sh [SECONDS [NAME]...]
# Each run takes a new random seed, unless $MERELS_SEED gives one.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
export MERELS_BUILD=${MERELS_FUZZ_BUILD:-$here/../../build-fuzz}
# shellcheck source=tools/common.sh
source "$here/../../tools/common.sh"

seconds=${1:-10}
names=("${@:2}")
if ((${#names[@]} == 0)); then
  for file in "$here"/*_fuzz.cpp; do names+=("$(basename "$file" _fuzz.cpp)"); done
fi

install_packages clang libclang-rt-dev
CC=clang CXX=clang++ configure "" -DMERELS_FUZZ=ON -DMERELS_LOOKUP_ONLY=ON -DCMAKE_BUILD_TYPE=None
build "${names[@]/#/fuzz_}"

for name in "${names[@]}"; do
  corpus=("$build_dir/corpus/$name")
  mkdir -p "${corpus[0]}"
  # A fuzzer without a folder of seeds writes its own to $MERELS_FUZZ_SEEDS when it starts.
  if [[ -d $here/seeds/$name ]]; then corpus+=("$here/seeds/$name"); fi
  log=$(MERELS_FUZZ_SEEDS=${corpus[0]} "$build_dir/fuzz_$name" -max_total_time="$seconds" \
    -seed="${MERELS_SEED:-0}" -timeout=5 -malloc_limit_mb=64 \
    -artifact_prefix="$build_dir/$name-" "${corpus[@]}" 2>&1) ||
    fail "$(tail -n 60 <<<"$log")"
  echo "fuzz_$name: $(grep DONE <<<"$log")"
done
