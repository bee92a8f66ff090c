#!/usr/bin/env bash
# Tests the npm package and the static site, and runs the board's browser tests on that site.
set -euo pipefail
cd "$(dirname "$0")/../../../.."
# shellcheck source=tools/common.sh
source tools/common.sh

command -v "${CHROMIUM:-chromium}" >/dev/null || install_packages chromium
command -v "${FIREFOX:-firefox-esr}" >/dev/null || install_packages firefox-esr
configure ""
build merels
MERELS_DIST=$build_dir/dist tools/package.sh npm # This fetches the tools, with its output in view.
export MERELS_PROGRAM=$build_dir/merels
node_test=(node --test --test-concurrency=1 --test-reporter=spec)
"${node_test[@]}" tests/tools/web/packages/*_test.mjs
MERELS_STATIC=1 MERELS_BROWSERS=chromium "${node_test[@]}" tests/tools/web/browser_test.mjs
