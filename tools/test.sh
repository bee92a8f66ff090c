#!/usr/bin/env bash
# Installs what is missing, builds everything and runs the tests.
# Usage: tools/test.sh [options of CMake, such as -DMERELS_WERROR=ON]
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"

configure catch2 -DMERELS_TESTS=ON "$@"
python3 -c "import numpy" 2>/dev/null || install_packages python3-numpy
command -v zstd >/dev/null || install_packages zstd
build all
exec ctest --test-dir "$build_dir" --parallel "$cores" --output-on-failure --no-tests=error
