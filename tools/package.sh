#!/usr/bin/env bash
# Installs what is missing, and writes a package into dist/ (or $MERELS_DIST).
set -euo pipefail
# shellcheck source=tools/common.sh
source "$(dirname "$0")/common.sh"

usage="Usage: tools/package.sh KIND
  npm      the lookup library as WebAssembly, for Node and browsers
  site DB  the web board and that database, as static files in dist/site/"

dist=${MERELS_DIST:-$source_dir/dist}
web=$source_dir/tools/web

prepare_web() {
  command -v npm >/dev/null || fail "This needs Node.js 20.19 or later, with npm."
  [[ -e $web/node_modules/esbuild ]] ||
    npm ci --prefix "$web" --no-audit --no-fund --loglevel error >&2
  "$web/wasm/build.sh"
}

package_npm() {
  prepare_web
  rm -rf "$build_dir/npm"
  node "$web/npm/build.mjs" "$build_dir/wasm" "$build_dir/npm"
  echo "$dist/$(npm pack --silent --pack-destination "$dist" "$build_dir/npm")"
}

# The last site stays until the new one is whole.
package_site() {
  [[ -e $1 ]] || fail "There is no database at $1."
  prepare_web
  command -v rsvg-convert >/dev/null || install_packages librsvg2-bin
  configure ""
  build merels
  rm -rf "$dist/site.partial"
  node "$web/site/build.mjs" "$build_dir/merels" "$build_dir/wasm" "$1" "$dist/site.partial" \
    ${MERELS_PUZZLES:+"$MERELS_PUZZLES"}
  rm -rf "$dist/site"
  mv "$dist/site.partial" "$dist/site"
  echo "$dist/site"
}

case "${1-} $#" in
  "npm 1" | "site 2")
    mkdir -p "$dist"
    "package_$1" "${@:2}"
    ;;
  "-h 1" | "--help 1") echo "$usage" ;;
  *)
    echo "$usage" >&2
    exit 2
    ;;
esac
