#!/usr/bin/env bash
# Compiles every source of the program and the library for both kinds of Mac, and the tests for
# Apple silicon. Zig brings Clang and Apple's C headers. Nothing is linked or run.
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../../../tools/common.sh"

install_packages cmake ninja-build ca-certificates
tools=$build_dir/zig
conda_environment "$tools" zig=0.15 llvm-openmp
# Catch2 has a folder of its own, since the other holds headers for Linux.
conda_environment "$build_dir/catch2" catch2=3
export ZIG_GLOBAL_CACHE_DIR=$tools/cache ZIG_LOCAL_CACHE_DIR=$tools/cache

for processor in aarch64 x86_64; do
  folder=$build_dir/macos-$processor
  mkdir -p "$folder/include"
  cp "$tools/include/omp.h" "$folder/include"
  flags="-target $processor-macos.13.0 -O0 -g0 -fno-sanitize=undefined -isystem $folder/include"
  # Unlike Clang itself, Zig forbids 512-bit vectors even in functions that ask for AVX-512.
  [[ $processor != x86_64 ]] || flags+=" -mcpu=baseline+evex512"
  tests=OFF
  [[ $processor != aarch64 ]] || tests=ON
  CC="$tools/bin/zig cc" CXX="$tools/bin/zig c++" cmake -G Ninja -S "$source_dir" -B "$folder" \
    --log-level=WARNING -Wno-dev -DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_SYSTEM_PROCESSOR="$processor" \
    -DCMAKE_BUILD_TYPE=None -DCMAKE_{C,CXX}_FLAGS="$flags" -DCMAKE_{C,CXX}_COMPILER_FORCED=ON \
    -DCMAKE_INSTALL_NAME_TOOL=/bin/false -DCMAKE_UNITY_BUILD=ON -DMERELS_WERROR=ON \
    -DMERELS_DEPENDENCIES=pinned -DMERELS_ARCHIVES="$archives" -DIconv_IS_BUILT_IN=ON \
    -DOpenMP_CXX_FLAGS="-Xclang -fopenmp" -DOpenMP_CXX_LIB_NAMES= -DCMAKE_HAVE_LIBC_PTHREAD=ON \
    -DMERELS_TESTS="$tests" -DCatch2_DIR="$build_dir/catch2/lib/cmake/Catch2" \
    -DCMAKE_CXX_COMPILE_FEATURES=cxx_std_14 # Catch2 asks, and a forced compiler is not examined.
  objects=$(ninja -C "$folder" -t targets all | sed -n 's/\.o: .*/.o/p')
  grep -v ^tests/ <<<"$objects" | xargs ninja -C "$folder" -j "$cores" -k 0
  [[ $tests == ON ]] || continue
  # Ninja would first link the program, which the tests run.
  grep ^tests/ <<<"$objects" | xargs ninja -C "$folder" -t commands -s |
    env -C "$folder" xargs -d '\n' -n 1 -P "$cores" sh -c
done
