#!/usr/bin/env bash
# Installs what is missing, builds the benchmarks and runs them.
# Usage: tools/bench.sh [options of Google Benchmark, such as --benchmark_filter=REGEX]
#        tools/bench.sh --figures    measures all that docs/performance.md states
#        tools/bench.sh --interfaces FOLDER COMPACT-FILE [OPTION]...    compares the interfaces
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"

configure libbenchmark-dev -DMERELS_BENCHMARKS=ON
build merels merels_python benchmarks
[[ ${1:-} != --figures ]] || exec "$source_dir/tools/bench/figures.sh"
if [[ ${1:-} == --interfaces ]]; then
  [[ " $* " == *" --npm"[\ =]* ]] || MERELS_DIST=$build_dir/dist "$source_dir/tools/package.sh" npm >&2
  exec "$(python_with_numpy)" -B "$source_dir/tools/bench/interfaces.py" \
    --inputs "$build_dir/bench_inputs" --program "$build_dir/merels" --python "$build_dir/python" \
    --npm "$build_dir/npm" "${@:2}"
fi
exec "$build_dir/merels_bench" "$@"
