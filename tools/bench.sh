#!/usr/bin/env bash
# Installs what is missing, builds the benchmarks and runs them.
# Usage: tools/bench.sh [options of Google Benchmark, such as --benchmark_filter=REGEX]
#        tools/bench.sh --figures    measures all that docs/performance.md states
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"

configure libbenchmark-dev -DMERELS_BENCHMARKS=ON
build merels benchmarks
[[ ${1:-} != --figures ]] || exec "$source_dir/tools/bench/figures.sh"
exec "$build_dir/merels_bench" "$@"
