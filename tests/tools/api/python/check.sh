#!/usr/bin/env bash
# Lints, type-checks and tests the Python module. Debian has no ruff: put it, or micromamba, on PATH.
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../../../../tools/common.sh"
cd "$source_dir"

install_packages python3-numpy python3-pytest mypy
configure ""
build merels merels_python

PATH=$PATH:$build_dir/ruff/bin
command -v ruff >/dev/null || conda_environment "$build_dir/ruff" ruff=0.16
ruff check .
ruff format --check .

python=/usr/bin/python3 # the one that Debian's packages are for
MYPYPATH=tools/api/python $python -m mypy --strict tools/api/python/merels docs/examples/*.py tests/docs/*.py \
  tools/bench/*.py
MERELS_PROGRAM=$build_dir/merels PYTHONPATH=$build_dir/python $python -m pytest -q tests/tools/api/python
