#!/usr/bin/env bash
# Runs small solves on several threads under ThreadSanitizer, and fails at the first data race.
#
# ThreadSanitizer cannot see the synchronisation inside an OpenMP runtime, and with GCC's it reports
# races that are not there. So this builds with Clang and LLVM's runtime, whose Archer tool tells
# ThreadSanitizer of each task and barrier.
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../../tools/common.sh"
build_dir=${MERELS_BUILD:-$source_dir/build-thread-sanitizer}

# The llvm package has the symbolizer, which puts file names and lines into a report.
install_packages clang libclang-rt-dev libomp-dev llvm
configure "" -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=None \
  -DCMAKE_CXX_FLAGS="-O1 -g1 -fsanitize=thread" -DMERELS_PRECOMPILE=OFF
build threaded_solves

# Clang's own files are in LIBRARIES/clang/VERSION.
archer=$(clang++ -print-resource-dir)/../../libarcher.so
[[ -e $archer ]] || fail "Archer is missing: there is no $archer."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# Archer asks for ignore_noninstrumented_modules, which hides the runtime's own memory accesses.
OMP_TOOL_LIBRARIES=$archer ARCHER_OPTIONS=verbose=1 OMP_WAIT_POLICY=passive \
  TSAN_OPTIONS="halt_on_error=1 ignore_noninstrumented_modules=1" \
  "$build_dir/threaded_solves" "$scratch" | tee "$build_dir/solves.log"
grep -q "Archer detected OpenMP application with TSan" "$build_dir/solves.log" ||
  fail "The OpenMP runtime did not start Archer."
echo "ThreadSanitizer found no data race."
