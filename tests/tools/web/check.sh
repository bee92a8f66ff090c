#!/usr/bin/env bash
# Type-checks and lints the page, and tests it and the server. Needs Node.js 20.19 or later.
set -euo pipefail
cd "$(dirname "$0")/../../.."
# shellcheck source=tools/common.sh
source tools/common.sh

command -v npm >/dev/null || fail "This needs Node.js 20.19 or later, with npm."
command -v "${CHROMIUM:-chromium}" >/dev/null || install_packages chromium
command -v "${FIREFOX:-firefox-esr}" >/dev/null || install_packages firefox-esr
configure ""
build merels
cd tools/web
npm ci --no-audit --no-fund --loglevel error
npm run --silent types
npm run --silent lint
MERELS_PROGRAM=$build_dir/merels npm test --silent
